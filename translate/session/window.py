"""A window: a stretch of one conversation, whose history only grows."""

from dataclasses import dataclass, field, replace
from functools import cached_property

from translate.languages import Language
from translate.routes.model import Message
from translate.session import wire
from translate.tokens import count_tokens


@dataclass(frozen=True)
class Line:
    unit: str
    source: str
    target: str | None
    """None if the reply's line was faulty, and is left out of the history."""


@dataclass(frozen=True)
class Turn:
    message: str
    reply: str
    name_lines: tuple[str, ...]
    lines: tuple[Line, ...]
    prompt_tokens: int = 0
    """What the endpoint reported for the request, or 0 if that no longer describes the history."""
    reply_tokens: int = 0
    known_size: int = field(default=0, compare=False)
    """Our count of the message, if it has been made."""
    known_reply_size: int = field(default=0, compare=False)

    @cached_property
    def message_size(self) -> int:
        return self.known_size or count_tokens(self.message)

    @cached_property
    def reply_size(self) -> int:
        return self.known_reply_size or count_tokens(self.reply)


@dataclass
class Window:
    instructions: str
    opening: str = ""
    summary: str = ""
    """The summary that it opened with, and after its seam the one that it hands on."""
    lane: int = 0
    number: int | None = None
    """Given by the store when it first keeps the window."""
    turns: list[Turn] = field(default_factory=list)
    handoff: str = ""
    closed: bool = False

    @cached_property
    def system(self) -> str:
        return f"{self.instructions}\n\n{self.opening}".strip()

    @cached_property
    def system_size(self) -> int:
        return count_tokens(self.system)

    @property
    def size(self) -> int:
        return self.system_size + sum(turn.message_size + turn.reply_size for turn in self.turns)

    @property
    def lines(self) -> list[Line]:
        return [line for turn in self.turns for line in turn.lines if line.target is not None]

    @property
    def last_unit(self) -> str:
        return self.turns[-1].lines[-1].unit if self.turns else ""

    def shown(self) -> set[str]:
        """The name lines that the model has seen here."""
        return {*self.opening.splitlines(), *(line for turn in self.turns for line in turn.name_lines)}

    def shows(self, text: str) -> bool:
        return text in self.opening or any(text in turn.message or text in turn.reply for turn in self.turns)

    def messages(self, message: str) -> list[Message]:
        history = [(Message("user", turn.message), Message("assistant", turn.reply)) for turn in self.turns]
        return [
            *([Message("system", self.system)] if self.system else []),
            *(each for pair in history for each in pair),
            Message("user", message),
        ]

    def without_oldest(self) -> "Window":
        return replace(self, turns=[replace(turn, prompt_tokens=0) for turn in self.turns[1:]])

    def forget_reports(self) -> None:
        self.turns = [replace(turn, prompt_tokens=0, reply_tokens=0) for turn in self.turns]

    def purge(self, target: Language) -> None:
        """Take out the source of every line that went unanswered: moderation keeps tripping on it."""
        if any(line.target is None for turn in self.turns for line in turn.lines):
            self.turns = [_purged(turn, target) for turn in self.turns]


def _purged(turn: Turn, target: Language) -> Turn:
    kept = tuple(line for line in turn.lines if line.target is not None)
    if kept == turn.lines:
        return replace(turn, prompt_tokens=0)
    message = wire.request(turn.name_lines, [line.source for line in kept], target)
    reply = wire.numbered((number, line.target or "") for number, line in enumerate(kept, 1))
    return Turn(message, reply, turn.name_lines, kept)
