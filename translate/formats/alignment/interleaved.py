"""Finding the translations in one bilingual book.

Structure says where a translation could stand: in a twin of its source's block, or in a span added to it.
Most tools tag no language, and one untranslated paragraph upsets the alternation. So the two languages are
learned from the book itself, starting from the first pairs of each row of twins, and lengths help.
"""

from itertools import accumulate, chain, compress, pairwise
from math import log
from operator import add
from statistics import median, pstdev

from translate.formats.alignment.stretches import Stretch
from translate.formats.alignment.vocabulary import WordUse

Page = list[Stretch]

_ROUNDS = 6
# A pair's lengths count for it, in log odds, while their ratio is within this of the usual one, as a log.
_USUAL_MISFIT = 0.3
_LENGTH_WEIGHT = 10
_CLEAR_ODDS = 2
_FEW_PAIRS = 4
# How alike the two sides' words may be, as a cosine. Spanish and Portuguese are close.
_MOST_ALIKE = 0.35
_MOST_ALIKE_IF_DECLARED = 0.8


def find_translations(pages: list[Page], declares_two_languages: bool) -> list[list[bool]]:
    """For each stretch, whether it is a translation of what stands before it."""
    if any(stretch.place.is_ours for page in pages for stretch in page):
        return [[stretch.place.is_ours for stretch in page] for page in pages]
    stretches = list(chain.from_iterable(pages))
    possible = [could for page in pages if page for could in (False, *map(_could_translate, page, page[1:]))]
    wording = WordUse(stretch.text for stretch in stretches)
    # How much longer each stretch is than the one before it. The padding forgives short texts.
    growth = [0.0, *(log((len(b.text) + 20) / (len(a.text) + 20)) for a, b in pairwise(stretches))]
    chosen = _learn(_first_pairs(possible), possible, wording, growth)
    # If the first paragraph was not translated, the two languages were learned the wrong way round.
    others = [could and before for could, before in zip(possible, [False, *chosen], strict=False)]
    if (
        sum(others) > max(_FEW_PAIRS, sum(chosen) / 2)
        and _spread(growth, others) < _spread(growth, chosen) / 2
    ):
        chosen = _learn(others, possible, wording, growth)
    is_bilingual = any(chosen) and _are_two_languages(wording, chosen, declares_two_languages)
    answers = iter(chosen)
    return [[next(answers) and is_bilingual for _ in page] for page in pages]


def _could_translate(before: Stretch, stretch: Stretch) -> bool:
    source, place = before.place, stretch.place
    if place.is_added:
        return True
    is_next_block = place.parent == source.parent and place.block != source.block
    is_twin = place.tag == source.tag and place.id in (None, source.id)
    return is_next_block and (is_twin or place.language != source.language)


def _first_pairs(possible: list[bool]) -> list[bool]:
    """A first guess: every other stretch, at the start of each row of possible ones."""
    depths = accumulate(possible, lambda depth, could: depth + 1 if could else 0, initial=0)
    return [depth in (1, 3, 5) for depth in depths][1:]


def _learn(chosen: list[bool], possible: list[bool], wording: WordUse, growth: list[float]) -> list[bool]:
    """Learn from the chosen stretches and choose again, until the choice settles."""
    for _ in range(_ROUNDS):
        if not any(chosen):
            break
        usual = median(compress(growth, chosen))
        fits = (
            _LENGTH_WEIGHT * (_USUAL_MISFIT - min(abs(step - usual), 2 * _USUAL_MISFIT)) for step in growth
        )
        previous, chosen = chosen, _choose(possible, list(map(add, wording.odds(chosen), fits)))
        if chosen == previous:
            break
    return chosen


def _spread(growth: list[float], chosen: list[bool]) -> float:
    return pstdev(compress(growth, chosen))


def _choose(possible: list[bool], scores: list[float]) -> list[bool]:
    """The best-scoring set of possible translations in which no two are neighbours."""
    best = [0.0, 0.0]
    for could, score in zip(possible, scores, strict=True):
        best.append(max(best[-1], best[-2] + score) if could else best[-1])
    chosen = [False] * len(possible)
    index = len(possible) - 1
    while index >= 0:
        chosen[index] = best[index + 2] > best[index + 1]
        index -= 2 if chosen[index] else 1
    return chosen


def _are_two_languages(wording: WordUse, chosen: list[bool], declared: bool) -> bool:
    if declared:
        return wording.likeness(chosen) < _MOST_ALIKE_IF_DECLARED
    # A table of names can pass for a second language, but not for a quarter of the book.
    return (
        4 * sum(chosen) > len(chosen)
        and median(compress(wording.odds(chosen), chosen)) > _CLEAR_ODDS
        and wording.likeness(chosen) < _MOST_ALIKE
    )
