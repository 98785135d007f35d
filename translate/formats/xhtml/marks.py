"""Telling note marks, page and line numbers, and ruby readings from the words around them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import regex

from translate.formats.xhtml.inline import Item, Kept, Role, anchor_for
from translate.formats.xhtml.markup import LETTER, RUBY_NOTES, Element, meanings, name_of, text_of

_NUMBERING_CLASS = re.compile(r"\b(?:page|line|verse|l)[-_]?(?:num(?:ber)?|no|break)\b", re.IGNORECASE)
_NUMBER = re.compile(r"\W*(?:(?:p|pg|page)\W*)?(?:\d+[a-z]?|[ivxlc]+)?\W*", re.IGNORECASE)
_MARK = re.compile(r"\W*(?:\d{1,4}|[a-zA-Z]|[ivx]{2,4}|[注註]\s?\d*)?\W*")
_LONGEST = 16

_LONGEST_NAME = 6
_LONGEST_GLOSS = 40
_PRONUNCIATION = regex.compile(r"[\p{scx=Hira}\p{scx=Bopo}\p{Hangul}\p{Ll}\p{M}\s]+")
_HONORIFIC = re.compile("さん|さま|様|君|くん|ちゃ|殿|氏|先生|先輩")
_IDEOGRAPH = regex.compile(r"\p{Han}\p{Variation_Selector}?")
_LONGEST_PICTURED = 3
_NO_CHARACTER = re.compile("[〓※□■?？]|外字")


@dataclass(frozen=True, slots=True)
class Gloss:
    """A word and its ruby."""

    base: str
    reading: str
    followed_by: str

    @property
    def is_telling(self) -> bool:
        """Whether it says more than how to pronounce a common word, as 星砕き read メテオ does."""
        is_sound = _PRONUNCIATION.fullmatch(self.reading) and _IDEOGRAPH.search(self.base)
        return not is_sound or bool(_HONORIFIC.match(self.followed_by))

    @property
    def hint(self) -> str:
        return " ".join(f"{self.base[:_LONGEST_GLOSS]} ({self.reading[:_LONGEST_GLOSS]})".split())


def pictured_character(element: Element) -> str:
    """The character that a picture stands for, where the book's font lacked it: `高<img alt="﨑"/>さん`."""
    text = element.get("alt", "").strip() if name_of(element) == "img" else ""
    if not text or len(text) > _LONGEST_PICTURED or _NO_CHARACTER.fullmatch(text):
        return ""
    if "gaiji" in f"{element.get('class', '')} {element.get('src', '')}".lower():
        return text
    parent, previous = element.getparent(), element.getprevious()
    before = previous.tail if previous is not None else None if parent is None else parent.text
    in_text = (before or "")[-1:].isalpha() or (element.tail or "")[:1].isalpha()
    return text if in_text and _IDEOGRAPH.fullmatch(text) else ""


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


def remains_of_note(note: Element) -> Iterator[Item]:
    """The ids and pictures inside an `rt` or `rp`."""
    for element in note.iter("{*}*"):
        yield from [Kept(element, Role.ASIDE)] if name_of(element) == "img" else anchor_for(element)


def readings_of(ruby: Element) -> Iterator[tuple[str, str]]:
    """Its base and reading, and also those of the word that it ends: books often gloss letter by letter."""
    base = reading = ""
    for _ in range(_LONGEST_NAME):
        base = _base(ruby) + base
        reading = "".join(text_of(note).strip() for note in ruby.iter("{*}rt")) + reading
        if base and LETTER.search(reading):
            yield base, reading
        previous = ruby.getprevious()
        if previous is None or previous.tail or name_of(previous) != "ruby":
            return
        ruby = previous


def _base(ruby: Element) -> str:
    parts = [ruby.text or ""]
    for child in ruby:
        inside = "" if name_of(child) in RUBY_NOTES else pictured_character(child) or _base(child)
        parts += ["" if name_of(child) == "#comment" else inside, child.tail or ""]
    return "".join(part.strip() for part in parts)
