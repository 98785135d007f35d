"""Cache marks. Writing to a cache costs extra, so a window's last request only reads."""

from collections.abc import Mapping, Sequence

from translate.routes.model import LastMessage, Message

EPHEMERAL = {"cache_control": {"type": "ephemeral"}}
"""Anthropic's mark. On the request it follows the conversation; on a text it ends the cached part there."""
BREAKPOINT = {"prompt_cache_breakpoint": {"mode": "explicit"}}
"""OpenAI's mark, on a text."""


def is_last(messages: Sequence[Message]) -> bool:
    return bool(messages) and isinstance(messages[-1], LastMessage)


def turns(messages: Sequence[Message], mark: Mapping[str, object] | None = None) -> list[dict[str, object]]:
    """The messages as JSON. The mark goes where the request before ended, which is cached already."""
    sent: list[dict[str, object]] = [{"role": m.role, "content": m.content} for m in messages]
    earlier = [turn for turn in sent[:-1] if turn["role"] == "user"]
    if mark and earlier:
        earlier[-1]["content"] = [{"type": "text", "text": earlier[-1]["content"], **mark}]
    return sent
