import csv

import openpyxl
import pytest

from glossary.errors import GlossaryError
from glossary.rows import Row
from glossary.tsv import read_rows

HEADER = "id\tsource\ttarget\n"
TABLE = [
    ["id", "source", "target"],
    ["1", '"Go, Mira," he said.', "« Va, Mira », dit-il."],
    ["2", '"No."', ""],
    ["3", "One\ntwo", "Un\tdeux"],
]


@pytest.fixture
def read(tmp_path):
    def read(text, encoding="utf-8"):
        (tmp_path / "pairs.tsv").write_bytes(text.encode(encoding))
        return read_rows(tmp_path / "pairs.tsv")

    return read


@pytest.mark.parametrize(
    "texts",
    [
        [('"No."', '"Non."'), ("Yes", "Oui")],
        [("Go", '"Va'), ("home", 'chez toi."')],
        [('"Go, Mira."', "走。")],
        [("a\u2028b\x0bc", "")],
        [("word " * 40_000 + "end", "mot")],
    ],
)
def test_quotes_and_odd_characters_are_text(read, texts):
    rows = [Row(str(number), *pair) for number, pair in enumerate(texts)]
    assert read(HEADER + "".join(f"{row.id}\t{row.source}\t{row.target}\n" for row in rows)) == rows


@pytest.mark.parametrize("table", [TABLE, TABLE[:3]])
@pytest.mark.parametrize("delimiter", "\t;,")
@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_as_a_spreadsheet_saves_it(tmp_path, table, delimiter, quoting):
    with (tmp_path / "pairs.txt").open("w", encoding="utf-16", newline="") as file:
        csv.writer(file, delimiter=delimiter, quoting=quoting).writerows([["My book"], [], *table, ["", ""]])
    assert read_rows(tmp_path / "pairs.txt") == [Row(*cells) for cells in table[1:]]


def test_excel_quotes_cells_with_commas(read):
    assert read(HEADER + '1\t"Go, Mira."\t"Va, Mira."') == [Row("1", "Go, Mira.", "Va, Mira.")]


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    for cells in [["Target", "Chapter", "ID", "Source"], ["Oui", "I", 1, "Yes"]]:
        book.active.append(cells)
    book.save(tmp_path / "pairs.xlsx")
    assert read_rows(tmp_path / "pairs.xlsx") == [Row("1", "Yes", "Oui", "I")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no header"),
        ("1\tYes\tOui\n", "no header"),
        (HEADER, "no rows"),
        (HEADER + "1\tYes\tOui\n\n2\tNo\n", "line 4 has 2"),
        (HEADER + "1\tYes\tsir\tOui\n", "line 2 has 4"),
        (HEADER + "\tYes\tOui\n", "line 2 has no id"),
        (HEADER + "1\tYes\tOui\n1\tNo\tNon\n", "line 3 repeats the id '1' of line 2"),
    ],
)
def test_errors_name_the_file_and_the_line(read, text, message):
    with pytest.raises(GlossaryError, match=rf"pairs\.tsv.*{message}"):
        read(text)


def test_real_texts_are_read_to_the_letter(shared):
    paths = sorted((shared / "parallel").glob("*.tsv"))
    assert paths
    for path in paths:
        lines = path.read_text("utf-8").rstrip("\n").split("\n")[1:]
        assert read_rows(path) == [Row(*map(str.strip, line.split("\t"))) for line in lines]
