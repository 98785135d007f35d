"""Which way the new book's text runs and its pages turn, and the stylesheet that follows from it."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from translate.formats.edition import Edition
from translate.formats.model import Book
from translate.languages import Language

TRANSLATION_CLASS = "seamline-translation"

Side = Literal["ltr", "rtl"]

_COMMENT = re.compile(rb"/\*.*?(?:\*/|\Z)", re.DOTALL)
_VERTICAL = re.compile(rb"writing-mode\s*:\s*(?:vertical|tb)")


@dataclass(frozen=True)
class Layout:
    text: Side
    pages: Side | None
    """None leaves the spine as it is."""
    writing_mode: str = ""
    """The CSS writing mode to force on reflowable pages, if any."""


def sets_columns(css: bytes) -> bool:
    return b"writing-mode" in css and bool(_VERTICAL.search(_COMMENT.sub(b"", css)))


def side_of(language: Language | None) -> Side:
    return "rtl" if language and language.right_to_left else "ltr"


def choose_layout(book: Book, edition: Edition) -> Layout:
    has_columns = book.plan.has_columns
    if edition.direction == "vertical":
        return Layout("ltr", "rtl", "vertical-rl")
    horizontal = "horizontal-tb" if has_columns else ""
    if edition.direction != "auto":
        return Layout(edition.direction, edition.direction, horizontal)
    side = side_of(edition.language)
    if has_columns and edition.language.may_be_vertical:
        return Layout(side, None)
    # A comic's spreads were drawn for one order of pages.
    return Layout(side, None if book.plan.package.fixed else side, horizontal)


def stylesheet(edition: Edition, writing_mode: str) -> str:
    """The edition's own CSS, which is empty if it needs none."""
    sheets = [_read("bilingual")] if edition.bilingual else []
    if edition.bilingual and edition.declarations:
        declarations = [f"{line.removesuffix('!important')} !important;" for line in edition.declarations]
        if any(line.lower().startswith("color") for line in declarations):
            declarations.insert(0, "opacity: 1;")
        sheets.append(f".{TRANSLATION_CLASS} {{ {' '.join(declarations)} }}\n")
    if writing_mode:
        sheets.append(_read(writing_mode))
    return "".join(sheets)


@cache
def _read(name: str) -> str:
    return (files(__package__) / "styles" / f"{name}.css").read_text(encoding="utf-8")
