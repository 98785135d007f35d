"""What every route promises, through its real client."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.simulator import Simulator, faults
from translate.errors import AccessError
from translate.routes.model import Filtered, Message, Overflow, PassingFault, Route

KEY = "sk-contract-0123456789"
SYSTEM = Message("system", "Translate into Chinese.")
HELLO = [SYSTEM, Message("user", "[1] The harbour slept.\n[2] Nobody spoke.")]
every_route = pytest.mark.parametrize("kind", ["openai", "anthropic", "codex", "local"])
served_routes = pytest.mark.parametrize("kind", ["openai", "anthropic", "codex"])


@pytest.fixture
def simulator(stack):
    return stack.enter_context(Simulator(window=8192))


@pytest.fixture
def route(kind, simulator, options_for, connect):
    return connect(**options_for(kind, simulator, KEY))


@every_route
def test_it_answers_with_usage_and_prints_nothing(route, capfd):
    reply = route.complete(HELLO, 30)
    assert isinstance(route, Route)
    assert route.name and reply.text
    assert 10 < reply.usage.prompt < 100
    assert 0 < reply.usage.completion <= 30
    assert capfd.readouterr() == ("", "")


@every_route
def test_its_profile_costs_nothing_and_holds_no_key(route, simulator):
    profile = route.profile()
    assert profile.route and bool(profile.window) == bool(profile.window_source)
    assert KEY not in repr(profile) + repr(route)
    assert not simulator.requests


@every_route
def test_a_longer_conversation_reads_the_earlier_one_from_the_cache(route):
    first = [Message("system", "Be brief. " * 350), HELLO[1]]
    reply = route.complete(first, 30)
    later = route.complete([*first, Message("assistant", reply.text), Message("user", "[3] Rain.")], 30)
    assert reply.usage.cached == 0
    assert reply.usage.prompt <= later.usage.cached < later.usage.prompt


@every_route
def test_lanes_get_their_own_replies(route):
    lanes = [[SYSTEM, Message("user", f"[1] Say {word}.")] for word in ("rope", "seven", "winter")]
    alone = [route.complete(lane, 12).text for lane in lanes]
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(lambda lane: route.complete(lane, 12).text, lanes)) == alone
    assert len(set(alone)) > 1


@every_route
def test_an_overflow_names_the_window_and_the_route_goes_on(kind, route):
    with pytest.raises(Overflow) as caught:
        route.complete([SYSTEM, Message("user", "[1] " + "rope " * 9000)], 30)
    # Newer versions of Codex put their own words, with no figure, in place of the endpoint's.
    assert caught.value.window == 8192 or (kind == "codex" and caught.value.window is None)
    assert route.complete(HELLO, 30).text


@every_route
def test_closing_twice_is_harmless(route):
    assert route.complete(HELLO, 30).text
    route.close()
    route.close()


@served_routes
def test_the_model_sees_the_messages_and_nothing_else(route, simulator):
    messages = [*HELLO, Message("assistant", "[1] 港\n[2] 静"), Message("user", '[3] "R&D" <1>é</1> 𠮷')]
    reply = route.complete(messages, 500)
    (request,) = simulator.requests
    assert [message["content"] for message in request.messages] == [message.content for message in messages]
    assert [message["role"] for message in request.messages[1:]] == ["user", "assistant", "user"]
    assert (reply.text, reply.finish) == (request.reply, "stop")
    assert (reply.usage.prompt, reply.usage.completion) == (request.prompt_tokens, request.completion_tokens)


@served_routes
@pytest.mark.parametrize(
    ("fault", "finish"), [(faults.cut_short, "length"), (faults.content_filter, "refusal")]
)
def test_an_unfinished_reply_says_so(route, simulator, fault, finish):
    simulator.script(fault)
    assert route.complete(HELLO, 500).finish == finish


@served_routes
def test_thinking_is_kept_apart(route, simulator):
    simulator.script(faults.reasoning_field)
    reply = route.complete(HELLO, 500)
    assert reply.thinking == faults.THOUGHT
    assert faults.THOUGHT not in reply.text


@served_routes
def test_a_reply_of_800_000_tokens_comes_whole(route, simulator):
    simulator.script(faults.runaway(800_000))
    assert route.complete(HELLO, 500).text.endswith(faults.SYLLABLE * 800_000)


@served_routes
def test_each_failure_is_sorted_after_one_attempt(route, simulator):
    expected = {
        faults.error_200: PassingFault,
        faults.html_200: PassingFault,
        faults.blank_200: PassingFault,
        faults.no_choices: PassingFault,
        faults.rate_limited(7): PassingFault,
        faults.overloaded: PassingFault,
        faults.dropped_connection: PassingFault,
        faults.moderation_400: Filtered,
        faults.no_quota: AccessError,
        faults.no_credit: AccessError,
        faults.wrong_key: AccessError,
        faults.unknown_model: AccessError,
    }
    for attempts, (fault, error) in enumerate(expected.items(), 1):
        simulator.script(fault)
        with pytest.raises(error) as caught:
            route.complete(HELLO, 500)
        assert len(simulator.requests) == attempts
        assert KEY not in repr(caught.value)
    assert simulator.requests[0].headers["authorization"] == f"Bearer {KEY}"
    assert route.complete(HELLO, 500).finish == "stop"


@served_routes
def test_a_stall_ends_at_the_deadline_and_the_route_goes_on(kind, simulator, options_for, connect):
    route = connect(**options_for(kind, simulator, KEY), timeout=5 if kind == "codex" else 2)
    simulator.script(faults.stall())
    with pytest.raises(PassingFault, match="`timeout`"):
        route.complete(HELLO, 500)
    assert route.complete(HELLO, 500).text
