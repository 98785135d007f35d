"""The review file, out and back."""

from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path

from glossary.errors import GlossaryError
from glossary.formats.files import MEGABYTE, read_bytes, write_whole
from glossary.formats.workbook import is_workbook
from translate.errors import InputError
from translate.review.edits import find_edits
from translate.review.segments import Review, Segment
from translate.review.sheet import read_sheet, sheet_bytes
from translate.review.xliff import read_xliff, xliff_bytes

_LIMIT = 200 * MEGABYTE


def write_review(
    path: str | PathLike[str], segments: Iterable[Segment], source_language: str, target_language: str
) -> None:
    """Write XLIFF 1.2 or XLSX, as the extension says, whole or not at all. The languages are tags."""
    match Path(path).suffix.lower():
        case ".xlf" | ".xliff":
            data = xliff_bytes(segments, source_language, target_language)
        case ".xlsx":
            data = sheet_bytes(segments, target_language)
        case _:
            raise InputError(f"Cannot write {path}: a review file's name ends in .xlf, .xliff or .xlsx.")
    try:
        write_whole(Path(path), data)
    except GlossaryError as error:
        raise InputError(str(error)) from error


def read_review(path: str | PathLike[str], current: Mapping[str, Segment], target_language: str) -> Review:
    """What the reviewer changed. `current` holds the book's segments as they are now, by key."""
    try:
        data = read_bytes(Path(path), _LIMIT)
    except GlossaryError as error:
        raise InputError(str(error)) from error
    try:
        rows = read_sheet(data, current) if is_workbook(data) else read_xliff(data, current)
        return find_edits(list(rows), current, target_language)
    except (GlossaryError, InputError) as error:
        raise InputError(f"Cannot import {path}: {error}") from error
