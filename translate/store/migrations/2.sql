-- Format 1 to format 2. Units, revisions, drafts, windows, turns and texts stay as they are.

CREATE TABLE draft_changes (unit TEXT NOT NULL, start INTEGER NOT NULL, stop INTEGER NOT NULL, pieces TEXT NOT NULL);

CREATE TABLE editions (path TEXT PRIMARY KEY, book TEXT NOT NULL, settings TEXT NOT NULL);
INSERT INTO editions
SELECT each.key, '', json_remove(each.value, '$.path') FROM meta, json_each(meta.value) AS each
WHERE meta.key = 'outputs';

-- Loose keys become records.
CREATE TEMP VIEW old AS SELECT
    max(iif(key = 'language', value, NULL)) AS language,
    max(iif(key = 'source_language', value, NULL)) AS source_language,
    max(iif(key = 'title', value, NULL)) AS title,
    max(iif(key = 'chapters', value, NULL)) AS chapters,
    max(iif(key = 'selection', value, NULL)) AS selection,
    max(iif(key = 'route', value, NULL)) AS route,
    max(iif(key = 'instructions', value, NULL)) AS instructions,
    max(iif(key = 'gauged', value, NULL)) AS gauged,
    max(iif(key = 'gauge', value, NULL)) AS gauge,
    max(iif(key = 'limits', value, NULL)) AS limits
FROM meta;

CREATE TABLE facts (kind TEXT PRIMARY KEY, record TEXT NOT NULL);
INSERT INTO facts
SELECT 'book', json_object(
    'language', json(language), 'source_language', json(source_language), 'title', json(title),
    'chapters', json(chapters), 'selection', json(selection)
) FROM old WHERE language IS NOT NULL
UNION ALL
SELECT 'route', json(route) FROM old WHERE route != 'null'
UNION ALL
SELECT 'instructions', json_object('text', json(instructions)) FROM old WHERE instructions != 'null'
UNION ALL
SELECT 'measures', json_object('model', json(gauged), 'gauge', json(gauge), 'limits', json(limits))
FROM old WHERE gauged IS NOT NULL;
DROP VIEW old;
DROP TABLE meta;

CREATE TABLE people (writes INTEGER NOT NULL);
INSERT INTO people VALUES (0);

CREATE INDEX units_in_order ON units (position);
CREATE INDEX units_by_chapter ON units (member, position, status);
CREATE INDEX listed_units ON units (position) WHERE flaw != '';
CREATE INDEX edited_units ON units (key) WHERE origin = 'edited';
CREATE INDEX revisions_by_unit ON revisions (unit);

ALTER TABLE requests ADD COLUMN tier TEXT NOT NULL DEFAULT '';
ALTER TABLE names ADD COLUMN kind TEXT NOT NULL DEFAULT '';
ALTER TABLE names ADD COLUMN gender TEXT NOT NULL DEFAULT '';

CREATE TABLE forgotten (source TEXT PRIMARY KEY);
CREATE TABLE mentions (source TEXT PRIMARY KEY, count INTEGER NOT NULL, sample TEXT NOT NULL);
