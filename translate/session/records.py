"""What a session hands to whoever keeps its work."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol

from glossary.table import Conflict, Entry
from translate.routes.model import Usage
from translate.session.guard import Guard
from translate.session.pieces import Draft
from translate.session.window import Window
from translate.unit import Unit

Kind = Literal["group", "handoff", "names"]


@dataclass
class Exchange:
    """One attempt at one request, whatever came of it."""

    kind: Kind
    route: str
    model: str
    asked: str
    """The newest message."""
    pressure: int
    seconds: float = 0
    status: int | None = None
    outcome: str = "ok"
    usage: Usage = field(default_factory=Usage)
    estimated: bool = False
    """Whether the usage is our estimate, for want of the endpoint's."""
    cacheable: int = 0
    """The tokens that a working cache would have served."""
    cost: float | None = None
    raw: str = ""
    raw_tokens: int = 0
    cut: str = ""
    """Why a receipt stands in for the raw text, if one does."""


@dataclass(frozen=True)
class Outcome:
    """A unit that is finished: translated, or failed if it has no target."""

    unit: Unit
    target: str | None
    flaw: str = ""
    reused: bool = False


@dataclass
class NameChanges:
    entries: list[Entry] = field(default_factory=list)
    conflicts: list[Conflict] = field(default_factory=list)
    dismissed: list[str] = field(default_factory=list)
    """Candidates that a handoff passed over."""


@dataclass
class Step:
    """All that one reply changed. It is kept whole or not at all."""

    exchange: Exchange | None = None
    window: Window | None = None
    outcomes: Sequence[Outcome] = ()
    drafts: Sequence[Draft] = ()
    """Long units that have some of their pieces translated."""
    names: NameChanges = field(default_factory=NameChanges)
    guard: Guard | None = None


class Journal(Protocol):
    def record(self, step: Step) -> None: ...


class Meter(Protocol):
    def reserve(self, prompt: int, expected_reply: int, max_reply: int) -> int:
        """Set money aside for this thread's request, and return the reply tokens that it covers."""

    def release(self) -> None:
        """Free what this thread had set aside."""

    def charge(self, exchange: Exchange) -> None:
        """Count an attempt, set its cost, and release."""
