"""Mending words that markup has cut: drop capitals, small capitals, page anchors, soft hyphens."""

from collections.abc import Iterator

import regex

from translate.formats.xhtml.inline import Close, Item, Kept, Open, Role, anchor_for, join_text
from translate.formats.xhtml.markup import LETTER, STYLES, XML_LANG, Element, name_of, names, text_of

# In these scripts markup between two letters is the ordinary case, and cuts nothing.
_UNSPACED = r"\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{Hangul}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}"
_WORD = rf"[[\p{{L}}\p{{M}}]--[{_UNSPACED}]]+"
_FIRST_WORD = regex.compile(_WORD, regex.V1)
_LAST_WORD = regex.compile(_WORD, regex.V1 | regex.REVERSE)
_INITIAL = regex.compile(r"\s*\p{P}*\p{L}\p{M}*")

_STANDS_APART = names("sub sup tspan button label")
_ORNAMENTS = names("span small big font")
_DISPENSABLE = {"class", "style", "id", "lang", XML_LANG, "size", "face", "color"}


def mend_words(items: list[Item]) -> list[Item]:
    """Items in which every word is whole. An ornament goes; other markup moves to the word's edge."""
    items = join_text(item.replace("\xad", "") if isinstance(item, str) else item for item in items)
    if len(items) < 2:
        return items
    ornaments = {element for element in _cutting(items) if _is_ornament(element)}
    mended: list[Item] = []
    for item in items:
        if not isinstance(item, Open | Close) or item.element not in ornaments:
            mended.append(item)
        elif isinstance(item, Open):
            mended += anchor_for(item.element)
    return _slide_markup(join_text(mended))


def pictured_initial(element: Element) -> str:
    """The letter of a drop capital that is a picture: `<img alt="W"/>inter`."""
    letter = element.get("alt", "") if name_of(element) == "img" else ""
    return letter if len(letter) == 1 and letter.isupper() and (element.tail or "")[:1].isalpha() else ""


def _cutting(items: list[Item]) -> Iterator[Element]:
    """The elements with an edge inside a word, and a drop capital that is a word by itself."""
    left, gap = "", list[Item]()
    for item in items:
        if not isinstance(item, str):
            gap.append(item)
            continue
        edges = [edge.element for edge in gap if isinstance(edge, Open | Close)]
        if _is_cut(left, gap, item):
            yield from edges
        elif not left.strip() and _INITIAL.fullmatch(item):
            yield from (element for element in edges if name_of(element) in _ORNAMENTS)
        left, gap = item, []


def _is_cut(left: str, gap: list[Item], right: str) -> bool:
    if not (_LAST_WORD.match(left[-1:]) and _FIRST_WORD.match(right[0]) and all(map(_may_cut, gap))):
        return False
    if not right[0].isupper():
        return True
    # W<small>INTER</small> and <b>W</b>INTER are one word. <span>CHAPTER I</span><span>WINTER</span> is not.
    closes = any(isinstance(item, Close) for item in gap)
    return left[-1].isupper() and (not closes or len(LETTER.findall(left)) == 1)


def _may_cut(item: Item) -> bool:
    if isinstance(item, Open | Close):
        return name_of(item.element) not in _STANDS_APART
    return isinstance(item, Kept) and item.role is Role.ANCHOR


def _is_ornament(element: Element) -> bool:
    name, text = name_of(element), text_of(element).strip()
    if name not in STYLES or not _DISPENSABLE.issuperset(element.attrib):
        return False
    return bool(_INITIAL.fullmatch(text)) or (name in _ORNAMENTS and len(text.split()) == 1)


def _slide_markup(items: list[Item]) -> list[Item]:
    done: list[Item] = []
    left, gap = "", list[Item]()
    for item in items:
        if not isinstance(item, str):
            gap.append(item)
            continue
        if _is_cut(left, gap, item):
            left, item = _join_word(left, item, inside=all(isinstance(edge, Open) for edge in gap))
        if item:
            done += [left, *gap]
            left, gap = item, []
    return join_text([*done, left, *gap])


def _join_word(left: str, right: str, inside: bool) -> tuple[str, str]:
    """Bring the two halves together: in the element that opens between them, or else on the left."""
    start, end = _LAST_WORD.match(left), _FIRST_WORD.match(right)
    assert start and end
    if inside:
        return left[: start.start()], start[0] + right
    return left + end[0], right[end.end() :]
