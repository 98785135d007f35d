import datetime
import shutil
import subprocess

import openpyxl
import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Font

from tests.review.book import CURRENT, FORMULA, PLAIN, SEGMENTS, WEPT, added, current_with
from translate.errors import InputError
from translate.review import Review, Segment, read_review, write_review

UNSTYLED = SEGMENTS[:-2]
LONG = Segment("long.xhtml#h.1", "long.xhtml", "word " * 9000 + "end", "𠮷 " * 20_000 + "完")


@pytest.fixture
def reviewed(tmp_path):
    """Exports the segments, lets `change` rewrite the table, and saves it as a new workbook."""

    def reviewed(change, segments=UNSTYLED, language="zh-Hans"):
        path = tmp_path / "review.xlsx"
        write_review(path, segments, "en", language)
        table = [list(row) for row in openpyxl.load_workbook(path).active.values]
        book = openpyxl.Workbook()
        for row in change(table) or table:
            book.active.append(row)
        for cell in (cell for row in book.active for cell in row if cell.data_type == "f"):
            cell.data_type = "s"
        book.save(path)
        return read_review(path, {segment.key: segment for segment in segments}, language)

    return reviewed


def test_every_cell_is_text(tmp_path):
    write_review(tmp_path / "review.xlsx", [FORMULA, WEPT], "en", "zh-Hans")
    sheet = openpyxl.load_workbook(tmp_path / "review.xlsx").active
    assert (sheet["C2"].value[:4], sheet["C2"].data_type, sheet["C2"].number_format) == ("=1+1", "s", "@")
    assert sheet["D3"].value == f"{WEPT.notes[0]}\n<1> em, <2> br"


@pytest.mark.parametrize(
    "rearrange",
    [
        lambda table: table[::-1],
        lambda table: [row[::-1] for row in table],
        lambda table: [table[0], table[2]],
        lambda table: [["My review"], [], *table[:2], ["Done to here"], [], *table[2:], table[0]],
        lambda table: [["ok?", *row] for row in table],
        lambda table: [[row[0], row[2]] for row in table],
        lambda table: [[" ID", "Source (en)", "TARGET", "Notes", "Stamp"], *table[1:]],
    ],
)
def test_rows_and_columns_may_be_moved_added_and_removed(reviewed, rearrange):
    def change(table):
        table[2][2] = "狐狸"
        return rearrange(table)

    review = reviewed(change)
    assert (review.edits, review.refused) == ({PLAIN.key: "狐狸"}, [])


def test_curled_quotes_do_not_change_a_source(reviewed):
    def change(table):
        table[1][1:3] = "“It’s late…”", "晚了"

    assert reviewed(change, [Segment("k", "m", '"It\'s late..."', "迟了")]).edits == {"k": "晚了"}


def test_a_row_typed_in_without_an_id_is_listed(reviewed):
    (refusal,) = reviewed(lambda table: [*table, [None, "More.", "更多。"]]).refused
    assert (refusal.place, refusal.reason) == (f"row {len(UNSTYLED) + 2}", "it has no id")


def test_a_sheet_without_ids_is_an_error(reviewed):
    with pytest.raises(InputError, match="columns id and target"):
        reviewed(lambda table: [row[1:] for row in table])


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("007", 7),
        ("12.", 12),
        ("1,500", 1500),
        ("1,50", 1.5),
        ("$3.10", 3.1),
        ("50%", 0.5),
        ("TRUE", True),
        ("May 4, 1951", datetime.date(1951, 5, 4)),
        ("3/4", datetime.date(2026, 3, 4)),
        ("9:05", datetime.time(9, 5)),
    ],
)
def test_a_cell_that_the_spreadsheet_retyped_is_no_edit(reviewed, text, value):
    def change(table):
        table[1][1:3] = value, value

    assert reviewed(change, [Segment("k", "m", text, text)]) == Review({}, 1, [])


@pytest.mark.parametrize(
    ("language", "typed", "taken"),
    [
        ("fr", 100, "100"),
        ("fr", " Un\r\nmot_x000B_de_x000D_\nplus\n", "Un mot de plus"),
        ("fr", "« Dix. »\r\nOnze", added("« Dix. »¶Onze")),
        ("fr", "Dix, \n \n\n onze", added("Dix,¶onze")),
        ("zh-Hans", "“十。”\n十一\n", added("“十。”¶十一")),
        ("zh-Hans", "一行\n二行 Mira\nVoss", "一行二行 Mira Voss"),
    ],
)
def test_typed_numbers_and_line_breaks(reviewed, language, typed, taken):
    def change(table):
        table[1][2] = typed

    assert reviewed(change, [Segment("k", "m", "Ten", "10")], language).edits == {"k": taken}


@pytest.mark.parametrize("typed", [datetime.date(2026, 5, 4), "#NAME?"])
def test_an_edit_that_the_spreadsheet_destroyed_is_listed(reviewed, typed):
    def change(table):
        table[2][2] = typed

    (refusal,) = reviewed(change).refused
    assert "format it as text" in refusal.reason


def run(text, **font):
    return TextBlock(InlineFont(**font), text)


@pytest.fixture
def styled(tmp_path):
    """Exports a few rows, and sets cells, by address, to a font or to rich text."""

    def styled(**cells):
        path = tmp_path / "review.xlsx"
        segments = [Segment(f"k{n}", "m", "A <1>b</1>", "Un <1>mot</1>. Deux") for n in range(4)]
        write_review(path, segments, "en", "fr")
        book = openpyxl.load_workbook(path)
        for address, look in cells.items():
            if isinstance(look, Font):
                book.active[address].font = look
            else:
                book.active[address] = CellRichText(look)
        book.save(path)
        return read_review(path, {segment.key: segment for segment in segments}, "fr")

    return styled


@pytest.mark.parametrize(
    ("look", "taken"),
    [
        (["Un <1>mot</1>.", run(" Deux", i=True)], "Un <1>mot</1>. [Deux]"),
        ([run("Un <", i=True), "1>mot</1>. Deux"], "[Un] <1>mot</1>. Deux"),
        (["Un <1>mot</1>. ", run("De", i=True), run("ux", i=True, rFont="Noto")], "Un <1>mot</1>. [Deux]"),
        (["<1>mot</1>", run(".\nDeux_x000D_\nfois", i=True)], "<1>mot</1>[.]¶[Deux fois]"),
        (["Un <1>mot</1>.\nDeux"], "Un <1>mot</1>.¶Deux"),
        (Font(italic=True), "[Un] <1>[mot]</1>[. Deux]"),
    ],
)
def test_italics_and_paragraphs_may_be_added(styled, look, taken):
    review = styled(C2=look)
    assert (review.edits, review.refused) == ({"k0": added(taken)}, [])


@pytest.mark.parametrize(
    ("cells", "reasons"),
    [
        ({"C2": [run("Un", b=True, u="single"), " <1>mot</1>. Deux"]}, ["bold", "underlining"]),
        ({"C2": [run("Un", strike=True), " <1>mot</1>. Deux"]}, ["strike-through"]),
        ({"C2": [run("Un", vertAlign="superscript"), " <1>mot</1>. Deux"]}, ["raised"]),
        ({"C2": [run("Un", color="FF000000", sz=9, rFont="Noto"), " <1>mot</1>. Deux"]}, []),
        ({"C2": Font(color="FFFF0000")}, ["colour"]),
        ({"C2": ["Un\n<1>mot</1>. Deux"]}, ["mid-sentence"]),
        ({"C2": ["Un <1>mot</1>. Deux"], "D2": Font(bold=True)}, []),
        ({f"{column}2": Font(italic=True) for column in "ABCDE"}, ["italics on the whole row"]),
        ({f"C{line}": Font(italic=True) for line in range(2, 6)}, ["italics on the whole column"]),
    ],
)
def test_formatting_that_cannot_be_taken_is_reported(styled, cells, reasons):
    review = styled(**cells)
    assert (review.edits, review.unchanged, review.refused) == ({}, 4, [])
    for reason, each in zip(reasons, review.left_out, strict=True):
        assert reason in each.reason and each.place == "row 2"


def test_a_paragraph_is_not_split_inside_a_pair_of_markers(styled):
    review = styled(C2=["<1>Un.\n\nDeux</1>"])
    assert review.edits == {"k0": "<1>Un. Deux</1>"}
    assert "pair of markers" in review.left_out[0].reason


def test_an_edit_that_strikes_words_out_is_not_taken_with_them(styled):
    review = styled(C2=[run("Un", strike=True), " Le <1>mot</1>"])
    assert not review.edits and "struck through" in review.refused[0].reason


def test_a_text_too_long_for_a_cell_goes_on_in_further_columns(reviewed):
    def change(table):
        assert max(len(cell.encode("utf-16-le")) // 2 for cell in table[1] if cell) <= 32_767
        table[1][-1] = table[1][-1].replace("完", "终")
        return [row[::-1] for row in table]

    assert reviewed(change, [LONG]).edits == {LONG.key: LONG.target.replace("完", "终")}


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_it_survives_being_saved_by_libreoffice(tmp_path):
    path = tmp_path / "review.xlsx"
    write_review(path, [*SEGMENTS, LONG], "en", "zh-Hans")
    book = openpyxl.load_workbook(path, rich_text=True)
    book.active["C2"] = CellRichText("<1>皇上</1>哭了。<2/>\n", run("无人 A", i=True), "说话。\n完。")
    book.save(path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "saved", path]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    current = {**current_with(PLAIN, target="改过了"), LONG.key: LONG}
    review = read_review(tmp_path / "saved" / path.name, current, "zh-Hans")
    assert review == Review({WEPT.key: added("<1>皇上</1>哭了。<2/>[无人 A]说话。¶完。")}, len(CURRENT), [])
