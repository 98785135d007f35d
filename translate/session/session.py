"""What the lanes of one run share: the book so far, the names, the guard and the way to the model."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from glossary.table import Entry
from translate.languages import Language
from translate.markers import plain
from translate.routes.model import Model
from translate.session import wire
from translate.session.caller import Caller
from translate.session.checks.lines import Checks
from translate.session.guard import Guard
from translate.session.handoff import CAST_SIZE, opening
from translate.session.names import Names
from translate.session.pieces import Draft, SavedPiece
from translate.session.prompts import prompt
from translate.session.records import Journal, Meter, Outcome, Step
from translate.session.settings import Settings
from translate.session.window import Window
from translate.unit import Unit

# "Yes." or "Thank you." may need another gender or register each time it is said.
_SPEECH = re.compile(r"(?:<\d+/?>)*[“‘\"'«„「『—]")
_RECENT_UNITS = 24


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
    names: Names
    guard: Guard
    model: Model
    route: str
    meter: Meter
    journal: Journal
    notify: Callable[[str], None]
    hands_on: bool = False
    """Whether another book follows, which needs a handoff from this one's last request."""

    def __post_init__(self) -> None:
        self.caller = Caller(
            self.model, self.route, self.guard, self.meter, commit=self.commit, notify=self.notify
        )
        self.checks = Checks([unit.source for unit in self.units], self.source, self.target)
        self.positions = {unit.key: position for position, unit in enumerate(self.units)}
        self._twins: defaultdict[str, list[Unit]] = defaultdict(list)
        self._told: set[str] = set()
        targets = self.past.targets
        self.remember(
            (unit.key, unit.source, targets[unit.key]) for unit in self.units if unit.key in targets
        )

    @property
    def settings(self) -> Settings:
        return self.guard.settings

    @cached_property
    def instructions(self) -> str:
        return standing_instructions(self.settings, self.source, self.target)

    def remember(self, lines: Iterable[tuple[str, str, str]]) -> None:
        """Learn from aligned text, given as key, source and target."""
        for key, source, target in lines:
            self.names.add_row(key, source, target)
            self.checks.learn(source, target)

    def distinct(self, units: Sequence[Unit]) -> list[Unit]:
        """The units to send. A repeated one is sent once, and its twins get its translation."""
        sent, self._twins = first_of_each(units)
        return sent

    def draft(self, unit: Unit) -> Draft:
        draft = Draft(unit, self.past.drafts.get(unit.key))
        self.remember((unit.key, piece.text, piece.target) for piece in draft.pieces if piece.target)
        return draft

    def fits(self, window: Window, message_size: int) -> bool:
        return self.guard.gauge.size(window, message_size) <= self.guard.limit

    def new_window(self, lane: int, unit: Unit, summary: str | None) -> Window:
        """A window that opens at this unit. With no summary given, it takes the nearest earlier handoff's."""
        if not self.settings.carries_history:
            return Window(self.instructions, lane=lane)
        position = self.positions[unit.key]
        if summary is None:
            summary = self._summary_before(position)
        recent = self.units[max(0, position - _RECENT_UNITS) : position]
        cast: dict[Entry, None] = {}
        for each in reversed(recent):
            if len(cast) < CAST_SIZE:
                cast |= dict.fromkeys(self.names.table.entries_in(plain(each.source)))
        last_lines = " ".join(plain(self.past.targets.get(each.key, "")) for each in recent[-3:])
        text = opening(summary, list(cast), last_lines, self.guard.opening_cap)
        return Window(self.instructions, text, summary, lane)

    def first_source_with(self, name: str) -> str:
        return plain(self._first_sources.get(name, ""))

    def notify_once(self, topic: str, message: str) -> None:
        if topic not in self._told:
            self._told.add(topic)
            self.notify(message)

    def commit(self, step: Step) -> None:
        twins = [
            Outcome(twin, outcome.target, outcome.flaw, reused=True)
            for outcome in step.outcomes
            for twin in self._twins.get(outcome.unit.key, ())
        ]
        outcomes = [*step.outcomes, *twins]
        self.past.targets.update((each.unit.key, each.target) for each in outcomes if each.target is not None)
        self.journal.record(replace(step, outcomes=outcomes, names=self.names.changes(), guard=self.guard))

    @cached_property
    def _first_sources(self) -> Mapping[str, str]:
        return {
            name: unit.source for unit in reversed(self.units) for name in self.names.held_by([unit.source])
        }

    def _summary_before(self, position: int) -> str:
        earlier = [key for key in self.past.summaries if self.positions.get(key, position) < position]
        return (
            self.past.summaries[max(earlier, key=self.positions.__getitem__)]
            if earlier
            else self.past.first_summary
        )


def standing_instructions(settings: Settings, source: Language, target: Language) -> str:
    """The rules of the wire come last, so that the user's words cannot outrank them."""
    own = wire.as_text(settings.instructions or "")
    rules = prompt("system", source=source.name, target=target.name)
    return f"{prompt('instructions', instructions=own)}\n{rules}" if own else rules


def is_reusable(unit: Unit) -> bool:
    return not _SPEECH.match(unit.source)


def first_of_each(units: Iterable[Unit]) -> tuple[list[Unit], defaultdict[str, list[Unit]]]:
    """The units that are no repeats, and the repeats by the key of the first."""
    first: dict[str, Unit] = {}
    sent: list[Unit] = []
    twins: defaultdict[str, list[Unit]] = defaultdict(list)
    for unit in units:
        original = first.setdefault(unit.source, unit) if is_reusable(unit) else unit
        (sent if original is unit else twins[original.key]).append(unit)
    return sent, twins
