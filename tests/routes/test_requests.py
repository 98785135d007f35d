"""What is sent, and to whom."""

import pytest

from tests.routes.stub import Sent, chat
from translate.errors import AccessError
from translate.routes.model import Filtered, LastMessage, Message, Overflow, PassingFault

HELLO = [Message("system", "Translate."), Message("user", "[1] Hello")]
CAP = {"max_tokens": 9000}
NEW_CAP = {"max_completion_tokens": 9000}
NO_EFFORT = {"reasoning_effort": "none"}
TEMPLATE = {"chat_template_kwargs": {"enable_thinking": False}}
CACHE = {"type": "ephemeral"}
EXPLICIT = {"mode": "explicit"}
ENDING = [*HELLO, Message("assistant", "[1] Bonjour"), LastMessage("user", "[2] Bye")]


def any_reply(call):
    return chat(content=[{"type": "text", "text": "[1] Bonjour"}])


def optional(call):
    fixed = ("model", "messages", "system")
    return {name: value for name, value in call.body.items() if name not in fixed}


@pytest.mark.parametrize(
    ("options", "fields"),
    [
        ({}, CAP),
        ({"thinking": False}, CAP | NO_EFFORT | TEMPLATE),
        ({"temperature": 0.0}, CAP | {"temperature": 0.0}),
        ({"extra_body": {"max_completion_tokens": 5, "seed": 1}}, {"max_completion_tokens": 5, "seed": 1}),
        ({"provider": "openai"}, NEW_CAP | NO_EFFORT),
        ({"provider": "openai", "thinking": True}, NEW_CAP),
        (
            {"provider": "azure", "extra_body": {"reasoning_effort": "high"}},
            NEW_CAP | {"reasoning_effort": "high"},
        ),
        ({"provider": "deepseek"}, CAP | {"thinking": {"type": "disabled"}}),
        ({"provider": "gemini"}, CAP | {"reasoning_effort": "low"}),
        ({"provider": "qwen"}, CAP | {"enable_thinking": False}),
        ({"provider": "groq"}, NEW_CAP | NO_EFFORT | {"reasoning_format": "parsed"}),
        ({"provider": "xai"}, CAP | NO_EFFORT),
        ({"provider": "ollama"}, CAP | NO_EFFORT | {"temperature": 0.3, "top_p": 0.9}),
        ({"provider": "ollama", "temperature": 0}, CAP | NO_EFFORT | {"temperature": 0, "top_p": 0.9}),
        ({"provider": "openai", "model": "gpt-6-luna"}, NEW_CAP | NO_EFFORT),
        ({"service_tier": " Flex"}, CAP | {"service_tier": "flex"}),
        ({"service_tier": "default"}, CAP),
        ({"provider": "lmstudio"}, CAP),
        ({"provider": "llama-server"}, CAP | TEMPLATE),
        ({"provider": "vllm"}, CAP | TEMPLATE),
        ({"provider": "anthropic"}, CAP | {"cache_control": CACHE, "thinking": {"type": "disabled"}}),
        (
            {"provider": "openrouter", "model": "anthropic/claude-haiku-5-5"},
            CAP | NO_EFFORT | {"session_id": "seamline", "cache_control": CACHE},
        ),
    ],
)
def test_a_host_gets_the_fields_that_it_takes_and_they_never_change(options, fields, serve, connect):
    server = serve(any_reply)
    route = connect(**{"model": "m", **options}, api_base=server.url)
    for _ in range(2):
        route.complete(HELLO, 9000)
    assert [optional(call) for call in server.calls] == [fields, fields]


def test_anthropic_marks_the_system_prompt_for_the_cache(serve, connect):
    server = serve(any_reply)
    connect(provider="anthropic", api_base=server.url).complete(HELLO, 128_000)
    (call,) = server.calls
    assert call.path == "/v1/messages" and call.headers["anthropic-version"]
    assert call.body["system"] == [{"type": "text", "text": "Translate.", "cache_control": CACHE}]


@pytest.mark.parametrize(
    ("provider", "rejected", "complaint", "then"),
    [
        (None, CAP, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead.", NEW_CAP),
        (None, CAP, "max_tokens is too large: 9000. This model supports at most 4096.", {"max_tokens": 4096}),
        (
            None,
            CAP,
            "Invalid max_tokens value, the valid range of max_tokens is [1, 8192]",
            {"max_tokens": 8192},
        ),
        (None, CAP, "The maximum context length is 4096 tokens. You asked for 9000 in the completion.", {}),
        ("openai", NEW_CAP, "Unrecognized request argument: max_completion_tokens", CAP | NO_EFFORT),
        (
            "xai",
            NO_EFFORT,
            "'reasoning_effort' does not support 'none'.",
            CAP | {"reasoning_effort": "low"},
        ),
        ("xai", NO_EFFORT, "Reasoning is mandatory for this endpoint.", CAP | {"reasoning_effort": "low"}),
        ("qwen", {"enable_thinking": False}, "enable_thinking is restricted to True.", CAP),
        (
            "anthropic",
            {"thinking": {"type": "disabled"}},
            '"thinking.type.disabled" is not supported for this model.',
            CAP | {"cache_control": CACHE, "output_config": {"effort": "low"}},
        ),
    ],
)
def test_a_rejected_field_gives_way_for_the_rest_of_the_run(
    provider, rejected, complaint, then, serve, connect
):
    rejection = Sent({"error": {"message": complaint}}, 400)
    server = serve(lambda call: rejection if rejected.items() <= call.body.items() else any_reply(call))
    route = connect(provider=provider, api_base=server.url, model="m")
    with pytest.raises(PassingFault) as caught:
        route.complete(HELLO, 9000)
    assert caught.value.retry_after == 0
    for _ in range(2):
        route.complete(HELLO, 9000)
    assert [optional(call) for call in server.calls[1:]] == [then, then]


@pytest.mark.parametrize(
    ("error", "options", "kind"),
    [
        ({"message": "See https://example.com/guides/reasoning", "code": "invalid_prompt"}, {}, Filtered),
        ({"message": "Flagged: it asks for the model's reasoning."}, {}, Filtered),
        ({"message": "The prompt is too long, with thinking and max_tokens."}, {}, Overflow),
        ({"message": "Insufficient balance for this reasoning effort."}, {}, AccessError),
        ({"message": "Bad input. See https://example.com/reasoning"}, {}, AccessError),
        ({"message": "big-thinking is retired."}, {"model": "big-thinking"}, AccessError),
        ({"message": "No temperature on reasoning models."}, {"temperature": 0.2}, AccessError),
        (
            {"message": "Not with reasoning_effort.", "param": "seed"},
            {"extra_body": {"seed": 1}},
            AccessError,
        ),
    ],
)
def test_an_error_that_only_mentions_a_field_changes_nothing(error, options, kind, serve, connect):
    answers = iter([Sent({"error": error}, 400), chat()])
    server = serve(lambda call: next(answers))
    route = connect(provider="openai", api_base=server.url, **options)
    with pytest.raises(kind):
        route.complete(HELLO, 9000)
    route.complete(HELLO, 9000)
    assert server.calls[0].body == server.calls[1].body


def test_a_cap_that_the_balance_cannot_cover_is_lowered(serve, connect):
    refusal = Sent({"error": {"message": "Fewer max_tokens, please: you can only afford 5000."}}, 402)
    server = serve(lambda call: refusal if call.body["max_tokens"] > 5000 else chat())
    route = connect(api_base=server.url, model="m")
    with pytest.raises(PassingFault):
        route.complete(HELLO, 9000)
    assert route.complete(HELLO, 9000).text


@pytest.mark.parametrize(("named", "tier"), [("flex", "flex"), ("default", ""), (None, "")])
def test_a_reply_is_billed_at_flex_only_if_it_says_so(named, tier, serve, connect):
    route = connect(api_base=serve(lambda call: chat(service_tier=named)).url, model="m", service_tier="flex")
    assert route.complete(HELLO, 10).service_tier == tier


def test_flex_is_waited_for_and_never_given_up(serve, connect):
    refusals = [("Resource unavailable.", 429), ("Busy.", 503), ("Oops.", 500), ("Bad service_tier.", 400)]
    answers = iter(Sent({"error": {"message": message}}, status) for message, status in refusals)
    server = serve(lambda call: next(answers, chat()))
    route = connect(provider="openai", api_base=server.url, service_tier="flex")
    for patient in (True, True, False):
        with pytest.raises(PassingFault) as caught:
            route.complete(HELLO, 10)
        assert (caught.value.patient, caught.value.billed) == (patient, False)
    with pytest.raises(AccessError, match="service_tier"):
        route.complete(HELLO, 10)
    route.complete(HELLO, 10)
    assert [call.body["service_tier"] for call in server.calls] == ["flex"] * 5


@pytest.mark.parametrize(
    ("options", "mark", "field"),
    [
        ({"provider": "anthropic"}, {"cache_control": CACHE}, {}),
        ({"provider": "openrouter", "model": "anthropic/claude-haiku-5-5"}, {"cache_control": CACHE}, {}),
        ({"provider": "openai"}, {"prompt_cache_breakpoint": EXPLICIT}, {"prompt_cache_options": EXPLICIT}),
    ],
)
def test_a_last_request_is_marked_only_as_far_as_it_is_cached(options, mark, field, serve, connect):
    server = serve(any_reply)
    route = connect(api_base=server.url, **options)
    route.complete(ENDING, 10)
    route.complete([HELLO[0], ENDING[-1]], 10)
    last, alone = (call.body for call in server.calls)
    assert [turn["content"] for turn in last["messages"][-3:]] == [
        [{"type": "text", "text": "[1] Hello", **mark}],
        "[1] Bonjour",
        "[2] Bye",
    ]
    assert {name: value for name, value in last.items() if "cache" in name} == field
    assert field.items() <= alone.items() and next(iter(mark)) not in str(alone)
    assert route.profile().skips_last_write


@pytest.mark.parametrize(
    "options", [{"model": "gpt-6-luna"}, {"provider": "openai", "model": "gpt-5.4-nano"}]
)
def test_elsewhere_a_last_request_is_like_any_other(options, serve, connect):
    server = serve(any_reply)
    route = connect(api_base=server.url, **options)
    route.complete(ENDING, 10)
    route.complete([*ENDING[:-1], Message("user", "[2] Bye")], 10)
    assert server.calls[0].body == server.calls[1].body
    assert not route.profile().skips_last_write


def test_a_host_that_rejects_cache_marks_gets_no_more(serve, connect):
    rejection = Sent({"error": {"message": "Unknown parameter: prompt_cache_breakpoint."}}, 400)
    server = serve(lambda call: rejection if "prompt_cache" in str(call.body) else chat())
    route = connect(provider="openai", api_base=server.url)
    with pytest.raises(PassingFault):
        route.complete(ENDING, 10)
    assert route.complete(ENDING, 10).text


def test_a_host_that_rejects_everything_is_given_up(serve, connect):
    server = serve(lambda call: Sent({"error": {"message": "Bad reasoning_effort, bad max_tokens."}}, 400))
    route = connect(provider="openai", api_base=server.url)
    for _ in range(4):
        with pytest.raises(PassingFault):
            route.complete(HELLO, 9000)
    with pytest.raises(AccessError, match="Bad reasoning_effort"):
        route.complete(HELLO, 9000)


def test_the_users_own_fields_never_give_way(serve, connect):
    server = serve(lambda call: Sent({"error": {"message": "Bad reasoning_effort."}}, 400))
    route = connect(provider="openai", api_base=server.url, extra_body=NO_EFFORT)
    with pytest.raises(AccessError, match="Bad reasoning_effort"):
        route.complete(HELLO, 9000)


def test_a_modest_cap_is_not_blamed_for_an_overflow(serve, connect):
    complaint = "The maximum context length is 4096 tokens: 4000 in the messages, 500 in the completion."
    server = serve(lambda call: Sent({"error": {"message": complaint}}, 400))
    with pytest.raises(Overflow):
        connect(api_base=server.url, model="m").complete(HELLO, 500)


def test_the_query_and_extra_headers_are_sent(serve, connect):
    server = serve(any_reply)
    route = connect(api_base=f"{server.url}?api-version=1", model="m", extra_headers={"X-Team": " blue "})
    route.complete(HELLO, 10)
    assert server.calls[0].path == "/v1/chat/completions?api-version=1"
    assert server.calls[0].headers["x-team"] == "blue"


def test_a_proxy_serves_when_named_but_the_environments_skips_local_servers(serve, connect, monkeypatch):
    server, proxy = serve(any_reply), serve(any_reply)
    monkeypatch.setenv("HTTP_PROXY", proxy.root)
    monkeypatch.delenv("NO_PROXY")
    connect(api_base=server.url, model="m").complete(HELLO, 10)
    assert (len(server.calls), len(proxy.calls)) == (1, 0)
    connect(api_base=server.url, model="m", proxy=proxy.root).complete(HELLO, 10)
    assert [call.path for call in proxy.calls] == [f"{server.url}/chat/completions"]
