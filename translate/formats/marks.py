"""Telling note marks, page numbers and line numbers from the words around them."""

import re

from translate.formats.markup import LETTER, Element, meanings, name_of, text_of

_NUMBERING_CLASS = re.compile(r"\b(?:page|line|verse|l)[-_]?(?:num(?:ber)?|no|break)\b", re.IGNORECASE)
_NUMBER = re.compile(r"\W*(?:(?:p|pg|page)\W*)?(?:\d+[a-z]?|[ivxlc]+)?\W*", re.IGNORECASE)
_MARK = re.compile(r"\W*(?:\d{1,4}|[a-zA-Z]|[ivx]{2,4}|[注註]\s?\d*)?\W*")
_LONGEST = 16


def is_numbering(element: Element) -> bool:
    """A page or line number. Some books put a page's first words inside its break, and those are text."""
    is_named = (
        name_of(element) in ("pagenum", "linenum")
        or _NUMBERING_CLASS.search(element.get("class", ""))
        or "pagebreak" in meanings(element)
    )
    return bool(is_named) and _reads_as(_NUMBER, text_of(element).strip())


def is_note_mark(element: Element, before: str) -> bool:
    """A link to a note or back from one. `before` is the text that leads up to it in its run."""
    name = name_of(element)
    if name not in ("a", "sup", "noteref") or not _reads_as(_MARK, text := text_of(element).strip()):
        return False
    if name == "noteref" or meanings(element) & {"noteref", "backlink"}:
        return True
    if not any(link.get("href") for link in element.iter("{*}a")):
        return name == "sup" and not LETTER.search(text) and not before[-1:].isalnum()  # but not x²
    if next(element.iter("{*}sup"), None) is not None or not text.isalnum():
        return True
    return text.isdigit() and not _is_in_sentence(before, element.tail or "")


def _reads_as(pattern: re.Pattern[str], text: str) -> bool:
    return 0 < len(text) <= _LONGEST and bool(pattern.fullmatch(text))


def _is_in_sentence(before: str, after: str) -> bool:
    """As the number is in "see page 12", "(12)", "10–12" and 第12章."""
    if not before.strip():
        return False
    return before[-1].isspace() or before[-1] in "(（-–§" or (before[-1].isalpha() and after[:1].isalpha())
