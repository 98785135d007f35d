"""A task says what to send with a piece, and whether to take the answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from glossary.checker import keeps
from glossary.table import Entry, NameTable
from translate.markers import plain
from translate.session import wire
from translate.session.checks.flaws import rank
from translate.session.pieces import Piece
from translate.session.prompts import prompt
from translate.session.records import Outcome


class Task:
    """As it stands, a first translation."""

    revises = False
    """A revision is no part of the book's conversation: its windows are not kept, and make no seams."""

    def hints(self, piece: Piece) -> Sequence[str]:
        """Lines with no number that go above the piece, once in a window."""
        hints = piece.draft.unit.hints
        return [prompt("reading", text=wire.as_text(hint)) for hint in hints]

    def takes(self, outcome: Outcome) -> bool:
        return True


@dataclass
class Redo(Task):
    """Translate again, perhaps with a reader's word on what to do better."""

    hint: str = ""
    to_beat: Mapping[str, str] = field(default_factory=dict)
    """The flaws of units whose text gives way only to one that is no worse, by key."""
    revises = True

    def hints(self, piece: Piece) -> Sequence[str]:
        own = [prompt("hint", text=wire.as_text(self.hint))] if self.hint else []
        return [*super().hints(piece), *own]

    def takes(self, outcome: Outcome) -> bool:
        old = self.to_beat.get(outcome.unit.key)
        return not (old and outcome.flaw) or rank(outcome.flaw) >= rank(old)


@dataclass
class Fix(Task):
    """Translate again what breaks a name, and take only what keeps more names and has no new flaw."""

    table: NameTable
    language: str
    old: Mapping[str, Outcome]
    rivals: Mapping[tuple[str, str], Sequence[str]]
    """The wrong spellings that the checker found, by name and unit key."""
    revises = True

    def takes(self, outcome: Outcome) -> bool:
        old = self.old[outcome.unit.key]
        return self._names_kept(outcome) > self._names_kept(old) and bool(old.flaw or not outcome.flaw)

    def _names_kept(self, outcome: Outcome) -> set[Entry]:
        unit, text = outcome.unit, plain(outcome.target or "")
        return {
            entry
            for entry in self.table.entries_in(plain(unit.source))
            if keeps(entry, text, self.rivals.get((entry.source, unit.key), ()), self.language)
        }
