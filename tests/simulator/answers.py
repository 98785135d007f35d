"""What the endpoint may send back. A fault turns an honest `Answer` into any of these."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from tests.simulator.request import Request


@dataclass(frozen=True)
class Answer:
    """A chat completion. Its text is `before`, the numbered `lines`, `handoff` and `after`, in that order."""

    request: Request
    lines: Sequence[tuple[int | None, str]] = ()
    """Each unit's number and translation. Bare text has no number."""
    handoff: Sequence[str] = ()
    before: Sequence[str] = ()
    after: Sequence[str] = ()
    finish: str | None = "stop"
    fields: Mapping[str, str | None] = field(default_factory=dict)
    """More fields of the message, such as `reasoning_content`."""
    has_usage: bool = True
    misreport: Callable[[dict[str, Any]], dict[str, Any]] | None = None
    """Turns the true usage into what is reported."""
    breaks_off: bool = False
    """Whether the connection is closed near the end of the reply, which is billed all the same."""
    obeys_cap: bool = True

    @property
    def text(self) -> str:
        lines = [text if number is None else f"[{number}] {text}" for number, text in self.lines]
        return "\n".join([*self.before, *lines, *self.handoff, *self.after])


@dataclass(frozen=True)
class Raw:
    """An HTTP response that is no chat completion, and costs nothing."""

    status: int
    body: str
    content_type: str = "application/json"
    headers: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class HangUp:
    """No response: the connection is closed after so many real seconds."""

    after: float = 0.0


Outcome = Answer | Raw | HangUp
Fault = Callable[[Answer], Outcome]


def error(status: int, message: str, code: str, headers: Mapping[str, str] | None = None) -> Raw:
    kind = (
        code if code == "insufficient_quota" else "server_error" if status >= 500 else "invalid_request_error"
    )
    body = {"error": {"message": message, "type": kind, "param": None, "code": code}}
    return Raw(status, json.dumps(body), headers=headers or {})
