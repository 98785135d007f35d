"""Where a rendering begins and ends. Co-occurrence finds a piece of it, or takes in the word next door."""

from collections import Counter
from collections.abc import Iterable
from itertools import islice

from glossary.association import Bitext, Places
from glossary.index import Span, TextIndex
from glossary.scripts import ANY_WORD, WORD, is_unspaced, pattern

_BEFORE = pattern(rf"(?r)(?<![\p{{L}}&&\p{{Cased}}])({ANY_WORD})(?:\.?\s|[\-'’·・＝])")
_AFTER = pattern(rf"(?:\.?\s|[\-'’·・＝])({ANY_WORD})")
_LONGEST_WORD = 30
_SAMPLED_ROWS = 8


def neighbours(text: str, span: Span) -> tuple[str, str]:
    """The words right before and after a span, or empty at punctuation."""
    before = _BEFORE.match(text, max(0, span[0] - _LONGEST_WORD), span[0])
    after = _AFTER.match(text, span[1])
    return before[1] if before else "", after[1] if after else ""


def whole_rendering(name: str, form: str, places: Places, bitext: Bitext) -> str | None:
    """The rendering of which `form` is the mark. None if it cannot be told from a neighbour's, as Moby's from Dick's."""
    target = bitext.target
    rows = [row for row in places if target.spans(form, row)]
    if is_unspaced(form):
        return _without_neighbours(form, {row: places[row] for row in rows}, bitext)
    if WORD.fullmatch(name) and name[0].isupper():
        return target.spell(form, rows)
    return _with_other_words(form, rows, target)


def _with_other_words(form: str, rows: list[int], target: TextIndex) -> str:
    """Lin Daiyu for Daiyu: the word with those beside it that look like a name and are nearly always there."""
    phrases = Counter(_phrase(row, target.spans(form, row)[0], target) for row in rows[: _SAMPLED_ROWS * 2])
    phrase, count = phrases.most_common(1)[0]
    is_steady = count >= 2 and count * 3 >= phrases.total() * 2
    return phrase if is_steady and not WORD.fullmatch(phrase) else target.spell(form, rows)


def _phrase(row: int, span: Span, target: TextIndex) -> str:
    text, (start, end) = target.texts[row], span

    def belongs(word: str) -> bool:
        return bool(word) and any(map(target.looks_like_a_name, target.forms_of(word)))

    while belongs(before := neighbours(text, (start, end))[0]):
        start = text.rindex(before, 0, start)
    while belongs(after := neighbours(text, (start, end))[1]):
        end = text.index(after, end) + len(after)
    return text[start:end]


def _without_neighbours(form: str, places: Places, bitext: Bitext) -> str | None:
    """Less the characters that render a word which always stands by the name, as in "the Pequod"."""
    around = [neighbours(bitext.source.texts[row], spans[0]) for row, spans in places.items()]
    for word in _constant(before for before, _ in around) | _constant(after for _, after in around):
        rows = bitext.source.rows(max(bitext.source.forms_of(word), key=len))
        others = [bitext.target.texts[row] for row in islice(sorted(rows - places.keys()), _SAMPLED_ROWS)]
        if not others and word[0].isupper():
            return None
        theirs = "".join(c for c in form if sum(c in text for text in others) * 4 > len(others) * 3)
        if len(rest := form.strip(theirs)) >= 2:
            form = rest
    return form


def _constant(words: Iterable[str]) -> set[str]:
    found = set(words)
    return found - {""} if len({word.lower() for word in found}) == 1 else set()
