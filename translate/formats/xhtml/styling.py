"""Which way an edition's text runs and its pages turn, and the stylesheet that follows from it."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Literal

from translate.formats.edition import Edition
from translate.formats.xhtml.markup import Element, new_element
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


def side_of(language: Language | None) -> Side:
    return "rtl" if language and language.right_to_left else "ltr"


def stylesheet(edition: Edition, writing_mode: str) -> str:
    """The edition's own CSS, which is empty if it needs none."""
    sheets = [read_css("bilingual")] if edition.bilingual else []
    if edition.bilingual and edition.declarations:
        declarations = [f"{line.removesuffix('!important')} !important;" for line in edition.declarations]
        if any(line.lower().startswith("color") for line in declarations):
            declarations.insert(0, "opacity: 1;")
        sheets.append(f".{TRANSLATION_CLASS} {{ {' '.join(declarations)} }}\n")
    if writing_mode:
        sheets.append(read_css(writing_mode))
    return "".join(sheets)


def has_base(root: Element) -> bool:
    """Whether the page's relative links start from another address than its own."""
    return bool(root.xpath("/*/*/*[local-name()='base']/@href | /*/@xml:base | /*/*/@xml:base"))


def embed_style(head: Element, css: str) -> None:
    style = new_element(head, "style", {"type": "text/css"})
    style.text = css
    head.append(style)


@cache
def read_css(name: str) -> str:
    return (files(__package__) / "styles" / f"{name}.css").read_text(encoding="utf-8")
