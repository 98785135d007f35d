"""A run's handle: waiting, stopping, events, and what is left behind."""

import random
import threading
import time
from pathlib import Path

import pytest

import translate
from tests.epubs import make_epub, paragraphs
from tests.simulator import faults


def leftovers(desk):
    """The simulator's own threads serve its connections, and are not the run's."""
    threads = [each.name for each in threading.enumerate() if "process_request" not in each.name]
    return sorted(threads), [path.name for path in desk.book.parent.iterdir() if path.suffix == ".lock"]


def open_files():
    return {path.resolve().name for path in Path("/proc/self/fd").glob("*")}


def test_fifty_runs_stopped_at_random_leave_nothing_and_the_last_completes_the_book(open_desk, tmp_path):
    texts = [f"On day {n} old Orla and young Bram walked out to the pier at Skerry." for n in range(900)]
    desk, chance = open_desk(make_epub(tmp_path / "b.epub", [texts]), time_scale=0.01), random.Random(8)
    before, stopped = leftovers(desk), 0
    for _ in range(50):
        moment, asked = chance.randrange(-1, 4), len(desk.sim.all_requests)
        run = desk.begin(lanes=chance.choice([1, 3]), max_units=2)
        while len(desk.sim.all_requests) <= asked + moment and not run.done:
            time.sleep(0.001)
        time.sleep(chance.uniform(0, 0.02))
        run.stop(now=chance.random() < 0.5)
        with pytest.raises(translate.Paused):
            run.wait(60)
        stopped += 1
        assert leftovers(desk) == before
        assert desk.store.name not in open_files()
    assert 0 < desk.status()["units"]["done"] < 900
    (result,) = desk.begin(lanes=3).wait()
    assert (stopped, result.failed, leftovers(desk)) == (50, {}, before)
    desk.assert_whole()


def test_a_stop_keeps_the_reply_in_flight_and_sends_no_more(desk):
    with desk.held_at(2) as go_on:
        run = desk.begin(max_units=4)
        go_on.reached()
        run.stop()
        with pytest.raises(TimeoutError):
            run.wait(0.05)
    with pytest.raises(translate.Paused, match="stopped"):
        run.wait()
    assert (len(desk.sim.requests), desk.status()["units"]["done"]) == (2, 8)


def test_a_stop_now_gives_up_a_stalled_request_and_counts_it_as_paid(desk):
    before, sent = leftovers(desk), threading.Event()
    desk.sim.choose_fault = lambda request: sent.set() or faults.stall(600)
    run = desk.begin()
    assert sent.wait(60)
    run.stop(now=True)
    with pytest.raises(translate.Paused):
        run.wait(60)
    assert leftovers(desk) == before
    status = desk.status()
    assert (status["requests"], status["estimated"]) == (len(desk.sim.all_requests), True)


def test_two_books_are_translated_at_once(open_desk, tmp_path):
    first = open_desk()
    second = open_desk(make_epub(tmp_path / "b.epub", [paragraphs(first.book)[:30]]))
    with first.held_at(2) as one, second.held_at(2) as other:
        runs = [first.begin(), second.begin()]
        one.reached(), other.reached()
        with pytest.raises(translate.StoreBusy):
            first.begin().wait()
    for run, desk in zip(runs, (first, second), strict=True):
        run.wait()
        desk.assert_whole()


def test_a_listener_that_is_stuck_holds_up_no_request_and_misses_no_event(desk):
    events, go_on = [], threading.Event()
    run = desk.begin(
        listener=translate.Listener(on_event=lambda event: go_on.wait(60) and events.append(event))
    )
    finished = threading.Event()
    run.listen(
        translate.Listener(on_event=lambda event: isinstance(event, translate.Finished) and finished.set())
    )
    assert finished.wait(60)
    assert (run.done, events) == (True, [])
    go_on.set()
    run.wait()
    assert events[-1] == translate.Finished(None)
    assert sum(len(event.keys) for event in events if isinstance(event, translate.Stored)) == 66
    assert sum(isinstance(event, translate.Progress) for event in events) == len(desk.sim.all_requests) + 1


def test_a_wait_is_an_event_with_its_reason(desk):
    events = []
    desk.sim.script(faults.rate_limited(0.05))
    desk.begin(first_units=3, listener=translate.Listener(on_event=events.append)).wait()
    (waiting,) = (event for event in events if isinstance(event, translate.Waiting))
    assert (waiting.seconds, waiting.attempt) == (0.05, 2)
    assert "Rate limit" in waiting.reason


def test_a_listener_that_raises_stops_the_run_with_its_error(desk):
    with desk.held_at(1) as go_on:
        raised = threading.Event()

        def cancel(progress):
            go_on.reached()
            raised.set()
            raise KeyError("enough")

        run = desk.begin(listener=translate.Listener(on_progress=cancel), max_units=1)
        assert raised.wait(60)
    with pytest.raises(KeyError, match="enough"):
        run.wait()
    assert desk.status()["units"]["pending"] > 0


def test_an_error_names_the_field_and_the_command_line_its_flag(desk):
    with pytest.raises(translate.InputError) as raised:
        translate.Options(lanes=0)
    assert (raised.value.fields, "--" in str(raised.value)) == (["lanes"], False)
    assert "--parallel-workers must be at least 1" in desk.run("--parallel-workers", 0, code=2).err
