"""Anthropic's Messages API and OpenAI's Responses API, as thin fronts on the simulated endpoint."""

import json

import httpx2

from tests.routes.stub import NOT_FOUND, Sent, stub


def anthropic_front(simulator):
    return _front(simulator, "/v1/messages", _anthropic_messages, _anthropic_reply)


def responses_front(simulator):
    return _front(simulator, "/v1/responses", _responses_messages, _responses_reply)


def _front(simulator, path, messages_of, reply_of):
    """Errors and bodies that hold no reply pass through as they are."""

    def answer(call):
        if call.path != path:
            return NOT_FOUND
        body = {
            "model": call.body["model"],
            "messages": messages_of(call.body),
            "max_tokens": call.body.get("max_tokens"),
        }
        headers = {"authorization": call.headers.get("authorization", "")}
        try:
            response = httpx2.post(
                f"{simulator.url}/chat/completions", json=body, headers=headers, timeout=60, trust_env=False
            )
        except httpx2.TransportError:
            return None
        if '"finish_reason"' in response.text:
            return reply_of(response.json())
        passed_on = {name: value for name, value in response.headers.items() if name == "retry-after"}
        return Sent(response.text, response.status_code, passed_on)

    return stub(answer)


def _anthropic_messages(body):
    system = [{"role": "system", "content": body["system"]}] if "system" in body else []
    return system + body["messages"]


def _anthropic_reply(reply):
    choice, usage = reply["choices"][0], reply["usage"]
    cached = usage["prompt_tokens_details"]["cached_tokens"]
    endings = {"stop": "end_turn", "length": "max_tokens", "content_filter": "refusal"}
    blocks = {"thinking": choice["message"].get("reasoning_content"), "text": choice["message"]["content"]}
    return {
        "type": "message",
        "content": [{"type": kind, kind: text} for kind, text in blocks.items() if text],
        "stop_reason": endings[choice["finish_reason"]],
        "usage": {
            "input_tokens": 3,
            "cache_read_input_tokens": cached,
            "cache_creation_input_tokens": usage["prompt_tokens"] - cached - 3,
            "output_tokens": usage["completion_tokens"],
        },
    }


def _responses_messages(body):
    system = [{"role": "system", "content": body["instructions"]}] if body.get("instructions") else []
    turns = [item for item in body["input"] if item["type"] == "message"]
    return system + [{"role": turn["role"], "content": turn["content"]} for turn in turns]


def _responses_reply(reply):
    choice, usage = reply["choices"][0], reply["usage"]
    content = [{"type": "output_text", "text": choice["message"]["content"] or ""}]
    items = [{"type": "message", "role": "assistant", "id": "message", "content": content}]
    if thought := choice["message"].get("reasoning_content"):
        summary = [{"type": "summary_text", "text": thought}]
        items.insert(0, {"type": "reasoning", "id": "thought", "summary": summary})
    counts = {
        "input_tokens": usage["prompt_tokens"],
        "input_tokens_details": usage["prompt_tokens_details"],
        "output_tokens": usage["completion_tokens"],
        "total_tokens": usage["total_tokens"],
    }
    cut = {"length": "max_output_tokens", "content_filter": "content_filter"}.get(choice["finish_reason"])
    return responses_stream(items, counts, cut)


def responses_stream(items, usage=None, cut=None):
    end = {"id": "response", "usage": usage, "incomplete_details": cut and {"reason": cut}}
    events = [
        {"type": "response.created", "response": {"id": "response"}},
        *({"type": "response.output_item.done", "item": item} for item in items),
        {"type": "response.incomplete" if cut else "response.completed", "response": end},
    ]
    text = "".join(f"event: {event['type']}\ndata: {json.dumps(event)}\n\n" for event in events)
    return Sent(text, headers={"Content-Type": "text/event-stream"})
