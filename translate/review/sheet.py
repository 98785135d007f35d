"""The review as a spreadsheet: a row for each segment, which survives sorting and filtering."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from datetime import date, time

from glossary.formats.tables import Header, Record, find_header
from glossary.formats.workbook import Retyped, damage, read_workbook, workbook_bytes
from translate.errors import InputError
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
_NUMBER = re.compile(r"\W*?(?P<digits>-?[0-9][0-9.,\s]*(?:[eE][+-]?[0-9]+)?)(?P<percent>%)?\W*")


def sheet_bytes(segments: Iterable[Segment], target_language: str) -> bytes:
    rows = [_cells(segment, target_language) for segment in segments]
    overflow = sorted({column for row in rows for column in row} - _WIDTHS.keys())
    widths = _WIDTHS | dict.fromkeys(overflow, _WIDTHS["target"])
    table = ([row.get(column, "") for column in widths] for row in rows)
    return workbook_bytes(_TITLE + target_language, widths, table)


def _cells(segment: Segment, language: str) -> dict[str, str]:
    legend = ", ".join(f"<{number}> {tag}" for number, tag in enumerate(segment.markers, 1))
    notes = [*segment.notes, "Edited by a reviewer." if segment.edited else "", legend]
    cells = {
        "id": segment.key,
        "notes": "\n".join(filter(None, map(one_line, notes)))[:_CELL],
        "stamp": f"{language}:{digest(segment.target)}",
    }
    for field, text in (("source", one_line(segment.source)), ("target", one_line(segment.target))):
        for part, start in enumerate(range(0, len(text), _CELL), 1):
            cells[field if part == 1 else f"{field} {part}"] = text[start : start + _CELL]
    return cells


def read_sheet(data: bytes, current: Mapping[str, Segment]) -> Iterator[Returned]:
    headed = [
        (sheet, header)
        for sheet in read_workbook(data)
        if (header := find_header(sheet.records, _LABELS, {"id", "target"}))
    ]
    if not headed:
        raise InputError("it has no header with the columns id and target.")
    for sheet, header in headed:
        prefix = f"{sheet.title}, " if len(headed) > 1 else ""
        titled = re.fullmatch(rf"{_TITLE}([a-z]{{2,3}}(?:-\w+)*)", sheet.title)
        for record in sheet.records:
            if _is_a_unit(header, record, current):
                place = f"{prefix}row {record.line}"
                yield _returned(place, header.fields(record), current, titled[1] if titled else "")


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
    rest = sorted(
        (name for name in fields if name.startswith(f"{field} ")), key=lambda name: (len(name), name)
    )
    return "".join(fields.get(name, "") for name in (field, *rest))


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
