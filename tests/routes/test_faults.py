"""Errors in each service's own words, over HTTP."""

import gzip
import itertools
import re
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from email.utils import formatdate

import pytest

from tests.routes.stub import Sent, chat
from translate.errors import AccessError
from translate.routes.http import transport
from translate.routes.model import Filtered, Message, Overflow, PassingFault, RateLimited

HELLO = [Message("user", "[1] Hello")]


def error(message="No.", **fields):
    return {"error": {"message": message, **fields}}


@pytest.fixture
def failure(serve, connect):
    def failure(kind, sent, **options):
        with pytest.raises(kind) as caught:
            connect(api_base=serve(lambda call: sent).url, model="m", **options).complete(HELLO, 100)
        return caught.value

    return failure


@pytest.mark.parametrize(
    ("status", "body", "window"),
    [
        (400, error(code="context_length_exceeded"), None),
        (400, error("Your input exceeds the context window of this model."), None),
        (400, error("This model's maximum context length is 128,000 tokens."), 128_000),
        (200, error("This endpoint's maximum context length is 8192 tokens.", code=400), 8192),
        (400, [error("The input token count (9) exceeds the maximum number of tokens allowed (8).")], 8),
        (400, error("prompt is too long: 213462 tokens > 200000 maximum"), 200_000),
        (400, error("Range of input length should be [1, 30720]"), 30_720),
        (400, error("Please reduce the length of the messages or completion."), None),
        (413, error("Request too large on tokens per minute (TPM): Limit 6000, Requested 9000"), 6000),
        (400, {"error": "This model's maximum prompt length is 131072 but the request has more."}, 131_072),
        (400, {"error": "The number of tokens to keep is greater than the context length"}, None),
        (400, error(type="exceed_context_size_error", n_prompt_tokens=3000, n_ctx=2048), 2048),
        (500, error("the request exceeds the available context size"), None),
        (400, {"object": "error", "message": "This model's maximum context length is 4096 tokens."}, 4096),
        (413, "<html>Request Entity Too Large</html>", None),
    ],
)
def test_overflows(status, body, window, failure):
    assert failure(Overflow, Sent(body, status)).window == window


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (400, error(code="content_filter")),
        (400, error("Content Exists Risk")),
        (400, error(code="data_inspection_failed")),
        (400, error("Invalid prompt: your prompt was flagged.", code="invalid_prompt")),
        (403, error("This model requires moderation. Your input was flagged.", code=403)),
        (200, error("Your input was flagged.", code=403)),
    ],
)
def test_moderation(status, body, failure):
    assert failure(Filtered, Sent(body, status)).status == status


@pytest.mark.parametrize(
    ("status", "body", "advice"),
    [
        (429, error(type="insufficient_quota"), "credit"),
        (429, error(code="credit_balance_exhausted"), "credit"),
        (429, error(code="organization_spend_limit_exceeded"), "credit"),
        (429, error(code="organization_usage_limit_exceeded"), "credit"),
        (429, error(details={"error_code": "enforced_spend_limit_reached"}), "credit"),
        (400, error("You have reached your specified API usage limits."), "credit"),
        (400, error("Your credit balance is too low."), "credit"),
        (429, error("Free allocated quota exceeded.", code="insufficient_quota"), "credit"),
        (429, error("See https://example.com/rate-limits", code="insufficient_quota"), "credit"),
        (429, error("余额不足，请充值。"), "credit"),
        (402, error("You asked for up to 100 max_tokens, but can only afford 12."), "credit"),
        (402, "", "credit"),
        (200, error(code=402), "credit"),
        (401, "<html>Unauthorized</html>", "`key` or OPENAI_API_KEY"),
        (400, [error("API key not valid. Please pass a valid API key.")], "`key`"),
        (404, {"detail": "Not Found"}, "`model`.*/v1"),
        (400, error("m is not a valid model ID"), "`model`"),
        (403, error("Country, region, or territory not supported"), "territory not supported"),
        (403, "<html>Your address was flagged.</html>", "403"),
        (422, {"detail": [{"msg": "temperature is too high"}]}, "temperature is too high"),
    ],
)
def test_failures_that_need_the_user(status, body, advice, failure):
    assert re.search(advice, str(failure(AccessError, Sent(body, status))))


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (429, error(code="slow_down")),
        (429, [error("Over your quota: check your plan and billing.", status="RESOURCE_EXHAUSTED")]),
        (529, error(type="overloaded_error")),
        (408, ""),
        (502, "<html>insufficient_quota is a word on this page</html>"),
        (500, error("The moderation service is down.")),
        (204, ""),
        (200, "null"),
        (200, "[" * 5000),
        (200, '{"choices": [{"message": {"content": "[1] The prompt is too long, he sa'),
        (200, {"choices": [{"message": "text"}]}),
        (200, chat("[1] Bon", "error")),
        (200, chat("[1] His credit balance was flagged", "error") | error("Upstream died.")),
        (200, chat("[1] Bon", "insufficient_system_resource")),
    ],
    ids=lambda value: str(value)[:30],
)
def test_failures_that_pass(status, body, failure):
    assert failure(PassingFault, Sent(body, status)).status == status


@pytest.mark.parametrize(
    ("headers", "body", "seconds"),
    [
        ({"Retry-After": "7"}, error(), 7),
        ({"Retry-After": "7", "retry-after-ms": "1500"}, error(), 1.5),
        ({"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, error(), 0),
        ({"Retry-After": "soon"}, error(), None),
        ({"Retry-After": "-1"}, error(), None),
        ({"Retry-After": "inf"}, error(), None),
        ({"x-ratelimit-remaining-tokens": "0", "x-ratelimit-reset-tokens": "6m0s"}, error(), 360),
        ({}, error("Please try again in 1m2.5s."), 62.5),
        ({}, error("Please retry after 9 seconds."), 9),
        ({}, [error(details=[{"retryDelay": "31s"}])], 31),
    ],
)
def test_how_long_to_wait(headers, body, seconds, failure):
    assert failure(PassingFault, Sent(body, 429, headers)).retry_after == seconds


@pytest.mark.parametrize(
    ("sent", "provider"),
    [
        (Sent(error(code="slow_down"), 429), None),
        (Sent(error(code=429), 200), None),
        (Sent(error("You exceeded your current quota.", code="insufficient_quota"), 429), "qwen"),
        (Sent(error("See https://example.com/error-code#token-limit", code="insufficient_quota"), 429), None),
        (Sent(error("Allocated quota exceeded.", type="insufficient_quota"), 429), None),
        (Sent(error("Over 60000 tokens per minute.", code="insufficient_quota"), 429), None),
        (Sent(error("Add credits.", metadata={"reason": "in_flight_budget_exhausted"}), 402), None),
        (Sent(error(code=402, metadata={"reason": "in_flight_budget_exhausted"}), 200), None),
        (Sent(error("Insufficient credits."), 402, {"Retry-After": "120"}), None),
        (Sent([error(reason="rateLimitExceeded")], 403), None),
        (Sent(error("Too many concurrent requests for reasoning models."), 400), "xai"),
    ],
)
def test_a_limit_on_pace_passes_however_final_it_looks(sent, provider, failure):
    fault = failure(RateLimited, sent, provider=provider)
    assert not fault.billed and not fault.patient


@pytest.mark.parametrize(
    ("sent", "billed"),
    [
        (None, True),
        (Sent('{"choices": [{"mess', headers={"Content-Length": "900"}), True),
        (Sent('{"choices": [{"mess'), True),
        (Sent(chat("[1] Bon", "error")), True),
        (Sent("<html>Gateway Timeout</html>", 504), True),
        (Sent('{"error": {"mess', 500, {"Content-Length": "900"}), False),
        (Sent(error(), 503), False),
        (Sent(error(code=502)), False),
        (Sent("<html>Sign in to this network</html>"), False),
        (Sent("\n\n"), False),
    ],
)
def test_which_failures_are_billed(sent, billed, failure):
    fault = failure(PassingFault, sent)
    assert fault.billed is billed
    assert not isinstance(fault, RateLimited)


def test_a_servers_words_cannot_pass_for_a_setting(failure):
    assert failure(AccessError, Sent(error("`temperature` is too high."), 400)).fields == []


def test_a_wait_until_a_date(failure):
    headers = {"Retry-After": formatdate(time.time() + 3600, usegmt=True)}
    assert 3000 < failure(PassingFault, Sent("", 503, headers)).retry_after <= 3600


def test_the_message_is_one_short_plain_line_and_the_body_is_whole(failure):
    body = "Oops\n\x1b[2J" + "x" * 100_000
    fault = failure(PassingFault, Sent(body, 500))
    assert str(fault).isprintable() and len(str(fault)) < 600
    assert fault.body == body


@pytest.mark.parametrize("status", [200, 500])
def test_blank_lines_do_not_outlast_the_deadline(status, failure):
    drip = (time.sleep(0.02) or "\n" for _ in itertools.count())
    assert "`timeout`" in str(failure(PassingFault, Sent(drip, status), timeout=0.3))


def test_headers_that_trickle_do_not_outlast_the_deadline(stack, connect):
    listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    route = connect(api_base=f"http://127.0.0.1:{listener.getsockname()[1]}/v1", model="m", timeout=1)
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(route.complete, HELLO, 100)
        with listener.accept()[0] as connection, suppress(ConnectionError):
            connection.sendall(b"HTTP/1.1 200 OK\r\nX-Slow: ")
            for _ in range(3000):
                connection.sendall(b"a")
                time.sleep(0.02)
        assert "`timeout`" in str(call.exception())
        assert call.exception().billed


def test_the_size_of_a_body_is_bounded_after_unpacking(failure, monkeypatch):
    monkeypatch.setattr(transport, "BODY_LIMIT", 2**20)
    packed = Sent(gzip.compress(b" " * 2**21), headers={"Content-Encoding": "gzip"})
    assert "more than 1 MB" in str(failure(PassingFault, packed))


def test_a_server_that_was_never_there_stops_the_run(connect):
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        route = connect(api_base=f"http://127.0.0.1:{reserved.getsockname()[1]}/v1", model="m")
        assert route.profile().window is None
        with pytest.raises(AccessError, match=r"refused.*Start the server"):
            route.complete(HELLO, 100)


def test_a_server_that_goes_away_is_waited_for(serve, connect):
    server = serve(lambda call: chat())
    route = connect(api_base=server.url, model="m")
    route.complete(HELLO, 100)
    server.shutdown()
    server.server_close()
    with pytest.raises(PassingFault, match="Cannot connect") as caught:
        route.complete(HELLO, 100)
    assert not caught.value.billed
