"""What a run tells its listeners."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from translate.cost.meter import Spend


@dataclass(frozen=True, kw_only=True)
class Progress:
    """Units count those that were asked for, with what earlier runs did. `spend` is this run's."""

    book: Path
    done: int
    failed: int
    total: int
    share: float
    """How much of the text is finished, from 0 to 1."""
    seams: int
    spend: Spend


@dataclass(frozen=True, kw_only=True)
class Outlook:
    """What is left of a book, and roughly what that will take. It comes before the book's first request."""

    book: Path
    units: int
    money: float | None
    """In US dollars, if the price is known."""
    seconds: int
    seconds_with_auto: int | None
    """The same with `lanes="auto"`. None if that would save too little to offer."""
    measured: bool
    """Whether the time rests on this model's own pace."""


@dataclass(frozen=True)
class Notice:
    """Something that the user should know. It names settings as errors do."""

    message: str
    is_warning: bool = False

    def __str__(self) -> str:
        return f"Warning: {self.message}" if self.is_warning else self.message


@dataclass(frozen=True, kw_only=True)
class Waiting:
    """A request failed for a passing reason, and will be sent again."""

    reason: str
    seconds: float
    attempt: int
    attempts: int

    def __str__(self) -> str:
        return f"{self.reason} Waiting {self.seconds:.1f} s, then attempt {self.attempt} of {self.attempts}."


@dataclass(frozen=True, kw_only=True)
class Stored:
    """These units have a new translation, or have failed, and the store now shows it."""

    book: Path
    keys: tuple[str, ...]


@dataclass(frozen=True)
class Finished:
    """A run's last event. By now it holds no lock, connection or request."""

    error: BaseException | None


Event = Outlook | Progress | Notice | Waiting | Stored | Finished


@dataclass(frozen=True, kw_only=True)
class Listener:
    """Its functions are called one at a time, in order, and never hold up a request."""

    on_progress: Callable[[Progress], None] = lambda progress: None
    on_notice: Callable[[str], None] = lambda message: None
    on_event: Callable[[Event], None] = lambda event: None


def tell(listener: Listener, event: Event) -> None:
    listener.on_event(event)
    if isinstance(event, Progress):
        listener.on_progress(event)
    elif isinstance(event, Notice | Waiting):
        listener.on_notice(str(event))
