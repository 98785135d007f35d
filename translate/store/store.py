"""One open store."""

import json
import sqlite3
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

from glossary.table import NameTable
from translate.errors import InputError
from translate.session.records import Step
from translate.store.files import connect
from translate.store.names import StoredNames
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
        self.names = StoredNames(self._db)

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
        return self.names.table(self.recall("source_language", ""))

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
            self.names.save(step.names)
            if step.guard:
                self._put({"gauge": asdict(step.guard.gauge), "limits": step.guard.limits()})

    def _put(self, facts: dict[str, object]) -> None:
        rows = ((key, json.dumps(value)) for key, value in facts.items())
        self._db.executemany("INSERT OR REPLACE INTO meta VALUES (?, ?)", rows)

    def _unusable(self, error: sqlite3.DatabaseError) -> InputError:
        return InputError(f"Cannot use the store {self.path}: {error}.")
