"""The name table, its conflicts, and the candidates that turned out to be no names."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import asdict, astuple

from glossary.table import Conflict, Entry, NameTable
from translate.session.records import NameChanges

_UPSERT = (
    "INSERT INTO names (source, rendering, note, origin, forms, aliases, gender, kind) "
    "SELECT :source, :rendering, :note, :origin, :forms, :aliases, :gender, :kind "
    "WHERE :source NOT IN forgotten "
    "ON CONFLICT (source) DO UPDATE SET (rendering, note, origin, forms, aliases, gender, kind) = "
    "(:rendering, :note, :origin, :forms, :aliases, :gender, :kind)"
)


class StoredNames:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def table(self, language: str) -> NameTable:
        rows = self._db.execute(
            "SELECT source, rendering, note, origin, forms, aliases, gender, kind FROM names ORDER BY id"
        )
        entries = [
            Entry(
                source, rendering, note, origin, tuple(json.loads(forms)), tuple(json.loads(aliases)), *traits
            )
            for source, rendering, note, origin, forms, aliases, *traits in rows
        ]
        return NameTable(
            entries, [Conflict(*row) for row in self._db.execute("SELECT * FROM conflicts")], language
        )

    def dismissed(self) -> set[str]:
        """By the model or by a person."""
        rows = self._db.execute("SELECT source FROM dismissed UNION SELECT source FROM forgotten")
        return {source for (source,) in rows}

    def forgotten(self) -> set[str]:
        return {source for (source,) in self._db.execute("SELECT source FROM forgotten")}

    def mentions(self) -> dict[str, tuple[int, str]]:
        """How often the source has each name, with a sample, as far as a run has counted."""
        return {name: (count, sample) for name, count, sample in self._db.execute("SELECT * FROM mentions")}

    def put_mentions(self, mentions: Mapping[str, tuple[int, str]]) -> None:
        with self._db:
            rows = ((name, *each) for name, each in mentions.items())
            self._db.executemany("INSERT OR REPLACE INTO mentions VALUES (?, ?, ?)", rows)

    def approve(self, entries: Sequence[Entry], conflicts: Sequence[Conflict]) -> None:
        """Keep a person's entries, whatever was there."""
        with self._db:
            self._db.executemany("DELETE FROM forgotten WHERE source = ?", ((e.source,) for e in entries))
            self._db.executemany(_UPSERT, map(_row, entries))
            self.save(NameChanges(conflicts=list(conflicts)))
            self._db.execute("UPDATE people SET writes = writes + 1")

    def forget(self, sources: Sequence[str]) -> None:
        with self._db:
            for table in ("names", "conflicts"):
                self._db.executemany(f"DELETE FROM {table} WHERE source = ?", zip(sources))
            self._db.executemany("INSERT OR IGNORE INTO forgotten VALUES (?)", zip(sources))
            self._db.execute("UPDATE people SET writes = writes + 1")

    def save(self, changes: NameChanges) -> None:
        """Keep a run's changes. To a person's entry it may only add a note where there is none."""
        rows = [*map(_row, changes.entries)]
        self._db.executemany(f"{_UPSERT} WHERE origin NOT IN ('glossary', 'edit')", rows)
        self._db.executemany(
            "UPDATE names SET note = :note WHERE source = :source AND rendering = :rendering AND note = ''",
            rows,
        )
        self._db.executemany(
            "INSERT OR IGNORE INTO conflicts VALUES (?, ?, ?, ?)", map(astuple, changes.conflicts)
        )
        self._db.executemany("INSERT OR IGNORE INTO dismissed VALUES (?)", zip(changes.dismissed))


def _row(entry: Entry) -> dict[str, str]:
    return asdict(entry) | {"forms": json.dumps(entry.forms), "aliases": json.dumps(entry.aliases)}
