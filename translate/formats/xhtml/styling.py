"""The stylesheet of an edition, and the side that its text starts from."""

from functools import cache
from importlib.resources import files
from typing import Literal

from translate.formats.edition import Edition
from translate.formats.xhtml.markup import Element, new_element
from translate.languages import Language

TRANSLATION_CLASS = "seamline-translation"

Side = Literal["ltr", "rtl"]


def side_of(language: Language | None) -> Side:
    return "rtl" if language and language.right_to_left else "ltr"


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


def has_base(root: Element) -> bool:
    """Whether the page's relative links start from another address than its own."""
    return bool(root.xpath("/*/*/*[local-name()='base']/@href | /*/@xml:base | /*/*/@xml:base"))


def embed_style(head: Element, css: str) -> None:
    style = new_element(head, "style", {"type": "text/css"})
    style.text = css
    head.append(style)


@cache
def _read(name: str) -> str:
    return (files(__package__) / "styles" / f"{name}.css").read_text(encoding="utf-8")
