"""Which form of the translation goes with a name: in its rows, near its place, and seldom elsewhere."""

import math
from collections import Counter
from collections.abc import Collection, Set
from dataclasses import dataclass
from heapq import nlargest

from glossary.evidence.bitext import SAMPLED_ROWS, Bitext, Places
from glossary.evidence.index import TextIndex
from glossary.evidence.unspaced_words import whole_words
from glossary.text.languages import ANY_SMALL_WORD, CHINESE_PARTICLES, PRONOUNS
from glossary.text.scripts import WORD, is_unspaced
from glossary.text.sounds import SOUNDS_ALIKE, sound_alike

MOST = 0.8
"""The share of rows that counts as nearly all."""
_SEEDING_ROWS = 48
_SEEDS = 24
_BONUS_FOR_LOOKS = 0.3
_BONUS_FOR_SOUND = 0.5
# One character is more often what two spellings share than a spelling.
_PENALTY_FOR_ONE_CHARACTER = 0.15


@dataclass(frozen=True, slots=True)
class Pairing:
    """A form, and the evidence that it renders a name."""

    form: str
    rows: frozenset[int]
    """The name's rows that hold it."""
    everywhere: frozenset[int]
    distances: tuple[float, ...]
    """How far it stands from the name's place, in a sample of the rows."""
    score: float
    looks: bool
    """Whether it is written as names are."""
    sounds: bool
    """Whether it sounds like the source."""

    @property
    def name_like(self) -> bool:
        return self.looks or self.sounds

    @property
    def precision(self) -> float:
        return len(self.rows) / len(self.everywhere)


def find_pairings(name: str, places: Places, bitext: Bitext) -> list[Pairing]:
    """The forms that recur near these mentions of a name, the best first."""
    seeds = _seeds(places, bitext)
    forms = {seed for seed in seeds if not is_unspaced(seed)}
    forms.update(whole_words(filter(is_unspaced, seeds), [bitext.target.texts[row] for row in places]))
    pairings = filter(None, (_pairing(name, form, places, bitext) for form in forms))
    return sorted(pairings, key=lambda pairing: (-pairing.score, -len(pairing.form), pairing.form))


def chance(pairing: Pairing, places: Places, bitext: Bitext) -> float:
    """How many forms as rare as this one would stand as near to as many mentions by luck alone."""
    target = bitext.target
    width = 2 * sorted(pairing.distances)[len(pairing.distances) * 3 // 4] + len(pairing.form)
    near = sum(min(len(target.texts[row]), width * len(mentions)) for row, mentions in places.items())
    hits, uses = len(pairing.rows), len(pairing.everywhere)
    as_rare = target.size / uses**2  # Zipf's law
    log = math.log(as_rare) + math.log(math.comb(uses, hits)) + hits * math.log(near / target.size)
    return math.exp(min(log, 0))


def is_claimed(pairing: Pairing, name: str, rows: Collection[int], bitext: Bitext) -> bool:
    """Whether another word of the source goes with the form at least as well as these rows of the name do.

    Only another name can claim a form that is written as a name.
    """
    source, sample = bitext.source, sorted(pairing.rows)[:SAMPLED_ROWS]
    needed = math.ceil(MOST * len(sample))
    # A form that enough of the rows hold cannot be missing from all of these.
    shortest = sorted(sample, key=lambda row: len(source.texts[row]))[: len(sample) - needed + 1]
    own = {form.lower() for word in WORD.findall(name) for form in source.forms_of(word)}
    ours, uses = dice(pairing.everywhere, rows), len(pairing.everywhere)
    return any(
        not pairing.looks or source.looks_like_a_name(form)
        for form in set().union(*map(source.forms_in, shortest))
        if 2 * uses / (uses + source.frequency(form)) >= ours  # The most that it could score.
        if form.lower() not in own and form not in name
        if len((theirs := source.rows(form)).intersection(sample)) >= needed
        if dice(pairing.everywhere, theirs) >= ours
    )


def dice(one: Set[int], other: Collection[int]) -> float:
    return 2 * sum(row in one for row in other) / (len(one) + len(other))


def _seeds(places: Places, bitext: Bitext) -> list[str]:
    """The stems and pieces worth counting in full, judged from a sample of the rows."""
    target = bitext.target
    sample = list(places)[:: math.ceil(len(places) / _SEEDING_ROWS)]
    counts = Counter[str]()
    for row in sample:
        counts.update(target.forms_in(row, bitext.neighbourhood(row, places[row])))
    recurring = {form: count for form, count in counts.items() if count >= 2 and form not in ANY_SMALL_WORD}
    hopes = _hopes(recurring, len(places), len(places) / len(sample), target)
    # 猶太 is in every row that has Judæa, though far more often it stands for the Jews.
    constant = (form for form, count in recurring.items() if count >= MOST * len(sample))
    return nlargest(_SEEDS, hopes, key=lambda form: (hopes[form], form)) + sorted(
        filter(target.looks_like_a_name, constant)
    )


def _hopes(counts: dict[str, int], rows: int, scale: float, target: TextIndex) -> dict[str, float]:
    """A guess at the score of each form that has a third of the best one's."""
    hopes, best = {}, 0.0
    for form in sorted(counts, key=counts.__getitem__, reverse=True):
        weight, least_uses = (1 + form[0].isupper()) * counts[form], counts[form] * scale
        if 3 * weight >= best * (rows + least_uses):  # Most forms are spared the count of their uses.
            hopes[form] = weight / (rows + max(target.frequency(form), least_uses))
            best = max(best, hopes[form])
    return {form: hope for form, hope in hopes.items() if hope * 3 >= best}


def _is_a_phrase(form: str) -> bool:
    """于是她 goes with a name wherever the translator wrote "she" for it, and is no spelling."""
    return any(each in PRONOUNS for each in form) or sum(each in CHINESE_PARTICLES for each in form) >= 2


def _pairing(name: str, form: str, places: Places, bitext: Bitext) -> Pairing | None:
    target = bitext.target
    everywhere = frozenset(target.rows(form))
    rows = everywhere.intersection(places)
    if len(rows) < 2:
        return None
    sample = sorted(rows)[:SAMPLED_ROWS]
    distances = tuple(bitext.distance(row, places[row], target.spans(form, row)) for row in sample)
    astray = sum(distances) / sum(len(target.texts[row]) for row in sample)
    looks, sounds = target.looks_like_a_name(form), sound_alike(name, form) >= SOUNDS_ALIKE
    if not looks and _is_a_phrase(form):
        return None
    weight = (
        1
        + _BONUS_FOR_LOOKS * looks
        + _BONUS_FOR_SOUND * sounds
        - _PENALTY_FOR_ONE_CHARACTER * (len(form) == 1)
    )
    score = dice(everywhere, places.keys()) * weight * (1 - astray / 2)
    return Pairing(form, rows, everywhere, distances, score, looks, sounds)
