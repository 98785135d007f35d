"""Reading and changing a translation through the library, also while a run goes on."""

import pytest

import glossary
import translate
from tests.epubs import make_epub, paragraphs
from tests.runs.test_review import EDIT, SOURCE, edit_xliff
from tests.simulator import faults


def unit_with(project, source):
    return next(unit for unit in project.units().units if unit.source == source)


def test_units_come_in_pages_and_by_chapter(desk):
    desk.run("--test_num", 20)
    project = translate.Project(desk.book)
    whole, page = project.units(), project.units(start=18, limit=4)
    assert (page.total, page.units) == (66, whole.units[18:22])
    assert [unit.status for unit in page.units] == ["done", "done", "pending", "pending"]
    chapters = [project.units(member) for member in project.status().chapters]
    assert [unit for chapter in chapters for unit in chapter.units] == whole.units


def test_an_edit_has_a_history_and_two_people_never_overwrite_each_other(desk):
    desk.run()
    project = translate.Project(desk.book)
    unit = unit_with(project, SOURCE)
    assert project.edit(unit.key, EDIT, was=unit.target).origin == "edited"
    with pytest.raises(translate.EditConflict):
        project.edit(unit.key, "别的。", was=unit.target)
    for bad in (" ", "<1>六周</1>"):
        with pytest.raises(translate.InputError):
            project.edit(unit.key, bad)
    assert [each.target for each in project.history(unit.key)] == [unit.target]
    assert project.rebuild() == (desk.output,)
    assert EDIT in paragraphs(desk.output)


def test_an_import_during_a_run_is_never_overwritten_by_the_reply_in_flight(desk, tmp_path):
    with desk.held_at(1) as go_on:
        run = desk.begin()
        go_on.reached()
        assert SOURCE in desk.sent()
        desk.command("export", "-o", path := tmp_path / "review.xlf")
        edit_xliff(path)
        assert "Took 1 edit" in desk.command("import", path).out
    (result,) = run.wait()
    assert (result.progress.done, result.progress.share) == (66, 1)
    assert desk.wrong_paragraphs() == [SOURCE]
    assert EDIT in paragraphs(desk.output)


def test_a_unit_edited_during_a_run_is_not_paid_for_and_its_repeats_follow_it(open_desk, tmp_path):
    texts = ["It rained.", "The tide turned.", "It snowed.", "The tide turned."]
    desk = open_desk(make_epub(tmp_path / "b.epub", [texts]))
    with desk.held_at(1) as go_on:
        run = desk.begin(max_units=1)
        go_on.reached()
        project = translate.Project(desk.book)
        project.edit(unit_with(project, texts[1]).key, "潮水转了。")
    (result,) = run.wait()
    assert texts[1] not in desk.sent()
    assert paragraphs(desk.output)[1::2] == ["潮水转了。"] * 2
    assert result.progress.done == result.progress.total


def test_a_name_changed_during_a_run_holds_through_the_whole_book(desk):
    with desk.held_at(3) as go_on:
        run = desk.begin(max_units=4, compact_at=1500)
        go_on.reached()
        assert "takes this up" in desk.command("names", "--set", "Odile=奥迪尔").err
        desk.command("names", "--forget", "Sarn")
    run.wait()
    for source, target in zip(paragraphs(desk.book), paragraphs(desk.output), strict=True):
        assert target.count("奥迪尔") == source.count("Odile")
    names = {name.source: name for name in translate.Project(desk.book).names().names}
    assert (names["Odile"].rendering, names["Odile"].standing) == ("奥迪尔", "approved")
    assert "Sarn" not in names


def test_a_name_set_while_the_model_is_asked_for_it_stands(desk):
    def set_it(request):
        translate.Project(desk.book).set_names([glossary.Entry("Odile", "奥迪尔")])

    desk.sim.choose_name_fault = set_it
    desk.begin(first_units=16).wait()
    assert desk.sim.requests[0].holds("Odile = 奥迪尔")


def test_a_glossary_can_be_given_as_entries(desk):
    desk.begin(glossary=[glossary.Entry("Odile", "奥迪尔")], first_units=16).wait()
    assert "奥迪尔" in "".join(paragraphs(desk.output))


def test_listed_units_are_shown_worst_first_and_redone_with_another_model(open_desk, tmp_path):
    page = "<p>See the <i>red</i> door of the mill.</p><p>It rained.</p><p>He told her a secret.</p>"
    desk = open_desk(make_epub(tmp_path / "b.epub", {"a.xhtml": page}))
    desk.sim.choose_fault = lambda r: faults.refusal if "secret" in r.text else faults.markers_dropped
    summary = desk.run(code=3).out
    assert f"2 units listed for you to read: translate listed {desk.book} --language zh-hans" in summary
    worst, milder = desk.command("listed", "--json").json()["listed"]
    assert (worst["reason"], worst["translation"]) == ("the model refused it", None)
    shown = desk.command("listed").out
    assert all(milder[part] in shown for part in ("reason", "source", "translation"))

    desk.sim.choose_fault, paid = None, len(desk.sim.requests)
    desk.command("redo", "--listed", "--model", "better", "--hint", "Keep it plain.")
    assert desk.sent(paid) == [milder["source"], worst["source"]]
    assert desk.sim.requests[-1].body["model"] == "better"
    assert desk.sim.requests[-1].holds("Keep it plain.")
    assert "0 units listed" in desk.command("listed").out
