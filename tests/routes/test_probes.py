"""Learning the window and the model's name from the server."""

import pytest

from tests.routes.stub import NOT_FOUND, Sent, chat
from translate.errors import AccessError, InputError
from translate.routes.choose import list_models
from translate.routes.model import Message
from translate.routes.options import RouteOptions

PROPS = {"/props": {"default_generation_settings": {"n_ctx": 2048}}}
ROUTER = {
    "/props": {"role": "router", "default_generation_settings": {"n_ctx": 0}},
    "/props?model=m": PROPS["/props"],
}
INSTANCE = {"id": "m", "config": {"context_length": 2048}}
LM_STUDIO = {"/api/v1/models": {"models": [{"max_context_length": 9, "loaded_instances": [INSTANCE]}]}}


def listing(**fields):
    return {"/v1/models": {"data": [{"id": "other", "context_length": 9}, {"id": "m", **fields}]}}


@pytest.mark.parametrize(
    ("provider", "pages", "window"),
    [
        ("llama-server", PROPS, 2048),
        ("llama-server", ROUTER, 2048),
        (None, ROUTER | {"/props": Sent({"error": "model name is missing"}, 400)}, 2048),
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


@pytest.mark.parametrize("provider", ["ollama", None])
@pytest.mark.parametrize(
    ("own", "sent"),
    [
        ('stop  "<end>"\ntemperature   0.1\ntop_k  20\ntop_p   0.3', (0.1, 0.3)),
        ("temperature   1", (0.7, 0.9)),
        (None, (0.3, 0.9)),
    ],
)
def test_ollama_is_sent_the_models_own_sampling_unless_it_is_too_hot(provider, own, sent, serve, connect):
    pages = {
        "/api/ps": {"models": [{"name": "m", "context_length": 4096}]},
        "/api/show": {"parameters": own},
        "/v1/chat/completions": chat(),
    }
    server = serve(lambda call: pages.get(call.path, NOT_FOUND))
    route = connect(provider=provider, api_base=server.url, model="m")
    route.profile()
    route.complete([Message("user", "[1] Hello")], 10)
    assert (server.calls[-1].body["temperature"], server.calls[-1].body["top_p"]) == sent


@pytest.mark.parametrize("api_format", ["openai", "anthropic"])
@pytest.mark.parametrize(
    ("sent", "names"),
    [
        (
            {"data": [{"id": "b"}, {"id": "models/gemini-9"}, {"id": "a\x1b"}, {"id": 3}]},
            ["a", "b", "gemini-9"],
        ),
        ([{"id": "a"}], ["a"]),
        (NOT_FOUND, []),
    ],
)
def test_an_endpoints_models_are_listed(api_format, sent, names, serve):
    assert list_models(RouteOptions(api_base=serve(lambda call: sent).url, api_format=api_format)) == names


@pytest.mark.parametrize(
    ("sent", "message"),
    [(Sent("Bad sk-0123456789", 401), "key.*hidden"), (Sent("", 500), "500"), (None, "broke")],
)
def test_a_list_that_cannot_be_had_says_why(sent, message, serve):
    with pytest.raises(AccessError, match=message):
        list_models(RouteOptions(api_base=serve(lambda call: sent).url, key="sk-0123456789"))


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
