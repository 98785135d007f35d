"""Aligned text from a table whose columns are id, source and target."""

import unicodedata
from collections.abc import Iterator, Sequence
from os import PathLike
from pathlib import Path

from glossary.errors import GlossaryError
from glossary.formats.files import MEGABYTE, decode, read_bytes
from glossary.formats.tables import DELIMITERS, HEADER_DEPTH, Header, Record, find_header, split_records
from glossary.formats.workbook import is_workbook, read_workbook
from glossary.rows import Row

_LIMIT = 200 * MEGABYTE
_NEEDED = {"id", "source", "target"}
_LABELS = {field: field for field in (*_NEEDED, "chapter")}


def read_rows(path: str | PathLike[str]) -> list[Row]:
    """The rows of a TSV without quoting, or of the same table as a spreadsheet saves it.

    Raises GlossaryError, with the line's number, at the first row that cannot be read.
    """
    data = read_bytes(Path(path), _LIMIT)
    try:
        for records in _tables(data):
            if header := _header(records):
                return _rows(header, records)
        raise GlossaryError("it has no header with the columns id, source and target.")
    except GlossaryError as error:
        raise GlossaryError(f"Cannot read {path}: {error}") from error


def _header(records: Sequence[Record]) -> Header | None:
    return find_header(records[:HEADER_DEPTH], _LABELS, _NEEDED)


def _tables(data: bytes) -> Iterator[list[Record]]:
    """The tables that the file may be, likeliest first."""
    if is_workbook(data):
        yield from (sheet.records for sheet in read_workbook(data))
        return
    lines = decode(data).text.split("\n")
    as_typed = [Record(number, line.split("\t")) for number, line in enumerate(lines, 1)]
    if not _is_quoted(as_typed):
        yield [record for record in as_typed if not record.blank]
    for delimiter in DELIMITERS:
        yield list(split_records(lines, delimiter))


def _is_quoted(as_typed: Sequence[Record]) -> bool:
    """Whether a spreadsheet wrote the quotes. Dialogue stands between quotes too, and keeps them."""
    filled = [record for record in as_typed if not record.blank]
    header = _header(filled)
    if header is None or '"' in "".join(header.record.cells):
        return True
    rows = [record.cells for record in filled if record.line > header.record.line]
    if any(len(cells) != len(header.record.cells) for cells in rows):  # A cell holds a tab or a line break.
        return True
    cells = [cell for row in rows for cell in row if '"' in cell or "," in cell]
    with_quotes = [cell for cell in cells if '"' in cell]
    if not all(
        cell[0] == cell[-1] == '"' and '"' not in cell[1:-1].replace('""', "") for cell in with_quotes
    ):
        return False
    # Every spreadsheet doubles a quote inside a cell, and Excel also quotes each cell that has a comma.
    doubled = any('""' in cell[1:-1] for cell in with_quotes)
    return doubled or (len(with_quotes) == len(cells) > 1 and all("," in cell for cell in cells))


def _rows(header: Header, records: Sequence[Record]) -> list[Row]:
    rows = []
    lines: dict[str, int] = {}
    for record in records:
        if record.line < header.record.line or header.repeats_in(record):
            continue
        row = _row(header, record)
        if lines.setdefault(row.id, record.line) != record.line:
            raise GlossaryError(f"line {record.line} repeats the id {row.id!r} of line {lines[row.id]}.")
        rows.append(row)
    if not rows:
        raise GlossaryError("it has no rows under its header.")
    return rows


def _row(header: Header, record: Record) -> Row:
    fields = {
        name: unicodedata.normalize("NFC", cell.strip()) for name, cell in header.fields(record).items()
    }
    width = len(header.record.cells)
    if not fields.keys() >= _NEEDED or "".join(record.cells[width:]).strip():
        raise GlossaryError(
            f"the header has {width} columns and line {record.line} has {len(record.cells)}. "
            "Look there for a missing or extra separator, or a line break inside a text."
        )
    if not fields["id"]:
        raise GlossaryError(f"line {record.line} has no id.")
    return Row(**fields)
