-- Format 2, as a new store gets it. `migrations/n.sql` makes format n from the one before.

-- The records of facts.py.
CREATE TABLE facts (
    kind TEXT PRIMARY KEY,
    record TEXT NOT NULL  -- JSON
);

-- One row, which counts edits and changes to names. A run takes those up when it grows.
CREATE TABLE people (
    writes INTEGER NOT NULL
);
INSERT INTO people VALUES (0);

CREATE TABLE editions (
    path TEXT PRIMARY KEY,
    book TEXT NOT NULL,
    settings TEXT NOT NULL  -- JSON
);

CREATE TABLE units (
    key TEXT PRIMARY KEY,  -- member, hash of the source, occurrence
    member TEXT NOT NULL,
    position INTEGER,      -- NULL once the book no longer holds it
    source TEXT NOT NULL,
    markers TEXT NOT NULL, -- JSON list
    status TEXT NOT NULL DEFAULT 'pending' CHECK (status IN ('pending', 'done', 'failed')),
    target TEXT,
    origin TEXT NOT NULL DEFAULT '' CHECK (origin IN ('', 'model', 'reused', 'edited')),
    model TEXT NOT NULL DEFAULT '',
    flaw TEXT NOT NULL DEFAULT '',
    window INTEGER REFERENCES windows,
    request INTEGER REFERENCES requests
);

CREATE INDEX units_in_order ON units (position);
CREATE INDEX units_by_chapter ON units (member, position, status);
CREATE INDEX listed_units ON units (position) WHERE flaw != '';
CREATE INDEX edited_units ON units (key) WHERE origin = 'edited';

-- Every translation that was replaced.
CREATE TABLE revisions (
    id INTEGER PRIMARY KEY,
    unit TEXT NOT NULL REFERENCES units,
    target TEXT NOT NULL,
    origin TEXT NOT NULL,
    model TEXT NOT NULL,
    replaced TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);

CREATE INDEX revisions_by_unit ON revisions (unit);

CREATE TRIGGER keep_revision AFTER UPDATE OF target ON units WHEN old.target IS NOT NULL AND old.target IS NOT new.target
BEGIN
    INSERT INTO revisions (unit, target, origin, model) VALUES (old.key, old.target, old.origin, old.model);
END;

-- The session's scratch work on a long unit that is partly translated.
CREATE TABLE drafts (
    unit TEXT PRIMARY KEY REFERENCES units,
    pieces TEXT NOT NULL  -- JSON
);

-- In order, the pieces that have since replaced a slice of a draft. Writing a huge one whole each time is slow.
CREATE TABLE draft_changes (unit TEXT NOT NULL, start INTEGER NOT NULL, stop INTEGER NOT NULL, pieces TEXT NOT NULL);

-- A seam lies before the first unit of every window but the first.
CREATE TABLE windows (
    id INTEGER PRIMARY KEY,
    lane INTEGER NOT NULL,
    instructions TEXT NOT NULL,
    opening TEXT NOT NULL,
    summary TEXT NOT NULL,
    handoff TEXT NOT NULL,
    last_unit TEXT NOT NULL,
    closed INTEGER NOT NULL
);

-- The history of each open window, exactly as it is replayed.
CREATE TABLE turns (
    window INTEGER NOT NULL REFERENCES windows,
    number INTEGER NOT NULL,
    message TEXT NOT NULL,
    reply TEXT NOT NULL,
    name_lines TEXT NOT NULL,  -- JSON list
    lines TEXT NOT NULL,       -- JSON list of [unit, source, target]
    prompt_tokens INTEGER NOT NULL,
    reply_tokens INTEGER NOT NULL,
    PRIMARY KEY (window, number)
);

-- One row for each attempt. A row whose `cut` is not empty is a receipt.
CREATE TABLE requests (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    window INTEGER REFERENCES windows,
    kind TEXT NOT NULL,
    route TEXT NOT NULL,
    model TEXT NOT NULL,
    pressure INTEGER NOT NULL,
    seconds REAL NOT NULL,
    status INTEGER,
    outcome TEXT NOT NULL,
    prompt INTEGER NOT NULL,
    completion INTEGER NOT NULL,
    cached INTEGER NOT NULL,
    written INTEGER NOT NULL,
    reasoning INTEGER NOT NULL,
    estimated INTEGER NOT NULL,
    cacheable INTEGER NOT NULL,
    cost REAL,
    bytes INTEGER NOT NULL,
    tokens INTEGER NOT NULL,
    cut TEXT NOT NULL,
    summary TEXT NOT NULL,
    tier TEXT NOT NULL DEFAULT ''  -- the service tier, where the reply names one
);

-- Apart from `requests`, so that only `show` ever reads a raw reply.
CREATE TABLE texts (
    request INTEGER PRIMARY KEY REFERENCES requests,
    asked TEXT NOT NULL,
    raw TEXT NOT NULL
);

-- The origins 'glossary' and 'edit' are a person's word, which no run overwrites.
CREATE TABLE names (
    id INTEGER PRIMARY KEY,
    source TEXT NOT NULL UNIQUE,
    rendering TEXT NOT NULL,
    note TEXT NOT NULL,
    origin TEXT NOT NULL,
    forms TEXT NOT NULL,   -- JSON list
    aliases TEXT NOT NULL, -- JSON list
    kind TEXT NOT NULL DEFAULT '',
    gender TEXT NOT NULL DEFAULT ''
);

CREATE TABLE conflicts (
    source TEXT NOT NULL,
    rendering TEXT NOT NULL,
    rival TEXT NOT NULL,
    reason TEXT NOT NULL,
    UNIQUE (source, rival)
);

-- Candidates that the model took for no names, which are worth no request of their own.
CREATE TABLE dismissed (
    source TEXT PRIMARY KEY
);

-- Names that a person took out, which no run puts back.
CREATE TABLE forgotten (
    source TEXT PRIMARY KEY
);

-- How often each name stands in the source. It can be counted again, and is emptied when the book changes.
CREATE TABLE mentions (
    source TEXT PRIMARY KEY,
    count INTEGER NOT NULL,
    sample TEXT NOT NULL
);
