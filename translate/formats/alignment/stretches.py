"""A page as stretches of plain text, each with its place in the markup."""

import re
from dataclasses import dataclass, replace
from itertools import count

from translate.formats.xhtml.marks import is_note_mark, is_numbering
from translate.formats.xhtml.markup import (
    BLOCKS,
    EMBEDDED,
    HEADINGS,
    LETTER,
    NOT_PROSE,
    RUBY_NOTES,
    UNSEEN,
    XML_LANG,
    Element,
    name_of,
    text_of,
)
from translate.formats.xhtml.styling import TRANSLATION_CLASS

_SKIPPED = UNSEEN | RUBY_NOTES | {"head", "pre", "math", "case"}
_TRANSLATION = re.compile(r"translat(?:ion|ed|e-target)")
_LONGEST_STANZA = 24


@dataclass(frozen=True, slots=True)
class Place:
    """The block, or the added span, that holds some text."""

    block: int
    """Numbers the page's blocks. An added span has its block's number."""
    parent: int
    tag: str
    id: str | None
    language: str
    is_added: bool = False
    """Whether it is marked up as tools mark up a translation."""
    is_ours: bool = False


@dataclass(frozen=True, slots=True)
class Stretch:
    text: str
    place: Place


def stretches_of(root: Element, by_line: bool) -> list[Stretch]:
    """With `by_line`, a `<br/>` ends a stretch, except inside an ordinary paragraph or heading."""
    walker = _Walker(by_line)
    walker.pending.append((root, Place(0, 0, "", None, "")))
    for element, outer in walker.pending:
        walker.block(element, outer)
    return walker.stretches


class _Walker:
    def __init__(self, by_line: bool) -> None:
        self.stretches: list[Stretch] = []
        self.pending: list[tuple[Element, Place]] = []
        """Drawings and fallbacks, which wait so as not to cut the sentence around them."""
        self._by_line = by_line
        self._numbers = count(1)
        self._text: list[str] = []
        self._code: list[str] = []

    def block(self, element: Element, outer: Place) -> None:
        self._own_text(element, _place(element, outer, next(self._numbers), outer.block), outer)

    def _own_text(self, element: Element, place: Place, outer: Place) -> None:
        self._end(outer)
        self._contents(element, place)
        self._end(place)

    def _contents(self, element: Element, place: Place) -> None:
        self._text.append(element.text or "")
        is_paragraph = place.tag == "p" or place.tag in HEADINGS
        by_line = self._by_line and (not is_paragraph or len(element.findall("{*}br")) > _LONGEST_STANZA)
        for child in element:
            if by_line and name_of(child) == "br":
                self._end(place)
            else:
                self._child(child, place)
            self._text.append(child.tail or "")

    def _child(self, child: Element, place: Place) -> None:
        name = name_of(child)
        if name in _SKIPPED or is_numbering(child) or is_note_mark(child, self._text[-1]):
            self._text.append(" " if name == "math" else "")
        elif name in NOT_PROSE:
            self._text.append(text_of(child))
            self._code.append(self._text[-1])
        elif name == "br":
            self._text.append(" ")
        elif name in EMBEDDED:
            self.pending.append((child, place))
        elif name in BLOCKS:
            self.block(child, place)
        elif not (self._by_line or place.is_added) and _looks_added(child):
            added = _place(child, place, place.block, place.parent)
            self._own_text(child, replace(added, is_added=True), place)
        else:
            self._contents(child, place)

    def _end(self, place: Place) -> None:
        text = " ".join("".join(self._text).replace("\xad", "").split())
        if LETTER.search(text) and not (self._code and _letters(text) <= _letters("".join(self._code))):
            self.stretches.append(Stretch(text, place))
        self._text.clear()
        self._code.clear()


def _letters(text: str) -> int:
    return len(LETTER.findall(text))


def _place(element: Element, outer: Place, block: int, parent: int) -> Place:
    classes = element.get("class", "")
    return Place(
        block=block,
        parent=parent,
        tag=name_of(element),
        id=element.get("id"),
        language=element.get(XML_LANG) or element.get("lang") or outer.language,
        is_added=bool(_TRANSLATION.search(classes)),
        is_ours=TRANSLATION_CLASS in classes,
    )


def _looks_added(element: Element) -> bool:
    """A span that says it is a translation, or that ends its line after a break or a space."""
    if _TRANSLATION.search(element.get("class", "")):
        return True
    if name_of(element) not in ("span", "font") or "id" in element.attrib or (element.tail or "").strip():
        return False
    before, after = element.getprevious(), element.getnext()
    if after is not None and name_of(after) != "br" and name_of(after) not in BLOCKS:
        return False
    follows_break = before is not None and name_of(before) == "br" and not (before.tail or "").strip()
    return "class" not in element.attrib and (follows_break or (element.text or "").startswith(" "))
