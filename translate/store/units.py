"""Each unit's source, status and translation."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import takewhile
from operator import eq
from sys import intern

from translate.session.checks.flaws import rank
from translate.session.names.renaming import Rewrite
from translate.session.pieces import Draft, SavedPiece
from translate.session.records import Outcome
from translate.store.facts import FoundNames
from translate.unit import Unit


@dataclass(frozen=True, slots=True)
class StoredUnit:
    """A unit as the store holds it. `source` and `target` are coded text."""

    key: str
    member: str
    source: str
    markers: tuple[str, ...]
    status: str
    """`pending`, `done` or `failed`."""
    target: str | None
    origin: str
    """`model`, `reused` or `edited`, once it has a target."""
    model: str
    flaw: str
    """Why it is listed, if it is."""
    window: int | None
    request: int | None
    position: int | None = None
    """Its place in the book, from 0. None once the book no longer holds it."""


@dataclass(frozen=True, slots=True)
class Revision:
    """A translation that was replaced, and when, in UTC."""

    target: str
    origin: str
    model: str
    replaced: str


_COLUMNS = "key, member, source, markers, status, target, origin, model, flaw, window, request, position"
_EDIT = "UPDATE units SET status = 'done', target = ?, origin = 'edited', flaw = ? WHERE key = ?"
_IN_MEMBER = "member = ? AND position IS NOT NULL"


class StoredUnits:
    def __init__(self, db: sqlite3.Connection) -> None:
        self._db = db
        self._drafts_saved: dict[str, list[SavedPiece]] = {}

    def sync(self, units: Sequence[Unit]) -> None:
        """Make the store hold the book as it is now. A unit that has left the book keeps its translation."""
        held = self._db.execute("SELECT key, markers FROM units WHERE position IS NOT NULL ORDER BY position")
        if [*map(tuple, held)] == [(unit.key, json.dumps(unit.markers)) for unit in units]:
            return
        with self._db:
            self._db.execute("UPDATE units SET position = NULL")
            self._db.execute("DELETE FROM mentions")
            self._db.execute("DELETE FROM facts WHERE kind = ?", [FoundNames.kind])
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

    def keys_in_book(self) -> list[str]:
        rows = self._db.execute("SELECT key FROM units WHERE position IS NOT NULL ORDER BY position")
        return [key for (key,) in rows]

    def translated_keys(self) -> list[str]:
        return [key for (key,) in self._db.execute("SELECT key FROM units WHERE status = 'done'")]

    def page(self, member: str | None, start: int, limit: int) -> tuple[list[StoredUnit], int]:
        """Some units of the book or of one chapter, and how many it has."""
        condition, members = ("position IS NOT NULL", []) if member is None else (_IN_MEMBER, [member])
        (total,) = self._db.execute(f"SELECT count(*) FROM units WHERE {condition}", members).fetchone()
        return self._select(f"{condition} ORDER BY position LIMIT ? OFFSET ?", *members, limit, start), total

    def place_in_chapter(self, unit: StoredUnit) -> int:
        query = "SELECT count(*) FROM units WHERE member = ? AND position < ?"
        return int(self._db.execute(query, (unit.member, unit.position)).fetchone()[0])

    def with_keys(self, keys: Iterable[str]) -> list[StoredUnit]:
        among = "key IN (SELECT value FROM json_each(?)) AND +position IS NOT NULL"
        return self._select(f"{among} ORDER BY +position", json.dumps(list(keys)))

    def texts(self, *, of_source: bool) -> list[tuple[str, str]]:
        """Each key with its translation or its source, in reading order."""
        column = "source" if of_source else "target"
        where = f"position IS NOT NULL AND {column} IS NOT NULL"
        return [
            *map(tuple, self._db.execute(f"SELECT key, {column} FROM units WHERE {where} ORDER BY position"))
        ]

    def counts_by_chapter(self) -> list[tuple[str, int, int, int]]:
        """Each member, in reading order, with how many units it has, has done and has failed."""
        rows = self._db.execute(
            "SELECT member, count(*), sum(status = 'done'), sum(status = 'failed') FROM units "
            "WHERE +position IS NOT NULL GROUP BY member ORDER BY min(position)"
        )
        return [*map(tuple, rows)]

    def listed(self) -> list[StoredUnit]:
        """Those with a flaw, worst first: the failed ones, and then by the order of `Flaw`."""
        flawed = self._select("flaw != '' AND position IS NOT NULL ORDER BY position")
        return sorted(flawed, key=lambda unit: (unit.target is not None, rank(unit.flaw)))

    def edited(self) -> list[StoredUnit]:
        return self._select("origin = 'edited' AND position IS NOT NULL")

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
        drafts = {key: _pieces(pieces) for key, pieces in self._db.execute("SELECT unit, pieces FROM drafts")}
        for key, start, stop, pieces in self._db.execute("SELECT * FROM draft_changes ORDER BY rowid"):
            drafts[key][start:stop] = _pieces(pieces)
        return drafts

    def edit(self, edits: Mapping[str, str], *, flaw: str = "") -> None:
        with self._db:
            self._db.executemany(_EDIT, ((target, flaw, key) for key, target in edits.items()))
            self._db.execute("UPDATE people SET writes = writes + 1")

    def edit_unless_changed(self, key: str, target: str, was: str) -> bool:
        """Whether its translation was still `was`, and is now the edit."""
        with self._db:
            self._db.execute("UPDATE people SET writes = writes + 1")
            changed = self._db.execute(f"{_EDIT} AND coalesce(target, '') = ?", (target, "", key, was))
            return bool(changed.rowcount)

    def unlist(self, key: str, was: str) -> bool:
        with self._db:
            query = "UPDATE units SET flaw = '' WHERE key = ? AND target = ?"
            return bool(self._db.execute(query, (key, was)).rowcount)

    def reword(self, rewrites: Iterable[Rewrite]) -> list[Rewrite]:
        """Returns those that still fitted. Unlike an edit, this leaves a unit open to a rename or a redo."""
        query = "UPDATE units SET target = ? WHERE key = ? AND target = ?"
        with self._db:
            self._db.execute("UPDATE people SET writes = writes + 1")
            return [
                each for each in rewrites if self._db.execute(query, (each.new, each.key, each.old)).rowcount
            ]

    @contextmanager
    def unprotected(self, keys: Iterable[str]) -> Iterator[None]:
        """While the block lasts, a run may replace a person's edits of these units."""
        edits = [(unit.key, unit.target) for unit in self.with_keys(keys) if unit.origin == "edited"]
        with self._db:
            self._db.executemany("UPDATE units SET origin = 'model' WHERE key = ? AND target = ?", edits)
        try:
            yield
        finally:
            with self._db:
                self._db.executemany("UPDATE units SET origin = 'edited' WHERE key = ? AND target = ?", edits)
                self._db.executemany(
                    "UPDATE revisions SET origin = 'edited' WHERE "
                    "id = (SELECT max(id) FROM revisions WHERE unit = ?) AND target = ?",
                    edits,
                )

    def reuse(self, donors: Mapping[str, StoredUnit]) -> None:
        """Give each of these units the translation of another with the same source."""
        with self._db:
            self._db.executemany(
                "UPDATE units SET status = 'done', target = ?, origin = ?, model = ?, flaw = ? "
                "WHERE key = ? AND status != 'done'",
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
            if self._db.execute("DELETE FROM drafts WHERE unit = ?", [key]).rowcount:
                self._forget_changes(key)

    def save_rewrites(self, rewrites: Iterable[Rewrite]) -> None:
        self._db.executemany(
            "UPDATE units SET target = ? WHERE key = ? AND target = ? AND origin != 'edited'",
            ((each.new, each.key, each.old) for each in rewrites),
        )

    def save_drafts(self, drafts: Iterable[Draft]) -> None:
        for draft in drafts:
            key, new = draft.unit.key, draft.saved()
            if old := self._drafts_saved.get(key):
                start = _same_opening(old, new)
                end = _same_opening(old[start:][::-1], new[start:][::-1])
                row = (
                    key,
                    start,
                    len(old) - end,
                    json.dumps(new[start : len(new) - end], ensure_ascii=False),
                )
                self._db.execute("INSERT INTO draft_changes VALUES (?, ?, ?, ?)", row)
            else:
                self._forget_changes(key)
                pieces = json.dumps(new, ensure_ascii=False)
                self._db.execute("INSERT OR REPLACE INTO drafts VALUES (?, ?)", (key, pieces))
            self._drafts_saved[key] = new

    def _forget_changes(self, key: str) -> None:
        self._db.execute("DELETE FROM draft_changes WHERE unit = ?", [key])
        self._drafts_saved.pop(key, None)

    def _select(self, condition: str, *parameters: str | int) -> list[StoredUnit]:
        rows = self._db.execute(f"SELECT {_COLUMNS} FROM units WHERE {condition}", parameters)
        return [
            # A book may have 170,000 rows, which need not each hold a copy of the same few words.
            StoredUnit(
                key,
                intern(member),
                source,
                tuple(json.loads(markers)),
                intern(status),
                target,
                intern(origin),
                intern(model),
                *rest,
            )
            for key, member, source, markers, status, target, origin, model, *rest in rows
        ]


def _pieces(saved: str) -> list[SavedPiece]:
    return [(text, tuple(reopened), target) for text, reopened, target in json.loads(saved)]


def _same_opening(old: Sequence[SavedPiece], new: Sequence[SavedPiece]) -> int:
    return sum(takewhile(bool, map(eq, old, new)))
