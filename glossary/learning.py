"""Filling the table from aligned rows: testing a model's pairs, and finding those that it did not give."""

import re
from collections.abc import Sequence
from functools import lru_cache

from glossary.evidence.bitext import Bitext, Places
from glossary.evidence.index import TextIndex
from glossary.evidence.pairings import chance, find_pairings, is_claimed
from glossary.evidence.phrases import has_constant_companion, has_sure_edges, whole_rendering
from glossary.matching import Matcher, holds, tokens_of
from glossary.name_script import NameScript, choose_name_script
from glossary.rows import Row
from glossary.text.inflection import grammar_for
from glossary.text.languages import ANY_SMALL_WORD, language_of
from glossary.text.scripts import WORD, composed, fold, is_unspaced, pattern
from glossary.text.sentences import split_sentences
from glossary.text.sounds import SOUNDS_ALIKE, sound_alike

_TEMPLATE_WORDS = frozenset(["name", "names", "rendering", "note", "source", "target", "translation", "term"])
_CLAUSE_MARK = pattern(r"[。！？，；]|[!?;]\s+\w")
_LETTER = pattern(r"[\p{L}\p{M}\p{N}]")
_LONGEST_NAME = 10
_MOST_WORDS_PER_WORD = 3
_WORDS_OF_A_SHORT_NAME = 2
_ROWS_FOR_LANGUAGE = 4
_CONFIDENT_SCORE = 0.7
_CLEAR_LEAD = 1.15
_BY_LUCK = 0.05


def verified(
    name: str,
    rendering: str,
    rows: Sequence[Row],
    language: str = "",
    source_language: str = "",
    name_script: NameScript | None = None,
) -> bool:
    """Whether both halves stand in one of the rows, and make a name and its rendering.

    `language` is the target's. One that is not given is inferred from the rows.
    """
    name, rendering = name.strip(), rendering.strip()
    language = language or language_of([row.target for row in rows[:_ROWS_FOR_LANGUAGE]])
    source_language = source_language or language_of([row.source for row in rows[:_ROWS_FOR_LANGUAGE]])
    if not is_plausible(name, rendering, name_script or choose_name_script(source_language, language)):
        return False
    matcher = Matcher([name], source_language)
    return any(
        matcher.find(row.source)
        and holds(row.target, rendering, language)
        and not _is_the_sentence(name, rendering, row)
        for row in rows
    )


def learn_rendering(
    name: str,
    rows: Sequence[Row],
    all_rows: Sequence[Row],
    language: str = "",
    source_language: str = "",
    name_script: NameScript | None = None,
) -> str | None:
    """A guess at the rendering that `rows`, which hold the name, give it. None without clear evidence."""
    bitext, positions = _indexed(tuple(all_rows), source_language, language)
    setting = language or bitext.target.language, source_language or bitext.source.language, name_script
    for row in rows:
        if _bare(row.source) == name and (alone := _bare(row.target)):
            return alone if verified(name, alone, [row], *setting) else None
    places = _places(name, sorted({positions[row] for row in rows if row in positions}), bitext.source)
    form = places and (_by_company(name, places, bitext) or _by_sound(name, places, bitext))
    if not form:
        return None
    places = {row: spans for row, spans in places.items() if bitext.target.spans(form, row)}
    rendering = whole_rendering(name, form, places, bitext)
    is_half = " " in name and WORD.fullmatch(rendering)
    if (
        is_half
        or _is_oblique(name, rendering, bitext.target.language)
        or not has_sure_edges(form, places, bitext)
    ):
        return None
    return rendering if verified(name, rendering, rows, *setting) else None


@lru_cache(maxsize=1)
def _indexed(rows: tuple[Row, ...], source: str, target: str) -> tuple[Bitext, dict[Row, int]]:
    """Callers ask about one name after another in the same rows."""
    return Bitext.of(rows, source, target), {row: position for position, row in enumerate(rows)}


def _places(name: str, rows: Sequence[int], source: TextIndex) -> Places:
    """Less the mentions in capitals: a heading would teach a rendering in capitals."""
    matcher, places = Matcher([name], source.language), {}
    for row in rows:
        text = source.texts[row]
        spans = [(start, end) for _, start, end, _ in matcher.matches(text)]
        if spans := [span for span in spans if name.isupper() or not text[slice(*span)].isupper()]:
            places[row] = spans
    return places


def _by_company(name: str, places: Places, bitext: Bitext) -> str | None:
    pairings = find_pairings(name, places, bitext)
    if not pairings or pairings[0].score < _CONFIDENT_SCORE:
        return None
    best = pairings[0]
    if best.sounds and best.looks:
        return best.form
    unrelated = (
        pairing for pairing in pairings if pairing.form not in best.form and best.form not in pairing.form
    )
    is_contested = WORD.fullmatch(name) and any(
        pairing.score * _CLEAR_LEAD > best.score for pairing in unrelated
    )
    if (
        is_contested
        or has_constant_companion(places, bitext.source)
        or is_claimed(best, name, places.keys(), bitext)
    ):
        return None
    if best.looks and not is_unspaced(best.form):
        return best.form
    is_enough = best.name_like or len(best.rows) >= 3
    return best.form if is_enough and chance(best, places, bitext) < _BY_LUCK else None


def _by_sound(name: str, places: Places, bitext: Bitext) -> str | None:
    """Even one row will do when just one of its words sounds like the name."""
    row, target = next(iter(places)), bitext.target
    alike = {
        form
        for word in WORD.findall(target.texts[row])
        if not word[0].islower() and sound_alike(name, word) >= SOUNDS_ALIKE
        if target.rows(form := target.plain_form(word)) <= places.keys()
    }
    return alike.pop() if len(alike) == 1 else None


def _is_oblique(name: str, rendering: str, language: str) -> bool:
    """Whether only a declined form was met: Египта is no entry for Egypt, though Мира is for Mira."""
    endings = grammar_for(rendering, language).nominatives
    if not re.search("ah?$", name) and name.isascii():
        endings = endings[:-1]
    return bool(endings) and not re.search(f"(?:{'|'.join(endings)})$", fold(rendering))


def is_plausible(name: str, rendering: str, name_script: NameScript) -> bool:
    """Whether a model's pair can be a name and its rendering: no sentence, template or echo."""
    if not name_script.accepts(rendering):
        return False
    if not (_LETTER.search(name) and _LETTER.search(rendering)) or _length(name) > _LONGEST_NAME:
        return False
    # A capital may make a name of a small word (Ben, Han, Die), but a small word renders no name.
    if name in _TEMPLATE_WORDS or name in ANY_SMALL_WORD or rendering in ANY_SMALL_WORD:
        return False
    if fold(name) in _TEMPLATE_WORDS and fold(rendering) in _TEMPLATE_WORDS:
        return False
    if _length(rendering) > _MOST_WORDS_PER_WORD * (_length(name) + 1):
        return False
    return _is_a_clause(name) or "," in name or not _is_a_clause(rendering)


def _is_a_clause(text: str) -> bool:
    """A word is put after the text, to see whether its last full stop ends a sentence or an abbreviation."""
    is_long = _length(text) > _WORDS_OF_A_SHORT_NAME
    return bool(_CLAUSE_MARK.search(text)) or (is_long and len(split_sentences(f"{text} Then")) > 1)


def _is_the_sentence(name: str, rendering: str, row: Row) -> bool:
    """Whether the rendering is all of a row of which the name is a small part."""
    return _letters(rendering) == _letters(row.target) and _length(row.source) > _length(name) + 1


def _length(text: str) -> float:
    """In words. Two unspaced characters make one."""
    return sum(0.5 if is_unspaced(token) else token[0].isalnum() for token in tokens_of(text))


def _letters(text: str) -> str:
    return fold("".join(_LETTER.findall(composed(text))))


def _bare(text: str) -> str:
    letters = [letter.start() for letter in _LETTER.finditer(text)]
    return text[letters[0] : letters[-1] + 1] if letters else ""
