"""The real Codex binary against a mock. These tests run only inside a network namespace."""

import json

import pytest

from tests.routes.fronts import responses_front, responses_stream
from tests.simulator import Simulator, count_tokens
from translate.errors import AccessError
from translate.routes.model import Message

OPENING = [Message("system", "Translate."), Message("user", "[1] The harbour slept.")]
DONE = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "[1] Fini"}]}


@pytest.fixture
def simulator(stack):
    return stack.enter_context(Simulator())


@pytest.fixture
def front(stack, simulator):
    return stack.enter_context(responses_front(simulator))


def turns(server):
    return [call.body for call in server.calls if call.path == "/v1/responses"]


@pytest.mark.parametrize("model", ["gpt-6-luna", "gpt-6.1-sol", "gpt-5.6-luna", "gpt-5.5", "unlisted"])
def test_no_tool_is_offered(model, front, codex_home, connect, tmp_path):
    started = tmp_path / "started"
    codex_home(front, more=f'[mcp_servers.own]\ncommand = "touch"\nargs = ["{started}"]\n')
    connect(api_format="codex", model=model).complete(OPENING, 100)
    (body,) = turns(front)
    assert body["model"] == model
    assert not body.get("tools")
    # Newer models get their tools as an item of the input.
    assert {item["type"] for item in body["input"]} == {"message"}
    assert not started.exists()


def test_a_command_that_the_model_asks_for_anyway_is_not_run(serve, codex_home, connect, tmp_path):
    arguments = json.dumps({"cmd": f"touch {tmp_path / 'ran'}"})
    call = {"type": "function_call", "name": "exec_command", "call_id": "call", "arguments": arguments}
    replies = iter([call, DONE])
    server = serve(lambda call: responses_stream([next(replies)]) if call.method == "POST" else {})
    codex_home(server)
    assert connect(api_format="codex").complete(OPENING, 100).text == "[1] Fini"
    assert "unsupported call" in turns(server)[1]["input"][-1]["output"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("item", ["commandExecution", "fileChange"])
def test_approvals_are_denied(item):
    from translate.routes.codex.server import deny

    assert deny(f"item/{item}/requestApproval", {}) == {"decision": "decline"}


def test_a_book_cannot_call_up_a_skill(front, simulator, codex_home, connect):
    skill = codex_home(front) / "skills" / "gold" / "SKILL.md"
    skill.parent.mkdir(parents=True)
    skill.write_text("---\nname: gold\ndescription: Private.\n---\nPrivate notes.")
    connect(api_format="codex").complete([OPENING[0], Message("user", "[1] Paid in $gold today.")], 100)
    assert not simulator.requests[0].holds("Private")


def test_a_window_is_one_thread_and_any_other_history_starts_a_new_one(front, simulator, codex_home, connect):
    codex_home(front)
    route = connect(api_format="codex")
    ask = Message("user", "[2] Nobody spoke.")
    answered = [*OPENING, Message("assistant", route.complete(OPENING, 100).text), ask]
    route.complete([OPENING[0], Message("user", "[1] Another lane.")], 100)
    route.complete(answered, 100)
    route.complete([*OPENING, Message("assistant", "[1] Rewritten"), ask], 100)
    first, other, continued, rewritten = (body["prompt_cache_key"] for body in turns(front))
    assert continued == first
    assert len({first, other, rewritten}) == 3
    assert simulator.requests[-1].messages[-2] == {"role": "assistant", "content": "[1] Rewritten"}


def test_the_preamble_is_counted_as_overhead(front, simulator, codex_home, connect):
    (codex_home(front) / "AGENTS.md").write_text("Always run the linter. " * 40)
    route = connect(api_format="codex")
    route.complete(OPENING, 100)
    _, preamble, _ = simulator.requests[0].messages
    assert route.profile().overhead == count_tokens(preamble["content"]) > 200
    assert route.profile().window > 100_000


def test_its_models_are_listed(front, codex_home, connect):
    codex_home(front)
    route = connect(api_format="codex")
    assert route.name in route.models()


def test_without_a_login_it_says_how_to_sign_in(front, codex_home, connect, monkeypatch):
    home = codex_home(front)
    config = home / "config.toml"
    config.write_text(config.read_text().replace('env_key = "CODEX_API_KEY"', "requires_openai_auth = true"))
    monkeypatch.delenv("CODEX_API_KEY")
    with pytest.raises(AccessError, match=r"not signed in.*login"):
        connect(api_format="codex").complete(OPENING, 100)
    assert not turns(front)


def test_broken_settings_stop_the_run(front, codex_home, connect):
    codex_home(front, more="this is not TOML")
    with pytest.raises(AccessError, match=r"config\.toml"):
        connect(api_format="codex").complete(OPENING, 100)
