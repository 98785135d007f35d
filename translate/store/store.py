"""One open store."""

import json
import sqlite3
from pathlib import Path
from typing import Self

from glossary.table import NameTable
from translate.errors import InputError
from translate.languages import UNKNOWN, Language, find_language
from translate.session.records import Step
from translate.store.connection import Access, connect
from translate.store.editions import StoredEditions
from translate.store.facts import BookFacts, Facts, Measures
from translate.store.names import StoredNames
from translate.store.paths import language_in_name
from translate.store.requests import StoredRequests
from translate.store.units import StoredUnits
from translate.store.windows import StoredWindows


class Store:
    """Use it in a `with` block, which also turns a damaged file or a full disk into a plain error."""

    def __init__(self, path: Path, access: Access = "read") -> None:
        self.path = path
        try:
            self._db = connect(path, access)
        except sqlite3.DatabaseError as error:
            raise self._unusable(error) from error
        self.facts = Facts(self._db)
        self.units = StoredUnits(self._db)
        self.windows = StoredWindows(self._db)
        self.requests = StoredRequests(self._db)
        self.names = StoredNames(self._db)
        self.editions = StoredEditions(self._db)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _type: object, error: BaseException | None, _traceback: object) -> None:
        self._db.close()
        if isinstance(error, sqlite3.DatabaseError | json.JSONDecodeError):
            raise self._unusable(error) from error

    def book(self) -> BookFacts:
        if (book := self.facts.get(BookFacts)) is None:
            raise InputError(f"The store {self.path} is empty. Translate the book first.")
        named, held = language_in_name(self.path), find_language(book.language)
        if named and not named.is_same_as(held):
            raise InputError(
                f"{self.path} is named for {named.name}, but holds a translation into {held.name}. "
                f"Put {held.tag.lower()} back in its name, or move it away."
            )
        return book

    def languages(self) -> tuple[Language, Language]:
        """The source's and the target's."""
        book = self.book()
        source = UNKNOWN if book.source_language == UNKNOWN.tag else find_language(book.source_language)
        return source, find_language(book.language)

    def name_table(self) -> NameTable:
        return self.names.table(self.book().source_language)

    def writes_by_people(self) -> int:
        """It grows with each edit and each change to a name, so a run need only watch this."""
        return int(self._db.execute("SELECT writes FROM people").fetchone()[0])

    def record(self, step: Step, measures: Measures | None = None) -> None:
        """Keep all that one reply changed, in one transaction."""
        exchange = step.exchange
        with self._db:
            for each in filter(None, [*step.closed, step.window]):
                self.windows.save(each)
            window = step.window.number if step.window else None
            request = self.requests.save(exchange, window) if exchange else None
            self.units.save_drafts(step.drafts)
            self.units.save(step.outcomes, exchange.model if exchange else "", window, request)
            self.units.save_rewrites(step.rewrites)
            self.names.save(step.names)
            if measures:
                self.facts.save(measures)

    def _unusable(self, error: Exception) -> InputError:
        return InputError(f"Cannot use the store {self.path}: {error}.")
