"""Finding a rendering that is almost right: 尼萨 for 妮萨, Gerde for Gerda, Li Wan Qing for Li Wanqing."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from anyascii import anyascii

from glossary.discovery.capitals import is_inside
from glossary.evidence.index import Span, spans_of
from glossary.text import chinese
from glossary.text.inflection import grammar_for, is_kin, stems
from glossary.text.languages import ANY_SMALL_WORD, CHINESE_PARTICLES
from glossary.text.scripts import UNSPACED_RUN, WORD, fold, is_unspaced, pattern, script_of, shared_opening
from glossary.text.sounds import SOUND_CHARACTERS, sound_alike, spells_a_sound, spelt_alike

_NEAR = 0.7
_VERY_NEAR = 0.8
"""For a word whose capital does not show it to be a name."""
_SHARE_IN_PLACE = 0.6
_LONGEST_ENDING = 2
_SHORTEST_WORD = 4
_SHORTEST_STEM = 3
_JOINT = pattern(r"[ \-'’·・＝]")
# A name's first letter changes with its grammar.
_MUTATING = ("cy", "ga", "gd", "br")
# Elsewhere a change near the end of a name may be grammar that we do not know.
_FIXED_ENDS = ("en", "fr", "es", "pt", "it", "de", "nl", "ru", "ja", "ko", "zh", "id", "vi")


class NearSpelling(NamedTuple):
    span: Span
    form: str
    """Without the ending that it has in the text."""
    sure: bool
    """Whether both its ends are beyond doubt, so that it can be replaced."""


def near_spellings(rendering: str, text: str, language: str) -> list[NearSpelling]:
    """The closest first, none overlapping. Whatever cannot be the name must be blanked out of the text."""
    if UNSPACED_RUN.search(rendering):
        found = list(_in_characters(rendering, text)) if language == "zh" and len(rendering) > 1 else []
    else:
        found = [] if language in _MUTATING else list(_in_words(rendering, text, language))
    found.sort(key=lambda near: (not near.sure, -_likeness(near.form, rendering), near.span))
    kept: list[NearSpelling] = []
    for near in found:
        if all(near.span[1] <= other.span[0] or other.span[1] <= near.span[0] for other in kept):
            kept.append(near)
    return kept


def _likeness(form: str, rendering: str) -> float:
    if is_unspaced(rendering):
        return spelt_alike(anyascii(form), anyascii(rendering)) - abs(len(form) - len(rendering)) / 2
    return spelt_alike(_JOINT.sub("", form), _JOINT.sub("", rendering))


def _in_characters(rendering: str, text: str) -> Iterator[NearSpelling]:
    size, sounds = len(rendering), [anyascii(each) for each in rendering]
    starts = Counter(
        start - nth
        for character in set(text)
        for nth, sound in enumerate(sounds)
        if character == rendering[nth] or (character in SOUND_CHARACTERS and anyascii(character) == sound)
        for start, _ in spans_of(character, text)
    )
    for start, same in starts.items():
        if start >= 0 and same >= min(size - 1, _SHARE_IN_PLACE * size):
            yield from _substituted(rendering, text, start)
    for cut in range(size) if size > 2 else ():
        shorter = rendering[:cut] + rendering[cut + 1 :]
        for start, end in spans_of(shorter, text) if spells_a_sound(rendering) else ():
            beside = text[end : end + 1] if cut == size - 1 else text[start - 1 : start] if cut == 0 else ""
            if not any(chinese.words_around(text, start, end)) and not _may_be_of_a_name(beside):
                yield NearSpelling((start, end), shorter, True)
        for start, _ in spans_of(rendering[:cut], text) if cut else ():
            longer = text[start : start + size + 1]
            if longer[cut + 1 :] == rendering[cut:] and _may_be_of_a_name(longer[cut]):
                yield NearSpelling((start, start + size + 1), longer, longer[cut] in SOUND_CHARACTERS)


def _substituted(rendering: str, text: str, start: int) -> Iterator[NearSpelling]:
    end = start + len(rendering)
    form = text[start:end]
    changed = [at for at, (one, other) in enumerate(zip(form, rendering, strict=False)) if one != other]
    if len(form) != len(rendering) or not changed or not all(_may_be_of_a_name(form[at]) for at in changed):
        return
    if not spells_a_sound(form) and chinese.is_word(form):  # 船员 is no spelling of 船长.
        return
    # An end that belongs to the next word: the 马 of 骑马, or the 利 of 利用.
    joined = [
        at
        for at, first in ((0, start - 1), (len(form) - 1, end - 1))
        if 0 <= first < len(text) - 1 and chinese.is_word(text[first : first + 2])
    ]
    if anyascii(form) == anyascii(rendering):
        if len(changed) < len(form) or not joined:
            yield NearSpelling((start, end), form, True)
        return
    by_sound = all(form[at] in SOUND_CHARACTERS for at in changed)
    if len(rendering) > 2:
        is_enclosed = 0 not in changed and len(form) - 1 not in changed
        yield NearSpelling((start, end), form, is_enclosed or (by_sound and set(changed).isdisjoint(joined)))
    elif len(changed) == 1 and not joined and spells_a_sound(rendering):
        yield NearSpelling((start, end), form, by_sound)


def _may_be_of_a_name(character: str) -> bool:
    return is_unspaced(character) and character not in CHINESE_PARTICLES


def _in_words(rendering: str, text: str, language: str) -> Iterator[NearSpelling]:
    own = WORD.findall(rendering)
    if not own or own[-1][0].islower():
        return
    words = list(WORD.finditer(text))
    for nth, first in enumerate(words):
        if first[0][0].islower() or first[0].lower() in ANY_SMALL_WORD:
            continue
        for last in words[nth : nth + len(own) + 1]:
            found = text[first.start() : last.end()]
            if _JOINT.sub("", found) != "".join(WORD.findall(found)):
                break
            if near := _judged(found, first.start(), rendering, text, language):
                yield near


def _judged(found: str, start: int, rendering: str, text: str, language: str) -> NearSpelling | None:
    span, letters = (start, start + len(found)), fold(_JOINT.sub("", found))
    wanted = fold(_JOINT.sub("", rendering))
    if letters == wanted:
        return NearSpelling(span, found, True)
    words, own = WORD.findall(found), WORD.findall(rendering)
    if len(words) != len(own) or words[-1][0].islower() or spelt_alike(letters, wanted) < _NEAR / 2:
        return None
    forms = [_dictionary_form(word, model, language) for word, model in zip(words, own, strict=True)]
    changed = [
        (form, model) for form, model in zip(forms, own, strict=True) if not is_kin(form, model, language)
    ]
    if len(changed) != 1 or _may_be_grammar(*changed[0], language):
        return None
    if _has_another_ending(forms[-1] if grammar_for(own[-1], language).declines else words[-1], own[-1]):
        return None
    likeness = spelt_alike(*changed[0])
    is_marked = len(own) > 1 or (found[0].isupper() and language != "de" and is_inside(text, start))
    if likeness < (_NEAR if is_marked else _VERY_NEAR) or not (is_marked or sound_alike(*changed[0]) == 1):
        return None
    each = iter(forms)
    form = WORD.sub(lambda _: next(each), found)
    return NearSpelling((start, start + len(form)) if script_of(form) == "HANGUL" else span, form, True)


def _dictionary_form(word: str, model: str, language: str) -> str:
    """The word without its ending, or with the model's: Герта for Гертой, beside Герда."""
    ending = ""
    if grammar_for(model, language).declines:
        own = [stem for stem in stems(model, language) if fold(model).startswith(stem)]
        ending = model[min(map(len, own), default=len(model)) :]
    cuts = sorted({len(stem) for stem in stems(word, language) if fold(word).startswith(stem)}, reverse=True)
    return max([word, *(word[:cut] + ending for cut in cuts)], key=lambda form: spelt_alike(form, model))


def _may_be_grammar(word: str, model: str, language: str) -> bool:
    """Or another word altogether: Mr beside Mrs, Bar-Jesus beside Jesus."""
    if abs(len(word) - len(model)) > _LONGEST_ENDING or (model.isascii() and len(model) < _SHORTEST_WORD):
        return True
    shared = shared_opening(fold(word), fold(model))
    return language not in _FIXED_ENDS and shared >= len(model) - _LONGEST_ENDING


def _has_another_ending(word: str, model: str) -> bool:
    """Parisian, Nazarene and Paulus are words of their own, and no slips for Paris, Nazareth and Paul."""
    if not word[0].isupper():
        return False
    shared = shared_opening(fold(word), fold(model))
    differs = word[-1] != model[-1] or len(word) - len(model) >= _LONGEST_ENDING
    is_at_the_end = differs and shared >= max(_SHORTEST_STEM, len(model) - _LONGEST_ENDING)
    return is_at_the_end and len(word) - shared >= _LONGEST_ENDING
