"""Mending words that markup has cut: drop capitals, small capitals, page anchors, soft hyphens."""

from collections.abc import Iterator

import regex

from translate.formats.markup import LETTER, STYLES, XML_LANG, Element, name_of, names, text_of
from translate.formats.pieces import Close, Kept, Open, Piece, Role, anchor_for, join_text

# In these scripts markup between two letters is the ordinary case, and cuts nothing.
_UNSPACED = r"\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_WORD = rf"[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]+"
_FIRST_WORD = regex.compile(_WORD, regex.V1)
_LAST_WORD = regex.compile(_WORD, regex.V1 | regex.REVERSE)
_INITIAL = regex.compile(r"\s*\p{P}*\p{L}\p{M}*")

_STANDS_APART = names("sub sup tspan button label")
_ORNAMENTS = names("span small big font")
_DISPENSABLE = {"class", "style", "id", "lang", XML_LANG, "size", "face", "color"}


def mend_words(pieces: list[Piece]) -> list[Piece]:
    """Pieces in which every word is whole. An ornament goes; other markup moves to the word's edge."""
    pieces = join_text(piece.replace("\xad", "") if isinstance(piece, str) else piece for piece in pieces)
    if len(pieces) < 2:
        return pieces
    ornaments = {element for element in _cutting(pieces) if _is_ornament(element)}
    mended: list[Piece] = []
    for piece in pieces:
        if not isinstance(piece, Open | Close) or piece.element not in ornaments:
            mended.append(piece)
        elif isinstance(piece, Open):
            mended += anchor_for(piece.element)
    return _slide_markup(join_text(mended))


def pictured_initial(element: Element) -> str:
    """The letter of a drop capital that is a picture: `<img alt="W"/>inter`."""
    letter = element.get("alt", "") if name_of(element) == "img" else ""
    return letter if len(letter) == 1 and letter.isupper() and (element.tail or "")[:1].isalpha() else ""


def _cutting(pieces: list[Piece]) -> Iterator[Element]:
    """The elements with an edge inside a word, and a drop capital that is a word by itself."""
    left, gap = "", list[Piece]()
    for piece in pieces:
        if not isinstance(piece, str):
            gap.append(piece)
            continue
        edges = [edge.element for edge in gap if isinstance(edge, Open | Close)]
        if _is_cut(left, gap, piece):
            yield from edges
        elif not left.strip() and _INITIAL.fullmatch(piece):
            yield from (element for element in edges if name_of(element) in _ORNAMENTS)
        left, gap = piece, []


def _is_cut(left: str, gap: list[Piece], right: str) -> bool:
    if not (_LAST_WORD.match(left[-1:]) and _FIRST_WORD.match(right[0]) and all(map(_may_cut, gap))):
        return False
    if not right[0].isupper():
        return True
    # W<small>INTER</small> and <b>W</b>INTER are one word. <span>CHAPTER I</span><span>WINTER</span> is not.
    closes = any(isinstance(piece, Close) for piece in gap)
    return left[-1].isupper() and (not closes or len(LETTER.findall(left)) == 1)


def _may_cut(piece: Piece) -> bool:
    if isinstance(piece, Open | Close):
        return name_of(piece.element) not in _STANDS_APART
    return isinstance(piece, Kept) and piece.role is Role.ANCHOR


def _is_ornament(element: Element) -> bool:
    name, text = name_of(element), text_of(element).strip()
    if name not in STYLES or not _DISPENSABLE.issuperset(element.attrib):
        return False
    return bool(_INITIAL.fullmatch(text)) or (name in _ORNAMENTS and len(text.split()) == 1)


def _slide_markup(pieces: list[Piece]) -> list[Piece]:
    done: list[Piece] = []
    left, gap = "", list[Piece]()
    for piece in pieces:
        if not isinstance(piece, str):
            gap.append(piece)
            continue
        if _is_cut(left, gap, piece):
            left, piece = _join_word(left, piece, inside=all(isinstance(edge, Open) for edge in gap))
        if piece:
            done += [left, *gap]
            left, gap = piece, []
    return join_text([*done, left, *gap])


def _join_word(left: str, right: str, inside: bool) -> tuple[str, str]:
    """Bring the two halves together: in the element that opens between them, or else on the left."""
    start, end = _LAST_WORD.match(left), _FIRST_WORD.match(right)
    assert start and end
    if inside:
        return left[: start.start()], start[0] + right
    return left + end[0], right[end.end() :]
