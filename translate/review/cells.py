"""The look of a spreadsheet's cells: italics, and any other formatting that a reviewer added."""

import io
import re
import warnings
from dataclasses import dataclass
from typing import Any

from translate.errors import InputError
from translate.review.formatting import Span

ITALICS, STRUCK = "italics", "strike-through"
_BLACK = (
    ("theme", 1),
    ("indexed", 8),
    ("indexed", 64),
    ("auto", True),
    ("rgb", "FF000000"),
    ("rgb", "00000000"),
)


@dataclass(frozen=True)
class Look:
    spans: list[Span]
    anywhere: frozenset[str]
    """The styles, by name, that stand on any of the cell's words."""
    throughout: frozenset[str]
    """Those that stand on all of them."""


class Looks:
    def __init__(self, data: bytes) -> None:
        from openpyxl import load_workbook

        try:
            with warnings.catch_warnings(action="ignore"):  # They concern extensions that hold no text.
                self._book = load_workbook(io.BytesIO(data), data_only=True, rich_text=True)
        except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise.
            raise InputError("its formatting is damaged. Open it and save it again as .xlsx.") from error

    def of(self, title: str, line: int, column: int) -> Look:
        cell = self._book[title].cell(line, column + 1)
        # Rich text is a list. A part with no font of its own has the cell's.
        parts = cell.value if isinstance(cell.value, list) else [cell.value or ""]
        styled = [(_unescaped(str(part)), _styles(getattr(part, "font", cell.font))) for part in parts]
        on_words = [styles for text, styles in styled if text.strip()] or [frozenset()]
        spans = [Span(text, ITALICS in styles) for text, styles in styled]
        return Look(spans, frozenset.union(*on_words), frozenset.intersection(*on_words))


def _styles(font: Any) -> frozenset[str]:
    """Typeface and size are left out: a spreadsheet changes them by itself, from one script to the next."""
    present = {
        ITALICS: font.i,
        STRUCK: font.strike,
        "bold": font.b,
        "underlining": font.u,
        "raised or lowered text": font.vertAlign in ("superscript", "subscript"),
        "colour": font.color and (font.color.type, font.color.value) not in _BLACK,
    }
    return frozenset(name for name, is_set in present.items() if is_set)


def _unescaped(text: str) -> str:
    """XLSX spells a control character, such as a carriage return, as _x000D_."""
    return re.sub("_x(00[01][0-9A-Fa-f])_", lambda escape: chr(int(escape[1], 16)), text)
