"""The shapes that a reply comes in."""

import gzip
import json

import pytest

from tests.routes.stub import Sent, chat
from translate.routes.model import Message, Usage

COUNTS = {"prompt_tokens": 100, "completion_tokens": 20}
PARTS = [{"type": "thinking", "thinking": "Hm"}, {"type": "text", "text": "A"}, {"type": "text", "text": "B"}]


@pytest.fixture
def reply_to(serve, connect):
    def reply_to(sent, **options):
        route = connect(api_base=serve(lambda call: sent).url, model="m", **options)
        return route.complete([Message("user", "[1] Hello")], 100)

    return reply_to


@pytest.mark.parametrize(
    ("choice", "expected"),
    [
        ({"message": {"content": "A", "reasoning": "Hm"}}, ("A", "stop", "Hm")),
        ({"message": {"content": PARTS}, "finish_reason": "eos"}, ("AB", "stop", "Hm")),
        ({"message": {"content": "A\ud83d", "reasoning": "\udc00"}}, ("A\ufffd", "stop", "\ufffd")),
        ({"message": {"content": None}, "finish_reason": "length"}, ("", "length", "")),
        ({"message": {"content": "A"}, "finish_reason": "MAX_TOKENS"}, ("A", "length", "")),
        ({"message": {"content": None, "refusal": "No."}}, ("No.", "refusal", "")),
        ({"finish_reason": "content_filter: PROHIBITED_CONTENT"}, ("", "refusal", "")),
    ],
)
def test_text_finish_and_thinking(choice, expected, reply_to):
    reply = reply_to({"choices": [choice], "usage": COUNTS})
    assert (reply.text, reply.finish, reply.thinking) == expected


@pytest.mark.parametrize(
    ("endings", "finishes"),
    [
        (["stop", None, None], ["stop", "length", "length"]),
        ([None, None, None], ["length", "stop", "stop"]),
        ([None, "stop", None], ["length", "stop", "length"]),
    ],
)
def test_a_reply_with_no_ending_broke_off_unless_the_server_never_gives_one(
    serve, connect, endings, finishes
):
    sent = iter({"choices": [{"message": {"content": "A"}, "finish_reason": each}]} for each in endings)
    route = connect(api_base=serve(lambda call: next(sent)).url, model="m")
    assert [route.complete([Message("user", "[1] Hello")], 100).finish for _ in endings] == finishes


@pytest.mark.parametrize(
    ("usage", "expected"),
    [
        (None, None),
        ("many", None),
        ({"prompt_tokens": 0, "completion_tokens": 0}, None),
        ({"prompt_tokens": -1}, None),
        ({"prompt_tokens": float("nan")}, None),
        ({"prompt_tokens": 100, "completion_tokens": "x"}, None),
        (COUNTS | {"prompt_tokens_details": None}, Usage(100, 20)),
        (
            COUNTS | {"prompt_tokens_details": {"cached_tokens": 60, "cache_write_tokens": 30}},
            Usage(100, 20, 60, 30),
        ),
        (COUNTS | {"prompt_tokens_details": {"cached_tokens": 900}}, Usage(1000, 20, 900)),
        (COUNTS | {"total_tokens": 180, "prompt_cache_hit_tokens": 60}, Usage(160, 20, 60)),
        (COUNTS | {"total_tokens": 120, "prompt_cache_hit_tokens": 60}, Usage(100, 20, 60)),
        (COUNTS | {"cache_read_input_tokens": 90, "cache_creation_input_tokens": 30}, Usage(220, 20, 90, 30)),
        (COUNTS | {"total_tokens": 620}, Usage(100, 520, reasoning=500)),
        (COUNTS | {"total_tokens": 620, "prompt_cache_hit_tokens": 60}, Usage(100, 520, 60, reasoning=500)),
        ({"prompt_tokens": 100, "total_tokens": 600}, Usage(100, 500, reasoning=500)),
        (COUNTS | {"completion_tokens_details": {"reasoning_tokens": 50}}, Usage(100, 70, reasoning=50)),
        (COUNTS | {"total_tokens": 7}, Usage(100, 20)),
        (COUNTS | {"prompt_cache_hit_tokens": 64}, Usage(100, 20, 64)),
        (COUNTS | {"completion_tokens_details": {"reasoning_tokens": 5}}, Usage(100, 20, reasoning=5)),
        (
            COUNTS | {"total_tokens": 125, "completion_tokens_details": {"reasoning_tokens": 5}},
            Usage(100, 25, reasoning=5),
        ),
    ],
)
def test_usage(usage, expected, reply_to):
    assert reply_to(chat(usage=usage)).usage == expected


@pytest.mark.parametrize(
    ("message", "usage", "expected"),
    [
        ({"content": None, "reasoning_content": "The first line"}, {}, True),
        ({"content": "\n", "reasoning": "The first line"}, {}, True),
        ({"content": "<think>\n[1] Bonjour, or rather"}, {}, True),
        ({"content": "<THINKING>Hm.</THINKING>\n"}, {}, True),
        ({"content": "Hm.</think>"}, {}, True),
        ({"content": ""}, {"completion_tokens_details": {"reasoning_tokens": 20}}, True),
        ({"content": "<think>Hm.</think>[1] Bon"}, {}, False),
        ({"content": "[1] Bon", "reasoning_content": "Hm."}, {}, False),
        ({"content": ""}, {}, False),
    ],
)
def test_an_unfinished_thought(message, usage, expected, reply_to):
    reply = reply_to({"choices": [{"message": message, "finish_reason": "length"}], "usage": COUNTS | usage})
    assert reply.is_unfinished_thought is expected


def test_anthropics_input_is_the_sum_of_its_three_counts(reply_to):
    counts = {"input_tokens": 3, "cache_read_input_tokens": 60, "cache_creation_input_tokens": 30}
    reply = reply_to({"content": PARTS, "usage": counts | {"output_tokens": 20}}, api_format="anthropic")
    assert (reply.text, reply.thinking, reply.usage) == ("AB", "Hm", Usage(93, 20, 60, 30))


def test_a_packed_reply_after_blank_lines(reply_to):
    body = gzip.compress(f"\n\n{json.dumps(chat('港'), ensure_ascii=False)}".encode())
    assert reply_to(Sent(body, headers={"Content-Encoding": "gzip"})).text == "港"
