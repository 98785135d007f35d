"""What a store knows of the whole book and of its last run: one typed record of each kind.

A later release may add a kind, or a field with a default, with no migration.
"""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any, ClassVar, Literal, TypeVar

from pydantic import TypeAdapter, ValidationError

from glossary.discovery import Candidate
from translate.session.sizing.gauge import Gauge
from translate.session.sizing.guard import Limits


class Fact:
    kind: ClassVar[str]


F = TypeVar("F", bound=Fact)


@dataclass(frozen=True)
class BookFacts(Fact):
    kind = "book"
    language: str
    source_language: str
    title: str
    chapters: dict[str, str]
    """Each chapter's title, by member."""
    selection: dict[str, Any] = field(default_factory=dict)
    """How the last run cut the book."""


@dataclass(frozen=True)
class LastRoute(Fact):
    kind = "route"
    model: str
    endpoint: dict[str, Any] | None
    """None if it was not safe to store."""
    options: dict[str, Any]


@dataclass(frozen=True)
class Instructions(Fact):
    kind = "instructions"
    text: str


@dataclass(frozen=True)
class Imprint(Fact):
    """What a person chose for the editions' metadata."""

    kind = "imprint"
    title: str = ""
    translator: str = ""
    identifier: str = ""
    cover: str = ""
    """From the book's folder, if it is inside that."""
    credit: str | None = None


@dataclass(frozen=True)
class ChosenScript(Fact):
    kind = "name script"
    choice: Literal["keep", "target"]


@dataclass(frozen=True)
class FoundNames(Fact):
    """What a run found in the source, so that no report need search again. It goes when the book changes."""

    kind = "found names"
    candidates: list[Candidate]


@dataclass(frozen=True)
class SpendingCap(Fact):
    kind = "spending cap"
    dollars: float


@dataclass(frozen=True)
class Measures(Fact):
    kind = "measures"
    model: str
    gauge: Gauge
    limits: Limits


class Facts:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def get(self, kind: type[F]) -> F | None:
        row = self._db.execute("SELECT record FROM facts WHERE kind = ?", [kind.kind]).fetchone()
        try:
            return None if row is None else _adapter(kind).validate_json(row[0])
        except ValidationError as error:
            raise sqlite3.DatabaseError(f"its record of the {kind.kind} is damaged") from error

    def put(self, fact: Fact) -> None:
        with self._db:
            self.save(fact)

    def drop(self, kind: type[Fact]) -> None:
        with self._db:
            self._db.execute("DELETE FROM facts WHERE kind = ?", [kind.kind])

    def save(self, fact: Fact) -> None:
        record = _adapter(type(fact)).dump_json(fact).decode()
        self._db.execute("INSERT OR REPLACE INTO facts VALUES (?, ?)", (fact.kind, record))


_adapter: Callable[[type], TypeAdapter[Any]] = cache(TypeAdapter)
