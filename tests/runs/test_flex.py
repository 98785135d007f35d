"""The flex tier, from the flag to the bill."""

from contextlib import ExitStack

import httpx2
import pytest

from tests.routes.stub import NOT_FOUND, Sent, stub
from tests.runs.desk import cli
from translate.store import Store


@pytest.fixture
def gateway(desk):
    """Puts the desk behind a gateway that names a tier in its replies, after so many refusals."""

    def gateway(tier, refusals=0):
        no_room = [Sent({"error": {"code": "resource_unavailable"}}, 429)] * refusals

        def answer(call):
            if call.method != "POST":
                return NOT_FOUND
            if no_room:
                return no_room.pop()
            reply = httpx2.post(f"{desk.sim.url}/chat/completions", json=call.body, trust_env=False)
            return reply.json() | {"service_tier": tier}

        server = servers.enter_context(stub(answer))
        desk.route = ["--api_base", server.url, "--model", "gpt-6-luna"]
        return server

    with ExitStack() as servers:
        yield gateway


def tiers_asked(server):
    return {call.body.get("service_tier") for call in server.calls if call.method == "POST"}


@pytest.mark.parametrize(("tier", "share"), [("flex", 0.5), ("default", 1)])
def test_it_is_metered_at_the_tier_that_the_reply_names(tier, share, desk, gateway):
    gateway(tier)
    ran = desk.run("--service-tier", "flex", "--test_num", 20)
    status = desk.status()
    tokens = status["tokens"]
    fresh = tokens["prompt"] - tokens["cached"] - tokens["written"]
    listed = 0.1 * fresh + 0.01 * tokens["cached"] + 0.125 * tokens["written"] + 0.5 * tokens["completion"]
    assert status["spend"] == pytest.approx(share * listed / 1e6)
    assert ran.text.count("counted at the full price") == (tier != "flex")


def test_a_long_lack_of_room_is_outlasted_and_redo_stays_on_flex(desk, gateway):
    server = gateway("flex", refusals=30)
    desk.run("--service-tier", "flex", "--test_num", 8)
    calls = len(server.calls)
    with Store(desk.store) as store:
        key = next(iter(store.units.translated())).key
    desk.command("redo", "--unit", key)
    assert len(server.calls) > calls
    assert tiers_asked(server) == {"flex"}


def test_the_forecast_shows_both_prices(desk):
    command = ["forecast", desk.book, "--language", "fr", "--api_base", desk.sim.url, "--model", "gpt-6-luna"]
    assert "with --service-tier flex" in cli(*command).out
    figures = cli(*command, "--service-tier", "flex", "--json").json()
    tiers = figures["money_by_tier"]
    assert figures["money"] == tiers["flex"] == pytest.approx(tiers["default"] / 2)
