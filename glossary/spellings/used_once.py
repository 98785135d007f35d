"""Spellings used once. With nothing to count, they must look the part and stand in the name's place."""

import re
from collections import Counter
from collections.abc import Iterator

from glossary.discovery.capitals import CAPITALISED, is_inside
from glossary.evidence.index import Span, TextIndex, spans_of
from glossary.matching import words_not_in_lower_case
from glossary.spellings.allowed_variation import is_another_name, may_vary
from glossary.spellings.subjects import Spelling, Subject
from glossary.spellings.unclaimed_text import UnclaimedText
from glossary.text.inflection import is_kin
from glossary.text.languages import CHINESE_PARTICLES
from glossary.text.scripts import KATAKANA_RUN, UNSPACED_RUN, is_unspaced
from glossary.text.sounds import SOUNDS_ALIKE, sound_alike, spelt_alike

_NEAR = 0.7
_NEAR_UNSPACED = 0.6
_COMPARED_SPELLINGS = 8
# A character outside the usual set can be part of a name if it comes no oftener than once in so many.
_RARE = 1500
_HALF = 0.5
_FEW = 4
# Of name characters (n), with at most one rare character (r) among or beside them.
_RUN = re.compile("n{3,}|nrn+|nnr|rnn(?!n)|nn")


def add_used_once(subject: Subject, unclaimed: UnclaimedText) -> None:
    bitext, places = unclaimed.bitext, subject.open_places()
    if not places or may_vary(subject, bitext):
        return
    for row, mentions in places.items():
        spans = [
            span
            for span in _could_be_names(subject, row, unclaimed)
            if _stands_in(subject, row, span, unclaimed)
        ]
        if spans:
            _record(subject, row, bitext.nearest(row, mentions, spans), bitext.target)


def _could_be_names(subject: Subject, row: int, unclaimed: UnclaimedText) -> list[Span]:
    if not unclaimed.is_searched(row):
        return []
    text = unclaimed.text(subject, row)
    found = [(start, start + len(word)) for start, word in words_not_in_lower_case(text)]
    if UNSPACED_RUN.search(text):
        found += _runs(text, _usual_length(subject), unclaimed)
        found += (
            span for each in subject.spellings[:_COMPARED_SPELLINGS] for span in _misspelt(each.text, text)
        )
    low, high = unclaimed.bitext.neighbourhood(row, subject.places[row])
    return [(start, end) for start, end in found if end > low and start < high]


def _usual_length(subject: Subject) -> int:
    """Two characters are too easily a name by chance, unless the name is known to be as short."""
    return 2 if any(len(spelling.text) == 2 for spelling in subject.proper_spellings()[:1]) else 3


def _runs(text: str, length: int, unclaimed: UnclaimedText) -> Iterator[Span]:
    """Runs of name characters. A pair that is too short may take in a rare character."""
    target = unclaimed.bitext.target

    def kind(character: str) -> str:
        if character in unclaimed.name_characters:
            return "n"
        is_rare = length > 2 and is_unspaced(character) and target.frequency(character) * _RARE <= target.size
        return "r" if is_rare else " "

    kinds = text.translate({ord(character): kind(character) for character in set(text)})
    return (run.span() for run in _RUN.finditer(kinds))


def _misspelt(rendering: str, text: str) -> Iterator[Span]:
    """Stretches as long as an unspaced rendering that have most of its characters in place."""
    if not is_unspaced(rendering):
        return
    starts = Counter(start - nth for nth, each in enumerate(rendering) for start, _ in spans_of(each, text))
    particles = set(CHINESE_PARTICLES) - set(rendering)
    for start, same in starts.items():
        end = start + len(rendering)
        fits = start >= 0 and end <= len(text) and UNSPACED_RUN.fullmatch(text, start, end)
        if fits and same >= _NEAR_UNSPACED * len(rendering) and particles.isdisjoint(text[start:end]):
            yield start, end


def _stands_in(subject: Subject, row: int, span: Span, unclaimed: UnclaimedText) -> bool:
    bitext, target = unclaimed.bitext, unclaimed.bitext.target
    word = target.texts[row][slice(*span)]
    form = target.plain_form(word)
    if word[0].isupper() and target.has_in_lower_case(word):
        return False
    near = max((spelt_alike(word, each.text) for each in subject.spellings[:_COMPARED_SPELLINGS]), default=0)
    sounds = sound_alike(word, subject.source)
    if is_unspaced(word):
        looks, resembles = len(word) >= _usual_length(subject) or near >= _HALF, near >= _NEAR_UNSPACED
    else:
        # Katakana also writes every loanword, so it takes some likeness as well.
        is_loanword = KATAKANA_RUN.match(word) and max(near, sounds) < _HALF
        looks = target.looks_like_a_name(form) and not is_loanword
        resembles = near >= _NEAR or (sounds >= SOUNDS_ALIKE and (looks or len(word) > 3))
    if not (looks or resembles) or _is_used_elsewhere(form, subject, target, allowed=2 if resembles else 0):
        return False
    others = _other_names(subject, row, bitext.source)
    if any(SOUNDS_ALIKE <= sound_alike(word, other) > sounds for other in others.values()):
        return False
    # Where the name is mostly missing, the other names of its rows would all be taken for it.
    is_exception = len(subject.unspelt_rows()) <= max(_FEW, len(subject.places) / 2)
    return resembles or (
        is_exception
        and _is_nearest(subject, row, span, others, unclaimed)
        and not is_another_name([row], subject.spelt_rows(), subject, bitext)
    )


def _is_used_elsewhere(form: str, subject: Subject, target: TextIndex, allowed: int) -> bool:
    """Some uses are `allowed` close to a mention, where the source may say only "he"."""
    unnamed = target.rows(form) - subject.places.keys()
    return len(unnamed) > allowed or not all(map(subject.is_close, unnamed))


def _other_names(subject: Subject, row: int, source: TextIndex) -> dict[Span, str]:
    text = source.texts[row]
    return {
        word.span(): word[0]
        for word in CAPITALISED.finditer(text)
        if len(word[0]) > 1 and not any(start <= word.start() < end for start, end in subject.places[row])
        if is_inside(text, word.start()) or not source.has_in_lower_case(word[0])
    }


def _is_nearest(
    subject: Subject, row: int, span: Span, others: dict[Span, str], unclaimed: UnclaimedText
) -> bool:
    """Whether no other name of the source that still lacks a spelling in this row stands about as near."""
    bitext, settled = unclaimed.bitext, unclaimed.settled(row)
    if not bitext.source.has_capitals:  # Then its other names cannot be seen.
        return False
    # Chinese translates a title, and spells only a name by its sound.
    titles_count = not is_unspaced(bitext.target.texts[row][span[0]])
    lead = 2 * bitext.distance(row, subject.places[row], [span]) + (span[1] - span[0]) / 2
    return all(
        bitext.distance(row, [other], [span]) > lead
        for other, word in others.items()
        if other[0] not in settled and (titles_count or not bitext.source.has_in_lower_case(word))
    )


def _record(subject: Subject, row: int, span: Span, target: TextIndex) -> None:
    text = target.texts[row][slice(*span)]
    spelling = next((each for each in subject.spellings if is_kin(text, each.text, target.language)), None)
    if spelling is None:
        # An inflected form may have come first: 보르도에서 before 보르도.
        inferred = subject.spellings[bool(subject.entry) :]
        spelling = next((each for each in inferred if is_kin(each.text, text, target.language)), None)
        if spelling is None:
            subject.spellings.append(spelling := Spelling(text, {}))
        spelling.text = text
    spelling.places[row] = span
