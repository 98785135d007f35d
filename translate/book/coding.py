"""Pieces to coded text, with as few markers as will do, and any reply back to pieces."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from translate.book.markup import LETTER, STYLES, Element, name_of
from translate.book.pieces import Close, Kept, Open, Piece, Role, join_text, spoken
from translate.book.repair import NOT_XML
from translate.markers import LOOKS_LIKE_SYNTAX, MARKER

_ADDRESS = r"(?:https?://|www\.)[!#-&(-;=?-~]*[a-z0-9/]"
LITERAL = re.compile(f"{LOOKS_LIKE_SYNTAX.pattern}|{_ADDRESS}", re.IGNORECASE)

# White space that markup collapses, and whatever else `str.splitlines` would split on.
_ODD_SPACE = r"\t-\r\x1c-\x1e\x85\u2028\u2029"
_SPACES = re.compile(rf"[ {_ODD_SPACE}](?:[ {_ODD_SPACE}]+|(?<! ))")
_IDEOGRAPH = r"[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60]"
_WRAPPED_IDEOGRAPHS = re.compile(rf"\n(?<={_IDEOGRAPH}\n)[ \t\n]*(?={_IDEOGRAPH})")


@dataclass(frozen=True, slots=True)
class Code:
    """What one marker stands for. An atom has no closing."""

    opening: list[Piece]
    closing: list[Piece]
    within: tuple[int, ...]
    """The markers that enclose it in the source."""

    @property
    def name(self) -> str:
        first = self.opening[0]
        return name_of(first.element) if isinstance(first, Open) else getattr(first, "name", "#text")

    @property
    def elements(self) -> Iterator[Element]:
        for piece in self.opening:
            if isinstance(piece, Open):
                yield piece.element
            elif isinstance(piece, Kept) and not isinstance(piece.node, str):
                yield from piece.node.iter("{*}*")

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


def encode(pieces: list[Piece], lifted: re.Pattern[str] = LITERAL) -> Coded | None:
    """Code the pieces, or give None if they hold no letter. Text that matches `lifted` becomes an atom."""
    pieces = [part for piece in pieces for part in _split(piece, lifted)]
    if not any(isinstance(piece, str) and LETTER.search(piece) for piece in pieces):
        return None
    ends = _ends(pieces)
    start, stop = _core(pieces, ends)
    parts: list[str] = []
    codes: list[Code] = []
    _encode(pieces, ends, range(start, stop), (), parts, codes)
    return Coded(_SPACES.sub(" ", "".join(parts)), codes, pieces[:start], pieces[stop:])


def _split(piece: Piece, lifted: re.Pattern[str]) -> list[Piece]:
    """Text as its margins, its words and its literals."""
    if not isinstance(piece, str):
        return [piece]
    text = _SPACES.sub(" ", _WRAPPED_IDEOGRAPHS.sub("", piece))
    parts: list[Piece] = []
    position = 0
    for literal in lifted.finditer(text):
        parts += [*_margins(text[position : literal.start()]), Kept(literal[0], Role.WORD)]
        position = literal.end()
    return [*parts, *_margins(text[position:])]


def _margins(text: str) -> list[str]:
    return [part for part in (text.partition(text.strip()) if text.strip() else [text]) if part]


def _is_text(piece: Piece) -> bool:
    return isinstance(piece, str) and not piece.isspace()


def _ends(pieces: list[Piece]) -> list[int]:
    """For each piece, the index of its last part: an element's close, or the piece itself."""
    ends, opened = list(range(len(pieces))), []
    for index, piece in enumerate(pieces):
        if isinstance(piece, Open):
            opened.append(index)
        elif isinstance(piece, Close):
            ends[opened.pop()] = index
    return ends


def _core(pieces: list[Piece], ends: list[int]) -> tuple[int, int]:
    """The stretch that the model must see. A formula at either end stays in, since word order may move it."""
    said = [
        index
        for index, piece in enumerate(pieces)
        if _is_text(piece) or (isinstance(piece, Kept) and piece.role is Role.WORD)
    ]
    first, last = said[0], said[-1]
    start = next((index for index in range(first) if first < ends[index] < last), first)
    return start, max(ends[first : last + 1]) + 1


def _encode(
    pieces: list[Piece],
    ends: list[int],
    span: range,
    within: tuple[int, ...],
    parts: list[str],
    codes: list[Code],
) -> None:
    index = span.start
    while index < span.stop:
        piece = pieces[index]
        number = len(codes) + 1
        stop = ends[index] + 1
        if isinstance(piece, str):
            parts.append(piece)
        elif any(map(_is_text, pieces[index:stop])):
            inner = _inside_wrappers(pieces, ends, index)
            codes.append(Code(pieces[index : inner.start], pieces[inner.stop : stop], within))
            parts.append(f"<{number}>")
            _encode(pieces, ends, inner, (*within, number), parts, codes)
            parts.append(f"</{number}>")
        else:
            stop = _end_of_atoms(pieces, ends, range(index, span.stop))
            codes.append(Code(pieces[index:stop], [], within))
            parts.append(f"<{number}/>")
        index = stop


def _inside_wrappers(pieces: list[Piece], ends: list[int], index: int) -> range:
    """Nested wrappers are one marker, spaces and brackets included: `<a>[<abbr>XML</abbr>]</a>`."""
    inside = range(index + 1, ends[index])
    filled = [at for at in inside if not _is_padding(pieces[at])]
    if filled and ends[filled[0]] == filled[-1] and any(map(_is_text, pieces[filled[0] : filled[-1]])):
        return _inside_wrappers(pieces, ends, filled[0])
    return inside


def _is_padding(piece: Piece) -> bool:
    return isinstance(piece, str) and not piece.strip(" []")


def _end_of_atoms(pieces: list[Piece], ends: list[int], span: range) -> int:
    index = stop = span.start
    while index < span.stop and not any(map(_is_text, pieces[index : ends[index] + 1])):
        if not isinstance(pieces[index], str):
            stop = ends[index] + 1
        index = ends[index] + 1
    return stop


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
