import datetime
import shutil
import subprocess

import openpyxl
import pytest

from tests.review.book import CURRENT, FORMULA, PLAIN, SEGMENTS, WEPT, current_with
from translate.errors import InputError
from translate.review import Review, Segment, read_review, write_review

LONG = Segment("long.xhtml#h.1", "long.xhtml", "word " * 9000 + "end", "𠮷 " * 20_000 + "完")


@pytest.fixture
def reviewed(tmp_path):
    """Exports the segments, lets `change` rewrite the table, and saves it as a new workbook."""

    def reviewed(change, segments=SEGMENTS, language="zh-Hans"):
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
    assert (refusal.place, refusal.reason) == (f"row {len(SEGMENTS) + 2}", "it has no id")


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
    book = openpyxl.load_workbook(path)
    book.active["C2"] = "<1>皇上</1>哭了。<2/>\n无人说话。"
    book.save(path)
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "xlsx", "--outdir", tmp_path / "saved", path]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    current = {**current_with(PLAIN, target="改过了"), LONG.key: LONG}
    review = read_review(tmp_path / "saved" / path.name, current, "zh-Hans")
    assert review == Review({WEPT.key: "<1>皇上</1>哭了。<2/>无人说话。"}, len(CURRENT), [])
