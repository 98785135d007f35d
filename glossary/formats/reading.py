"""Reading a glossary. Its content tells its format, since a `.txt` may be any of four."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from glossary.errors import GlossaryError
from glossary.formats.columns import named_header, read_columns, read_delimited
from glossary.formats.entries import Glossary, Problem, RawEntry, collect
from glossary.formats.files import MEGABYTE, decode, read_bytes
from glossary.formats.lines import groups, is_comment, is_pair, read_groups, read_pairs
from glossary.formats.objects import is_json, read_json
from glossary.formats.tables import DELIMITERS, HEADER_DEPTH, split_records
from glossary.formats.workbook import is_workbook, read_workbook

_LIMIT = 20 * MEGABYTE


def read_glossary(path: str | PathLike[str], language: str = "", *, source_language: str = "") -> Glossary:
    """The entries of a glossary file, and the lines that gave none. `language` is the target's tag.

    Raises GlossaryError if the file as a whole cannot be read.
    """
    data = read_bytes(Path(path), _LIMIT)
    try:
        found = _from_workbook(data) if is_workbook(data) else _from_text(data, language, source_language)
        return collect(found, language)
    except GlossaryError as error:
        raise GlossaryError(f"Cannot read the glossary {path}: {error}") from error


def _from_workbook(data: bytes) -> Iterator[RawEntry | Problem]:
    sheets = [sheet for sheet in read_workbook(data) if sheet.records]
    chosen = [sheet for sheet in sheets if named_header(sheet.records)] or sheets[:1]
    for sheet in sheets:
        if sheet not in chosen:
            yield Problem(sheet.records[0].line, sheet.title, "this sheet has no header of source and target")
            continue
        for found in read_columns(sheet.records):
            yield replace(found, text=f"{sheet.title}: {found.text}") if len(sheets) > 1 else found


def _from_text(data: bytes, *languages: str) -> Iterator[RawEntry | Problem]:
    decoded = decode(data, *languages)
    lines = decoded.text.split("\n")
    if decoded.text.count("\0") > len(lines):
        raise GlossaryError("it is not text. Save it as UTF-8 text, CSV, JSON or XLSX.")
    if decoded.guess:
        number, line = next((number, line) for number, line in enumerate(lines, 1) if not line.isascii())
        yield Problem(number, line, f"read as {decoded.guess}; if this looks wrong, save the file as UTF-8")
    uncommented = "\n".join("" if is_comment(line) else line for line in lines)
    yield from read_json(uncommented) if is_json(uncommented) else _from_lines(lines)


def _from_lines(lines: Sequence[str]) -> Iterator[RawEntry | Problem]:
    if lines[0].lower().startswith("sep="):  # Excel's hint, which would pass for a pair.
        lines = ["", *lines[1:]]
    for delimiter in DELIMITERS:
        if named_header(list(split_records(lines[:HEADER_DEPTH], delimiter))):
            return read_delimited(lines, delimiter)
    runs = groups(lines)
    filled = [line for run in runs for _, line in run]
    pairs = sum(map(is_pair, filled))
    delimited = {delimiter: sum(delimiter in line for line in filled) for delimiter in DELIMITERS}
    delimiter = max(delimited, key=delimited.__getitem__)
    mostly_in_groups = 2 * sum(len(run) <= 2 for run in runs) > len(runs)
    # In Calibre's format a comma is part of a name, but an arrow or a tab hardly ever is.
    if mostly_in_groups and 2 * max(pairs, delimited["\t"]) < len(filled) >= 2 * delimited[delimiter]:
        return read_groups(lines)
    if pairs >= delimited[delimiter] or (pairs and delimiter == "\t"):
        return read_pairs(lines)
    return read_delimited(lines, delimiter)
