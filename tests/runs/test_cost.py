"""Lanes, the meter, the forecast and the study."""

import json
import threading

import pytest
from lxml import etree
from PIL import Image

from tests.epubs import make_epub, paragraphs
from tests.runs.desk import SALTMARSH, cli
from tests.simulator import faults

PRICES = ("--price-input", 1, "--price-cached", 0.1, "--price-output", 4)


def forecast(desk, *flags):
    return desk.command("forecast", "--language", "zh-hans", "--model", "simulated", "--json", *flags).json()


def test_lanes_run_at_once_and_agree_on_every_name(open_desk, children):
    desk, together = open_desk(children), threading.Barrier(4, timeout=60)
    met = []

    def meet(request):
        if len(request.messages) == 4 and len(met) < 4:
            met.append(request)
            together.wait()

    desk.sim.choose_fault = meet
    desk.run("--parallel-workers", 4)
    assert len(met) == 4
    assert desk.sim.split_names(desk.output) == {}
    assert desk.sim.cost() / desk.sim.floor() <= 1.4


def test_a_rate_limit_slows_every_lane(open_desk):
    desk = open_desk(time_scale=0.02)
    desk.sim.choose_fault = lambda r: (
        faults.rate_limited(1)
        if "Nobody told me" in r.text and not any(e.fault for e in desk.sim.requests)
        else None
    )
    desk.run("--parallel-workers", 3, "--max-batch-units", 2)
    limited = next(request for request in desk.sim.requests if request.fault)
    assert not [
        request for request in desk.sim.requests if limited.end + 0.6 < request.start < limited.end + 1
    ]
    desk.assert_whole()


@pytest.mark.parametrize(("first", "then"), [(4, 1), (1, 3), (3, 3)])
def test_a_run_resumes_with_another_number_of_lanes(desk, first, then):
    desk.sim.choose_fault = lambda request: faults.no_credit if len(desk.sim.requests) > 9 else None
    desk.run("--parallel-workers", first, "--max-batch-units", 4, code=4)
    done, paid = desk.status()["units"]["done"], len(desk.sim.requests)
    desk.sim.choose_fault = None
    desk.run("--parallel-workers", then)
    assert sum(len(r.units) for r in desk.sim.requests[paid:] if not r.holds("are names from")) == 66 - done
    desk.assert_whole()


def test_the_meter_counts_every_request(desk):
    desk.sim.script(faults.refusal, faults.reasoning_field)
    ran = desk.run(*PRICES, "--context-compact-at", 4000)
    assert desk.status()["spend"] == pytest.approx(desk.sim.cost() / 1e6)
    assert f"${desk.sim.cost() / 1e6:.4f}" in ran.out


def test_prices_come_from_the_price_table(desk):
    desk.run("--model", "gpt-4o-mini")
    tokens = desk.status()["tokens"]
    expected = (
        (tokens["prompt"] - tokens["cached"]) * 0.15 + tokens["cached"] * 0.075 + tokens["completion"] * 0.6
    )
    assert desk.status()["spend"] == pytest.approx(expected / 1e6)


@pytest.mark.parametrize("lanes", [1, 3])
def test_max_cost_stops_before_the_sum_is_passed(desk, lanes):
    assert "needs the price" in desk.run("--max-cost", 1, code=2).err
    assert "--max-cost" in desk.run(*PRICES, "--max-cost", 0.015, "--parallel-workers", lanes, code=5).err
    assert 0.007 < desk.sim.cost() / 1e6 <= 0.015
    desk.run()
    desk.assert_whole()


@pytest.mark.parametrize("cache", [True, False])
def test_a_cache_that_does_not_hit_is_noticed(open_desk, cache):
    desk = open_desk(cache=cache)
    assert desk.run("--max-batch-units", 8).err.count("should have hit") == (not cache)
    assert forecast(desk)["cache"] is cache


def test_the_forecast_is_close_before_any_request_and_closer_after_some(open_desk, children):
    desk = open_desk(children)
    before = forecast(desk)
    assert not desk.store.exists()
    desk.run("--test", "--test_num", 300)
    after = forecast(desk)
    desk.run()
    assert before["cost"] == pytest.approx(desk.sim.cost(), rel=0.1)
    assert after["cost"] == pytest.approx(desk.sim.cost(), rel=0.05)
    assert after["seams"] == pytest.approx(desk.status()["seams"], abs=2)
    assert after["requests"] == pytest.approx(len(desk.sim.all_requests), rel=0.15)


def test_front_matter_that_is_dense_in_tokens_does_not_skew_the_forecast(open_desk, tmp_path):
    prose = [f"On day {n} they walked through the quiet village towards the river." for n in range(400)]
    front = [line.lower()[::-1] for line in prose[:48]]  # As many characters, and far more tokens.
    desk = open_desk(make_epub(tmp_path / "b.epub", [front, prose]))
    desk.run("--test_num", 48)
    expected = forecast(desk)["tokens"]["completion"]
    desk.run()
    assert expected == pytest.approx(desk.status()["tokens"]["completion"], rel=0.1)


def test_the_forecast_needs_no_key_and_draws_its_curve(tmp_path):
    for name in ("curve.svg", "curve.png"):
        ran = cli(
            "forecast", SALTMARSH, "--language", "fr", "--model", "gpt-6-luna", "--plot", tmp_path / name
        )
        assert ran.out.count("cheapest") == 2
        assert "$0.00" in ran.out
    assert len(etree.parse(tmp_path / "curve.svg").xpath("//*[contains(text(), 'cheapest at')]")) == 2
    assert len(Image.open(tmp_path / "curve.png").getcolors(10_000)) > 3


def test_a_study_shows_its_price_first_and_fits_the_forecast(desk, tmp_path):
    other = make_epub(tmp_path / "other.epub", [paragraphs(desk.book)[:9]])
    study = ("study", desk.book, other, "--language", "zh-hans", *desk.route, *PRICES)
    assert "12 runs" in cli(*study).out
    assert desk.sim.requests == []
    assert cli(*study, "--spend", "-o", tmp_path / "study.json").code == 0
    findings = json.loads((tmp_path / "study.json").read_text())["findings"]
    assert sum(each["cost"] for each in findings) == pytest.approx(desk.sim.cost(), abs=12)
    assert findings[0]["seams"] > findings[4]["seams"] == 0
    assert not desk.store.exists()
    # Only the first trial cannot have hit the cache of another.
    fitted = forecast(desk, "--study", tmp_path / "study.json", "--context-compact-at", 1500)
    assert fitted["cost"] == pytest.approx(findings[0]["cost"], rel=0.05)


def test_the_forecast_prices_what_is_left(open_desk, children):
    desk = open_desk(children)
    before = forecast(desk)
    assert before["remaining"] == before["cost"]
    desk.run("--test_num", 700)
    halfway, paid = forecast(desk), desk.sim.cost()
    assert "Left to translate" in desk.command("forecast", "--language", "zh-hans", *desk.route).out
    desk.run()
    assert halfway["remaining"] == pytest.approx(desk.sim.cost() - paid, rel=0.06)
    after = forecast(desk, *PRICES)
    assert (after["remaining"], after["remaining_money"], after["seconds_with_auto"]) == (0, 0, None)
    assert after["cost"] == pytest.approx(desk.sim.cost(), rel=0.05)


def test_the_forecast_takes_several_books_or_their_folder(desk, tmp_path):
    other = make_epub(tmp_path / "tide.epub", [[f"The tide came in on day {n}." for n in range(40)]])
    desk.run()
    flags = ("--language", "zh-hans", *desk.route)
    first, second = (cli("forecast", book, *flags, "--json").json() for book in (desk.book, other))
    both = cli("forecast", desk.book, other, *flags, "--json").json()
    assert both == cli("forecast", tmp_path, *flags, "--json").json()
    assert both["cost"] == pytest.approx(first["cost"] + second["cost"], abs=2)
    assert [each["remaining"] for each in both["books"]] == [0, both["remaining"]] == [0, second["cost"]]
    assert "tide.epub" in cli("forecast", tmp_path, *flags).out


def test_the_forecast_says_what_auto_would_save_and_keeps_to_the_limits(open_desk, children):
    desk = open_desk(children)
    one = forecast(desk)
    assert (
        one["seconds_with_auto"]
        == forecast(desk, "--parallel-workers", "auto")["seconds"]
        < one["seconds"] / 10
    )
    slow = forecast(desk, "--rpm", 1)
    assert (slow["seconds"], slow["seconds_with_auto"]) == (60 * (slow["requests"] - 1), None)
    assert forecast(desk, "--provider", "ollama", "--api_base", desk.sim.url)["seconds_with_auto"] is None


def test_no_cache_write_goes_unread_and_the_forecast_knows_it(open_desk, children):
    desk = open_desk(children)
    desk.route = [
        "--provider",
        "openai",
        "--api_base",
        desk.sim.url,
        "--model",
        "gpt-6-luna",
        "--key",
        "none",
    ]
    expected = forecast(desk, *desk.route)
    desk.run()
    requests = desk.sim.all_requests
    writes = [each for each in requests if each.written_tokens]
    assert len(writes) > 20
    assert all(any(later.cached_tokens == each.prompt_tokens for later in requests) for each in writes)
    assert expected["tokens"]["written"] == pytest.approx(
        sum(each.written_tokens for each in writes), rel=0.1
    )
    assert desk.status()["spend"] == pytest.approx(sum(each.dollars for each in requests))


@pytest.mark.parametrize(("model", "caches"), [("claude-haiku-5-5", True), ("gemini-3.1-flash-lite", False)])
def test_the_forecast_knows_from_what_size_a_vendor_caches(desk, model, caches):
    figures = forecast(desk, "--api_base", desk.sim.url, "--model", model, "--context-compact-at", 3000)
    assert bool(figures["tokens"]["cached"]) is caches
