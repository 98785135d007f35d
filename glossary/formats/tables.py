"""Tables, as spreadsheets save them: records of cells, and the header that says which column is which."""

import csv
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

DELIMITERS = "\t;,"
# Titles and export details may stand above a header, but not pages of them.
HEADER_DEPTH = 50

_LONGEST_LABEL = 60
_MOST_LINES_IN_A_RECORD = 200
_NO_PART_OF_A_LABEL = re.compile(r"\(.*\)|[\W_]")


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    cells: Sequence[str]

    @property
    def blank(self) -> bool:
        return not any(cell.strip() for cell in self.cells)


@dataclass(frozen=True)
class Header:
    record: Record
    columns: dict[str, int]

    def fields(self, record: Record) -> dict[str, str]:
        return {field: record.cells[at] for field, at in self.columns.items() if at < len(record.cells)}

    def repeats_in(self, record: Record) -> bool:
        return record.cells == self.record.cells


def label(cell: str) -> str:
    """A column's name without its case, spaces and remark: `sourcetext` for `Source text (en)`."""
    return _NO_PART_OF_A_LABEL.sub("", unicodedata.normalize("NFKC", cell[:_LONGEST_LABEL]).casefold())


def find_header(records: Iterable[Record], labels: Mapping[str, str], needed: set[str]) -> Header | None:
    """The first record that names every needed field. `labels` gives the field of each known label."""
    for record in records:
        columns: dict[str, int] = {}
        for at, cell in enumerate(record.cells):
            if field := labels.get(label(cell)):
                columns.setdefault(field, at)
        if needed <= columns.keys():
            return Header(record, columns)
    return None


def split_records(lines: Sequence[str], delimiter: str) -> Iterator[Record]:
    """The records that are not blank. A quote that does not enclose a cell is text, and swallows no line."""
    at = 0
    while at < len(lines):
        cells, span = _quoted_record(lines, at, delimiter) or (lines[at].split(delimiter), 1)
        record = Record(at + 1, cells)
        if not record.blank:
            yield record
        at += span


def _quoted_record(lines: Sequence[str], start: int, delimiter: str) -> tuple[list[str], int] | None:
    rest = (lines[at] + "\n" for at in range(start, min(start + _MOST_LINES_IN_A_RECORD, len(lines))))
    reader = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        cells = next(reader)
    except csv.Error:
        return None
    spanned = lines[start : start + reader.line_num]
    filled = [line for line in spanned if line.strip()]
    # Speech that opens in one row and closes in a later one looks like a cell of several lines.
    if len(filled) > 1 and all(line.count(delimiter) >= len(cells) - 1 for line in filled):
        return None
    return cells, len(spanned)
