"""OpenAI's Chat Completions, and the many servers that copy it."""

from collections.abc import Mapping, Sequence
from typing import Literal

import httpx2
import openai

from translate.routes.http.caching import BREAKPOINT, EPHEMERAL, is_last, turns
from translate.routes.http.client import HttpClient
from translate.routes.model import Message, Reply, Usage
from translate.routes.response import Response, count_at, dig, list_at, text_at

# Gemini appends its reason, as in "content_filter: RECITATION".
_BLOCKED = ("content_filter", "safety", "recitation", "prohibited_content", "sensitive", "refusal")
_CUT_SHORT = ("length", "max_tokens", "model_length")
_BROKEN_OFF = ("error", "abort", "insufficient_system_resource", "network_error")


class OpenAIChat:
    def __init__(self, client: HttpClient, key: str) -> None:
        endpoint = client.endpoint
        self._sdk = openai.OpenAI(
            api_key=key,
            base_url=endpoint.base_url,
            timeout=endpoint.timeout,
            max_retries=0,
            http_client=client,
        )
        self._is_terse: bool | None = None

    def request(self, messages: Sequence[Message], optional: Mapping[str, object]) -> dict[str, object]:
        fields, mark = dict(optional), None
        if not is_last(messages):
            # Left to itself, OpenAI caches the whole request.
            fields.pop("prompt_cache_options", None)
        elif "prompt_cache_options" in fields:
            mark = BREAKPOINT
        elif fields.pop("cache_control", None):
            mark = EPHEMERAL
        return {"messages": turns(messages, mark), **fields}

    def post(self, body: dict[str, object]) -> httpx2.Response:
        # The typed call would walk the whole history on each request, and trust the reply's shape.
        return self._sdk.post("/chat/completions", body=body, cast_to=httpx2.Response)

    def reply(self, response: Response) -> Reply | None:
        choice = dig(response.data, "choices", 0)
        message = dig(choice, "message")
        ending = text_at(choice, "finish_reason").lower()
        if dig(response.data, "error") or dig(choice, "error") or ending in _BROKEN_OFF:
            return None
        text, thinking = _content(message)
        refusal = text_at(message, "refusal") or _parts(message, "refusal", "refusal")
        finish: Literal["stop", "length", "refusal"] = "stop"
        if refusal or ending.startswith(_BLOCKED):
            finish = "refusal"
        elif ending in _CUT_SHORT:
            finish = "length"
        elif not isinstance(message, dict):
            return None
        elif self._broke_off(is_bare=not ending and not dig(response.data, "usage")):
            finish = "length"
        tier = "flex" if text_at(response.data, "service_tier").lower() == "flex" else ""
        return Reply(refusal or text, finish, _usage(response.data), thinking, response.status, tier)

    def _broke_off(self, *, is_bare: bool) -> bool:
        """A gateway passes on a broken stream with no ending or usage. A terse server never gives them."""
        broke_off = is_bare and not self._is_terse
        self._is_terse = is_bare and self._is_terse is not False
        return broke_off


def _content(message: object) -> tuple[str, str]:
    """The text and the thinking."""
    text = text_at(message, "content") or _parts(message, "text", "text")
    thinking = text_at(message, "reasoning_content") or text_at(message, "reasoning")
    return text, thinking or _parts(message, "thinking", "thinking")


def _parts(message: object, kind: str, field: str) -> str:
    return "".join(text_at(part, field) for part in list_at(message, "content") if dig(part, "type") == kind)


def _usage(data: object) -> Usage | None:
    """Hosts differ in what their counts include. A larger `total_tokens` shows what is left out."""
    usage = dig(data, "usage")
    prompt, completion = count_at(usage, "prompt_tokens"), count_at(usage, "completion_tokens")
    cached = (
        count_at(usage, "prompt_tokens_details", "cached_tokens")
        or count_at(usage, "prompt_cache_hit_tokens")
        or count_at(usage, "cache_read_input_tokens")
        or count_at(data, "timings", "cache_n")
    )
    written = count_at(usage, "prompt_tokens_details", "cache_write_tokens") or count_at(
        usage, "cache_creation_input_tokens"
    )
    reasoning = count_at(usage, "completion_tokens_details", "reasoning_tokens")
    total = count_at(usage, "total_tokens")
    # A gateway to Anthropic may count, as Anthropic does, only what was neither read nor written.
    if cached + written > prompt or total - prompt - completion in (
        cached + written,
        cached + written + reasoning,
    ):
        prompt += cached + written
    # xAI counts thinking beside the completion, and Gemini only in the total.
    unseen = max(total - prompt - completion, reasoning if reasoning > completion else 0)
    if not prompt or not (completion or unseen or dig(usage, "completion_tokens") == 0):
        return None
    return Usage(prompt, completion + unseen, cached, written, max(reasoning, unseen))
