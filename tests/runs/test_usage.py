"""Usage that cannot be true, replies that break off, and rate limits."""

import json
import sqlite3
import threading
import time
from collections import deque
from contextlib import closing
from dataclasses import replace
from itertools import count

import pytest

import translate
from tests.epubs import make_epub
from tests.runs.test_cost import PRICES
from tests.simulator import faults
from tests.simulator.answers import error
from translate.engine.retry import RetryPolicy, Tries, backoff

CAP = 0.05
NO_DETAILS = {"prompt_tokens_details": lambda usage: {}}


def constant(prompt, completion):
    return faults.misreported(
        prompt_tokens=lambda _: prompt, completion_tokens=lambda _: completion, **NO_DETAILS
    )


def thinking_only_in_the_total(answer):
    """The simulator bills a field of the message that the client does not know."""
    thought = faults.misreported(
        completion_tokens=lambda usage: usage["completion_tokens"] - 2000,
        total_tokens=lambda usage: usage["total_tokens"],
    )
    return replace(thought(answer), fields={"unseen": " the" * 2000})


def less_the_cached(usage):
    return usage["prompt_tokens"] - usage["prompt_tokens_details"]["cached_tokens"]


FALSE_USAGE = {
    "one in, one out": constant(1, 1),
    "zeros": constant(0, 0),
    "a small constant": constant(100, 50),
    "a likely constant": constant(900, 400),
    "no output": faults.misreported(completion_tokens=lambda _: 0),
    "a constant output": faults.misreported(completion_tokens=lambda _: 300),
    "a constant prompt": faults.misreported(prompt_tokens=lambda _: 700, **NO_DETAILS),
    "thinking only in the total": thinking_only_in_the_total,
    "none": faults.no_usage,
}


@pytest.fixture
def long_desk(open_desk, tmp_path):
    walk = "They walked on past the mill, where the river bends, and spoke of the harvest. "
    texts = [f"It was day {n}. {walk * (1 + n * 7 % 5)}" for n in range(700)]
    return open_desk(make_epub(tmp_path / "b.epub", [texts]))


@pytest.mark.parametrize("kind", FALSE_USAGE)
def test_the_cap_holds_on_eight_lanes_whatever_is_reported(long_desk, kind):
    long_desk.sim.choose_for_all(lambda request: FALSE_USAGE[kind])
    assert "--max-cost" in long_desk.run(*PRICES, "--max-cost", CAP, "--parallel-workers", 8, code=5).err
    print(f"{kind}: billed {long_desk.sim.cost() / 1e6 / CAP:.0%} of the cap (simulated)")
    assert 0.6 * CAP < long_desk.sim.cost() / 1e6 <= 1.1 * CAP


def test_a_reply_that_breaks_off_is_counted_as_paid(long_desk):
    turn = count()
    long_desk.sim.choose_for_all(lambda request: faults.breaks_off if next(turn) % 3 else None)
    assert "--max-cost" in long_desk.run(*PRICES, "--max-cost", CAP, "--parallel-workers", 8, code=5).err
    print(f"breaks off: billed {long_desk.sim.cost() / 1e6 / CAP:.0%} of the cap (simulated)")
    assert 0.5 * CAP < long_desk.sim.cost() / 1e6 <= 1.1 * CAP


@pytest.mark.parametrize("at", [0, 2])
@pytest.mark.parametrize("figure", ["prompt_tokens", "completion_tokens"])
def test_one_absurd_figure_is_ignored(desk, figure, at):
    desk.sim.script(*[None] * at, faults.misreported(**{figure: lambda usage: 100 * usage[figure]}))
    desk.run(*PRICES, "--test_num", 50, "--context-window", 16_000)
    desk.run(*PRICES, "--context-window", 16_000)
    assert desk.status()["spend"] == pytest.approx(desk.sim.cost() / 1e6, rel=0.15)
    desk.assert_whole()


def test_measures_that_an_absurd_figure_has_spoilt_do_not_bar_the_book(desk):
    desk.run("--test")
    with closing(sqlite3.connect(desk.store)) as db, db:
        measures = json.loads(db.execute("SELECT record FROM facts WHERE kind = 'measures'").fetchone()[0])
        measures["gauge"]["weights"][0] = 70_000
        db.execute("UPDATE facts SET record = ? WHERE kind = 'measures'", [json.dumps(measures)])
    desk.run("--context-window", 16_000)
    desk.assert_whole()


def test_a_large_overhead_that_is_always_reported_is_believed(open_desk):
    desk = open_desk(overhead=20_000)
    desk.run("--max-batch-units", 8)
    assert desk.status()["overhead"] == pytest.approx(20_000, rel=0.05)


@pytest.mark.parametrize("details", [{}, NO_DETAILS], ids=["cached part given", "cached part not given"])
def test_a_prompt_without_its_cached_part_is_no_truncation(long_desk, details):
    long_desk.run("--test_num", 200)
    honest, cost = len(long_desk.sim.requests), long_desk.sim.cost()
    long_desk.store.unlink()
    long_desk.sim.choose_for_all(lambda request: faults.misreported(prompt_tokens=less_the_cached, **details))
    assert "shrinks" not in long_desk.run("--test_num", 200, "--model", "another", *PRICES).out
    assert len(long_desk.sim.requests) - honest <= honest + 2
    assert long_desk.status()["spend"] == pytest.approx((long_desk.sim.cost() - cost) / 1e6, rel=0.1)


def test_a_model_that_only_thinks_in_a_small_window_is_named_as_the_cause(open_desk):
    desk = open_desk(window=4096)
    desk.sim.choose_for_all(
        lambda r: lambda a: replace(a, before=["<think>" + "Let me see. " * 2000], lines=())
    )
    message = desk.run(code=5).err
    assert all(word in message for word in ("thinking", "4,096 tokens"))
    assert len(desk.sim.all_requests) == 4


@pytest.mark.parametrize("headers", [{}, {"Retry-After": "1"}], ids=["no hint", "a hint"])
def test_eight_lanes_finish_against_two_requests_a_second(desk, monkeypatch, headers):
    monkeypatch.setattr("translate.engine.retry.backoff", backoff)
    served, lock = deque([0, 0], maxlen=2), threading.Lock()

    def limit(request):
        with lock:
            if time.monotonic() - served[0] < 1:
                return lambda answer: error(429, "Rate limit reached.", "rate_limit_exceeded", headers)
            served.append(time.monotonic())
        return None

    desk.sim.choose_for_all(limit)
    assert "lanes" in desk.run("--parallel-workers", 8, "--max-batch-units", 4).out
    desk.assert_whole()
    refused = sum(request.status == 429 for request in desk.sim.all_requests)
    assert 0 < refused <= len(desk.sim.all_requests) / 2


def outlasted(fault):
    """For how many seconds one request is sent again, while nothing gets through."""
    policy, tries, now = RetryPolicy(), Tries(), 0
    with pytest.raises(translate.Paused):
        while True:
            policy.note_fault(fault, tries, now, now)
            now = policy.earliest(tries)
    return now


@pytest.mark.parametrize("retry_after", [None, 1])
def test_a_rate_limit_of_two_minutes_is_outlasted(monkeypatch, retry_after):
    monkeypatch.setattr("translate.engine.retry.backoff", backoff)
    assert 120 < outlasted(translate.PassingFault("Slow down", status=429, retry_after=retry_after)) < 200


def test_a_lane_gives_up_only_when_no_lane_gets_through():
    policy, tries = RetryPolicy(), Tries()
    for _ in range(100):
        assert policy.note_fault(translate.PassingFault("Slow down", status=429), tries, 0, 0).attempt == 2
        policy.note_reply()
