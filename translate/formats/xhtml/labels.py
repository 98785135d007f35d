"""Text that holds no markup: attributes and page titles."""

import re

from translate.formats.xhtml.inline import LITERAL, encode
from translate.formats.xhtml.markup import Element, meanings, name_of, text_of
from translate.formats.xhtml.mending.words import mend_words, pictured_initial
from translate.formats.xhtml.passages import Cut, Label

_SHOWN = {"alt", "title", "aria-label", "aria-description", "placeholder", "summary", "abbr", "label"}
_XLINK_TITLE = "{http://www.w3.org/1999/xlink}title"
_FILE_NAME = re.compile(r"\S+\.(?:jpe?g|png|gif|svg|webp|x?html?)", re.IGNORECASE)
# Calibre keeps a description as HTML inside the text.
_LITERAL_OR_HTML = re.compile(rf"{LITERAL.pattern}|</?[a-z][^<>]*>|&\w+;", re.IGNORECASE)


def cut_label(cut: Cut, element: Element, attribute: str | None = None, link: str | None = None) -> None:
    text = element.get(attribute, "") if attribute else text_of(element)
    if _FILE_NAME.fullmatch(text):
        cut.leave("file name", text)
        return
    lifted = _LITERAL_OR_HTML if name_of(element) == "description" else LITERAL
    if coded := encode(mend_words([text]), lifted):
        cut.labels.append(Label(coded, element, attribute, link))
    else:
        cut.leave("no words", text)


def cut_attributes(cut: Cut, element: Element) -> None:
    for attribute in element.keys():  # noqa: SIM118 (an element iterates over its children)
        if _is_shown(element, attribute):
            cut_label(cut, element, attribute)


def cut_head(cut: Cut, head: Element) -> None:
    for title in head.iterfind("{*}title"):
        cut_label(cut, title, link="")
    for description in head.iterfind("{*}meta[@name='description']"):
        cut_label(cut, description, "content")


def _is_shown(element: Element, attribute: str) -> bool:
    if attribute == "alt" and pictured_initial(element):
        return False
    if attribute == "value":
        return name_of(element) == "input" and element.get("type") in ("button", "submit", "reset")
    return (attribute in _SHOWN or attribute == _XLINK_TITLE) and "pagebreak" not in meanings(element)
