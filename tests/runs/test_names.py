"""The name table across seams, the user's glossary, the report and `fix`."""

import re
from dataclasses import replace

import pytest

from tests.epubs import make_epub, paragraphs
from tests.runs.desk import cli
from tests.simulator import faults

SMALL = ("--context-compact-at", 1500)


def table(desk):
    return {entry["source"]: entry for entry in desk.command("names", "--json").json()["names"]}


def glossary(desk, text):
    path = desk.book.with_name("names.txt")
    path.write_text(text, encoding="utf-8")
    return "--glossary", path


def misspelling(right, wrong):
    return lambda answer: replace(answer, lines=[(n, text.replace(right, wrong)) for n, text in answer.lines])


def naming_nobody(answer):
    """Every name that the request gives comes back as another."""
    for rendering in re.findall(r"^.+ = (\w+)", answer.request.messages[-1]["content"], re.MULTILINE):
        answer = misspelling(rendering, "某某人")(answer)
    return answer


def test_without_the_table_names_split_and_the_report_finds_them(desk):
    desk.run(*SMALL, "--glossary-auto", "off")
    split = desk.sim.split_names(desk.output)
    report = desk.command("report", "--json", "--fail-on-break", code=7).json()
    broken = {name["source"] for name in report["names"] if name["breaks"]}
    assert len(split) >= 5
    assert broken <= split.keys()
    assert len(broken) >= len(split) / 2
    assert report["breaks_at_seams"] > report["breaks_inside_windows"]


def test_the_table_fills_when_handoffs_hold_no_pair(open_desk, children):
    desk = open_desk(children, handoff_pairs=False)
    desk.sim.choose_name_fault = lambda request: None if desk.sim.requests else faults.refusal
    desk.run("--context-compact-at", 2500)
    assert desk.sim.split_names(desk.output) == {}


@pytest.mark.parametrize("finish", ["stop", "length"])
def test_the_table_fills_when_handoffs_stop_after_a_pair_or_two(desk, finish):
    def lazy(answer):
        return replace(answer, handoff=answer.handoff[:7], finish=finish) if answer.handoff else answer

    desk.sim.choose_fault = lambda request: lazy
    desk.sim.choose_name_fault = lambda request: None if desk.sim.requests else faults.refusal
    desk.run(*SMALL)
    desk.assert_whole()


def test_a_guess_is_shown_but_never_sent_or_exported(open_desk, tmp_path):
    desk = open_desk(handoff_pairs=False)
    desk.sim.choose_name_fault = lambda request: faults.refusal
    desk.run()
    assert table(desk)["Ilse"]["rendering"] in desk.sim.spellings["Ilse"]
    assert table(desk)["Ilse"]["standing"] == "guessed"
    desk.command("redo", "--chapter", "chapter1.xhtml")
    assert not any(request.holds("Ilse = ") for request in desk.sim.all_requests)
    assert "Wrote 0 names" in desk.command("names", "-o", tmp_path / "names.txt").out


def test_a_translated_name_is_asked_for_beside_prose_and_not_beside_a_shorter_heading(open_desk, tmp_path):
    first = ["ORLA", "That day Orla walked to the pier, where the boats lay idle in the sun."]
    between = [f"Walked on, past gate {n}, and thought a long while of nothing at all." for n in range(90)]
    later = [f"At dusk Orla came back to pier {n}." for n in range(3)]
    desk = open_desk(make_epub(tmp_path / "b.epub", [first + between + later]), handoff_pairs=False)
    desk.sim.choose_name_fault = lambda request: None if desk.sim.requests else faults.refusal
    desk.run(*SMALL)
    assert desk.sim.name_requests[-1].holds(f"{first[1]}\n{paragraphs(desk.output)[1]}")
    assert desk.sim.split_names(desk.output) == {}


def test_a_pair_that_stands_in_no_unit_is_not_believed(desk):
    lies = ["Ilse = 伊尔莎", "Gandalf = 甘道夫"]
    desk.sim.choose_fault = lambda request: (
        lambda a: replace(a, handoff=a.handoff and [a.handoff[0], *lies, *a.handoff[1:]])
    )
    desk.run(*SMALL)
    assert not any(request.holds("伊尔莎") or request.holds("甘道夫") for request in desk.sim.requests)
    desk.assert_whole()


def test_an_entry_is_shown_once_in_a_window_and_only_where_it_is_needed(desk):
    desk.run(*glossary(desk, "Odile = 奥迪尔\nZorn = 佐恩"))
    assert not any(request.holds("佐恩") for request in desk.sim.requests)
    assert {str(request.messages).count("Odile = 奥迪尔") for request in desk.sim.requests} == {1}


def test_a_gender_reaches_a_sentence_that_does_not_name_her(open_desk, tmp_path):
    named = [f"That day Orla walked to pier {n}, where the boats lay idle in the sun." for n in range(12)]
    unnamed = [
        f"Walked on, past gate {n}, and thought for a long while of nothing at all." for n in range(60)
    ]
    desk = open_desk(make_epub(tmp_path / "b.epub", [named + unnamed]))
    desk.sim.choose_fault = lambda request: faults.handoff_with_notes("female")
    desk.run(*SMALL)
    opener = next(request for request in desk.sim.requests[1:] if len(request.messages) == 2)
    assert "Orla" not in opener.text
    assert f"Orla = {table(desk)['Orla']['rendering']} | female" in opener.messages[0]["content"]


def test_the_glossary_beats_the_table_and_a_bad_line_is_reported(desk):
    desk.run(*SMALL, "--test_num", 30)
    paid = len(desk.sim.requests)
    ran = desk.run(*SMALL, *glossary(desk, "Ilse -> 伊尔莎\nthis line is nothing\nSarn -> 萨恩"))
    assert "names.txt, line 2" in ran.err
    assert all(
        "伊尔莎" in request.reply for request in desk.sim.requests[paid:] if "Ilse" in " ".join(request.units)
    )
    assert "Conflict: Ilse = 伊尔莎" in desk.command("names").out


@pytest.mark.parametrize("suffix", ["txt", "csv", "xlsx"])
def test_the_table_can_be_written_and_passed_back_with_nothing_to_fix(desk, suffix):
    desk.run(*SMALL)
    path, paid = desk.book.with_suffix(f".{suffix}"), len(desk.sim.requests)
    desk.command("names", "-o", path)
    assert "No unit needs" in desk.command("fix", "--glossary", path).out
    assert len(desk.sim.requests) == paid
    assert {entry["origin"] for entry in table(desk).values()} == {"glossary"}


@pytest.mark.parametrize("flags", [SMALL, ("--glossary-auto", "off")], ids=["in the table", "only guessed"])
@pytest.mark.parametrize("way", ["fix", "names"])
def test_a_rename_makes_no_request_and_changes_nothing_else(desk, flags, way):
    desk.run(*flags)
    before, paid, old = paragraphs(desk.output), len(desk.sim.all_requests), table(desk)["Odile"]["rendering"]
    desk.command(way, *(glossary(desk, "Odile = 奥迪尔") if way == "fix" else ("--set", "Odile=奥迪尔")))
    assert paragraphs(desk.output) == [text.replace(old, "奥迪尔") for text in before] != before
    assert len(desk.sim.all_requests) == paid
    desk.command("report", "--fail-on-break")


@pytest.mark.parametrize("better", [True, False])
def test_fix_asks_only_for_what_no_swap_mends_and_keeps_the_old_text_unless_the_new_is_better(desk, better):
    desk.run(*SMALL, "--glossary-auto", "off")
    before, paid, seams = paragraphs(desk.output), len(desk.sim.requests), desk.status()["seams"]
    desk.sim.choose_fault = lambda request: None if better else naming_nobody
    ran = desk.command("fix", *glossary(desk, "Ilse = 伊尔莎"))
    assert 0 < len(desk.sent(paid)) < sum("Ilse" in text for text in paragraphs(desk.book))
    assert all("Ilse" in unit for unit in desk.sent(paid))
    assert ("Replaced 0 of" not in ran.out) == better
    assert ("Ilse" not in desk.sim.split_names(desk.output)) or not better
    assert "某某人" not in "".join(paragraphs(desk.output))
    untouched = [at for at, text in enumerate(paragraphs(desk.book)) if "Ilse" not in text]
    assert [paragraphs(desk.output)[at] for at in untouched] == [before[at] for at in untouched]
    assert desk.status()["seams"] == seams


def test_the_report_needs_no_store(desk, tmp_path):
    desk.run(*SMALL, "--glossary-auto", "off")
    desk.command("build")
    desk.store.unlink()
    for books in ([desk.book, desk.output], [desk.book.with_name("saltmarsh_bilingual.epub")]):
        report = cli("report", *books, "--json", "--html", tmp_path / "report.html").json()
        assert (report["unaligned"], report["seam_kind"]) == (0, "chapters")
        assert next(name for name in report["names"] if name["source"] == "Ilse")["breaks"]
    assert "Ilse" in (tmp_path / "report.html").read_text(encoding="utf-8")


def test_the_report_on_pairs_finds_a_drift_at_its_seam(shared):
    pairs = shared / "parallel" / "acts.en-zh.drift.tsv"
    names = cli("report", pairs, "--seam-at", "Acts.15.1", "--json").json()["names"]
    paul = next(name for name in names if name["source"] == "Paul")
    assert (paul["rendering"], {each["found"] for each in paul["breaks"]}) == ("保羅", {"鮑爾"})
    assert "names no row: Acts.99.1" in cli("report", pairs, "--seam-at", "Acts.99.1").err


def test_an_edited_glossary_is_not_overwritten_and_a_review_is_no_glossary(desk, tmp_path):
    desk.run(*SMALL)
    for _ in range(2):
        desk.command("names", "-o", tmp_path / "names.txt")
    assert "--force" in desk.command("names", "-o", glossary(desk, "Odile = 奥迪尔")[1], code=2).err
    desk.command("export", "-o", tmp_path / "review.xlsx")
    assert "translate import" in desk.command("fix", "--glossary", tmp_path / "review.xlsx", code=2).err


def test_a_name_can_be_taken_out_of_the_table(desk):
    desk.run(*SMALL)
    desk.command("names", "--forget", "Sarn")
    assert "Ilse" in table(desk)
    assert "Sarn" not in table(desk)
    assert "no 'Zorn'" in desk.command("names", "--forget", "Zorn", code=2).err
