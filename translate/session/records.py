"""What passes between a lane and whoever drives it: a request out, an answer back, and a step to keep."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, Protocol, runtime_checkable

from glossary.table import Conflict, Entry
from translate.routes.model import Reply, Usage
from translate.session.names.renaming import Rewrite
from translate.session.pieces import Draft
from translate.session.window import Window
from translate.unit import Unit

RequestKind = Literal["group", "handoff", "names"]


@dataclass(eq=False)
class Request:
    """One more message in a window."""

    kind: RequestKind
    window: Window
    message: str
    size: int
    """Our count of the message."""
    expected_reply: int

    @property
    def is_last(self) -> bool:
        """Whether no later request will extend it, so that writing it to a cache would be wasted."""
        return True


@dataclass
class Exchange:
    """One attempt at one request, whatever came of it."""

    kind: RequestKind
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
    """Whether the usage is our estimate, since the endpoint gave none that could be true."""
    cacheable: int = 0
    """The tokens that a working cache would have served."""
    cost: float | None = None
    raw: str = ""
    raw_tokens: int = 0
    cut: str = ""
    """Why a receipt stands in for the raw text, if one does."""
    tier: str = ""
    """`flex` if the reply says that it was served there."""


@dataclass
class Answer:
    """A reply, with the record of the attempt that brought it."""

    reply: Reply
    exchange: Exchange
    prompt_tokens: int = 0
    """As reported, or 0 if the endpoint gave no believable figure."""
    reply_tokens: int = 0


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
    """Candidates that the model took for no names."""


@dataclass
class Step:
    """All that one reply changed. It is kept whole or not at all."""

    exchange: Exchange | None = None
    window: Window | None = None
    outcomes: Sequence[Outcome] = ()
    declined: Sequence[Outcome] = ()
    """Translations that the task did not take, so that their units keep the text that they had."""
    drafts: Sequence[Draft] = ()
    """Long units that have some of their pieces translated."""
    closed: Sequence[Window] = ()
    """Windows that ended with no handoff since the last step."""
    rewrites: Sequence[Rewrite] = ()
    """Earlier translations that follow a respelt name."""
    names: NameChanges = field(default_factory=NameChanges)


class Lane(Protocol):
    """A line of requests, each of which waits for the answer to the last. It does no I/O."""

    def next_request(self) -> Request | None:
        """None when the lane has finished."""

    def accept(self, request: Request, answer: Answer | None) -> Step:
        """There is no answer to a request that did not fit the model. The guard has shrunk by then."""


@runtime_checkable
class Divisible(Protocol):
    """Lanes whose work can be shared among more of them."""

    def __iter__(self) -> Iterator[Lane]: ...

    def another(self, running: int, allowed: int) -> Lane | None:
        """A new lane, with work taken from the others. None if that would gain too little."""
