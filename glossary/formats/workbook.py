"""XLSX files: sheets of records in, one sheet of text out."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from typing import Self

from glossary.errors import GlossaryError
from glossary.formats.files import MEGABYTE
from glossary.formats.tables import Record

_ZIP = b"PK\x03\x04"
_OLD_OR_LOCKED = b"\xd0\xcf\x11\xe0"
_UNPACKED_LIMIT = 400 * MEGABYTE
_MOST_COLUMNS = 256
# XLSX spells a character that XML cannot hold as _x000B_.
_ESCAPED = re.compile(r"_x(005F|00[01][0-9A-F])_", re.IGNORECASE)

RichText = Sequence[tuple[str, bool]]
"""The stretches of a cell, each with whether it is in italics."""


class Retyped(str):
    """A cell that the spreadsheet holds as a number, a date or a truth value, so its spelling is lost."""

    value: object

    def __new__(cls, value: object) -> Self:
        cell = super().__new__(cls, f"{value:.15g}" if isinstance(value, float) else value)
        cell.value = value
        return cell


class FailedFormula(str):
    """A cell that shows an error such as #NAME?, as a line of dialogue that starts with a dash may."""


@dataclass(frozen=True)
class Sheet:
    title: str
    records: list[Record]


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_OR_LOCKED))


def damage(cell: str) -> str:
    """What the spreadsheet did to the cell, if what was typed there cannot be known."""
    if isinstance(cell, FailedFormula):
        return f"the spreadsheet took a cell for a formula ({cell}); format it as text and type it again"
    if isinstance(cell, Retyped) and isinstance(cell.value, date | time | timedelta):
        return f"the spreadsheet made a date of a cell ({cell}); format it as text and type it again"
    return ""


def read_workbook(data: bytes) -> list[Sheet]:
    """Every sheet's records that are not blank, all of one width."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) <= _UNPACKED_LIMIT:
                return _read_sheets(data)
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
        raise GlossaryError(
            "it is damaged, locked or not an XLSX workbook. Save it as .xlsx, without a password."
        ) from error
    raise GlossaryError(f"it unpacks to more than the limit of {_UNPACKED_LIMIT // MEGABYTE} MB.")


def _read_sheets(data: bytes) -> list[Sheet]:
    from openpyxl import load_workbook

    sheets = []
    with warnings.catch_warnings(action="ignore"):  # They concern styles and extensions, not text.
        for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
            # Some programs declare a size that is wrong, and rows past it would be lost.
            sheet.reset_dimensions()
            rows = {
                line: [_text(cell.value, cell.data_type) for cell in row[:_MOST_COLUMNS]]
                for line, row in enumerate(sheet.iter_rows(), 1)
                if row
            }
            width = max(map(len, rows.values()), default=0)
            records = (Record(line, cells + [""] * (width - len(cells))) for line, cells in rows.items())
            sheets.append(Sheet(sheet.title, [record for record in records if not record.blank]))
    return sheets


def _text(value: object, data_type: str) -> str:
    if value is None:
        return ""
    if data_type == "e":
        return FailedFormula(value)
    if isinstance(value, str):
        return _ESCAPED.sub(lambda escape: chr(int(escape[1], 16)), value)
    if isinstance(value, datetime) and value.time() == time():
        return Retyped(value.date())
    return Retyped(value)


def workbook_bytes(title: str, widths: Mapping[str, int], rows: Iterable[Sequence[RichText]]) -> bytes:
    """One sheet headed by the keys of `widths`. Every cell is text, and stays text when it is edited."""
    from xlsxwriter import Workbook

    # With no temporary file, a full disk shows only where the finished workbook is saved.
    with Workbook(saved := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet(title)
        sheet.freeze_panes(1, 0)
        base = {"num_format": "@", "text_wrap": True, "valign": "top"}
        text, bold, italic = (book.add_format(base | more) for more in ({}, {"bold": True}, {"italic": True}))
        for column, (name, width) in enumerate(widths.items()):
            sheet.set_column(column, column, width, text)
            sheet.write_string(0, column, name, bold)
        for line, row in enumerate(rows, 1):
            for column, spans in enumerate(row):
                if len(spans) > 1:
                    parts = [part for words, slants in spans for part in (italic if slants else text, words)]
                    sheet.write_rich_string(line, column, *parts, text)
                elif spans:
                    ((words, slants),) = spans
                    sheet.write_string(line, column, words, italic if slants else text)
    return saved.getvalue()
