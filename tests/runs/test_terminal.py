"""What a reader sees: how a run opens, goes on and stops, and the help."""

import re
import shlex

import pytest
import typer.main

from tests.epubs import paragraphs
from tests.runs.desk import cli
from tests.runs.test_cost import PRICES
from tests.simulator import faults
from translate.cli.app import app

COMMANDS = typer.main.get_command(app).commands


def test_a_run_opens_with_the_book_the_model_the_price_and_the_time(open_desk, children):
    desk = open_desk(children)
    book, outlook, auto, *rest = desk.run(*PRICES).out.splitlines()
    assert "with simulated" in book
    price = re.search(r"for about \$([\d.]+), in about \d+ min", outlook)[1]
    assert float(price) == pytest.approx(desk.sim.cost() / 1e6, rel=0.1)
    assert "--parallel-workers auto" in auto
    assert any("context window" in line for line in rest[:3])
    assert re.search(r"5\d% [\d,/]+ units, \$0\.\d+,", "\n".join(rest))


def test_a_short_run_is_offered_no_lanes_and_a_finished_one_has_no_price(desk):
    assert "--parallel-workers" not in desk.run().out
    assert "to translate" not in desk.run().out


def test_a_stop_says_how_to_read_what_there_is(desk):
    desk.sim.script(None, faults.no_credit)
    command = re.search(r"To read what there is so far: translate (.*)", desk.run(code=4).out)[1]
    assert cli(*shlex.split(command)).code == 0
    assert paragraphs(desk.output)[0] != paragraphs(desk.book)[0]


@pytest.mark.parametrize("name", [None, *COMMANDS])
def test_help_shows_no_types_and_breaks_no_word(name, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    shown = cli(*filter(None, [name, "--help"])).out
    assert not re.search(r"<\w|…|\w-\n", shown)
    words = {word.strip(",") for word in shown.split()}
    for parameter in COMMANDS[name or "run"].params:
        assert {word.strip(",") for word in (parameter.help or "").split()} <= words
        assert {flag for flag in parameter.opts if flag.startswith("-")} <= words
