"""Glossaries in columns, from delimited text or a workbook."""

import re
from collections.abc import Iterator, Sequence

from glossary.errors import GlossaryError
from glossary.formats.entries import LABELS, Problem, RawEntry
from glossary.formats.lines import is_comment
from glossary.formats.tables import HEADER_DEPTH, Header, Record, find_header, label, split_records
from glossary.formats.workbook import damage

_PAIR = {"source", "target"}
# In a CSV, an apostrophe keeps a spreadsheet from running a cell as a formula.
FORMULA = re.compile(r"'*[=+@-]")


def named_header(records: Sequence[Record]) -> Header | None:
    return find_header(records[:HEADER_DEPTH], LABELS, _PAIR)


def read_delimited(lines: Sequence[str], delimiter: str) -> Iterator[RawEntry | Problem]:
    records = split_records(lines, delimiter)
    return read_columns([Record(record.line, list(map(_unguarded, record.cells))) for record in records])


def read_columns(records: Sequence[Record]) -> Iterator[RawEntry | Problem]:
    """Without a header, the columns are source, target and note."""
    if header := named_header(records):
        yield from _read_under(header, records)
        return
    records = [record for record in records if not is_comment(record.cells[0])]
    if len(records) > 1 and _is_title(*records[:2]):
        yield _problem(records.pop(0), "taken for a title; to keep a name as it is, list it further down")
    if records and _is_header_of_languages(records[0]):
        records = records[1:]
    elif records:
        _refuse_half_a_header(records[0])
    margin = min(map(_empty_cells_on_the_left, records), default=0)
    for record in records:
        cells = record.cells[margin:]
        fields = dict(zip(("source", "target"), cells, strict=False))
        yield _raw_entry(record, {**fields, "note": _joined(cells[2:])})


def _read_under(header: Header, records: Sequence[Record]) -> Iterator[RawEntry | Problem]:
    width = len(header.record.cells)
    for record in records:
        fields = header.fields(record)
        is_remark = is_comment(record.cells[0]) and not "".join(record.cells[1:]).strip()
        if header.repeats_in(record) or is_remark:
            continue
        if record.line < header.record.line:
            if all(fields.get(field, "").strip() for field in _PAIR):
                yield _problem(record, "stands above the header")
        elif "".join(record.cells[width:]).strip():
            yield _problem(record, "has more cells than the header; put a cell with a separator in quotes")
        else:
            yield _raw_entry(record, fields)


def _raw_entry(record: Record, fields: dict[str, str]) -> RawEntry | Problem:
    if not fields.keys() >= _PAIR:
        return _problem(record, "expected a source and a target, in two columns")
    if reason := damage(fields["source"]) or damage(fields["target"]):
        return _problem(record, reason)
    return RawEntry(record.line, _joined(record.cells), **fields)


def _unguarded(cell: str) -> str:
    return cell.removeprefix("'") if FORMULA.match(cell) else cell


def _problem(record: Record, reason: str) -> Problem:
    return Problem(record.line, _joined(record.cells), reason)


def _joined(cells: Sequence[str]) -> str:
    return ", ".join(filter(None, map(str.strip, cells)))


def _empty_cells_on_the_left(record: Record) -> int:
    return next(at for at, cell in enumerate(record.cells) if cell.strip())


def _is_title(first: Record, second: Record) -> bool:
    return not _joined(first.cells[1:]) and second.line > first.line + 1


def _is_header_of_languages(record: Record) -> bool:
    """`English, Chinese` and `English, Translation` are headers; `English, 英语` is an entry."""
    from glossary.formats.languages import headed_language

    filled = (cell for cell in record.cells if cell.strip())
    headings = {
        field if LABELS.get(label(cell)) == field else headed_language(cell)
        for field, cell in zip(("source", "target"), filled, strict=False)
    }
    return len(headings - {""}) == 2


def _refuse_half_a_header(record: Record) -> None:
    """Read as an entry, `target,gender` would put every column in the wrong place."""
    labels = [label(cell) for cell in record.cells]
    fields = {LABELS[each] for each in labels if each in LABELS}
    if len(fields) >= 2 or _PAIR.intersection(labels):
        missing = " or ".join(sorted(_PAIR - fields))
        raise GlossaryError(f"the header in line {record.line} has no column named {missing}.")
