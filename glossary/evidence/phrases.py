"""Where a rendering begins and ends. Co-occurrence finds a piece of it, or takes in the word next door."""

from collections import Counter
from itertools import islice

from glossary.evidence.bitext import SAMPLED_ROWS, Bitext, Places
from glossary.evidence.index import Span, TextIndex
from glossary.evidence.unspaced_words import shared_around
from glossary.text.languages import ANY_SMALL_WORD
from glossary.text.scripts import ANY_WORD, WORD, is_unspaced, pattern
from glossary.text.sounds import spells_a_sound

_JOINT = r"(?:\.?\s|[\-'’·・＝])"
_BEFORE = pattern(rf"(?r)({ANY_WORD}){_JOINT}")
_AFTER = pattern(rf"{_JOINT}({ANY_WORD})")
_LONGEST_WORD = 30
_LONGEST_PHRASE = 60


def neighbours(text: str, span: Span) -> tuple[str, str]:
    """The words right before and after a span, or empty at punctuation."""
    before = _BEFORE.match(text, max(0, span[0] - _LONGEST_WORD), span[0])
    after = _AFTER.match(text, span[1])
    return before[1] if before else "", after[1] if after else ""


def names_beside(text: str, span: Span) -> set[tuple[int, str]]:
    """The neighbours that may be part of a longer name, each with its side."""
    words = enumerate(neighbours(text, span))
    return {(side, word) for side, word in words if word[:1].isupper() and word.lower() not in ANY_SMALL_WORD}


def whole_rendering(name: str, form: str, places: Places, bitext: Bitext) -> str:
    """The rendering of which `form` is the mark. Each of `places` holds both."""
    if is_unspaced(form):
        return _without_neighbours(form, places, bitext)
    if WORD.fullmatch(name) and name[0].isupper():
        return bitext.target.spell(form, places)
    return _steady_phrase(form, list(places), bitext.target) or bitext.target.spell(form, places)


def has_constant_companion(places: Places, source: TextIndex) -> bool:
    """Whether another capitalised word mostly stands by the name, as Holy does by Spirit."""
    counts = Counter(
        each for row, spans in places.items() for each in names_beside(source.texts[row], spans[0])
    )
    return max(counts.values(), default=0) * 3 >= len(places) * 2


def has_sure_edges(form: str, places: Places, bitext: Bitext) -> bool:
    """False where an unspaced form may include a word that the name's rows are never without."""
    if not is_unspaced(form):
        return True
    texts = [bitext.target.texts[row] for row in places]
    if len(form) < 3 and len(texts) > 1 and shared_around(form, texts) != form:
        return False
    constant = {word.lower() for word in _constant_neighbours(places, bitext.source)}
    is_whole = spells_a_sound(form) or constant <= ANY_SMALL_WORD
    return is_whole and _without_neighbours(form, places, bitext) == form


def _steady_phrase(form: str, rows: list[int], target: TextIndex) -> str:
    """Lin Daiyu for Daiyu: the phrase in which the word mostly stands, if there is one."""
    phrases = Counter(phrase_at(row, target.spans(form, row)[0], target) for row in rows[:SAMPLED_ROWS])
    phrase, count = phrases.most_common(1)[0]
    return phrase if count >= 2 and count * 3 >= phrases.total() * 2 and not WORD.fullmatch(phrase) else ""


def phrase_at(row: int, span: Span, target: TextIndex) -> str:
    """The word at this span, with those on both sides that are written as names."""
    text, (start, end) = target.texts[row], span

    def belongs(word: str) -> bool:
        return (
            bool(word)
            and end - start < _LONGEST_PHRASE
            and any(map(target.looks_like_a_name, target.forms_of(word)))
        )

    while belongs(before := neighbours(text, (start, end))[0]):
        start = text.rindex(before, 0, start)
    while belongs(after := neighbours(text, (start, end))[1]):
        end = text.index(after, end) + len(after)
    return text[start:end]


def _without_neighbours(form: str, places: Places, bitext: Bitext) -> str:
    """Less the characters that render a word which always stands by the name, as in "the Pequod"."""
    for word in sorted(_constant_neighbours(places, bitext.source)):
        others = [bitext.target.texts[row] for row in _other_rows(word, places, bitext)]
        theirs = "".join(
            each for each in form if others and sum(each in text for text in others) * 3 >= len(others) * 2
        )
        if len(rest := form.strip(theirs)) >= 2:
            form = rest
    return form


def _constant_neighbours(places: Places, source: TextIndex) -> set[str]:
    def around(row: int) -> set[str]:
        return {word for span in places[row] for word in neighbours(source.texts[row], span) if word}

    words = [around(row) for row in list(places)[:SAMPLED_ROWS]]
    shared = set.intersection(*({word.lower() for word in each} for each in words))
    return {word for word in words[0] if word.lower() in shared}


def _other_rows(word: str, places: Places, bitext: Bitext) -> list[int]:
    others = (row for row in bitext.source.rows_with_word(word) if row not in places)
    return list(islice(others, SAMPLED_ROWS))
