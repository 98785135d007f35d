"""One open store."""

import json
import sqlite3
from dataclasses import asdict, astuple
from pathlib import Path
from typing import Any, Self

from glossary.table import Conflict, Entry, NameTable
from translate.errors import InputError
from translate.session.records import Step
from translate.store.files import connect
from translate.store.requests import Requests
from translate.store.units import Units
from translate.store.windows import Windows


class Store:
    """Use it in a `with` block, which also turns a damaged file or a full disk into a plain error."""

    def __init__(self, path: Path) -> None:
        self.path = path
        try:
            self._db = connect(path)
        except sqlite3.DatabaseError as error:
            raise self._unusable(error) from error
        self.units = Units(self._db)
        self.windows = Windows(self._db)
        self.requests = Requests(self._db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        self._db.close()
        if isinstance(error, sqlite3.DatabaseError):
            raise self._unusable(error) from error

    def recall(self, key: str, default: Any = None) -> Any:
        row = self._db.execute("SELECT value FROM meta WHERE key = ?", [key]).fetchone()
        return json.loads(row[0]) if row else default

    def remember(self, **facts: object) -> None:
        with self._db:
            self._put(facts)

    def name_table(self) -> NameTable:
        rows = self._db.execute(
            "SELECT source, rendering, note, origin, forms, aliases FROM names ORDER BY id"
        )
        entries = [
            Entry(source, rendering, note, origin, tuple(json.loads(forms)), tuple(json.loads(aliases)))
            for source, rendering, note, origin, forms, aliases in rows
        ]
        conflicts = [Conflict(*row) for row in self._db.execute("SELECT * FROM conflicts")]
        return NameTable(entries, conflicts, self.recall("source_language", ""))

    def record(self, step: Step) -> None:
        """Keep all that one reply changed, in one transaction."""
        exchange = step.exchange
        with self._db:
            if step.window:
                self.windows.save(step.window)
            window = step.window.number if step.window else None
            request = self.requests.save(exchange, window) if exchange else None
            self.units.save_drafts(step.drafts)
            self.units.save(step.outcomes, exchange.model if exchange else "", window, request)
            self._save_names(step)
            if step.guard:
                self._put({"gauge": asdict(step.guard.gauge), "limits": step.guard.limits()})

    def _save_names(self, step: Step) -> None:
        self._db.executemany(
            "INSERT INTO names (source, rendering, note, origin, forms, aliases) VALUES (?, ?, ?, ?, ?, ?) "
            "ON CONFLICT (source) DO UPDATE SET (rendering, note, origin, forms, aliases) = "
            "(excluded.rendering, excluded.note, excluded.origin, excluded.forms, excluded.aliases)",
            (
                (e.source, e.rendering, e.note, e.origin, json.dumps(e.forms), json.dumps(e.aliases))
                for e in step.entries
            ),
        )
        self._db.executemany(
            "INSERT OR IGNORE INTO conflicts VALUES (?, ?, ?, ?)", map(astuple, step.conflicts)
        )

    def _put(self, facts: dict[str, object]) -> None:
        rows = ((key, json.dumps(value)) for key, value in facts.items())
        self._db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", rows)

    def _unusable(self, error: sqlite3.DatabaseError) -> InputError:
        return InputError(f"Cannot use the store {self.path}: {error}.")
