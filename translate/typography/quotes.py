"""One style of quotation marks through a book, nested across its paragraphs."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from translate.markers import plain
from translate.typography.conventions import Conventions
from translate.typography.prose import CJK, SPACES, Edit, Prose
from translate.typography.quotations import QUOTATION_MARK, SINGLE, Mark, read_marks
from translate.unit import Unit

_WIDE = re.compile("[\u3001-\u303f\uff01-\uff5e]")
_WIDE_OR_CJK = re.compile(f"[{CJK}\u3001-\u303f\uff01-\uff5e…—―]|{QUOTATION_MARK.pattern}")


@dataclass(frozen=True, slots=True)
class Paragraph:
    unit: Unit
    prose: Prose
    stays: bool
    """Its text is not to change, though it may open or close a speech."""


def set_quotes(paragraphs: Sequence[Paragraph], conventions: Conventions) -> str:
    """Set quotation marks and apostrophes, and give the style that the book now has."""
    book = read_marks(((paragraph.unit, paragraph.prose.text) for paragraph in paragraphs), conventions)
    changing = [pair for pair in zip(paragraphs, book, strict=True) if pair[1] and not pair[0].stays]
    style = _style((mark for _, marks in changing for mark in marks), conventions)
    for paragraph, marks in changing:
        paragraph.prose.edit(_edits(paragraph, marks, style, conventions))
    return style


def _style(marks: Iterable[Mark], conventions: Conventions) -> str:
    """The language's usual style, unless most quotations are already in another of its styles."""
    pairs = Counter(
        "‘’" if mark.char == "'" else mark.char + mark.partner.char
        for mark in marks
        if mark.role == "opens" and not mark.depth and mark.partner
    )
    chosen = (style for style in conventions.quotes if pairs[style[:2]] * 2 > pairs.total())
    return next(chosen, conventions.quotes[0])


def _edits(paragraph: Paragraph, marks: list[Mark], style: str, conventions: Conventions) -> Iterator[Edit]:
    text, done = paragraph.prose.text, 0
    for mark in marks:
        if mark.role == "apostrophe":
            start, end, new = mark.at, mark.at + 1, "’"
        elif mark.role and not _stays(mark, paragraph.unit, style, conventions):
            start, end, new = _placed(mark, text, _glyph(mark, style, conventions), conventions)
        else:
            continue
        start, done = max(start, done), end
        if text[start:end] != new:
            yield start, end, new


def _stays(mark: Mark, unit: Unit, style: str, conventions: Conventions) -> bool:
    opener = mark if mark.role == "opens" else mark.partner or mark
    if mark.char == "»" == style[1] and not mark.at and not (mark.partner and mark.partner.char == "«"):
        return True  # Spanish and French take up a speech again with the closing mark.
    if opener.char not in conventions.titles:
        return False
    # Japanese has one pair for titles and for inner quotations, and a model may open a speech with it.
    is_speech = not opener.at and QUOTATION_MARK.match(plain(unit.source).lstrip("《『"))
    return not (opener.char in style and (opener.depth or is_speech))


def _glyph(mark: Mark, style: str, conventions: Conventions) -> str:
    stands_alone = conventions.singles_stand_alone and mark.family == SINGLE
    is_inner = stands_alone or mark.depth % 2
    return style[2 * is_inner + (mark.role == "closes")]


def _placed(mark: Mark, text: str, glyph: str, conventions: Conventions) -> Edit:
    """The mark with the spaces that belong on either side of it."""
    start, end = mark.at, mark.at + 1
    while start and text[start - 1] in SPACES:
        start -= 1
    while end < len(text) and text[end] in SPACES:
        end += 1
    opens = mark.role == "opens"
    before, after = text[start - 1 : start], text[end : end + 1]
    within, beyond = (after, before) if opens else (before, after)
    inner = conventions.space_in_guillemets if glyph in "«»" else ""
    if conventions.full_width and _WIDE_OR_CJK.match(beyond):
        return start, end, glyph
    start, end = (mark.at, end) if opens else (start, mark.at + 1)
    # Full-width marks bring their own room, which `said「no」to` would lose.
    touches = (text[start - 1 : start] if opens else text[end : end + 1]).isalnum()
    outer = " " if touches and not conventions.full_width and _WIDE.search(mark.char + within) else ""
    return start, end, outer + glyph + inner if opens else inner + glyph + outer
