"""What the lanes of one run share: the book so far, the task, the names, the guard and the judge."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from glossary.table import Entry
from translate.languages import Language
from translate.markers import plain
from translate.session import wire
from translate.session.checks.speech import is_speech
from translate.session.handoff import CAST_SIZE, opening
from translate.session.judge import Judge
from translate.session.names.keeper import NameKeeper
from translate.session.names.renaming import Rewrite, hold_again, rename
from translate.session.pieces import Draft, Piece, SavedPiece
from translate.session.plain_lines import PlainLines
from translate.session.prompts import prompt
from translate.session.records import Exchange, Outcome, Step
from translate.session.settings import Settings
from translate.session.sizing.group_size import GroupSize
from translate.session.sizing.guard import Guard
from translate.session.tasks import Task
from translate.session.window import Window
from translate.unit import Unit

_RECENT_UNITS = 24
_LAST_UNITS = 3
# Of a longer unit than this, only the end is recent.
_RECENT_CHARACTERS = 6000


@dataclass
class Past:
    """What earlier runs left."""

    targets: dict[str, str] = field(default_factory=dict)
    open_windows: list[Window] = field(default_factory=list)
    summaries: dict[str, str] = field(default_factory=dict)
    """Each handoff's summary, by the key of its window's last unit."""
    first_summary: str = ""
    """What the previous book of a series handed on."""
    drafts: dict[str, list[SavedPiece]] = field(default_factory=dict)
    failed: set[str] = field(default_factory=set)


@dataclass(kw_only=True)
class Session:
    units: Sequence[Unit]
    source: Language
    target: Language
    past: Past
    names: NameKeeper
    guard: Guard
    judge: Judge
    plain_lines: PlainLines | None = None
    """Set for a model that only translates."""
    task: Task = field(default_factory=Task)
    notify: Callable[[str], None] = lambda message: None
    hands_on: bool = False
    """Whether another book follows, which needs a handoff from this one's last request."""

    def __post_init__(self) -> None:
        self.edited: set[str] = set()
        """The units that a person has edited during the run, which need no request any more."""
        self.group_size = GroupSize(self.settings.max_units)
        self._closed: list[Window] = []
        self.positions = {unit.key: position for position, unit in enumerate(self.units)}
        self._twins: defaultdict[str, list[Unit]] = defaultdict(list)
        self._told: set[str] = set()
        self.remember(self._translated())

    @property
    def settings(self) -> Settings:
        return self.guard.settings

    @cached_property
    def instructions(self) -> str:
        if self.plain_lines:
            return ""
        languages = {"source": self.source.name, "target": self.target.name}
        chosen = self.settings.name_script
        rules = [
            prompt("system", **languages),
            *([prompt(f"script_{chosen}", **languages)] if chosen else []),
        ]
        return with_own_instructions(self.settings, " ".join(rules))

    def remember(self, lines: Iterable[tuple[str, str, str]]) -> None:
        """Learn from aligned text, given as key, source and target."""
        for key, source, target in lines:
            self.names.add_row(key, source, target)
            self.judge.learn(source, target)

    def distinct(self, units: Sequence[Unit]) -> list[Unit]:
        """The units to send. A repeated one is sent once, and its twins get its translation."""
        sent, self._twins = first_of_each(units)
        return sent

    def open_pieces(self, units: Iterable[Unit]) -> Iterator[Piece]:
        """A long unit goes on from the pieces that an earlier run translated."""
        for unit in units:
            pieces = Draft(unit, self.past.drafts.get(unit.key)).pieces
            self.remember((unit.key, piece.text, piece.target) for piece in pieces if piece.target)
            yield from [piece for piece in pieces if piece.is_open]

    def fits(self, window: Window, message_size: int) -> bool:
        return self.guard.gauge.size(window, message_size) <= self.guard.limit

    def new_window(self, lane: int, piece: Piece, summary: str | None) -> Window:
        """A window that opens at this piece. With no summary given, it takes the nearest handoff's."""
        if not self.settings.carries_history:
            return Window(self.instructions, lane=lane)
        position = self.positions[piece.draft.unit.key]
        if summary is None:
            summary = self._summary_before(position)
        recent = self._before(piece, _RECENT_UNITS)
        cast: dict[Entry, None] = {}
        for source, _ in reversed(recent):
            if len(cast) < CAST_SIZE:
                cast |= dict.fromkeys(self.names.entries_in(plain(source)))
        text = opening(summary, list(cast), *self.text_before(piece), self.guard.opening_cap)
        return Window(self.instructions, text, summary, lane)

    def text_before(self, piece: Piece) -> tuple[str, str]:
        """The last few units before this piece, and their translation if it reaches that far."""
        last = self._before(piece, _LAST_UNITS)
        translation = " ".join(plain(target) for _, target in last) if last and last[-1][1] else ""
        return " ".join(plain(source) for source, _ in last), translation

    def _before(self, piece: Piece, count: int) -> list[tuple[str, str]]:
        """The units and the pieces before it: each source, with its translation if it has one."""
        position, pieces = self.positions[piece.draft.unit.key], piece.draft.pieces
        units = self.units[max(0, position - count) : position]
        pairs = [(unit.source, self.past.targets.get(unit.key, "")) for unit in units]
        pairs += [(each.text, each.target or "") for each in pieces[: pieces.index(piece)][-count:]]
        return [
            (source[-_RECENT_CHARACTERS:], target[-_RECENT_CHARACTERS:]) for source, target in pairs[-count:]
        ]

    def notify_once(self, message: str) -> None:
        if message not in self._told:
            self._told.add(message)
            self.notify(message)

    def close(self, window: Window) -> None:
        """End a window that has no handoff. The next step carries that."""
        window.closed = True
        self._closed.append(window)

    def take_up_edits(self, edits: Mapping[str, str]) -> Step:
        """Go on from a person's text, by key. The step gives it to the repeats that were waiting for it."""
        new = {key: text for key, text in edits.items() if self.past.targets.get(key) != text}
        self.edited.update(new)
        self.past.targets.update(new)
        outcomes = [
            Outcome(self.units[self.positions[key]], new[key]) for key in new if key in self.positions
        ]
        return self.step(outcomes=outcomes)

    def step(
        self,
        exchange: Exchange | None = None,
        window: Window | None = None,
        outcomes: Sequence[Outcome] = (),
        drafts: Sequence[Draft] = (),
    ) -> Step:
        """Gather what a reply changed, with all that the session has changed since the last step."""
        twins = [
            Outcome(twin, outcome.target, outcome.flaw, reused=True)
            for outcome in outcomes
            for twin in self._twins.pop(outcome.unit.key, ())
        ]
        taken: list[Outcome] = []
        declined: list[Outcome] = []
        for each in [*outcomes, *twins]:
            (taken if each.target is None or self.task.takes(each) else declined).append(each)
            if each.target is not None and each.unit.key not in self.edited:
                self.past.targets[each.unit.key] = each.target
        rewrites = [*self._kept(self._follow_respellings()), *self._kept(self._hold_to_late_names())]
        step = Step(exchange, outcomes=taken, declined=declined, rewrites=rewrites)
        step.names = self.names.changes()
        if not self.task.revises:
            step.window, step.drafts, step.closed = window, drafts, self._closed
        self._closed = []
        return step

    def _follow_respellings(self) -> list[Rewrite]:
        if not self.names.respelt:
            return []
        changed, self.names.respelt = self.names.respelt, []
        renaming = rename(self.names.table, changed, self._translated(), self.target.tag)
        self.names.keep_changed(renaming.full_names)
        return renaming.rewrites

    def _hold_to_late_names(self) -> list[Rewrite]:
        """A name that only a handoff settled was not there to hold the lines before it."""
        names, self.names.newly_settled = self.names.newly_settled, []
        if not names or not self.past.targets:
            return []
        any_name = re.compile("|".join(map(re.escape, names)))
        lines = (
            (key, source, target) for key, source, target in self._translated() if any_name.search(source)
        )
        return hold_again(self.names.table, lines, self.target.tag)

    def _kept(self, rewrites: list[Rewrite]) -> list[Rewrite]:
        self.past.targets.update((each.key, each.new) for each in rewrites)
        return rewrites

    def _translated(self) -> Iterator[tuple[str, str, str]]:
        """The key, source and translation of each unit that has one."""
        targets = self.past.targets
        return ((unit.key, unit.source, targets[unit.key]) for unit in self.units if unit.key in targets)

    def _summary_before(self, position: int) -> str:
        earlier = [key for key in self.past.summaries if self.positions.get(key, position) < position]
        return (
            self.past.summaries[max(earlier, key=self.positions.__getitem__)]
            if earlier
            else self.past.first_summary
        )


def with_own_instructions(settings: Settings, rules: str) -> str:
    """The rules of the wire come last, so that the user's words cannot outrank them."""
    own = wire.as_text(settings.instructions or "")
    return f"{prompt('instructions', instructions=own)}\n{rules}" if own else rules


def is_reusable(unit: Unit) -> bool:
    """Speech is not: "Thank you." may need another gender or register each time it is said."""
    return not (unit.is_speech or is_speech(unit.source))


def first_of_each(units: Iterable[Unit]) -> tuple[list[Unit], defaultdict[str, list[Unit]]]:
    """The units that are no repeats, and the repeats by the key of the first."""
    first: dict[str, Unit] = {}
    sent: list[Unit] = []
    twins: defaultdict[str, list[Unit]] = defaultdict(list)
    for unit in units:
        original = first.setdefault(unit.source, unit) if is_reusable(unit) else unit
        (sent if original is unit else twins[original.key]).append(unit)
    return sent, twins
