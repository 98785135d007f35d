"""A unit on its way through the session. A long one travels in pieces, and is joined again at the end."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate, islice

from glossary.text.sentences import split_sentences
from translate.markers import MARKER, open_elements
from translate.tokens import count_tokens
from translate.unit import Unit

IN_WINDOW_TRIES = 2

_SHORTEST = 24
_LETTER = re.compile(r"[^\W_]")
_CLOSERS = r"""(?:["'”’»」』）)\]]|</\d+>)*"""
_QUOTATION_MARK = re.compile('["“”«»„「」『』]')
# Where there is no sentence's end. Best first.
_BOUNDARIES = [
    re.compile(r"<\d+/>"),
    re.compile(rf"[;:,—]{_CLOSERS}\s+|[；：，、]"),
    re.compile(r"\s+"),
    re.compile(r"</?\d+/?>|.", re.DOTALL),
]


@dataclass(eq=False, slots=True)
class Piece:
    """One line of a request."""

    draft: "Draft" = field(repr=False)
    text: str
    reopened: tuple[str, ...] = ()
    """The elements that the cut before this piece closed, and that it opens again."""
    target: str | None = None
    flaw: str = ""
    """Why it failed, if it has no target; else what is wrong with the target that was accepted."""
    near_misses: list[tuple[str, str]] = field(default_factory=list)
    """Translations whose flaw can be lived with, each with that flaw."""
    last_miss: str = ""
    correction: str = ""
    """What to tell the model of its last try."""
    lone_tries: int = 0
    tokens: int = field(init=False)
    """With the space that follows its number, so that a request's size is a sum."""

    def __post_init__(self) -> None:
        self.tokens = count_tokens(f" {self.text}")

    @property
    def is_open(self) -> bool:
        return self.target is None and not self.flaw

    @property
    def goes_apart(self) -> bool:
        """Whether it is now asked for with no history, in case the history is the trouble."""
        return self.lone_tries >= IN_WINDOW_TRIES

    @property
    def opens(self) -> str:
        return self.draft.unit.opens if self is self.draft.pieces[0] else ""

    @property
    def can_be_halved(self) -> bool:
        return _cut(self.text) is not None

    def halve(self) -> list["Piece"]:
        """Put two pieces in its place in the draft and return them; or itself, if it is too short to cut."""
        cut = _cut(self.text)
        if cut is None:
            return [self]
        head, tail = self.text[:cut].rstrip(), self.text[cut:].lstrip()
        elements = tuple(open_elements(head) or ())
        halves = [
            Piece(self.draft, head + "".join(f"</{n}>" for n in reversed(elements)), self.reopened),
            Piece(self.draft, "".join(f"<{n}>" for n in elements) + tail, elements),
        ]
        at = self.draft.pieces.index(self)
        self.draft.pieces[at : at + 1] = halves
        return halves


SavedPiece = tuple[str, tuple[str, ...], str | None]


class Draft:
    """A unit and its pieces."""

    __slots__ = ("pieces", "unit")

    def __init__(self, unit: Unit, saved: list[SavedPiece] | None = None) -> None:
        self.unit = unit
        self.pieces = [Piece(self, *piece) for piece in saved or [(unit.source, (), None)]]

    @property
    def is_open(self) -> bool:
        return any(piece.is_open for piece in self.pieces)

    @property
    def flaw(self) -> str:
        """The reason for a failure, before any flaw of an accepted piece."""
        flawed = [piece for piece in self.pieces if piece.flaw]
        return min(flawed, key=lambda piece: piece.target is not None).flaw if flawed else ""

    def saved(self) -> list[SavedPiece]:
        return [(piece.text, piece.reopened, piece.target) for piece in self.pieces]

    def joined(self, space: str) -> str | None:
        """The whole translation, or None while any piece lacks its own."""
        whole = ""
        for piece in self.pieces:
            if (target := piece.target) is None:
                return None
            for number in piece.reopened:
                if f"</{number}>" in whole and f"<{number}>" in target:
                    whole = "".join(whole.rsplit(f"</{number}>", 1))
                    target = target.replace(f"<{number}>", "", 1)
            whole += space + target if whole else target
        return whole


def _cut(text: str) -> int | None:
    """The best boundary nearest the middle that leaves words on both sides."""
    masked = MARKER.sub(lambda marker: " " * len(marker[0]), text)
    letters = [letter.start() for letter in islice(_LETTER.finditer(masked), _SHORTEST)]
    if len(letters) < _SHORTEST:
        return None
    last = len(masked) - next(_LETTER.finditer(masked[::-1])).end()
    for ends in _boundaries(text):
        if cuts := [end for end in ends if letters[0] < end <= last]:
            return min(cuts, key=lambda cut: abs(2 * cut - len(text)))
    return None


def _boundaries(text: str) -> Iterator[list[int]]:
    """Best first. The splitter keeps a quotation whole, so a long speech is split again without its marks."""
    masked = MARKER.sub(lambda marker: " " * len(marker[0]), text)
    for each in (masked, _QUOTATION_MARK.sub(" ", masked)):
        sentences = split_sentences(each)
        starts = accumulate(map(len, sentences), initial=0)
        pairs = zip(starts, sentences, strict=False)
        yield [
            _after_closers(text, start + len(sentence.rstrip()))
            for start, sentence in pairs
            if sentence.strip()
        ]
    for boundary in _BOUNDARIES:
        yield [match.end() for match in boundary.finditer(text)]


def _after_closers(text: str, at: int) -> int:
    closers = re.compile(_CLOSERS).match(text, at)
    return closers.end() if closers else at
