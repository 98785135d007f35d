"""Learning the window and the model's name from the server."""

import pytest

from tests.routes.stub import NOT_FOUND, Sent
from translate.errors import AccessError, InputError

PROPS = {"/props": {"default_generation_settings": {"n_ctx": 2048}}}
INSTANCE = {"id": "m", "config": {"context_length": 2048}}
LM_STUDIO = {"/api/v1/models": {"models": [{"max_context_length": 9, "loaded_instances": [INSTANCE]}]}}


def listing(**fields):
    return {"/v1/models": {"data": [{"id": "other", "context_length": 9}, {"id": "m", **fields}]}}


@pytest.mark.parametrize(
    ("provider", "pages", "window"),
    [
        ("llama-server", PROPS, 2048),
        ("lmstudio", LM_STUDIO, 2048),
        ("vllm", listing(max_model_len=2048), 2048),
        ("deepseek", listing(context_window=2048), 2048),
        ("openrouter", listing(context_length=2048), 2048),
        ("anthropic", {"/v1/models/m": {"max_input_tokens": 2048}}, 2048),
        (None, PROPS | listing(context_length=8192), 2048),
        (None, LM_STUDIO, 2048),
        (None, listing(meta={"n_ctx_train": 8192}), None),
        (None, listing(context_length="big"), None),
        (None, listing(context_length=True), None),
        (None, {}, None),
    ],
)
def test_the_window(provider, pages, window, serve, connect):
    server = serve(lambda call: pages.get(call.path, NOT_FOUND))
    assert connect(provider=provider, api_base=server.url, model="m").profile().window == window
    assert {call.method for call in server.calls} == {"GET"}


@pytest.mark.parametrize("junk", ["<html>", "[]", b"\xff", {"data": 3, "models": "x"}, Sent("", 500), None])
def test_junk_on_every_page_is_no_failure(junk, serve, connect):
    assert connect(api_base=serve(lambda call: junk).url, model="m").profile().window is None


def test_a_page_that_hangs_up_does_not_hide_the_next(serve, connect):
    server = serve(lambda call: listing(context_length=2048).get(call.path))
    assert connect(api_base=server.url, model="m").profile().window == 2048


@pytest.mark.parametrize("provider", ["ollama", None])
def test_ollama_tells_once_the_model_is_loaded(provider, serve, connect):
    loaded = [{"name": "other:latest", "context_length": 9}]

    def ollama(call):
        if call.path == "/api/generate" and "prompt" not in call.body:
            loaded.append({"name": f"{call.body['model']}:latest", "context_length": 4096})
        return {"models": loaded} if call.path.startswith("/api/") else NOT_FOUND

    route = connect(provider=provider, api_base=serve(ollama).url, model="m")
    assert [route.profile().window, route.profile().window] == [4096, 4096]
    assert len(loaded) == 2


def test_a_servers_only_model_needs_no_name(serve, connect):
    server = serve(lambda call: {"data": [{"id": "only"}]})
    route = connect(api_base=server.url)
    assert not server.calls
    assert route.name == "only"


@pytest.mark.parametrize(
    ("sent", "error", "message"),
    [
        ({"data": [{"id": "a"}, {"id": "b"}]}, InputError, "`model`.*a, b"),
        (NOT_FOUND, InputError, "`model`.*none"),
        (None, InputError, "`model`"),
        (Sent("", 401), AccessError, "key"),
    ],
)
def test_otherwise_the_user_has_to_name_one(sent, error, message, serve, connect):
    route = connect(api_base=serve(lambda call: sent).url)
    assert route.profile().window is None
    with pytest.raises(error, match=message):
        _ = route.name
