"""What the rest of Seamline knows about a model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class Usage:
    """The tokens of one request. `cached` and `written` are part of `prompt`, `reasoning` of `completion`."""

    prompt: int = 0
    completion: int = 0
    cached: int = 0
    written: int = 0
    reasoning: int = 0

    def __add__(self, other: "Usage") -> "Usage":
        return Usage(*(getattr(self, name) + getattr(other, name) for name in self.__slots__))


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    finish: Literal["stop", "length", "refusal"] = "stop"
    usage: Usage | None = None
    thinking: str = ""
    status: int | None = None
    """The HTTP status or exit code, on routes that have one."""


class Model(Protocol):
    """Anything that answers a conversation. Lanes call it from several threads at once."""

    @property
    def name(self) -> str: ...

    def complete(self, messages: Sequence[Message], max_tokens: int) -> Reply:
        """Make one attempt. Raise a `Fault` for a failure that the run may outlive, else `AccessError`."""


@dataclass(frozen=True)
class Profile:
    """What a route knows about its model."""

    route: str = "custom"
    """A label for the user, such as `deepseek` or `embedded`. It holds no key."""
    window: int | None = None
    window_source: str = ""
    overhead: int = 0
    """Tokens that the route is expected to add to each request, unseen."""
    price_provider: str | None = None
    """The provider's id in the price table; None where the table does not apply."""
    cache_minimum: int | None = None
    """The smallest request that the route is known to cache; None if no cache is promised."""


@runtime_checkable
class Route(Model, Protocol):
    """A model that Seamline opens itself."""

    def profile(self) -> Profile:
        """Ask the server what it can tell. This never fails and costs no tokens."""

    def close(self) -> None: ...


class Fault(Exception):
    """A failed attempt. `body` is what the endpoint sent, whole; neither it nor the message holds a key."""

    def __init__(self, message: str, *, status: int | None = None, body: str = "") -> None:
        super().__init__(message)
        self.status = status
        self.body = body


class PassingFault(Fault):
    """The same request may work later: a rate limit, an outage, a stall, a 200 with no reply in it."""

    def __init__(
        self, message: str, *, status: int | None = None, body: str = "", retry_after: float | None = None
    ) -> None:
        super().__init__(message, status=status, body=body)
        self.retry_after = retry_after


class Overflow(Fault):
    """The request is too large for the model. `window` is its limit, if the endpoint named it."""

    def __init__(
        self, message: str, *, status: int | None = None, body: str = "", window: int | None = None
    ) -> None:
        super().__init__(message, status=status, body=body)
        self.window = window


class Filtered(Fault):
    """Moderation rejected the request."""
