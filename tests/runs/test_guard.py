"""The token guard, and receipts."""

import sqlite3
from dataclasses import replace

import pytest

from tests.epubs import make_epub
from tests.simulator import faults
from tests.simulator.answers import Raw


def largest(desk, since=0):
    return max(request.message_tokens for request in desk.sim.requests[since:])


def test_the_thresholds_follow_from_the_window(desk):
    ran = desk.run("--context-window", 200_000, "--test")
    assert "200,000 tokens, from --context-window" in ran.out
    assert "within --context-compact-at 8192, below the hard threshold of 150,000" in ran.out
    assert [desk.status()[name] for name in ("context_window", "hard", "soft")] == [200_000, 150_000, 90_000]
    desk.run("--threshold-tokens", 2000, "--soft-threshold-tokens", 1900)
    assert [desk.status()[name] for name in ("context_window", "hard", "soft")] == [None, 2000, 1900]
    assert largest(desk) <= 2000


def test_an_unknown_window_is_said_to_be_unknown(desk):
    assert "unknown. Requests stay within --context-compact-at 8192." in desk.run("--test").out


def test_the_window_is_learnt_from_the_server_or_the_price_table(open_desk):
    desk = open_desk(window=2048)
    assert "within the hard threshold" in desk.run().out
    assert largest(desk) <= 1536
    desk.assert_whole()
    assert "128,000 tokens, from the price table" in open_desk().run("--model", "gpt-4o-mini").out


def test_a_whole_book_fits_a_window_of_4096(open_desk, children):
    desk = open_desk(children)
    desk.run("--context-window", 4096)
    assert largest(desk) <= 3072
    assert max(request.prompt_tokens + request.completion_tokens for request in desk.sim.requests) <= 4096
    assert {request.finish for request in desk.sim.requests} == {"stop"}


def test_past_the_soft_threshold_a_chapter_break_becomes_a_seam(desk):
    ran = desk.run("--soft-threshold-tokens", 500, "--context-compact-at", 20_000)
    assert ran.out.count("passed the soft threshold") == 1
    openers = [request.units[0] for request in desk.sim.requests if len(request.messages) == 2]
    assert openers[1] == "The Moving Channel"
    assert len(openers) >= 4


def test_a_set_overhead_is_added_whatever_the_usage_shows_and_the_flag_wins(desk, monkeypatch):
    monkeypatch.setenv("SEAMLINE_SYSTEM_OVERHEAD_TOKENS", "9000")
    assert "leaves no room" in desk.run("--context-window", 8000, code=2).err
    assert desk.sim.requests == []
    desk.run("--context-window", 8000, "--system-overhead-tokens", 4000)
    assert largest(desk) <= 2000
    status = desk.status()
    assert status["overhead"] == 4000
    assert status["pressure"] == pytest.approx(4000 + desk.sim.requests[-1].message_tokens, rel=0.03)


@pytest.mark.parametrize("ratio", [1, 1.4])
def test_an_unset_overhead_and_the_tokenizer_are_calibrated(open_desk, children, ratio):
    desk = open_desk(children, overhead=3000, token_ratio=ratio, window=8192)
    desk.run("--test_num", 300)
    assert desk.status()["overhead"] == pytest.approx(3000, rel=0.05)
    assert 5500 < max(request.prompt_tokens for request in desk.sim.requests[3:]) <= 6144


@pytest.mark.parametrize("truncate", [False, True], ids=["overflow", "silent truncation"])
def test_a_window_smaller_than_believed_shrinks_and_the_run_goes_on(open_desk, truncate):
    desk = open_desk(window=2048, announce_window=False, truncate=truncate)
    assert "the window shrinks" in desk.run().out
    assert desk.status()["context_window"] <= 2200
    assert sum(request.message_tokens > 2048 for request in desk.sim.requests) == 1
    desk.assert_whole()


def test_a_huge_reply_is_kept_whole_behind_a_handle_and_never_sent_or_loaded(desk, monkeypatch):
    desk.sim.script(faults.runaway(800_000), faults.no_credit)
    desk.run(code=4)
    (receipt,) = desk.status()["receipts"]
    assert receipt["tokens"] >= 800_000
    assert len(receipt["summary"]) == 200

    read = set()
    connect = sqlite3.connect

    def watched(*arguments, **options):
        db = connect(*arguments, **options)
        db.set_authorizer(lambda action, table, *_: read.add((action, table)) or sqlite3.SQLITE_OK)
        return db

    monkeypatch.setattr(sqlite3, "connect", watched)
    desk.run()
    assert (sqlite3.SQLITE_READ, "turns") in read
    assert (sqlite3.SQLITE_READ, "texts") not in read
    assert not any(request.holds(faults.SYLLABLE * 2) for request in desk.sim.requests)
    shown = desk.command("show", receipt["handle"]).out
    assert desk.sim.requests[0].reply in shown
    assert shown.startswith(f"{receipt['handle']}: [1]")
    desk.assert_whole()


def test_the_saved_history_holds_no_raw_text(desk):
    desk.sim.script(faults.think_tags, faults.runaway(2000), faults.chatter, faults.no_credit)
    desk.run(code=4)
    with sqlite3.connect(desk.store) as db:
        history = db.execute("SELECT message, reply, lines FROM turns").fetchall()
    assert history
    assert faults.traces_in(str(history)) == []
    assert [receipt["reason"] for receipt in desk.status()["receipts"]] == ["a runaway"]


def test_an_oversized_handoff_and_an_error_page_get_receipts(desk):
    page = "<html>" + "<p>Bad gateway, try later.</p>" * 500
    desk.sim.script(lambda answer: Raw(502, page, "text/html"))
    desk.sim.choose_fault = lambda request: faults.handoff_oversized(10_000)
    desk.run("--context-compact-at", 2500)
    error, handoff, *_ = desk.status()["receipts"]
    assert (error["reason"], error["status"]) == ("an error page", 502)
    assert handoff["reason"] == "an oversized handoff"
    assert page in desk.command("show", error["handle"]).out
    assert not any(request.holds(faults.RAMBLING) for request in desk.sim.requests)


def test_the_cap_can_be_set(open_desk, tmp_path):
    desk = open_desk(make_epub(tmp_path / "b.epub", [["It rained."]]))
    desk.sim.script(lambda answer: replace(answer, fields={"reasoning_content": "Let me see. " * 100}))
    desk.run("--receipt-tokens", 300)
    assert [receipt["reason"] for receipt in desk.status()["receipts"]] == ["above the cap of 300 tokens"]


def test_status_and_show_speak_of_every_part_of_the_store(desk):
    desk.sim.script(lambda answer: replace(answer, before=["\x1b[2J[red]" * 3000], obeys_cap=False))
    desk.run("--context-compact-at", 2500, "--context-window", 10_000, "--test_num", 50)
    status, handle = desk.command("status").out, f"r{len(desk.sim.name_requests) + 1}"
    for words in (
        "50 done, 0 failed, 16 pending",
        "of soft (4,500)",
        "of hard (7,500)",
        "replies",
        f"Receipt:  {handle}: \\x1b[2J[red]",
    ):
        assert words in status
    assert "\x1b" not in status + desk.command("show", handle).out
    assert "reached passage" in desk.command("show", "w1").out
    key = desk.command("report", "--json").json()["seams"][0]
    assert "Source:" in desk.command("show", key).out
    assert "holds no r999" in desk.command("show", "r999", code=2).err
