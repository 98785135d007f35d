"""One request as the endpoint read it, and the record of what came of it."""

import json
import re
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from tests.simulator.tokens import CACHED_PRICE, FLEX_SHARE, LUNA_PRICES, OUTPUT_PRICE

HANDOFF = "[handoff]"
NAMES = "The numbered lines are names from"
JSON_UNITS = '{"paragraphs":'
NUMBERED = re.compile(r"\[(\d+)\] ?(.*)")
# The prompts of Index-Translate and of Hy-MT2: where their text stands, and their terms.
PLAIN_LINES = re.compile(
    r"【源文】\n(.*?)\n\n【约束要求】|(?:进行任何解释。\n|additional explanation:\n|\[Source Text\])\n(.*)",
    re.DOTALL,
)
TERM = re.compile(r"(?:^|: |、)([^:、\n]+?)(?:→| translates to )([^、\n]+)", re.MULTILINE)
PAIR = re.compile(r"(?P<name>[^=]+?) = (?P<rendering>[^|]*?\w[^|]*?)\s*(?:\|.*)?")


@dataclass(eq=False, repr=False)
class Request:
    body: dict[str, Any]
    headers: Mapping[str, str]
    """By lower-case name."""
    messages: list[dict[str, str]] = field(init=False)
    """As sent, each with its `role` and its `content` as one string."""
    numbers: list[int] = field(init=False)
    """The units' numbers; none for bare text."""
    units: list[str] = field(init=False)

    message_tokens: int = 0
    """The messages as sent, with their framing."""
    prompt_tokens: int = 0
    """What was billed: the messages that were read, the schema and the overhead. 0 if the request failed."""
    cached_tokens: int = 0
    written_tokens: int = 0
    """To the cache. They are reported only to a model whose tariff has a price for them."""
    completion_tokens: int = 0
    dropped_messages: int = 0
    reply: str | None = None
    finish: str | None = None
    status: int | None = None
    fault: Callable[..., object] | None = None
    start: float = field(default_factory=time.monotonic)
    end: float | None = None

    def __post_init__(self) -> None:
        self.messages = [{"role": m["role"], "content": _joined(m["content"])} for m in self.body["messages"]]
        numbered = _json_units(self.text) if self.schema else _numbered_units(self.text)
        self.numbers = [number for number, _ in numbered]
        self.units = [text for _, text in numbered] or self._bare_text()
        if len(self.messages) == 1 and (plain := PLAIN_LINES.search(self.text)):
            self.units = plain[plain.lastindex].split("\n")

    def __repr__(self) -> str:
        return f"<Request of {len(self.messages)} messages, {len(self.units)} units: {self.text[:60]!r}>"

    @property
    def text(self) -> str:
        """The last user message."""
        return next((m["content"] for m in reversed(self.messages) if m["role"] == "user"), "")

    @property
    def asks_handoff(self) -> bool:
        """The peer asks in prose of its own: a turn without a schema, after turns of JSON."""
        return HANDOFF in self.text or (not self.schema and self.holds(JSON_UNITS))

    @property
    def asks_names(self) -> bool:
        return NAMES in self.messages[0]["content"]

    @property
    def instructions(self) -> list[str]:
        """The lines of the last user message that are neither units nor `name = rendering`."""
        lines = self.text.split("\n")
        return [line for line in lines if line and not NUMBERED.fullmatch(line) and not PAIR.fullmatch(line)]

    @property
    def schema(self) -> dict[str, Any] | None:
        schema: dict[str, Any] | None = (
            self.body.get("response_format", {}).get("json_schema", {}).get("schema")
        )
        return schema

    @property
    def messages_to_cache(self) -> int:
        """All of them, unless it asks for OpenAI's explicit mode: then as far as its last mark."""
        if self.body.get("prompt_cache_options", {}).get("mode") != "explicit":
            return len(self.messages)
        contents = enumerate((message["content"] for message in self.body["messages"]), 1)
        parts = (
            (count, part) for count, content in contents if isinstance(content, list) for part in content
        )
        return max((count for count, part in parts if "prompt_cache_breakpoint" in part), default=0)

    @property
    def output_cap(self) -> int | None:
        return self.body.get("max_completion_tokens") or self.body.get("max_tokens")

    @property
    def cost(self) -> float:
        """In input-token equivalents."""
        uncached = self.prompt_tokens - self.cached_tokens
        return uncached + CACHED_PRICE * self.cached_tokens + OUTPUT_PRICE * self.completion_tokens

    @property
    def dollars(self) -> float:
        """At the list tariff of gpt-6-luna."""
        fresh = self.prompt_tokens - self.cached_tokens - self.written_tokens
        tokens = (fresh, self.cached_tokens, self.written_tokens, self.completion_tokens)
        share = FLEX_SHARE if self.body.get("service_tier") == "flex" else 1
        return share * sum(count * price for count, price in zip(tokens, LUNA_PRICES, strict=True)) / 1e6

    def holds(self, text: str) -> bool:
        """Whether any message, the history included, holds `text`."""
        return any(text in message["content"] for message in self.messages)

    def _bare_text(self) -> list[str]:
        if self.asks_handoff:
            return []
        if self.schema and self.text.count("`") >= 2:  # The peer quotes a lone paragraph.
            return [self.text[self.text.index("`") + 1 : self.text.rindex("`")]]
        return ["\n".join(self.instructions) or self.text]


def _joined(content: str | list[dict[str, str]] | None) -> str:
    return content if isinstance(content, str) else "".join(part["text"] for part in content or [])


def _numbered_units(text: str) -> list[tuple[int, str]]:
    return [(int(line[1]), line[2]) for line in map(NUMBERED.fullmatch, text.split("\n")) if line]


def _json_units(text: str) -> list[tuple[int, str]]:
    start = text.find(JSON_UNITS)
    if start < 0:
        return []
    payload, _ = json.JSONDecoder().raw_decode(text, start)
    return [(paragraph["id"], paragraph["text"]) for paragraph in payload["paragraphs"]]
