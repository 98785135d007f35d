"""Names that are settled before any prose, and replies that are held to them."""

import sqlite3
from contextlib import closing
from dataclasses import replace
from itertools import count

import pytest

from tests.epubs import make_epub, paragraphs
from tests.runs.desk import SALTMARSH, cli
from tests.runs.test_cost import PRICES
from tests.runs.test_names import SMALL, misspelling, table
from translate.store import Store
from translate.store.facts import FoundNames


def propose(desk, *flags):
    return desk.command("names", "--propose", "--language", "zh-hans", *desk.route, *flags)


def answering(**lines):
    """A reply for names in which these get the given line."""

    def fault(answer):
        pairs = zip(answer.lines, answer.request.units, strict=True)
        return replace(answer, lines=[(n, lines.get(name, text)) for (n, text), name in pairs])

    return lambda request: fault


def test_candidates_need_no_store_no_language_and_no_model():
    names = cli("names", SALTMARSH, "--candidates", "--json").json()["names"]
    odile = next(name for name in names if name["source"] == "Odile")
    assert (odile["rendering"], odile["count"]) == (None, "".join(paragraphs(SALTMARSH)).count("Odile"))
    assert "Odile" in odile["sample"]
    assert [name["count"] for name in names] == sorted((name["count"] for name in names), reverse=True)


def test_proposing_pays_for_no_prose_and_the_run_then_pays_for_no_name(desk):
    desk.sim.choose_name_fault = answering(Odile="奥迪尔 | female", Sarn="-")
    names = {name["source"]: name for name in propose(desk, "--json").json()["names"]}
    assert [names["Odile"][field] for field in ("rendering", "gender", "standing")] == [
        "奥迪尔",
        "female",
        "proposed",
    ]
    assert "Sarn" not in names
    assert desk.sim.requests == []
    asked = len(desk.sim.name_requests)
    desk.command("names", "--set", "Ilse=伊尔莎")
    desk.run()
    assert len(desk.sim.name_requests) == asked
    assert desk.sim.requests[0].holds("Odile = 奥迪尔 | female")
    assert "伊尔莎" in "".join(paragraphs(desk.output))


@pytest.mark.parametrize("insists", [False, True])
def test_two_names_share_a_rendering_only_if_they_get_it_twice(desk, insists):
    twins = answering(Odile="弗拉克", Perrin="弗拉克")
    desk.sim.choose_name_fault = lambda request: twins(request) if insists or len(request.units) > 2 else None
    names = {name["source"]: name["rendering"] for name in propose(desk, "--json").json()["names"]}
    assert [sorted(request.units) for request in desk.sim.name_requests[1:]] == [["Odile", "Perrin"]]
    assert [names[name] == "弗拉克" for name in ("Odile", "Perrin")] == [insists, insists]


def test_titles_may_share_a_rendering_but_none_takes_a_persons(desk):
    desk.sim.choose_name_fault = answering(Rusk="罗斯 | male", Captain="船长 | male", Miss="船长 | male")
    propose(desk)
    assert [table(desk)[name]["rendering"] for name in ("Captain", "Miss")] == ["船长", "船长"]
    desk.store.unlink()
    replies = iter([answering(Rusk="罗斯 | male", Captain="Captain"), answering(Captain="罗斯")])
    desk.sim.choose_name_fault = lambda request: next(replies)(request)
    propose(desk)
    assert [name for name, entry in table(desk).items() if entry["rendering"] == "罗斯"] == ["Rusk"]


def test_no_name_is_asked_for_alone_while_there_are_others(desk):
    echoes = answering(**{name: name for name in ("Odile", "Perrin", "Nessa", "Rusk", "Sarn")})
    desk.sim.choose_name_fault = lambda request: echoes(request) if len(request.units) > 5 else None
    propose(desk)
    assert [len(request.units) for request in desk.sim.name_requests[1:]] == [3, 2]


@pytest.mark.parametrize("given", [("守护者", "托尔"), ("托尔", "守护者")])
def test_the_words_of_a_full_name_get_their_own_halves_of_it(desk, given):
    desk.sim.choose_name_fault = answering(Warden=given[0], Thole=given[1])
    propose(desk)
    assert [table(desk)[name]["rendering"] for name in ("Warden", "Thole")] == ["守护者", "托尔"]


@pytest.mark.parametrize("second", ["奥迪尔", "奥迪尔 (Ào dì ěr lā)"])
def test_a_gender_given_without_a_rendering_is_kept_for_the_second_try(desk, second):
    replies = iter([answering(Odile="Odile | female"), answering(Odile=second)])
    desk.sim.choose_name_fault = lambda request: next(replies)(request)
    names = {name["source"]: name for name in propose(desk, "--json").json()["names"]}
    assert (names["Odile"]["rendering"], names["Odile"]["gender"]) == ("奥迪尔", "female")


def test_a_doubtful_candidate_that_the_model_calls_no_kind_of_name_is_left_out(desk):
    desk.sim.choose_name_fault = answering(Miss="错过 | verb", Odile="奥迪尔 | innkeeper")
    names = {name["source"]: name["rendering"] for name in propose(desk, "--json").json()["names"]}
    assert ("Miss" in names, names["Odile"]) == (False, "奥迪尔")


def test_a_doubtful_candidate_that_the_model_repeats_in_brackets_is_kept(desk):
    desk.sim.choose_name_fault = answering(Miss="小姐 (Miss)")
    propose(desk)
    assert table(desk)["Miss"]["rendering"] == "小姐"


@pytest.mark.parametrize(
    ("kind", "written"), [("female", "伊尔莎·瓦罗"), ("", "伊尔莎·瓦罗"), ("place", "伊尔莎瓦罗")]
)
def test_a_persons_full_name_is_not_run_together(desk, kind, written):
    lines = {"Ilse": "伊尔莎", "Varrow": "瓦罗", "Ilse Varrow": f"伊尔莎瓦罗 | {kind}"}
    desk.sim.choose_name_fault = answering(**lines)
    propose(desk)
    assert table(desk)["Ilse Varrow"]["rendering"] == written


def test_a_report_follows_the_names_that_the_run_found_until_the_book_changes(open_desk, tmp_path):
    def story(name):
        return make_epub(tmp_path / "b.epub", [[f"On day {day} they met {name} again." for day in range(5)]])

    def found():
        with Store(desk.store) as store:
            fact = store.facts.get(FoundNames)
        return fact and [each.source for each in fact.candidates]

    desk = open_desk(story("Odile"))
    desk.run()
    assert found() == ["Odile"]
    story("Perrin")
    desk.run("--glossary-auto", "off")
    assert found() is None
    assert [name["source"] for name in desk.command("report", "--json").json()["names"]] == ["Perrin"]


def test_with_the_table_off_no_name_is_asked_for(desk):
    desk.run("--glossary-auto", "off", "--parallel-workers", 3)
    assert desk.sim.name_requests == []


def test_an_echo_is_no_rendering_unless_names_are_kept(desk):
    desk.sim.choose_name_fault = answering(Odile="Odile")
    assert "Odile" not in {name["source"] for name in propose(desk, "--json").json()["names"]}
    assert desk.sim.name_requests[-1].units == ["Odile"]
    propose(desk, "--name-script", "keep")
    assert table(desk)["Odile"]["rendering"] == "Odile"
    desk.run("--test")
    assert desk.sim.requests[0].holds("Odile = Odile")


def test_an_echo_that_an_earlier_run_stored_is_asked_for_again(desk):
    propose(desk)
    with closing(sqlite3.connect(desk.store)) as db, db:
        db.execute("UPDATE names SET rendering = 'Odile', origin = 'handoff' WHERE source = 'Odile'")
    desk.run()
    assert not any(request.holds("Odile = Odile") for request in desk.sim.all_requests)
    desk.assert_whole()


def test_a_thorough_search_shows_its_price_and_finds_what_discovery_cannot(open_desk, tmp_path):
    desk = open_desk(make_epub(tmp_path / "b.epub", [["สมชายเดินไปตลาด", "มาลีรอสมชายอยู่ที่บ้าน"]]))
    found = ["[handoff]", "สมชาย = 颂猜 | male", "- มาลี = 玛丽", "Gandalf = 甘道夫"]
    desk.sim.choose_fault = lambda request: lambda answer: replace(answer, handoff=found)
    ran = propose(desk, "--thorough", "--source_lang", "th", *PRICES)
    assert "Reading the whole book for names: 1 request" in ran.out
    assert "$0.00" in ran.out
    assert {name: entry["count"] for name, entry in table(desk).items()} == {"สมชาย": 2, "มาลี": 1}


def test_a_slip_of_one_character_never_reaches_the_book_and_costs_no_request(desk):
    desk.run(*SMALL)
    clean, turn = len(desk.sim.requests), count()
    desk.store.unlink()

    def slip(text):
        spelt = [each for spellings in desk.sim.spellings.values() for each in spellings if each in text]
        return text.replace(spelt[0], f"{spelt[0][:2]}丝") if spelt and next(turn) % 5 == 0 else text

    desk.sim.choose_fault = lambda r: lambda a: replace(a, lines=[(n, slip(text)) for n, text in a.lines])
    desk.run(*SMALL)
    assert next(turn) > 20
    desk.assert_whole()
    assert len(desk.sim.requests) <= 2 * clean + 1


@pytest.mark.parametrize(("glossary", "ends_as"), [(False, "奥蒂尔"), (True, "奥迪尔")])
def test_a_proposal_gives_way_to_what_the_model_keeps_writing_and_an_approved_name_does_not(
    desk, glossary, ends_as
):
    desk.sim.choose_name_fault = answering(Odile="奥迪尔")
    propose(desk)
    if glossary:
        desk.command("names", "--set", "Odile=奥迪尔")
    desk.sim.choose_fault = lambda request: misspelling("奥迪尔", "奥蒂尔")
    desk.run("--max-batch-units", 4)
    assert "".join(paragraphs(desk.output)).count(ends_as) == "".join(paragraphs(desk.book)).count("Odile")
    assert table(desk)["Odile"]["rendering"] == ends_as


def test_a_slip_is_mended_when_its_name_is_settled_only_later(desk):
    desk.sim.choose_name_fault = answering(Odile="-")
    turn = count()

    def slip(text):
        spelt = [each for each in desk.sim.spellings["Odile"] if each in text]
        return text.replace(spelt[0], f"{spelt[0][0]}丝{spelt[0][2:]}") if spelt and not next(turn) else text

    desk.sim.choose_fault = lambda r: lambda a: replace(a, lines=[(n, slip(text)) for n, text in a.lines])
    desk.run(*SMALL)
    assert next(turn) > 1 and table(desk)["Odile"]["origin"] == "handoff"
    assert "丝" not in "".join(paragraphs(desk.output))
