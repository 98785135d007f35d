"""The endpoint keeps its own rules. Everything else that is simulated rests on them."""

import json
import re

import openai
import pytest

from tests.epubs import make_epub
from tests.simulator import Simulator, count_tokens, faults

STORY = [
    "Then Orla met Bram by the Mill.",
    "So Orla told Bram of the Mill.",
    "And Orla left Bram, and the mill.",
]
THREE = "[1] Then <1>Orla</1> wept.<2/>\n[2] Nobody spoke.\n[3] It rained all day.\nInto Chinese."
LONG = "[1] " + "The tide came in. " * 250


def ask(sim, *turns, model="m", **options):
    roles = ["user", "assistant"] * len(turns)
    messages = [{"role": role, "content": turn} for role, turn in zip(roles, turns, strict=False)]
    with openai.OpenAI(base_url=sim.url, api_key="sk-secret", max_retries=0) as client:
        reply = client.chat.completions.create(model=model, messages=messages, **options)
        return list(reply) if options.get("stream") else reply


def said(sim, *turns, **options):
    return ask(sim, *turns, **options).choices[0].message.content


@pytest.fixture
def sim():
    with Simulator(texts=STORY) as simulator:
        yield simulator


def test_numbered_lines_are_translated_and_markers_stay(sim):
    reply = said(sim, THREE)
    assert re.sub(r"[一-鿿]+", "x", reply) == "[1] x<1>x</1>x。<2/>\n[2] x。\n[3] x。"
    assert sim.shape(reply).split("\n")[0] == "[1] " + sim.translate("Then <1>Orla</1> wept.<2/>")
    assert sim.requests[0].units[1:] == ["Nobody spoke.", "It rained all day."]


def test_bare_text_is_translated_without_the_names_shown(sim):
    assert said(sim, "Orla = 奥拉\nOrla wept.") == "奥拉" + sim.translate("wept.")


def test_a_name_is_capitalised_inside_sentences_and_never_in_lower_case(sim):
    assert sim.names == ["Orla", "Bram"]


def test_a_name_drifts_unless_the_request_shows_it(sim):
    first, second, _ = sim.spellings["Orla"]
    asks = [f"[{number}] Orla" for number in range(1, 16)]
    assert sim.split_names([said(sim, text) for text in asks]) == {"Orla": set(sim.spellings["Orla"])}
    assert all(said(sim, "[1] Orla", f"[1] {second}", text).endswith(second) for text in asks)
    assert said(sim, "[1] Orla", f"[1] {first}", "Orla = 奥拉 | female\n[2] Orla") == "[2] 奥拉"


def test_a_handoff_lists_the_names_asked_for_and_the_sixteen_most_frequent():
    names = [f"Name{letter}" for letter in "abcdefghijklmnopqrst"]
    text = " ".join(f"and {name}" for rank, name in enumerate(names) for _ in range(30 - rank))
    with Simulator(texts=[text]) as sim:
        reply = said(sim, f"[1] {text}\nEnd with [handoff], and give Namet.")
    assert reply.split("\n")[1] == "[handoff]"
    assert re.findall(r"(\w+) = ", reply) == ["Namet", *names[:16]]
    assert sim.split_names([reply]) == {}


def test_the_cache_holds_whole_earlier_requests_of_the_same_model(sim):
    reply = said(sim, LONG)
    ask(sim, LONG, reply, THREE)
    ask(sim, LONG, reply, THREE, model="other")
    ask(sim, LONG + "!", reply, THREE)
    ask(sim, THREE)
    ask(sim, THREE, reply, LONG)
    assert [request.cached_tokens for request in sim.requests] == [0, count_tokens(LONG) + 4, 0, 0, 0, 0]


def test_cost_and_floor(tmp_path):
    pages = {"a.xhtml": "<p>Rain <code>x = 1</code></p><p><b>Rain</b></p><p>12</p><pre>print()</pre>"}
    with Simulator(make_epub(tmp_path / "book.epub", pages)) as sim:
        reply = said(sim, LONG)
        ask(sim, LONG)
    assert sim.floor() == 1 + 4 * count_tokens(sim.translate("Rain"))
    assert sim.cost() == pytest.approx(1.1 * (count_tokens(LONG) + 4) + 2 * 4 * count_tokens(reply))


def test_a_schema_is_filled_in(sim):
    def structured(text, **properties):
        schema = {"name": "reply", "schema": {"type": "object", "properties": properties}}
        return json.loads(said(sim, text, response_format={"type": "json_schema", "json_schema": schema}))

    item = {"properties": {"id": {"type": "integer"}, "zh": {"type": "string"}}}
    payload = json.dumps({"paragraphs": [{"id": 7, "text": "Rain ⟦img1⟧"}]})
    assert structured("Hello", ok={"enum": ["yes"]}) == {"ok": "yes"}
    assert structured(f"Do `{payload}`", all={"items": item}) == {
        "all": [{"id": 7, "zh": sim.translate("Rain") + "⟦img1⟧"}]
    }


def test_the_peer_gets_a_handoff_for_a_turn_in_prose(sim):
    turn = json.dumps({"paragraphs": [{"id": 0, "text": "Orla wept."}]})
    spelling = sim.spellings["Orla"][1]
    assert said(sim, turn, spelling, "Sum it up.").endswith(f"Orla = {spelling}")


def test_a_stream_carries_the_same_reply(sim):
    *chunks, last = ask(sim, LONG, stream=True, stream_options={"include_usage": True})
    assert "".join(chunk.choices[0].delta.content or "" for chunk in chunks) == said(sim, LONG)
    assert last.usage.completion_tokens == sim.requests[1].completion_tokens


def test_only_a_runaway_passes_the_output_cap(sim):
    sim.script(None, faults.runaway(500))
    assert ask(sim, LONG, max_tokens=50).choices[0].finish_reason == "length"
    ask(sim, THREE, max_tokens=50)
    assert sim.requests[0].completion_tokens == 50
    assert sim.requests[1].completion_tokens > 500


def test_a_window_is_announced_and_enforced():
    with Simulator(window=1000) as sim:
        assert openai.OpenAI(base_url=sim.url, api_key="k").models.list().data[0].context_window == 1000
        with pytest.raises(openai.BadRequestError, match="maximum context length is 1000"):
            ask(sim, LONG)
    assert sim.cost() == 0


def test_truncation_is_silent():
    with Simulator(window=1000, truncate=True, overhead=100, token_ratio=2) as sim:
        assert ask(sim, LONG, LONG, THREE).usage.prompt_tokens == 2 * count_tokens(THREE) + 4 + 100


@pytest.mark.parametrize(
    ("fault", "expected"),
    [
        (faults.merged, "[1] AB\n[3] C"),
        (faults.merged_and_renumbered, "[1] AB\n[2] C"),
        (faults.dropped, "[1] A\n[3] C"),
        (faults.repeated, "[1] A\n[2] A\n[3] C"),
        (faults.shifted, "[1] B\n[2] C\n[3] A"),
        (faults.misnumbered, "[2] A\n[3] B\n[4] C"),
        (faults.swapped, "[1] B\n[2] A\n[3] C"),
        (faults.echo, "[1] rain\n[2] snow\n[3] hail"),
        (faults.closing_line_echoed, "[1] A\n[2] B\n[3] C\nInto Chinese."),
        (faults.refusal_in_line("snow"), f"[1] A\n[2] {faults.REFUSAL}\n[3] C"),
    ],
)
def test_faults_of_alignment(sim, fault, expected):
    sim.script(fault)
    reply = said(sim, "[1] rain\n[2] snow\n[3] hail\nInto Chinese.")
    for letter, word in zip("ABC", ["rain", "snow", "hail"], strict=True):
        reply = reply.replace(sim.translate(word), letter)
    assert reply == expected


@pytest.mark.parametrize(
    "fault", [faults.chatter, faults.code_fence, faults.think_tags, faults.refusal, faults.runaway(9)]
)
def test_a_fault_leaves_a_trace_and_strikes_once(sim, fault):
    sim.script(fault)
    assert faults.traces_in(said(sim, THREE))
    assert not faults.traces_in(said(sim, THREE))


@pytest.mark.parametrize(
    ("fault", "error", "words"),
    [
        (faults.rate_limited(3), openai.RateLimitError, "Rate limit"),
        (faults.no_quota, openai.RateLimitError, "quota"),
        (faults.wrong_key, openai.AuthenticationError, "sk-secret"),
        (faults.unknown_model, openai.NotFoundError, "does not exist"),
        (faults.dropped_connection, openai.APIConnectionError, "Connection error"),
        (faults.stall(), openai.APITimeoutError, "timed out"),
    ],
)
def test_failures_reach_the_client_and_cost_nothing(sim, fault, error, words):
    sim.choose_fault = faults.whenever("Orla", fault)
    with pytest.raises(error, match=words):
        ask(sim, THREE, timeout=1)
    assert sim.cost() == 0
    assert said(sim, "Rain") == sim.translate("Rain")
