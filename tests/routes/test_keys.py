"""A key goes to its own host, and never comes back."""

import json
import traceback

import pytest

from tests.routes.stub import NOT_FOUND, Sent, chat
from translate.errors import AccessError
from translate.routes.model import Message, PassingFault

HELLO = [Message("user", "[1] Hello")]
KEY = "sk-live/0123456789abcdef"


def any_reply(call):
    return chat(content=[]) if call.method == "POST" else NOT_FOUND


@pytest.mark.parametrize(
    ("options", "sent"),
    [
        ({"key": " mine\r\n"}, "mine"),
        ({}, "from-openai"),
        ({"provider": "deepseek"}, "from-deepseek"),
        ({"provider": "ollama"}, "no-key"),
        ({"api_format": "anthropic"}, "no-key"),
    ],
)
def test_which_key_is_sent_and_no_ambient_header(options, sent, serve, connect, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "from-openai")
    monkeypatch.setenv("DEEPSEEK_API_KEY", "from-deepseek")
    for name in ("OPENAI_ORG_ID", "OPENAI_PROJECT_ID", "OPENAI_ADMIN_KEY", "ANTHROPIC_AUTH_TOKEN"):
        monkeypatch.setenv(name, "ambient")
    for name in ("OPENAI_CUSTOM_HEADERS", "ANTHROPIC_CUSTOM_HEADERS"):
        monkeypatch.setenv(name, "X-Own: ambient\nAuthorization: Bearer ambient")
    server = serve(any_reply)
    route = connect(api_base=server.url, model="m", **options)
    route.profile()
    route.complete(HELLO, 10)
    assert {call.headers["authorization"] for call in server.calls} == {f"Bearer {sent}"}
    assert "ambient" not in str(server.calls)


def test_the_sdks_variables_hold_together(serve, connect, monkeypatch):
    server = serve(any_reply)
    monkeypatch.setenv("OPENAI_BASE_URL", server.url)
    monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Gateway: north")
    connect(model="m").complete(HELLO, 10)
    assert server.calls[0].headers["x-gateway"] == "north"


@pytest.mark.parametrize("api_format", ["openai", "anthropic"])
def test_a_redirect_to_another_origin_is_not_followed(api_format, serve, connect):
    other = serve(any_reply)
    server = serve(lambda call: Sent("", 307, {"Location": other.root + call.path}))
    route = connect(api_base=server.url, api_format=api_format, model="m", key=KEY)
    assert route.profile().window is None
    with pytest.raises(AccessError, match=f"redirects to {other.root}"):
        route.complete(HELLO, 10)
    assert not other.calls


def test_a_redirect_within_the_origin_is_followed(serve, connect):
    server = serve(lambda call: chat() if call.path == "/moved" else Sent("", 308, {"Location": "/moved"}))
    assert connect(api_base=server.url, model="m").complete(HELLO, 10).text == "[1] Bonjour"


@pytest.mark.parametrize("status", [200, 401, 500])
@pytest.mark.parametrize("padding", [0, 380, 440])
def test_no_secret_comes_back_in_an_error(status, padding, serve, connect):
    def echo(call):
        message = f"{'x' * padding} {KEY} hunter22 {call.path} {call.headers}"
        return Sent(json.dumps({"error": {"message": message}}).replace("/", r"\/"), status)

    address = serve(echo).url.replace("//", "//me:hunter22@") + "?key=query-secret"
    route = connect(api_base=address, model="m", key=KEY, extra_headers={"X-Api-Key": "header-secret"})
    with pytest.raises((AccessError, PassingFault)) as caught:
        route.complete(HELLO, 10)
    error = caught.value
    shown = "".join(traceback.format_exception(error, limit=0)) + getattr(error, "body", "")
    assert "(hidden)" in shown or padding
    for secret in ("sk-live", "hunter22", "bWU6aHVudGVyMjI", "query-secret", "header-secret"):
        assert secret not in shown


@pytest.mark.parametrize(("key", "shown"), [(KEY, "(hidden)"), ("anything", "anything"), ("1234", "1234")])
def test_a_key_is_hidden_in_a_reply_unless_it_is_a_word_of_any_book(key, shown, serve, connect):
    server = serve(lambda call: chat(f"[1] Say {key}."))
    assert connect(api_base=server.url, model="m", key=key).complete(HELLO, 10).text == f"[1] Say {shown}."
