"""Export, import and redo; a series and a serial."""

import pytest
from lxml import etree
from openpyxl import load_workbook

from tests.epubs import make_epub, paragraphs
from tests.runs.desk import SALTMARSH, Desk, cli
from tests.simulator import Simulator

SOURCE = "“Six weeks,” said Odile. “The last one had eight.”"
EDIT = "“六周，”她说，“上一个有八周。”"
SMALL = ("--context-compact-at", 1500)


def edit_xliff(path):
    tree = etree.parse(path)
    (source,) = (each for each in tree.iter("{*}source") if each.text == SOURCE)
    source.getparent().find("{*}target").text = EDIT
    tree.write(path, encoding="utf-8")


def edit_sheet(path):
    book = load_workbook(path)
    (cell,) = (cell for row in book.active for cell in row if cell.value == SOURCE)
    cell.offset(column=1).value = EDIT
    book.save(path)


@pytest.mark.parametrize(("name", "edit"), [("review.xlf", edit_xliff), ("review.xlsx", edit_sheet)])
def test_an_edit_reaches_the_book_and_nothing_overwrites_it(desk, tmp_path, name, edit):
    desk.run(*SMALL)
    paid = len(desk.sim.requests)
    desk.command("export", "-o", tmp_path / name)
    edit(tmp_path / name)
    assert "never imported" in desk.command("export", "-o", tmp_path / name, code=2).err
    assert "Took 1 edit" in desk.command("import", tmp_path / name).out
    assert EDIT in paragraphs(desk.output)
    assert len(desk.sim.requests) == paid

    (tmp_path / "names.txt").write_text("Odile = 奥迪尔", encoding="utf-8")
    desk.run()
    desk.command("fix", "--glossary", tmp_path / "names.txt")
    assert "a reviewer edited" in desk.command("redo", "--chapter", "chapter1.xhtml").out
    assert SOURCE not in desk.sent(paid)
    assert EDIT in paragraphs(desk.output)


def test_a_broken_row_is_refused_and_the_rest_are_taken(desk, tmp_path):
    desk.run()
    desk.command("export", "-o", path := tmp_path / "review.xlf")
    edit_xliff(path)
    tree = etree.parse(path)
    etree.strip_tags(next(each for each in tree.iter("{*}target") if len(each)), "{*}g")
    tree.write(path, encoding="utf-8")
    ran = desk.command("import", path, code=8)
    assert "Refused line" in ran.err
    assert EDIT in paragraphs(desk.output)


def test_breaks_are_exported_as_notes(desk, tmp_path):
    desk.run(*SMALL, "--glossary-auto", "off")
    desk.command("export", "-o", tmp_path / "review.xlf")
    assert any(
        note.text.startswith("Ilse is ") for note in etree.parse(tmp_path / "review.xlf").iter("{*}note")
    )


def test_redo_uses_another_model_and_keeps_the_earlier_text(open_desk, tmp_path):
    desk = open_desk(make_epub(tmp_path / "b.epub", [["It rained."], ["It snowed."]]))
    desk.run()
    paid, (_, old) = len(desk.sim.requests), paragraphs(desk.output)
    desk.sim.script(lambda answer: type(answer)(answer.request, lines=[(1, "下雪了。")]))
    desk.command("redo", "--chapter", "chapter2.xhtml", "--model", "better")
    assert desk.sent(paid) == ["It snowed."]
    assert desk.sim.requests[-1].body["model"] == "better"
    assert paragraphs(desk.output)[1] == "下雪了。"
    desk.command("export", "-o", tmp_path / "review.xlf")
    key = etree.parse(tmp_path / "review.xlf").xpath("//*[*='It snowed.']/@id")[0]
    assert old in desk.command("show", key).out
    desk.command("redo", "--unit", key)
    assert paragraphs(desk.output)[1] == old
    assert "no unit nothing" in desk.command("redo", "--unit", "nothing", code=2).err


@pytest.mark.parametrize("first_alone", [False, True])
def test_a_series_shares_its_names_and_carries_the_handoff_on(tmp_path, first_alone):
    texts = paragraphs(SALTMARSH)
    books = [
        make_epub(tmp_path / "one.epub", [texts[:36]]),
        make_epub(tmp_path / "two.epub", [texts[36:]], title="Sequel"),
    ]
    with Simulator(texts=texts) as sim:
        desk = Desk(books[0], sim)
        if first_alone:
            desk.run(*SMALL)
        assert cli(*books, *desk.arguments(*SMALL)[1:]).code == 0
    assert (
        sim.split_names(
            [text for name in ("one", "two") for text in paragraphs(tmp_path / f"{name}_zh-hans.epub")]
        )
        == {}
    )
    opener = next(request for request in sim.requests if texts[36][:20] in request.text)
    assert "reached passage" in opener.messages[0]["content"]


def test_a_new_chapter_pays_for_itself_alone_even_when_files_are_renamed(tmp_path):
    texts = paragraphs(SALTMARSH)
    with Simulator(texts=texts) as sim:
        desk = Desk(make_epub(tmp_path / "serial.epub", [texts[10:30], texts[30:]]), sim)
        desk.run(*SMALL)
        paid = len(sim.requests)
        make_epub(desk.book, [texts[:10], texts[10:30], texts[30:]])
        desk.run(*SMALL)
        assert [unit for unit in desk.sent(paid) if len(unit) > 20] == [
            text for text in texts[:10] if len(text) > 20
        ]
        desk.assert_whole()


def test_instructions_carry_over_to_a_book_that_joins_a_series(tmp_path):
    books = [
        make_epub(tmp_path / f"{n}.epub", [[text]]) for n, text in enumerate(["It rained.", "It snowed."])
    ]
    with Simulator() as sim:
        desk = Desk(books[0], sim)
        desk.run("--prompt", "Be terse.")
        assert cli(*books, *desk.arguments()[1:]).code == 0
    assert "It snowed." in sim.requests[-1].units
    assert sim.requests[-1].holds("Be terse.")
