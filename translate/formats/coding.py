"""Pieces to coded text, with as few markers as will do."""

import re

from translate.formats.coded import Code, Coded
from translate.formats.markup import LETTER
from translate.formats.pieces import Close, Kept, Open, Piece, Role
from translate.markers import LOOKS_LIKE_SYNTAX

_ADDRESS = r"(?:https?://|www\.)[!#-&(-;=?-~]*[a-z0-9/]"
# The look-ahead only makes the search quicker.
LITERAL = re.compile(rf"(?=[<\[hw])(?:{LOOKS_LIKE_SYNTAX.pattern}|{_ADDRESS})", re.IGNORECASE)

# White space that markup collapses, and whatever else `str.splitlines` would split on.
_SPACES = re.compile(r"[ \t-\r\x1c-\x1e\x85\u2028\u2029]+")
_IDEOGRAPH = r"[\u3001-\u30ff\u3400-\u9fff\uff01-\uff60]"
_WRAPPED_IDEOGRAPHS = re.compile(rf"\n(?<={_IDEOGRAPH}\n)[ \t\n]*(?={_IDEOGRAPH})")


def encode(pieces: list[Piece], lifted: re.Pattern[str] = LITERAL) -> Coded | None:
    """Code the pieces, or give None if they hold no letter. Text that matches `lifted` becomes an atom."""
    pieces = [part for piece in pieces for part in _split(piece, lifted)]
    if not any(isinstance(piece, str) and LETTER.search(piece) for piece in pieces):
        return None
    ends = _ends(pieces)
    start, stop = _core(pieces, ends)
    encoder = _Encoder(pieces, ends)
    return Coded(encoder.text(range(start, stop)), encoder.codes, pieces[:start], pieces[stop:])


def _split(piece: Piece, lifted: re.Pattern[str]) -> list[Piece]:
    """Text as its margins, its words and its literals."""
    if not isinstance(piece, str):
        return [piece]
    is_tidy = piece.isprintable() and "  " not in piece
    text = piece if is_tidy else _SPACES.sub(" ", _WRAPPED_IDEOGRAPHS.sub("", piece))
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


class _Encoder:
    def __init__(self, pieces: list[Piece], ends: list[int]) -> None:
        self.codes: list[Code] = []
        self._pieces = pieces
        self._ends = ends

    def text(self, span: range, within: tuple[int, ...] = ()) -> str:
        pieces, parts = self._pieces, []
        index = span.start
        while index < span.stop:
            piece, stop = pieces[index], self._ends[index] + 1
            number = len(self.codes) + 1
            if isinstance(piece, str):
                parts.append(piece)
            elif self._holds_text(index):
                inner = self._inside_wrappers(index)
                self.codes.append(Code(pieces[index : inner.start], pieces[inner.stop : stop], within))
                parts.append(f"<{number}>{self.text(inner, (*within, number))}</{number}>")
            else:
                stop = self._end_of_atoms(index, span.stop)
                self.codes.append(Code(pieces[index:stop], [], within))
                parts.append(f"<{number}/>")
            index = stop
        return "".join(parts)

    def _holds_text(self, index: int) -> bool:
        return any(map(_is_text, self._pieces[index : self._ends[index] + 1]))

    def _inside_wrappers(self, index: int) -> range:
        """Nested wrappers are one marker, spaces and brackets included: `<a>[<abbr>XML</abbr>]</a>`."""
        inside = range(index + 1, self._ends[index])
        filled = [at for at in inside if not _is_padding(self._pieces[at])]
        if len(filled) > 1 and self._ends[filled[0]] == filled[-1] and self._holds_text(filled[0]):
            return self._inside_wrappers(filled[0])
        return inside

    def _end_of_atoms(self, index: int, limit: int) -> int:
        """Atoms with only space between them are one marker."""
        stop = index
        while index < limit and not self._holds_text(index):
            if not isinstance(self._pieces[index], str):
                stop = self._ends[index] + 1
            index = self._ends[index] + 1
        return stop


def _is_padding(piece: Piece) -> bool:
    return isinstance(piece, str) and not piece.strip(" []")
