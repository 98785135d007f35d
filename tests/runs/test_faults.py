"""What replies and endpoints do wrong, over real HTTP."""

import os
from dataclasses import replace

import pytest

from tests.epubs import inventory, make_epub, paragraphs
from tests.runs.desk import KEY, extends
from tests.simulator import faults

PASSAGE = "And who knows the marsh best?"
SMALL = ("--context-compact-at", 1500)

BAD_REPLIES = [
    *(faults.merged, faults.merged_and_renumbered, faults.dropped, faults.repeated, faults.shifted),
    *(faults.misnumbered, faults.swapped, faults.echo, faults.chatter, faults.code_fence, faults.think_tags),
    *(faults.reasoning_field, faults.cut_short, faults.unfinished, faults.runaway(2000), faults.refusal),
    *(faults.refusal_in_line(), faults.refusal_field, faults.content_filter, faults.moderation_400),
    *(faults.error_200, faults.html_200, faults.blank_200, faults.no_choices, faults.no_usage),
    *(faults.overloaded, faults.dropped_connection, faults.markers_dropped),
]


@pytest.mark.parametrize("at", [0, 2])
@pytest.mark.parametrize("fault", BAD_REPLIES, ids=lambda fault: fault.__name__)
def test_a_fault_reaches_neither_the_book_nor_the_history(desk, fault, at):
    desk.sim.script(*[None] * at, fault)
    desk.run()
    desk.assert_whole()
    replayed = [
        m["content"] for request in desk.sim.requests for m in request.messages if m["role"] == "assistant"
    ]
    assert faults.traces_in("".join(replayed)) == []


def test_only_the_missing_unit_is_asked_for_again(desk):
    desk.sim.script(None, faults.dropped)
    desk.run()
    _, faulty, retry, *_ = desk.sim.requests
    assert retry.units == faulty.units[1:2]
    assert extends(retry, faulty)


def test_a_failing_group_is_halved_down_to_one_unit_and_then_asked_for_bare(desk):
    desk.sim.choose_fault = lambda r: (
        (lambda answer: replace(answer, lines=[])) if r.numbers and PASSAGE in r.text else None
    )
    desk.run()
    holding = [request for request in desk.sim.requests if PASSAGE in request.text]
    assert [len(request.units) for request in holding] == [16, 8, 4, 2, 1, 1, 1, 1]
    assert holding[-1].text == f"“{PASSAGE}”"
    desk.assert_whole()


def test_lost_markers_are_asked_for_again_then_reported_and_no_atom_is_lost(open_desk, tmp_path):
    page = '<p>See <img src="m.png" alt=""/> the <i id="red">red</i> door.</p>'
    desk = open_desk(make_epub(tmp_path / "b.epub", {"a.xhtml": page}))
    desk.sim.choose_fault = lambda request: faults.markers_dropped
    ran = desk.run()
    assert sum("door" in unit for unit in desk.sent()) == 3
    assert "lost its inline markup" in ran.err
    (built,) = (contents for name, contents in inventory(desk.output).items() if name.endswith("a.xhtml"))
    assert (built.images, built.ids) == ({"m.png": 1}, {"red": 1})


def test_text_like_markup_in_a_reply_is_kept_as_text(open_desk, tmp_path):
    desk = open_desk(make_epub(tmp_path / "b.epub", [["He wrote some odd things on the wall of the shop."]]))
    desk.sim.script(
        lambda answer: replace(
            answer, lines=[(1, "他在墙上写了R&D，a <b，<script>\x0b完\x00"), *answer.lines[1:]]
        )
    )
    desk.run()
    assert paragraphs(desk.output) == ["他在墙上写了R&D，a <b，<script> 完"]


@pytest.mark.parametrize(
    "fault", [faults.refusal, faults.content_filter, faults.moderation_400, faults.refusal_in_line(PASSAGE)]
)
def test_a_refused_unit_is_isolated_and_another_model_fills_it_in(desk, fault):
    desk.sim.choose_fault = lambda request: (
        fault
        if PASSAGE in request.text or (fault.__name__ != "refusal_in_line" and request.holds(PASSAGE))
        else None
    )
    ran = desk.run(code=3)
    assert desk.wrong_paragraphs() == [f"“{PASSAGE}”"]
    assert desk.traces() == []
    (failed,) = desk.status()["failed"]
    assert f"{failed['id']}: the model refused it" in ran.err
    assert not any(PASSAGE in m["content"] for request in desk.sim.requests for m in request.messages[:-1])

    desk.sim.choose_fault, paid = None, len(desk.sim.requests)
    desk.run("--model", "another")
    assert desk.sent(paid) == [f"“{PASSAGE}”"]
    desk.assert_whole()


def test_a_history_that_trips_moderation_is_left_behind(desk):
    desk.sim.choose_fault = lambda r: (
        faults.moderation_400 if r.holds(PASSAGE) and PASSAGE not in r.text else None
    )
    desk.run()
    desk.assert_whole()


def test_a_long_refused_scene_does_not_stop_the_rest(desk):
    scene = paragraphs(desk.book)[20:32]
    desk.sim.choose_fault = lambda request: (
        faults.refusal if any(text[:25] in request.text for text in scene) else None
    )
    desk.run("--max-batch-units", 8, code=3)
    assert set(desk.wrong_paragraphs()) <= set(scene)
    assert desk.status()["units"]["pending"] == 0


@pytest.mark.parametrize(
    "fault", [faults.refusal, faults.runaway(3000), faults.echo], ids=lambda fault: fault.__name__
)
def test_a_run_in_which_every_reply_fails_stops_soon(open_desk, tmp_path, fault):
    texts = [f"The tide came in over the marsh for the {n}th time, and the birds rose." for n in range(500)]
    desk = open_desk(make_epub(tmp_path / "b.epub", [texts]))
    desk.sim.choose_fault = lambda request: fault
    ran = desk.run("--max-batch-units", 1, code=5)
    assert len(desk.sim.requests) <= 20
    assert "Stopped to save money" in ran.err
    assert desk.status()["units"]["done"] == 0


def test_a_refused_ending_still_gives_a_book_and_every_rerun_tries_each_unit(desk):
    ending = [text for text in paragraphs(desk.book)[-25:] if len(text) > 40]
    desk.sim.choose_fault = lambda r: faults.refusal if any(text[:20] in r.text for text in ending) else None
    desk.run(code=3)
    last = ending.pop()
    desk.run(code=3)
    assert last not in desk.wrong_paragraphs()


def test_a_model_that_only_copies_gets_nothing_stored(desk):
    desk.sim.choose_for_all(lambda request: faults.echo)
    desk.run("--parallel-workers", 3, code=5)
    assert desk.status()["units"]["done"] == 0
    assert desk.command("names", "--json").json()["names"] == []


def test_a_short_sentence_that_comes_back_unchanged_is_asked_for_once_more(open_desk, tmp_path):
    desk = open_desk(make_epub(tmp_path / "b.epub", [["Mira Voss", "Nobody spoke."]]))
    desk.sim.script(faults.echo)
    desk.run("--test_num", 2)
    assert paragraphs(desk.output) == ["Mira Voss", desk.sim.translate("Nobody spoke.")]


@pytest.mark.parametrize(
    "form",
    [
        "{n}. {text}",
        "[{n}] Translation: {text}",
        "[{n}] {source} → {text}",
        "[{n}] {text} (Note: names are kept.)",
    ],
)
def test_a_small_models_habits_cost_no_request_and_stay_out_of_the_book(desk, form):
    def habit(answer):
        pairs = zip(answer.lines, answer.request.units, strict=True)
        return replace(
            answer,
            lines=[],
            before=[form.format(n=n, text=text, source=source) for (n, text), source in pairs],
        )

    desk.sim.script(habit)
    desk.run("--test_num", 5)
    assert len(desk.sim.requests) == 1
    assert paragraphs(desk.output)[4] == desk.sim.translate("“It was this morning,” said the carrier.")


def test_missing_usage_is_estimated(desk):
    desk.sim.choose_for_all(lambda request: faults.no_usage)
    assert "partly estimated" in desk.run().out
    billed = sum(request.prompt_tokens for request in desk.sim.all_requests)
    assert desk.status()["tokens"]["prompt"] == pytest.approx(billed, rel=0.1)


def test_a_rate_limit_is_waited_out_as_told(desk):
    desk.sim.script(faults.rate_limited(0.4))
    ran = desk.run()
    limited, again, *_ = desk.sim.requests
    assert again.start - limited.end >= 0.4
    assert "Waiting 0.4 s" in ran.out


def test_a_stall_is_given_up_and_tried_again(desk):
    desk.sim.script(faults.stall(60))
    assert "Waiting" in desk.run("--timeout", 2).out
    desk.assert_whole()


@pytest.mark.parametrize("fault", [faults.overloaded, faults.rate_limited(86_400)])
def test_an_outage_pauses_the_run_resumably(desk, fault):
    desk.sim.script(None)
    desk.sim.choose_fault = lambda request: fault
    assert "resume" in desk.run(code=5).err
    assert desk.status()["units"]["done"] == 16
    desk.sim.choose_fault = None
    desk.run()
    desk.assert_whole()


@pytest.mark.parametrize("fault", [faults.no_quota, faults.no_credit, faults.wrong_key, faults.unknown_model])
def test_a_lasting_fault_stops_at_once_and_no_key_is_kept_or_shown(desk, fault):
    desk.sim.script(None, fault)
    ran = desk.run(code=4)
    assert len(desk.sim.requests) == 2
    assert len(ran.err.splitlines()) == 1
    assert KEY not in ran.text
    assert KEY.encode() not in desk.store.read_bytes()
    assert desk.status()["units"]["done"] == 16


def test_a_handoff_longer_than_the_window_brings_no_more_seams(open_desk, tmp_path):
    desk = open_desk()
    desk.run(*SMALL)
    usual = desk.status()["seams"]
    for tokens in (1200, 10_000):
        desk.store.unlink()
        desk.sim.choose_fault = lambda request, tokens=tokens: faults.handoff_oversized(tokens)
        desk.run(*SMALL)
        assert desk.status()["seams"] <= usual + 1
        assert max(request.message_tokens for request in desk.sim.requests) <= 1500
        desk.assert_whole()


def test_a_legacy_console_and_markup_in_the_title_do_no_harm(open_desk, tmp_path):
    desk = open_desk(make_epub(tmp_path / "b.epub", [["It rained."]], title="[red]雨[/red] :smile:"))
    process = desk.start(env=os.environ | {"PYTHONIOENCODING": "cp437"})
    assert "[red]\\u96e8[/red] :smile:" in process.communicate()[0]
    assert process.returncode == 0


def test_a_full_width_character_in_the_key_is_named_as_the_cause(desk):
    ran = desk.run("--key", "sk-０123456789", code=2)
    assert "key" in ran.err
    assert "123456789" not in ran.text
