"""Kills, interrupts, two runs at once, and the store's file."""

import random
import signal
import sqlite3
import threading
from collections import Counter
from contextlib import closing

import pytest

from tests.epubs import make_epub
from tests.runs.desk import cli, extends
from tests.runs.test_faults import BAD_REPLIES
from tests.simulator import faults


def stopped_at(desk, when, how=signal.SIGKILL, *flags, otherwise=lambda request: None):
    """Run as a process, and signal it while its nth request, or that for a text, is in flight."""
    earlier, started = len(desk.sim.requests), threading.Event()

    def choose(request):
        if when not in (len(desk.sim.requests) - earlier, *request.units):
            return otherwise(request)
        started.wait()
        process.send_signal(how)
        return faults.stall(5)

    desk.sim.choose_fault = choose
    process = desk.start(*flags)
    started.set()
    output = process.communicate(timeout=300)[0]
    desk.sim.choose_fault = None
    return process.returncode, output


def paid_twice(desk):
    seen, twice = set(), 0
    for request in desk.sim.requests:
        long = {unit for unit in request.units if len(unit) > 60}
        twice += bool(long & seen)
        seen |= long
    return twice


def test_after_three_kills_three_requests_were_paid_twice_and_the_history_went_on(desk):
    flags = ("--context-compact-at", 2500, "--max-batch-units", 4)
    for _ in range(3):
        assert stopped_at(desk, 4, signal.SIGKILL, *flags)[0] == -signal.SIGKILL
    desk.run(*flags)
    desk.assert_whole()
    assert paid_twice(desk) <= 3
    for killed in (3, 7, 11):
        assert desk.sim.requests[killed + 1].messages == desk.sim.requests[killed].messages


def test_a_kill_inside_a_long_unit_loses_only_the_piece_in_flight(open_desk, tmp_path):
    text = " ".join(f"Then Orla counted wave {n} from the pier." for n in range(400))
    desk = open_desk(make_epub(tmp_path / "b.epub", [[text]]))
    stopped_at(desk, 8, signal.SIGKILL, "--context-compact-at", 1500)
    desk.run("--context-compact-at", 1500)
    assert Counter(Counter(f"wave {n} " in unit for unit in desk.sent())[True] for n in range(400))[2] < 40
    desk.assert_whole()


@pytest.fixture
def heeds_ctrl_c():
    """A shell's background job ignores SIGINT, and would pass that on to the run."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("heeds_ctrl_c")
@pytest.mark.parametrize("lanes", [1, 3])
def test_ctrl_c_keeps_what_was_paid_for(desk, lanes):
    code, output = stopped_at(desk, 8, signal.SIGINT, "--parallel-workers", lanes, "--max-batch-units", 4)
    assert code == 130
    assert "Traceback" not in output
    assert "the same command resumes" in output
    desk.run()
    assert paid_twice(desk) <= lanes
    desk.assert_whole()


def test_a_unit_that_failed_before_a_kill_is_done_next_with_the_names_known(open_desk, tmp_path):
    texts = [
        "At dawn Orla rose and called for Bram.",
        "Then Orla told Bram a secret.",
        "Later Bram saw Orla go.",
        "The end.",
    ]
    desk = open_desk(make_epub(tmp_path / "b.epub", [texts]))
    refuse = faults.whenever("secret", faults.refusal)
    stopped_at(desk, "The end.", signal.SIGKILL, "--max-batch-units", 1, otherwise=refuse)
    assert desk.status()["units"] | {"pending": 0} == {"done": 2, "failed": 1, "pending": 0}
    paid = len(desk.sim.requests)
    desk.run()
    assert desk.sent(paid)[:2] == [texts[1], texts[3]]
    desk.assert_whole()


def test_resuming_with_a_smaller_window_keeps_to_it(desk):
    desk.run("--test_num", 40)
    paid = len(desk.sim.requests)
    desk.run("--context-compact-at", 1500)
    assert max(request.message_tokens for request in desk.sim.requests[paid:]) <= 1500
    desk.assert_whole()


@pytest.mark.parametrize("units", [25, 40])
@pytest.mark.parametrize("ratio", [0.6, 1.5])
def test_resuming_with_a_model_that_counts_differently_keeps_to_the_limit(desk, ratio, units):
    desk.run("--test_num", units, "--context-compact-at", 4500)
    desk.sim.token_ratio, paid = ratio, len(desk.sim.requests)
    assert "shrinks" not in desk.run("--model", "another", "--context-compact-at", 4500).out
    assert max(request.message_tokens for request in desk.sim.requests[paid:]) <= 4500


def test_new_instructions_open_a_new_window(desk):
    desk.run("--test")
    desk.run("--prompt", "Be terse.")
    assert not extends(desk.sim.requests[1], desk.sim.requests[0])
    assert desk.sim.requests[-1].holds("Be terse.")
    desk.assert_whole()


def test_a_second_run_is_turned_away_while_status_can_look_on(desk):
    waiting, go_on = threading.Event(), threading.Event()
    desk.sim.script(None)
    desk.sim.choose_fault = lambda request: waiting.set() or (go_on.wait(60) and None)
    first = desk.start()
    assert waiting.wait(60)
    assert "Another run" in desk.run(code=6).err
    assert desk.status()["units"]["done"] == 16
    go_on.set()
    first.communicate()
    assert first.returncode == 0
    desk.assert_whole()


def test_a_soak_with_faults_and_kills_ends_with_every_unit_right(open_desk, children):
    clean = open_desk(children)
    clean.run()
    expected = clean.wrong_paragraphs()  # Those with code or note marks in them.
    clean.store.unlink()
    desk, chance = open_desk(children), random.Random(5)
    kinds = [*BAD_REPLIES, faults.rate_limited(0.01), faults.handoff_missing, faults.handoff_oversized()]

    def one_in_five(request):
        return chance.choice(kinds) if chance.random() < 0.2 else None

    for _ in range(4):
        stopped_at(desk, chance.randrange(5, 20), otherwise=one_in_five)
    desk.sim.choose_fault = one_in_five
    desk.run()
    assert desk.wrong_paragraphs() == expected
    assert desk.traces() == []
    assert desk.sim.split_names(desk.output) == {}
    faulty = sum(bool(request.fault) for request in desk.sim.requests)
    extra = desk.sim.cost() / clean.sim.cost() - 1
    assert faulty >= 10
    assert 0 < extra <= 0.2
    print(f"{faulty} faults in {len(desk.sim.requests)} requests cost {extra:.1%} more (simulated)")


def test_tags_for_one_language_share_a_store_and_other_languages_have_their_own(desk):
    desk.run("--test")
    desk.run("--test", "--language", "zh-CN")
    assert len(desk.sim.requests) == 1
    desk.run("--test", "--language", "zh-TW")
    assert "--language: zh-hans, zh-tw" in desk.command("status", code=2).err
    assert desk.command("status", "--language", "zh-tw", "--json").json()["language"] == "zh-TW"


def test_a_damaged_or_later_store_is_named_and_left_alone(desk):
    desk.run("--test")
    with closing(sqlite3.connect(desk.store)) as db:
        db.execute("PRAGMA user_version = 99")
    assert "later release" in desk.run(code=2).err
    desk.store.write_bytes(b"not a database" * 100)
    assert desk.store.name in cli("status", desk.book).err
    assert desk.store.name in desk.run(code=2).err
    assert desk.store.read_bytes() == b"not a database" * 100


def test_a_huge_paragraph_goes_on_from_its_last_piece_however_often_it_stops(open_desk, tmp_path):
    days = [f"On day {n} they walked on past the mill, where the river bends." for n in range(300)]
    desk = open_desk(make_epub(tmp_path / "b.epub", [[" ".join(days)]]))
    for _ in range(2):
        desk.sim.script(None, None, None, None, faults.no_credit)
        desk.run("--accumulated_num", 300, code=4)
    desk.run("--accumulated_num", 300)
    paid = " ".join(unit for request in desk.sim.requests if request.status == 200 for unit in request.units)
    assert [paid.count(day) for day in days] == [1] * len(days)
    desk.assert_whole()
