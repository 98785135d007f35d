"""The second reader as one of a run's checks, and in the report."""

import sys
from functools import partial

import pytest

from tests.epubs import make_epub
from tests.meaning.fetch_model import model_folder
from tests.runs.desk import KEY, cli
from tests.simulator import Replay
from translate.meaning.reader import SecondReader
from translate.session.checks.flaws import Flaw

LOST = "The cook had bought apples in the village."
SHORT = f"The ferry left at dawn, and the passengers stayed on the deck to watch the gulls. {LOST} It rained."
ASTRAY = "By noon the wind had turned, and the captain ordered the sails down."
ROWS = {
    "Nobody wrote to her mother that winter.": "Personne n’écrivit à sa mère cet hiver-là.",
    SHORT: "Le bac partit à l’aube. Du pont, les passagers regardaient les mouettes. Il pleuvait.",
    "Her brother was asleep in the cabin.": "Son frère dormait dans la cabine.",
    ASTRAY: "Ma tante vend des chapeaux rouges et des gants de laine à la foire du samedi.",
    "They reached the island in the evening.": "Ils atteignirent l’île dans la soirée.",
}


@pytest.fixture
def book(tmp_path):
    return make_epub(tmp_path / "ferry.epub", [list(ROWS)])


@pytest.fixture
def local_model(monkeypatch):
    monkeypatch.setattr("translate.meaning.reader.SecondReader", partial(SecondReader, model=model_folder()))


def run(book, *flags, language="fr"):
    with Replay(ROWS) as endpoint:
        route = ["--api_base", endpoint.url, "--model", "simulated", "--key", KEY, "--glossary-auto", "off"]
        return cli(book, "--language", language, *route, *flags), endpoint


def reasons(book):
    return {row["source"]: row["reason"] for row in cli("listed", book, "--json").json()["listed"]}


def test_a_stray_is_asked_for_again_and_listed_and_an_omission_only_listed(book, local_model):
    ran, endpoint = run(book, "--check-meaning")
    assert ran.code == 0, ran.text
    listed = {source: reason for source, reason in reasons(book).items() if source in ROWS}
    assert listed.keys() == {ASTRAY, SHORT}
    assert listed[ASTRAY].startswith(Flaw.STRAY)
    assert listed[SHORT].startswith(Flaw.OMISSION)
    assert [endpoint.times_asked(source) for source in ROWS] == [1, 1, 1, 2, 1]


def test_it_is_off_by_default_and_the_report_reads_the_store_or_the_edition(book, local_model):
    run(book)
    assert not reasons(book).keys() & ROWS.keys()
    assert "meaning" not in cli("report", book, "--json").json()
    for path in (book, book.with_name("ferry_bilingual.epub")):
        rows = cli("report", path, "--meaning", "--json").json()["meaning"]
        assert [(row["kind"], row["source"]) for row in rows] == [("stray", ASTRAY), ("omission", SHORT)]
        assert rows[1]["sentence"] == LOST


def test_the_report_tells_the_languages_of_a_table_of_pairs(tmp_path, local_model):
    table = tmp_path / "pairs.tsv"
    lines = [f"{number}\t{source}\t{target}" for number, (source, target) in enumerate(ROWS.items(), 1)]
    table.write_text("\n".join(["id\tsource\ttarget", *lines]), encoding="utf-8")
    ran = cli("report", table, "--meaning")
    assert ran.code == 0
    assert "4: stray" in ran.out
    assert f"Left out:    {LOST}" in ran.out
    assert "doubts 2 rows" in ran.out

    ran = cli("report", table, "--meaning", "--language", "is", "--json")
    assert "does not know Icelandic" in ran.err
    assert ran.json()["meaning"] is None


def test_a_run_says_that_a_language_is_unknown_and_goes_on(book):
    ran, endpoint = run(book, "--check-meaning", "--test_num", "1", language="is")
    assert "does not know Icelandic" in ran.err
    assert endpoint.requests


def test_without_the_extra_a_run_pays_for_nothing(book, monkeypatch):
    monkeypatch.setitem(sys.modules, "translate.meaning.encoder", None)
    ran, endpoint = run(book, "--check-meaning")
    assert (ran.code, endpoint.requests) == (2, [])
    assert ".[meaning]" in ran.err
