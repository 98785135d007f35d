"""What the rest of Seamline knows about a model."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol, runtime_checkable

# Some chat templates put the opening tag in the prompt, so a reply may hold only the closing one.
_THOUGHT = re.compile(r"\A.*</think(?:ing)?>|<think(?:ing)?>.*", re.DOTALL | re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Message:
    role: Literal["system", "user", "assistant"]
    content: str


@dataclass(frozen=True, slots=True)
class LastMessage(Message):
    """A user's message that no later request will repeat, so a cache need not be paid to keep it."""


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
    service_tier: str = ""
    """`flex` if the reply says that `usage` is billed at that tier; else empty."""

    @property
    def is_unfinished_thought(self) -> bool:
        """Whether the model was still thinking when the reply ended, so that it holds no answer."""
        answer = _THOUGHT.sub("", self.text).strip()
        if answer or self.finish == "refusal":
            return False
        # OpenAI shows no thinking, and only counts it.
        return bool(self.text.strip() or self.thinking or (self.usage and self.usage.reasoning))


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
    smallest_cached: int = 0
    """The size from which the vendor says that this model caches, promised or not; 0 if unknown."""
    skips_last_write: bool = False
    """Whether a request that ends in a `LastMessage` reads the cache and writes nothing to it."""
    service_tier: str = ""
    """`flex` if every request asks for it."""
    has_flex: bool = False
    """Whether the model's vendor sells a cheaper, slower tier."""
    prompt_format: str | None = None
    """The one that the user chose, if any."""
    is_local: bool = False
    """Whether it is on the user's machine or network. Such a server queues what it cannot serve."""
    serves_one: bool = False
    """Whether it answers one request at a time, so that lanes gain nothing."""


@runtime_checkable
class Route(Model, Protocol):
    """A model that Seamline opens itself."""

    def profile(self) -> Profile:
        """Ask the server what it can tell. This never fails and costs no tokens."""

    def close(self) -> None:
        """End calls in flight, and refuse later ones, with `Closed`. Any thread may call it, and twice."""


class ListingRoute(Route, Protocol):
    def models(self) -> list[str]:
        """The names that `model` may take on this route. It costs no tokens."""


class Fault(Exception):
    """A failed attempt. `body` is what the endpoint sent, whole; neither it nor the message holds a key.

    `billed` says that the model may have run, so the vendor may charge for a reply that never came whole.
    """

    def __init__(
        self, message: str, *, status: int | None = None, body: str = "", billed: bool = False
    ) -> None:
        super().__init__(message)
        self.status = status
        self.body = body
        self.billed = billed


class PassingFault(Fault):
    """The same request may work later: a rate limit, an outage, a stall, a 200 with no reply in it."""

    patient = False
    """Whether a long wait is to be expected, as on a cheap tier that is served only when there is room."""

    def __init__(
        self,
        message: str,
        *,
        status: int | None = None,
        body: str = "",
        retry_after: float | None = None,
        billed: bool = False,
    ) -> None:
        super().__init__(message, status=status, body=body, billed=billed)
        self.retry_after = retry_after


class RateLimited(PassingFault):
    """The account is sending too much at once, so every lane should slow down."""


class Overflow(Fault):
    """The request is too large for the model. `window` is its limit, if the endpoint named it."""

    def __init__(
        self,
        message: str,
        *,
        status: int | None = None,
        body: str = "",
        window: int | None = None,
        billed: bool = False,
    ) -> None:
        super().__init__(message, status=status, body=body, billed=billed)
        self.window = window


class Filtered(Fault):
    """Moderation rejected the request."""


class Closed(Fault):
    """The route was closed, before the call or during it."""

    def __init__(self, *, billed: bool = False) -> None:
        super().__init__("The route to the model is closed.", billed=billed)
