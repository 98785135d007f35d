"""A run of inline markup as a flat list: text, the two edges of each element, and the things kept whole."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum, auto

from translate.formats.markup import Element, new_element, text_of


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


Piece = str | Open | Close | Kept


def anchor_for(element: Element) -> list[Piece]:
    """What must remain of an element that the translation does without."""
    if element_id := element.get("id"):
        return [Kept(new_element(element, "span", {"id": element_id}), Role.ANCHOR)]
    return []


def join_text(pieces: Iterable[Piece]) -> list[Piece]:
    """The same pieces with no text empty, and none next to another."""
    joined: list[Piece] = []
    for piece in pieces:
        if isinstance(piece, str) and joined and isinstance(joined[-1], str):
            joined[-1] += piece
        elif piece:
            joined.append(piece)
    return joined


def spoken(pieces: Iterable[Piece]) -> str:
    """The pieces as plain text."""
    return "".join(
        piece if isinstance(piece, str) else piece.spoken for piece in pieces if isinstance(piece, str | Kept)
    )
