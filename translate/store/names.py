"""The name table, its conflicts, and the candidates that turned out to be no names."""

import json
import sqlite3
from dataclasses import astuple

from glossary.table import Conflict, Entry, NameTable
from translate.session.records import NameChanges


class StoredNames:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def table(self, language: str) -> NameTable:
        rows = self._db.execute(
            "SELECT source, rendering, note, origin, forms, aliases FROM names ORDER BY id"
        )
        entries = [
            Entry(source, rendering, note, origin, tuple(json.loads(forms)), tuple(json.loads(aliases)))
            for source, rendering, note, origin, forms, aliases in rows
        ]
        return NameTable(
            entries, [Conflict(*row) for row in self._db.execute("SELECT * FROM conflicts")], language
        )

    def dismissed(self) -> list[str]:
        return [source for (source,) in self._db.execute("SELECT source FROM dismissed")]

    def forget(self, sources: list[str]) -> None:
        with self._db:
            for table in ("names", "conflicts"):
                self._db.executemany(f"DELETE FROM {table} WHERE source = ?", zip(sources))
            self.save(NameChanges(dismissed=sources))

    def save(self, changes: NameChanges) -> None:
        self._db.executemany(
            "INSERT INTO names (source, rendering, note, origin, forms, aliases) VALUES (?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (source) DO UPDATE SET (rendering, note, origin, forms, aliases) = "
            "(excluded.rendering, excluded.note, excluded.origin, excluded.forms, excluded.aliases)",
            (
                (e.source, e.rendering, e.note, e.origin, json.dumps(e.forms), json.dumps(e.aliases))
                for e in changes.entries
            ),
        )
        self._db.executemany(
            "INSERT OR IGNORE INTO conflicts VALUES (?, ?, ?, ?)", map(astuple, changes.conflicts)
        )
        self._db.executemany("INSERT OR IGNORE INTO dismissed VALUES (?)", zip(changes.dismissed))
