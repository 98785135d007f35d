"""Each unit's source, status and translation."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from translate.session.pieces import Draft, SavedPiece
from translate.session.records import Outcome
from translate.unit import Unit


@dataclass(frozen=True, slots=True)
class StoredUnit:
    key: str
    member: str
    source: str
    markers: tuple[str, ...]
    status: str
    target: str | None
    origin: str
    model: str
    flaw: str
    window: int | None
    request: int | None


@dataclass(frozen=True, slots=True)
class Revision:
    target: str
    origin: str
    model: str
    replaced: str


_COLUMNS = "key, member, source, markers, status, target, origin, model, flaw, window, request"


class Units:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db

    def sync(self, units: Sequence[Unit]) -> None:
        """Make the store hold the book as it is now. A unit that has left the book keeps its translation."""
        with self._db:
            self._db.execute("UPDATE units SET position = NULL")
            self._db.executemany(
                "INSERT INTO units (key, member, position, source, markers) VALUES (?, ?, ?, ?, ?) "
                "ON CONFLICT (key) DO UPDATE SET position = excluded.position, markers = excluded.markers",
                (
                    (u.key, u.member, position, u.source, json.dumps(u.markers))
                    for position, u in enumerate(units)
                ),
            )

    def in_book(self) -> list[StoredUnit]:
        return self._select("position IS NOT NULL ORDER BY position")

    def translated(self) -> list[StoredUnit]:
        """Also those that the book no longer holds."""
        return self._select("status = 'done' ORDER BY position")

    def get(self, key: str) -> StoredUnit | None:
        return next(iter(self._select("key = ?", key)), None)

    def counts(self) -> dict[str, int]:
        rows = self._db.execute(
            "SELECT status, count(*) FROM units WHERE position IS NOT NULL GROUP BY status"
        )
        return {"done": 0, "failed": 0, "pending": 0} | dict(map(tuple, rows))

    def revisions(self, key: str) -> list[Revision]:
        query = "SELECT target, origin, model, replaced FROM revisions WHERE unit = ? ORDER BY id DESC"
        return [Revision(*row) for row in self._db.execute(query, [key])]

    def drafts(self) -> dict[str, list[SavedPiece]]:
        return {
            key: [(text, tuple(reopened), target) for text, reopened, target in json.loads(pieces)]
            for key, pieces in self._db.execute("SELECT unit, pieces FROM drafts")
        }

    def edit(self, edits: Mapping[str, str]) -> None:
        with self._db:
            self._db.executemany(
                "UPDATE units SET status = 'done', target = ?, origin = 'edited', flaw = '' WHERE key = ?",
                ((target, key) for key, target in edits.items()),
            )

    def reuse(self, donors: Mapping[str, StoredUnit]) -> None:
        """Give each of these units the translation of another with the same source."""
        with self._db:
            self._db.executemany(
                "UPDATE units SET status = 'done', target = ?, origin = ?, model = ?, flaw = ? WHERE key = ?",
                (
                    (
                        donor.target,
                        "edited" if donor.origin == "edited" else "reused",
                        donor.model,
                        donor.flaw,
                        key,
                    )
                    for key, donor in donors.items()
                ),
            )

    def save(self, outcomes: Iterable[Outcome], model: str, window: int | None, request: int | None) -> None:
        """No outcome replaces a reviewer's edit, and no failure a translation."""
        for each in outcomes:
            key, flaw = each.unit.key, str(each.flaw)
            if each.target is None:
                self._db.execute(
                    "UPDATE units SET status = 'failed', flaw = ?, request = ? "
                    "WHERE key = ? AND status != 'done'",
                    (flaw, request, key),
                )
                continue
            self._db.execute(
                "UPDATE units SET status = 'done', target = ?, origin = ?, model = ?, flaw = ?, request = ?, "
                "window = coalesce(?, window) WHERE key = ? AND origin != 'edited'",
                (
                    each.target,
                    "reused" if each.reused else "model",
                    model,
                    flaw,
                    request,
                    None if each.reused else window,
                    key,
                ),
            )
            self._db.execute("DELETE FROM drafts WHERE unit = ?", [key])

    def save_drafts(self, drafts: Iterable[Draft]) -> None:
        rows = ((draft.unit.key, json.dumps(draft.saved(), ensure_ascii=False)) for draft in drafts)
        self._db.executemany("INSERT OR REPLACE INTO drafts VALUES (?, ?)", rows)

    def _select(self, condition: str, *parameters: str) -> list[StoredUnit]:
        rows = self._db.execute(f"SELECT {_COLUMNS} FROM units WHERE {condition}", parameters)
        return [
            StoredUnit(key, member, source, tuple(json.loads(markers)), *rest)
            for key, member, source, markers, *rest in rows
        ]
