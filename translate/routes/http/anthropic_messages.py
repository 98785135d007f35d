"""Anthropic's Messages API, with prompt caching on."""

from collections.abc import Mapping, Sequence
from typing import Literal

import anthropic
import httpx2

from translate.routes.http.caching import EPHEMERAL, is_last, turns
from translate.routes.http.client import HttpClient
from translate.routes.model import Message, Reply, Usage
from translate.routes.response import Response, count_at, dig, list_at, text_at

_FINISHES: dict[str, Literal["stop", "length", "refusal"]] = {
    "max_tokens": "length",
    "model_context_window_exceeded": "length",
    "pause_turn": "length",
    "refusal": "refusal",
}


class AnthropicMessages:
    def __init__(self, client: HttpClient, key: str) -> None:
        endpoint = client.endpoint
        self._sdk = anthropic.Anthropic(
            api_key=key,
            base_url=endpoint.base_url.removesuffix("/v1"),
            timeout=endpoint.timeout,
            max_retries=0,
            http_client=client,
        )
        client.headers["anthropic-version"] = str(self._sdk.default_headers["anthropic-version"])

    def request(self, messages: Sequence[Message], optional: Mapping[str, object]) -> dict[str, object]:
        # The API refuses an empty turn.
        spoken = [message for message in messages if message.role != "system" and message.content]
        if is_last(messages):
            body = {"messages": turns(spoken, EPHEMERAL), **optional}
        else:
            body = {"messages": turns(spoken), **EPHEMERAL, **optional}
        if system := "\n\n".join(m.content for m in messages if m.role == "system"):
            # Its own mark keeps the system prompt cached when the history is dropped.
            stands_alone = is_last(messages) and len(spoken) == 1
            body["system"] = [{"type": "text", "text": system, **({} if stands_alone else EPHEMERAL)}]
        return body

    def post(self, body: dict[str, object]) -> httpx2.Response:
        # The typed call refuses a large cap unless it streams, and trusts the reply's shape.
        return self._sdk.post("/v1/messages", body=body, cast_to=httpx2.Response)

    def reply(self, response: Response) -> Reply | None:
        data = response.data
        if not isinstance(dig(data, "content"), list):
            return None
        finish = _FINISHES.get(text_at(data, "stop_reason"), "stop")
        return Reply(_blocks(data, "text"), finish, _usage(data), _blocks(data, "thinking"), response.status)


def _blocks(data: object, kind: str) -> str:
    return "".join(text_at(block, kind) for block in list_at(data, "content") if dig(block, "type") == kind)


def _usage(data: object) -> Usage | None:
    usage = dig(data, "usage")
    cached, written = (
        count_at(usage, "cache_read_input_tokens"),
        count_at(usage, "cache_creation_input_tokens"),
    )
    # `input_tokens` is only the part that was neither read from the cache nor written to it.
    prompt = count_at(usage, "input_tokens") + cached + written
    reasoning = count_at(usage, "output_tokens_details", "thinking_tokens")
    return Usage(prompt, count_at(usage, "output_tokens"), cached, written, reasoning) if prompt else None
