"""The editions that were written, so that a correction can write them again."""

import json
import sqlite3
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class WrittenEdition:
    """Paths are relative to the book's folder where they can be, so that a moved folder stays whole."""

    path: str
    book: str
    """The file that it was made from, which tells a copied store from its original. Format 1 has none."""
    settings: dict[str, Any]


class StoredEditions:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def all(self) -> list[WrittenEdition]:
        rows = self._db.execute("SELECT path, book, settings FROM editions ORDER BY rowid")
        return [WrittenEdition(path, book, json.loads(settings)) for path, book, settings in rows]

    def add(self, edition: WrittenEdition) -> None:
        with self._db:
            self._db.execute(
                "INSERT INTO editions VALUES (?, ?, ?) "
                "ON CONFLICT (path) DO UPDATE SET book = excluded.book, settings = excluded.settings",
                (edition.path, edition.book, json.dumps(edition.settings)),
            )

    def drop(self, path: str) -> None:
        with self._db:
            self._db.execute("DELETE FROM editions WHERE path = ?", [path])
