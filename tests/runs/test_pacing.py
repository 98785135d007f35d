"""`--parallel-workers auto`, `--rpm` and `--tpm`."""

import heapq
import threading
import time
from itertools import count, pairwise

import pytest

import translate
from tests.epubs import make_epub
from tests.simulator import faults
from translate.engine import pacing
from translate.engine.pacing import Capacity, Quota

AUTO = ("--parallel-workers", "auto")


@pytest.fixture
def novel(tmp_path):
    def paragraph(n):
        return f"On day {n} they went with {('Odile', 'Marek')[n % 2]} past the mill, where the river bends."

    return make_epub(tmp_path / "b.epub", [[paragraph(40 * c + n) for n in range(40)] for c in range(12)])


def prose_of(desk):
    return [request for request in desk.sim.requests if request.units and request.status == 200]


@pytest.mark.parametrize("at_once", [1, 6])
def test_auto_finds_what_the_endpoint_bears(open_desk, novel, at_once):
    desk = open_desk(novel, at_once=at_once, time_scale=0.02 * at_once)
    desk.run(*AUTO, "--max-batch-units", 4)
    assert desk.sim.most_in_flight == at_once
    assert 0 < desk.sim.refused < len(desk.sim.requests) / 4
    assert len(desk.sent()) == len(set(desk.sent()))
    desk.assert_whole()


def test_the_others_take_over_the_work_of_a_slow_lane(open_desk, novel):
    desk, rest_is_done, waited = open_desk(novel), threading.Event(), []

    def hold_the_first(request):
        if any(unit.startswith("On day 0 ") for unit in request.units):
            waited.append(rest_is_done.wait(60))
        elif len(desk.sent()) > 460:
            rest_is_done.set()

    desk.sim.choose_fault = hold_the_first
    desk.run(*AUTO, "--max-batch-units", 4)
    assert waited == [True]
    desk.assert_whole()


@pytest.mark.parametrize("lanes", [3, "auto"])
def test_a_later_lane_opens_with_the_cast_and_the_text_just_before(open_desk, novel, lanes):
    desk = open_desk(novel, time_scale=0.03)
    desk.run("--parallel-workers", lanes)
    openings = [r for r in prose_of(desk) if len(r.messages) == 2 and r.holds("text just before")]
    assert len(openings) >= 2
    for request in (each for each in openings if each.units[0].startswith("On day")):
        day, system = int(request.units[0].split()[2]), request.messages[0]["content"]
        assert f"On day {day - 1} " in system
        assert "Odile = " in system


@pytest.mark.parametrize("then", [AUTO, ()])
def test_a_run_on_auto_resumes_and_pays_for_nothing_twice(open_desk, novel, then):
    desk, turn = open_desk(novel, time_scale=0.01), count()
    desk.sim.choose_fault = lambda request: faults.no_credit if next(turn) > 40 else None
    desk.run(*AUTO, "--max-batch-units", 4, code=4)
    desk.sim.choose_fault = None
    desk.run(*then)
    paid = [unit for request in prose_of(desk) for unit in request.units]
    assert len(paid) == len(set(paid))
    desk.assert_whole()


def test_the_last_lane_of_a_book_hands_on_to_the_next_book(open_desk, novel, tmp_path):
    desk = open_desk(novel, time_scale=0.01)
    sequel = make_epub(tmp_path / "c.epub", [["Then they came home."]], title="Sequel")
    desk.run(sequel, *AUTO)
    (last,) = (r for r in prose_of(desk) if "A test book" in r.units)  # The title is a book's last unit.
    assert last.asks_handoff


def test_the_cap_holds_on_auto(open_desk, novel):
    desk = open_desk(novel, time_scale=0.01)
    desk.run(
        *AUTO, "--price-input", 1, "--price-cached", 0.1, "--price-output", 4, "--max-cost", 0.04, code=5
    )
    assert 0.02 < desk.sim.cost() / 1e6 <= 0.04


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (("--parallel-workers", "many"), "--parallel-workers is a whole number or auto"),
        (("--parallel-workers", "0"), "--parallel-workers must be at least 1"),
        (("--rpm", "0"), "--rpm must be at least"),
        (("--rpm", "nan"), "--rpm must be at least"),
        (("--tpm", "30"), "--tpm must be at least"),
    ],
)
def test_a_pace_that_cannot_be_is_refused(desk, flags, words):
    assert words in desk.run(*flags, code=2).err


def test_rpm_spaces_the_requests_of_all_lanes(desk):
    started = time.monotonic()
    desk.run("--parallel-workers", 3, "--max-batch-units", 8, "--rpm", 300)
    assert all(each.start >= started + 0.2 * n for n, each in enumerate(desk.sim.all_requests))


def test_tpm_holds_in_every_minute_and_bounds_a_request(open_desk, novel, monkeypatch):
    monkeypatch.setattr(pacing, "_MINUTE", 0.5)
    desk = open_desk(novel)
    assert "from --tpm" in desk.run(*AUTO, "--tpm", 4000, "--test_num", 200).out
    requests = desk.sim.all_requests
    assert len(requests) > 10
    for first in requests:
        minute = [each for each in requests if first.start <= each.start < first.start + 0.25]
        assert sum(each.prompt_tokens + each.completion_tokens for each in minute) <= 4000
    assert all(each.prompt_tokens + each.output_cap <= 4000 for each in requests)


def test_a_generous_tpm_is_not_taken_for_the_models_window(desk):
    assert "window is unknown" in desk.run("--tpm", 200_000, "--test").out


def test_a_quota_frees_what_a_request_did_not_use():
    quota = Quota(tpm=1000)
    first, _ = quota.note_start(0, 600), quota.note_start(10, 300)
    assert (quota.earliest(200), quota.earliest(800)) == (61, 71)
    first.tokens = 400
    assert quota.earliest(200) == 10


def limits_at_a_queue(slots):
    """The limit after each reply, where so many are served at once, in 20 s each, and the rest queue."""
    capacity, free, flying, now, limits = Capacity(64, may_queue=True), [0] * slots, [], 0, []
    for _ in range(300):
        while len(flying) < capacity.limit:
            end = max(now, heapq.heappop(free)) + 20
            heapq.heappush(free, end)
            heapq.heappush(flying, (end, now, len(flying) + 1))
        now, started, company = heapq.heappop(flying)
        capacity.note_reply(company, now - started, 500)
        limits.append(capacity.limit)
    return limits


@pytest.mark.parametrize("slots", [1, 4])
def test_a_server_that_queues_gets_few_more_lanes_than_it_serves(slots):
    limits = limits_at_a_queue(slots)
    assert slots <= min(limits[50:]) <= max(limits[50:]) <= 4 * slots


def test_one_early_refusal_does_not_hold_the_lanes_down():
    capacity = Capacity(64)
    capacity.note_refusal(0, 1, in_flight=2)
    limits = []
    for _ in range(100):
        capacity.note_reply(capacity.limit, 20, 500)
        limits.append(capacity.limit)
    assert (limits[0], limits[-1]) == (2, 64)
    assert all(a <= b for a, b in pairwise(limits))


@pytest.mark.parametrize("slots", [1, 6, 24])
def test_a_limit_that_holds_is_tried_ever_more_rarely_and_yet_found_to_have_risen(slots):
    capacity, refused = Capacity(64), []
    for now in range(300):
        served = min(capacity.limit, slots if now < 200 else 2 * slots)
        capacity.note_start(now, capacity.limit)
        if capacity.limit > served:
            refused.append(now)
            capacity.note_refusal(now, now, in_flight=served)
        for _ in range(served):
            capacity.note_reply(served, 20, 500)
    assert len([now for now in refused if 100 <= now < 200]) <= 8
    assert served == 2 * slots


def test_the_library_takes_auto(desk):
    heard = []
    desk.begin(translate.Listener(on_event=heard.append), lanes="auto").wait()
    (outlook,) = (event for event in heard if isinstance(event, translate.Outlook))
    assert (outlook.units, outlook.money, outlook.seconds_with_auto) == (66, None, None)
    desk.assert_whole()
