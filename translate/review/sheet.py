"""The review as a spreadsheet: a row for each segment, which survives sorting and filtering."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, time

from glossary.formats.tables import Header, Record, find_header
from glossary.formats.workbook import Retyped, Sheet, damage, read_workbook, workbook_bytes
from translate.errors import InputError
from translate.review.cells import ITALICS, STRUCK, Look, Looks
from translate.review.formatting import Span, spans_of, with_italics
from translate.review.segments import Returned, Segment, digest, one_line

_WIDTHS = {"id": 16, "source": 60, "target": 60, "notes": 36, "stamp": 22}
# A cell holds 32,767 UTF-16 units and a character may take two. The rest goes in `target 2` and so on.
_CELL = 16_000
_PARTS = range(2, 100)
_LABELS = {
    **{field: field for field in _WIDTHS},
    **{f"{field}{part}": f"{field} {part}" for field in ("source", "target") for part in _PARTS},
}
_TITLE = "Review "
# A style that fills most target cells, and at least so many, is the sheet's look and not a wish for the book.
_FEWEST_FOR_A_LOOK = 3
_STRUCK_OUT = "it has words that are struck through; delete them, or take the line off"
_NUMBER = re.compile(r"\W*?(?P<digits>-?[0-9][0-9.,\s]*(?:[eE][+-]?[0-9]+)?)(?P<percent>%)?\W*")


def sheet_bytes(segments: Iterable[Segment], target_language: str) -> bytes:
    rows = [_cells(segment, target_language) for segment in segments]
    overflow = sorted({column for row in rows for column in row} - _WIDTHS.keys())
    widths = _WIDTHS | dict.fromkeys(overflow, _WIDTHS["target"])
    table = ([row.get(column, []) for column in widths] for row in rows)
    return workbook_bytes(_TITLE + target_language, widths, table)


def _cells(segment: Segment, language: str) -> dict[str, list[Span]]:
    legend = ", ".join(f"<{number}> {tag}" for number, tag in enumerate(segment.markers, 1))
    notes = [*segment.notes, "Edited by a reviewer." if segment.edited else "", legend]
    texts = {
        "id": segment.key,
        "notes": "\n".join(filter(None, map(one_line, notes)))[:_CELL],
        "stamp": f"{language}:{digest(segment.target)}",
    }
    cells = {column: [Span(text)] for column, text in texts.items() if text}
    for field, spans in (
        ("source", [Span(one_line(segment.source))]),
        ("target", spans_of(one_line(segment.target))),
    ):
        for part, span in _cut_to_cells(spans):
            cells.setdefault(field if part == 1 else f"{field} {part}", []).append(span)
    return cells


def _cut_to_cells(spans: Iterable[Span]) -> Iterator[tuple[int, Span]]:
    """Each span, or part of one, with the number of the cell that it falls in."""
    filled = 0
    for text, is_italic in spans:
        while text:
            room = _CELL - filled % _CELL
            yield filled // _CELL + 1, Span(text[:room], is_italic)
            filled, text = filled + len(text[:room]), text[room:]


def read_sheet(data: bytes, current: Mapping[str, Segment]) -> Iterator[Returned]:
    headed = [
        (sheet, header)
        for sheet in read_workbook(data)
        if (header := find_header(sheet.records, _LABELS, {"id", "target"}))
    ]
    if not headed:
        raise InputError("it has no header with the columns id and target.")
    looks = Looks(data)
    for sheet, header in headed:
        prefix = f"{sheet.title}, " if len(headed) > 1 else ""
        titled = re.fullmatch(rf"{_TITLE}([a-z]{{2,3}}(?:-\w+)*)", sheet.title)
        records = [record for record in sheet.records if _is_a_unit(header, record, current)]
        rows = [
            _returned(
                f"{prefix}row {record.line}", header.fields(record), current, titled[1] if titled else ""
            )
            for record in records
        ]
        yield from _with_formatting(rows, records, sheet, header, looks)


def _with_formatting(
    rows: Sequence[Returned], records: Sequence[Record], sheet: Sheet, header: Header, looks: Looks
) -> Iterator[Returned]:
    columns = [header.columns[name] for name in _columns_of(header.columns, "target")]
    targets = [[looks.of(sheet.title, record.line, column) for column in columns] for record in records]
    counts = Counter(style for cells in targets for style in cells[0].throughout)
    of_sheet = {
        style for style, count in counts.items() if count >= _FEWEST_FOR_A_LOOK and 2 * count > len(rows)
    }
    unsaid = sorted(of_sheet)
    for row, record, cells in zip(rows, records, targets, strict=True):
        of_row = looks.of(sheet.title, record.line, header.columns["id"]).throughout
        remarks = [f"{style} on the whole column" for style in unsaid]
        remarks += [f"{style} on the whole row" for style in sorted(of_row & cells[0].throughout - of_sheet)]
        yield _formatted(row, cells, (of_sheet | of_row) & cells[0].throughout, remarks)
        unsaid = []


def _formatted(row: Returned, cells: Sequence[Look], background: set[str], remarks: list[str]) -> Returned:
    """The row with its italics as markers, and a remark for each other style that is not `background`."""
    styles = {style for cell in cells for style in cell.anywhere} - background
    return replace(
        row,
        target=with_italics(span for cell in cells for span in cell.spans)
        if ITALICS in styles
        else row.target,
        damage=row.damage or (_STRUCK_OUT if STRUCK in styles else ""),
        left_out=(*remarks, *sorted(styles - {ITALICS})),
    )


def _is_a_unit(header: Header, record: Record, current: Mapping[str, Segment]) -> bool:
    """Titles and remarks are not. A sort may have carried the header down among the units."""
    fields = header.fields(record)
    if fields["id"].strip() in current:
        return True
    return (
        record.line > header.record.line and bool(fields["target"].strip()) and not header.repeats_in(record)
    )


def _returned(place: str, fields: Mapping[str, str], current: Mapping[str, Segment], titled: str) -> Returned:
    key = fields["id"].strip()
    source, target = _whole(fields, "source"), _whole(fields, "target")
    if segment := current.get(key):
        source = segment.source if _was_typed_as(fields.get("source"), segment.source) else source
        target = segment.target if _was_typed_as(fields["target"], segment.target) else target
    language, _, exported = fields.get("stamp", "").strip().rpartition(":")
    return Returned(place, key, source, target, exported, language or titled, damage(fields["target"]))


def _whole(fields: Mapping[str, str], field: str) -> str:
    return "".join(fields[name] for name in _columns_of(fields, field))


def _columns_of(names: Iterable[str], field: str) -> list[str]:
    """`target`, `target 2` and so on, in order."""
    return sorted(
        (name for name in names if name.partition(" ")[0] == field), key=lambda name: (len(name), name)
    )


def _was_typed_as(cell: str | None, text: str) -> bool:
    """Whether the cell is what a spreadsheet makes of this text: 7 of `007`, a date of `May 4`."""
    match cell.value if isinstance(cell, Retyped) else None:
        case bool(truth):
            return text.strip().lower() == str(truth).lower()
        case int(number) | float(number):
            return any(math.isclose(number, reading, rel_tol=1e-13) for reading in _readings(text))
        case date() | time() as moment:
            typed, held = (
                {int(run) for run in re.findall("[0-9]{1,9}", each)} for each in (text, str(moment))
            )
            return bool(typed) and typed <= held | {number % 100 for number in held}
    return False


def _readings(text: str) -> Iterator[float]:
    """`1,500` is two numbers, depending on the spreadsheet's locale."""
    if found := _NUMBER.fullmatch(text):
        digits = "".join(found["digits"].split())
        for spelling in (digits.replace(",", ""), digits.replace(".", "").replace(",", ".")):
            if spelling.count(".") <= 1:
                yield float(spelling) / (100 if found["percent"] else 1)
