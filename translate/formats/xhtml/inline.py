"""Inline markup to one line of text with markers, and any reply back to markup.

`I said <em>never</em>.` is flattened into items (text, the two edges of each element, things kept whole),
and the items are encoded as `I said <1>never</1>.` with as few markers as will do.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import Enum, auto

from lxml import etree

from translate.formats.xhtml.markup import (
    LETTER,
    STYLES,
    Element,
    is_page_markup,
    name_of,
    new_element,
    text_of,
)
from translate.markers import ITALIC, LOOKS_LIKE_SYNTAX, MARKER, NEW_PARAGRAPH

ADDRESS = r"(?:https?://|www\.)[!#-&(-;=?-~]*[a-z0-9/]"
# The look-ahead only makes the search quicker.
LITERAL = re.compile(rf"(?=[<\[hw])(?:{LOOKS_LIKE_SYNTAX.pattern}|{ADDRESS})", re.IGNORECASE)

# White space that markup collapses, and whatever else `str.splitlines` would split on.
_SPACES = re.compile(r"[ \t-\r\x1c-\x1e\x85\u2028\u2029]+")
_IDEOGRAPH = r"[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60]"
_WRAPPED_IDEOGRAPHS = re.compile(rf"\n(?<={_IDEOGRAPH}\n)[ \t\n]*(?={_IDEOGRAPH})")

ADDED = "urn:seamline:added"
"""The namespace of the `em` and `br` that stand for a reviewer's italics and paragraph breaks."""
BREAK_CLASS = "seamline-break"


class Role(Enum):
    WORD = auto()
    """Part of the sentence: a formula, code."""
    BREAK = auto()
    ASIDE = auto()
    """Seen, but no part of the sentence: a picture, a note mark."""
    ANCHOR = auto()
    """A place, which may fall inside a word: a page number, an id, a comment."""


@dataclass(frozen=True, slots=True)
class Open:
    element: Element


@dataclass(frozen=True, slots=True)
class Close:
    element: Element


@dataclass(frozen=True, slots=True)
class Kept:
    """An element, or book text, that the model never sees."""

    node: Element | str
    role: Role

    @property
    def spoken(self) -> str:
        """What it adds to the sentence as plain text."""
        if self.role is Role.WORD:
            return self.node if isinstance(self.node, str) else text_of(self.node)
        return " " if self.role is Role.BREAK else ""


Item = str | Open | Close | Kept


def anchor_for(element: Element) -> list[Item]:
    """What must remain of an element that the translation does without."""
    if element_id := element.get("id"):
        return [Kept(new_element(element, "span", {"id": element_id}), Role.ANCHOR)]
    return []


def join_text(items: Iterable[Item]) -> list[Item]:
    """The same items with no text empty, and none next to another."""
    joined: list[Item] = []
    for item in items:
        if isinstance(item, str) and joined and isinstance(joined[-1], str):
            joined[-1] += item
        elif item:
            joined.append(item)
    return joined


def spoken(items: Iterable[Item]) -> str:
    """The items as plain text."""
    return "".join(
        item if isinstance(item, str) else item.spoken for item in items if isinstance(item, str | Kept)
    )


@dataclass(frozen=True, slots=True)
class Code:
    """What one marker stands for. An atom has no closing."""

    opening: list[Item]
    closing: list[Item]
    within: tuple[int, ...]
    """The markers that enclose it in the source."""

    @property
    def name(self) -> str:
        """The name of its outermost element, or `#text` for lifted book text."""
        return next(map(name_of, self.elements), "#text")

    @property
    def elements(self) -> Iterator[Element]:
        for item in self.opening:
            if isinstance(item, Open):
                yield item.element
            elif isinstance(item, Kept) and not isinstance(item.node, str):
                yield from item.node.iter()

    @property
    def is_style(self) -> bool:
        return all(name_of(element) in STYLES for element in self.elements)


@dataclass(frozen=True, slots=True)
class Coded:
    """One line for the model, and the markup that was lifted out of it or peeled off its ends."""

    text: str
    codes: list[Code]
    lead: list[Item]
    tail: list[Item]

    @property
    def names(self) -> tuple[str, ...]:
        """What each marker stands for."""
        return tuple(code.name for code in self.codes)

    @property
    def atoms(self) -> dict[int, str]:
        """The plain text of each atom."""
        return {n: spoken(code.opening) for n, code in enumerate(self.codes, 1) if not code.closing}

    def decode(self, reply: str) -> list[Item]:
        """Well-nested items with every atom and id, whatever the reply did to the markers."""
        decoder = _Decoder(self.codes)
        position = 0
        for marker in MARKER.finditer(reply):
            decoder.text(reply[position : marker.start()])
            decoder.marker(marker)
            position = marker.end()
        decoder.text(reply[position:])
        return [*self.lead, *decoder.finish(), *self.tail]


class _Decoder:
    def __init__(self, codes: list[Code]) -> None:
        self._codes = dict(enumerate(codes, 1))
        self._unused = dict(self._codes)
        self._open: list[int] = []
        self._items: list[Item] = []

    def text(self, text: str) -> None:
        self._items.append(text)

    def marker(self, marker: re.Match[str]) -> None:
        number = int(marker["open"] or marker["close"] or marker["atom"])
        if marker["open"] == ITALIC and number not in self._open:
            emphasis = etree.Element(f"{{{ADDED}}}em")
            self._codes[number] = Code([Open(emphasis)], [Close(emphasis)], ())
            self._items.append(Open(emphasis))
            self._open.append(number)
        elif marker["atom"] == NEW_PARAGRAPH:
            self._items.append(Kept(etree.Element(f"{{{ADDED}}}br", {"class": BREAK_CLASS}), Role.BREAK))
        elif number in self._unused and not (marker["close"] and self._unused[number].closing):
            self._start(number)
        if not marker["open"]:
            self._close(number)

    def finish(self) -> list[Item]:
        while self._open:
            self._close(self._open[-1])
        for code in self._unused.values():
            if not code.closing:
                self._items += code.opening
            elif not code.is_style or any(map(_is_needed, code.elements)):
                self._items += [edge for edge in code.opening + code.closing if not isinstance(edge, str)]
        return join_text(self._items)

    def _start(self, number: int) -> None:
        code = self._unused.pop(number)
        # A link may not end up inside another link, nor a button inside a label.
        for outer in self._open[::-1]:
            if outer not in code.within and not (self._codes[outer].is_style or code.is_style):
                self._close(outer)
        self._items += code.opening
        if code.closing:
            self._open.append(number)

    def _close(self, number: int) -> None:
        while number in self._open:
            self._items += self._codes[self._open.pop()].closing


def _is_needed(element: Element) -> bool:
    """Whether it carries more than a style: an id, a meaning, a title."""
    return not {"class", "style"}.issuperset(element.attrib)


def encode(items: list[Item], lifted: re.Pattern[str] = LITERAL) -> Coded | None:
    """Code the items, or give None if they hold no letter. Text that matches `lifted` becomes an atom."""
    items = [part for item in items for part in _split(item, lifted)]
    if not any(isinstance(item, str) and LETTER.search(item) for item in items):
        return None
    ends = _ends(items)
    start, stop = _core(items, ends)
    encoder = _Encoder(items, ends)
    return Coded(encoder.text(range(start, stop)), encoder.codes, items[:start], items[stop:])


def _split(item: Item, lifted: re.Pattern[str]) -> list[Item]:
    """Text as its margins, its words and its literals."""
    if not isinstance(item, str):
        return [item]
    is_tidy = item.isprintable() and "  " not in item
    text = item if is_tidy else _SPACES.sub(" ", _WRAPPED_IDEOGRAPHS.sub("", item))
    parts: list[Item] = []
    position = 0
    for literal in lifted.finditer(text):
        parts += [*_margins(text[position : literal.start()]), Kept(literal[0], Role.WORD)]
        position = literal.end()
    return [*parts, *_margins(text[position:])]


def _margins(text: str) -> list[str]:
    return [part for part in (text.partition(text.strip()) if text.strip() else [text]) if part]


def _is_text(item: Item) -> bool:
    return isinstance(item, str) and not item.isspace()


def _ends(items: list[Item]) -> list[int]:
    """For each item, the index of its last part: an element's close, or the item itself."""
    ends, opened = list(range(len(items))), []
    for index, item in enumerate(items):
        if isinstance(item, Open):
            opened.append(index)
        elif isinstance(item, Close):
            ends[opened.pop()] = index
    return ends


def _core(items: list[Item], ends: list[int]) -> tuple[int, int]:
    """The stretch that the model must see. A formula at either end stays in, since word order may move it."""
    said = [
        index
        for index, item in enumerate(items)
        if _is_text(item) or (isinstance(item, Kept) and item.role is Role.WORD)
    ]
    first, last = said[0], said[-1]
    start = next((index for index in range(first) if first < ends[index] < last), first)
    return start, max(ends[first : last + 1]) + 1


class _Encoder:
    def __init__(self, items: list[Item], ends: list[int]) -> None:
        self.codes: list[Code] = []
        self._items = items
        self._ends = ends

    def text(self, span: range, within: tuple[int, ...] = ()) -> str:
        items, parts = self._items, []
        index = span.start
        while index < span.stop:
            item, stop = items[index], self._ends[index] + 1
            number = len(self.codes) + 1
            if isinstance(item, str):
                parts.append(item)
            elif self._holds_text(index):
                inner = self._inside_wrappers(index)
                self.codes.append(Code(items[index : inner.start], items[inner.stop : stop], within))
                parts.append(f"<{number}>{self.text(inner, (*within, number))}</{number}>")
            else:
                stop = self._end_of_atoms(index, span.stop)
                self.codes.append(Code(items[index:stop], [], within))
                parts.append(f"<{number}/>")
            index = stop
        return "".join(parts)

    def _holds_text(self, index: int) -> bool:
        return any(map(_is_text, self._items[index : self._ends[index] + 1]))

    def _inside_wrappers(self, index: int) -> range:
        """Nested wrappers are one marker, spaces and brackets included: `<a>[<abbr>XML</abbr>]</a>`."""
        inside = range(index + 1, self._ends[index])
        filled = [at for at in inside if not _is_padding(self._items[at])]
        if len(filled) > 1 and self._ends[filled[0]] == filled[-1] and self._holds_text(filled[0]):
            return self._inside_wrappers(filled[0])
        return inside

    def _end_of_atoms(self, index: int, limit: int) -> int:
        """Atoms with only space between them are one marker."""
        stop = index
        while index < limit and not self._holds_text(index):
            if not isinstance(self._items[index], str):
                stop = self._ends[index] + 1
            index = self._ends[index] + 1
        return stop


def _is_padding(item: Item) -> bool:
    return isinstance(item, str) and not item.strip(" []")


def added_element(item: Item) -> Element | None:
    node = item.element if isinstance(item, Open | Close) else item.node if isinstance(item, Kept) else item
    return None if isinstance(node, str) or not str(node.tag).startswith(f"{{{ADDED}}}") else node


def in_page(items: list[Item], parent: Element) -> list[Item]:
    """The items with what a reviewer added as the page's own markup. A drawing can take none."""
    added = {element for item in items if (element := added_element(item)) is not None}
    if not is_page_markup(parent):
        return [spoken([item]) if added_element(item) in added else item for item in items]
    own = {element: new_element(parent, name_of(element), dict(element.attrib)) for element in added}

    def adopted(item: Item) -> Item:
        if (element := added_element(item)) is None or isinstance(item, str):
            return item
        return Kept(own[element], item.role) if isinstance(item, Kept) else type(item)(own[element])

    return list(map(adopted, items))


def weave(parent: Element, after: Element | None, items: list[Item]) -> None:
    """Write well-nested items in place of the text that follows `after`, or that opens `parent`."""
    outer: list[Element] = []
    _set_text(parent, after, None)
    flat = (item.node if isinstance(item, Kept) and isinstance(item.node, str) else item for item in items)
    for item in join_text(flat):
        if isinstance(item, str):
            _set_text(parent, after, item)
        elif isinstance(item, Close):
            parent, after = outer.pop(), parent
        elif isinstance(item, Open):
            item.element.text = None
            del item.element[:]
            insert(parent, after, item.element)
            outer.append(parent)
            parent, after = item.element, None
        elif not isinstance(item.node, str):
            insert(parent, after, item.node)
            after = item.node


def insert(parent: Element, after: Element | None, element: Element) -> None:
    """Put an element behind the text that follows `after`, or that opens `parent`."""
    element.tail = None
    if after is None:
        parent.insert(0, element)
    else:
        after.addnext(element)


def _set_text(parent: Element, after: Element | None, text: str | None) -> None:
    if after is None:
        parent.text = text
    else:
        after.tail = text
