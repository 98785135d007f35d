"""From the signs in a pair's vectors to a doubt.

`python -m benchmarks.meaning_weights` fits the weights and the limits, which hold for this model alone.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from translate.meaning.doubt import Doubt, Kind
from translate.meaning.vectors import Matching, Reading, signs_of_absence, signs_of_sameness

SAMENESS_WEIGHTS = (17.9, 35.3, 1.1, 0.8, -20.8)
ABSENCE_WEIGHTS = (-1.5, -6.2, 14.9, -7.1, 6.9, 1.7, -6.6)
LEAST_SAMENESS = -0.1
OMISSION_LIMIT = 2.8
ADDITION_LIMIT = 3.9

# By how much a neighbour's source must fit a translation better than its own does.
_NEIGHBOURS_LEAD = 2.0
# The model knows a word alone poorly, so a heading or a name of so few tokens is held to less.
_ONE_WORD = 4
_FOR_ONE_WORD = 3.0
# A model that goes astray stays so for a while. Among strays, a pair must be this much more alike to pass.
_AMONG_STRAYS = 4.0
_NEARBY = 3
# No language takes three times another's tokens, but for a few words.
_MOST_TIMES_LONGER = 3
_FEW_TOKENS = 20
# Weighted signs run to about 20 past their limit. This spreads them between the scores 0.5 and 1.
_SCORE_SCALE = 4


@dataclass(frozen=True, slots=True)
class Excess:
    """How far a pair is past the limit for one kind of doubt. Up to 0, it is within it."""

    kind: Kind
    sentence: str
    by: float


Weighed = tuple[Excess, Excess]
"""A pair as a stray, and the worse of it as an omission and as an addition."""


def weigh(source: Reading, translation: Reading | None, neighbours: Sequence[Reading]) -> Weighed:
    """`neighbours` are the sources on either side."""
    if translation is None:
        return Excess("stray", "", -math.inf), Excess("omission", source.sentences[0], math.inf)
    forth, back = both_ways(source, translation)
    rivals = [_sameness(*both_ways(neighbour, translation)) - _NEIGHBOURS_LEAD for neighbour in neighbours]
    is_one_word = max(len(source.owners), len(translation.owners)) <= _ONE_WORD
    least = LEAST_SAMENESS - (_FOR_ONE_WORD if is_one_word else 0)
    stray = Excess("stray", translation.sentences[0], max([least, *rivals]) - _sameness(forth, back))
    parts = [
        _absent("omission", forth, back, OMISSION_LIMIT),
        _absent("addition", back, forth, ADDITION_LIMIT),
    ]
    if (looping := _overlength(translation.repeats.sum(), source.repeats.sum())) > 0:
        parts.append(Excess("addition", translation.sentences[translation.repeats.argmax()], looping))
    return stray, max(parts, key=lambda part: part.by)


def doubts_among(pairs: Mapping[int, Weighed]) -> Iterator[Doubt]:
    for index, (stray, part) in pairs.items():
        nearby = [at for at in range(index - _NEARBY, index + _NEARBY + 1) if at != index and at in pairs]
        strays = sum(pairs[at][0].by > 0 for at in nearby)
        astray = stray.by + (_AMONG_STRAYS if strays > max(len(nearby) / 2, 1) else 0)
        if astray > 0:
            yield Doubt(index, "stray", stray.sentence, _score(astray))
        elif part.by > 0:
            yield Doubt(index, part.kind, part.sentence, _score(part.by))


def both_ways(source: Reading, translation: Reading) -> tuple[Matching, Matching]:
    return Matching(source, translation), Matching(translation, source)


def _sameness(forth: Matching, back: Matching) -> float:
    return float(np.dot(signs_of_sameness(forth, back), SAMENESS_WEIGHTS))


def _absent(kind: Kind, forth: Matching, back: Matching, limit: float) -> Excess:
    """The sentence of the first paragraph that the other most surely lacks."""
    absence = signs_of_absence(forth, back) @ np.array(ABSENCE_WEIGHTS) - limit
    by = max(float(absence.max()), _overlength(len(forth.own.owners), len(back.own.owners)))
    return Excess(kind, forth.own.sentences[absence.argmax()], by)


def _overlength(tokens: int, others: int) -> float:
    """Above 0 if no difference between two languages explains so many tokens for the others."""
    return float(tokens / (_MOST_TIMES_LONGER * others + _FEW_TOKENS) - 1)


def _score(excess: float) -> float:
    return round(1 / (1 + math.exp(-excess / _SCORE_SCALE)), 3)
