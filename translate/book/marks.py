"""Telling note marks, page numbers and line numbers from the words around them."""

import re

from translate.book.markup import LETTER, Element, meanings, name_of, text_of

_NUMBERING = re.compile(r"\b(?:page|line|verse|l)[-_]?(?:num(?:ber)?|no|break)\b", re.IGNORECASE)
_MARK = re.compile(r"\W*(?:[0-9０-９]{1,4}|[a-zA-Z]|[ivx]{2,4}|[注註]\s?[0-9０-９]*)?\W*")
_LONGEST_MARK = 12


def is_numbering(element: Element) -> bool:
    """A page or line number."""
    named = name_of(element) in ("pagenum", "linenum") or _NUMBERING.search(element.get("class", ""))
    # Some books put a page's first words inside its break.
    return bool(named or "pagebreak" in meanings(element)) and len(text_of(element).strip()) <= _LONGEST_MARK


def is_note_mark(element: Element, before: str) -> bool:
    """A link to a note or back from one. `before` is the text that leads up to it in its run."""
    name = name_of(element)
    if name not in ("a", "sup", "noteref"):
        return False
    text = text_of(element).strip()
    if len(text) > _LONGEST_MARK or not _MARK.fullmatch(text):
        return False
    if name == "noteref" or meanings(element) & {"noteref", "backlink"}:
        return True
    if not any(link.get("href") for link in element.iter("{*}a")):
        return name == "sup" and not LETTER.search(text) and not before[-1:].isalnum()  # but not x²
    if next(element.iter("{*}sup"), None) is not None or not text.isalnum():
        return True
    # "See page <a>12</a>" is part of its sentence.
    return text.isdigit() and not (before.strip() and before[-1].isspace())
