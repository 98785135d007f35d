"""Coded text with the markup that was lifted out of it, and any reply back to pieces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from translate.formats.markup import STYLES, Element, name_of
from translate.formats.pieces import Kept, Open, Piece, join_text, spoken
from translate.formats.repair import NOT_XML
from translate.markers import MARKER


@dataclass(frozen=True, slots=True)
class Code:
    """What one marker stands for. An atom has no closing."""

    opening: list[Piece]
    closing: list[Piece]
    within: tuple[int, ...]
    """The markers that enclose it in the source."""

    @property
    def name(self) -> str:
        """The name of its outermost element, or `#text` for lifted book text."""
        return next(map(name_of, self.elements), "#text")

    @property
    def elements(self) -> Iterator[Element]:
        for piece in self.opening:
            if isinstance(piece, Open):
                yield piece.element
            elif isinstance(piece, Kept) and not isinstance(piece.node, str):
                yield from piece.node.iter()

    @property
    def is_style(self) -> bool:
        return all(name_of(element) in STYLES for element in self.elements)


@dataclass(frozen=True, slots=True)
class Coded:
    """One line for the model, and the markup that was lifted out of it or peeled off its ends."""

    text: str
    codes: list[Code]
    lead: list[Piece]
    tail: list[Piece]

    @property
    def atoms(self) -> dict[int, str]:
        """The plain text of each atom."""
        return {n: spoken(code.opening) for n, code in enumerate(self.codes, 1) if not code.closing}

    def decode(self, reply: str) -> list[Piece]:
        """Well-nested pieces with every atom and id, whatever the reply did to the markers."""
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
        self._pieces: list[Piece] = []

    def text(self, text: str) -> None:
        self._pieces.append(NOT_XML.sub(lambda char: " " if char[0].isspace() else "", text))

    def marker(self, marker: re.Match[str]) -> None:
        number = int(marker["open"] or marker["close"] or marker["atom"])
        if number in self._unused and not (marker["close"] and self._unused[number].closing):
            self._start(number)
        if not marker["open"]:
            self._close(number)

    def finish(self) -> list[Piece]:
        while self._open:
            self._close(self._open[-1])
        for code in self._unused.values():
            if not code.closing:
                self._pieces += code.opening
            elif not code.is_style or any(map(_is_needed, code.elements)):
                self._pieces += [edge for edge in code.opening + code.closing if not isinstance(edge, str)]
        return join_text(self._pieces)

    def _start(self, number: int) -> None:
        code = self._unused.pop(number)
        # A link may not end up inside another link, nor a button inside a label.
        for outer in self._open[::-1]:
            if outer not in code.within and not (self._codes[outer].is_style or code.is_style):
                self._close(outer)
        self._pieces += code.opening
        if code.closing:
            self._open.append(number)

    def _close(self, number: int) -> None:
        while number in self._open:
            self._pieces += self._codes[self._open.pop()].closing


def _is_needed(element: Element) -> bool:
    """Whether it carries more than a style: an id, a meaning, a title."""
    return not {"class", "style"}.issuperset(element.attrib)
