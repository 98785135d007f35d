"""Writing a glossary that a person can edit and that reads back the same."""

import csv
import io
import json
import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path

from glossary.errors import GlossaryError
from glossary.formats.columns import FORMULA
from glossary.formats.entries import tidy
from glossary.formats.files import write_whole
from glossary.formats.workbook import workbook_bytes
from glossary.table import Entry

_WIDTHS = {"source": 36, "target": 36, "note": 48}
_SIGN_IN_A_CELL = re.compile(r"[\\|]")
_SIGN_IN_A_LINE = re.compile(r"[\\|#=＝>→⇒]|/(?=/)|^[-+*@`{\[]")


def write_glossary(path: str | PathLike[str], entries: Iterable[Entry]) -> None:
    """Write the entries in the format that the extension names: .txt, .tsv, .csv, .json or .xlsx.

    Guesses are left out, since whatever a glossary holds is binding when it is read back.
    """
    writer = _WRITERS.get(Path(path).suffix.lower())
    if writer is None:
        raise GlossaryError(f"Cannot write {path}: a glossary's name ends in one of {', '.join(_WRITERS)}.")
    write_whole(Path(path), writer([entry for entry in entries if entry.standing != "guessed"]))


def _cells(entry: Entry, signs: re.Pattern[str] = _SIGN_IN_A_CELL) -> tuple[str, str, str]:
    def listed(*names: str) -> str:
        return "|".join(signs.sub(r"\\\g<0>", tidy(name)) for name in names)

    return listed(entry.source, *entry.forms), listed(entry.rendering, *entry.aliases), tidy(entry.full_note)


def _lines(entries: Sequence[Entry]) -> bytes:
    lines = []
    for entry in entries:
        source, target, note = _cells(entry, _SIGN_IN_A_LINE)
        lines.append(f"{source} -> {target} # {note}\n" if note else f"{source} -> {target}\n")
    return "".join(lines).encode()


def _delimited(delimiter: str, entries: Sequence[Entry]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, delimiter=delimiter, lineterminator="\n")
    writer.writerow(_WIDTHS)
    for entry in entries:
        writer.writerow(f"'{cell}" if FORMULA.match(cell) else cell for cell in _cells(entry))
    # Without the byte-order mark, Excel opens it in the system's code page.
    return text.getvalue().encode("utf-8-sig")


def _json(entries: Sequence[Entry]) -> bytes:
    objects = [dict(zip(("src", "dst", "info"), _cells(entry), strict=True)) for entry in entries]
    return (json.dumps(objects, ensure_ascii=False, indent=2) + "\n").encode()


def _workbook(entries: Sequence[Entry]) -> bytes:
    rows = ([[(text, False)] if text else [] for text in _cells(entry)] for entry in entries)
    return workbook_bytes("Names", _WIDTHS, rows)


_WRITERS: dict[str, Callable[[Sequence[Entry]], bytes]] = {
    ".txt": _lines,
    ".tsv": partial(_delimited, "\t"),
    ".csv": partial(_delimited, ","),
    ".json": _json,
    ".xlsx": _workbook,
}
