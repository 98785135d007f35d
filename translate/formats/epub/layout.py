"""Which way the new book's text runs and its pages turn."""

import re
from dataclasses import dataclass

from translate.formats.edition import Edition
from translate.formats.xhtml.styling import Side, side_of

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


def choose_layout(edition: Edition, has_columns: bool, fixed: bool) -> Layout:
    if edition.direction == "vertical":
        return Layout("ltr", "rtl", "vertical-rl")
    horizontal = "horizontal-tb" if has_columns else ""
    if edition.direction != "auto":
        return Layout(edition.direction, edition.direction, horizontal)
    side = side_of(edition.language)
    if has_columns and edition.language.may_be_vertical:
        return Layout(side, None)
    # A comic's spreads were drawn for one order of pages.
    return Layout(side, None if fixed else side, horizontal)
