"""Right numbers do not prove right text. This finds the lines that fit a neighbour's source better."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import log
from statistics import median

from translate.markers import MARKER, plain

_NOT_WIDE = re.compile("[^\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]+")
_NOT_SYLLABIC = re.compile("[^\u3040-\u30ff\uac00-\ud7af\u1200-\u137f]+")
_NUMBER = re.compile("[0-9]+")
_PUNCTUATION = {"stop": ".。!！।", "pause": ",，、،;；", "question": "?？؟", "quote": '“”"«»„「」'}

_SMOOTHING = 25
_WORST_MISFIT = 8
_CONVINCING = 6


@lru_cache(maxsize=64)  # A line is measured when it is judged, and again when it is learnt from.
def length(text: str) -> int:
    """Characters, weighted so that a text and its translation come out about even in any script."""
    if text.isascii():
        return len(text)
    return len(text) + 2 * len(_NOT_WIDE.sub("", text)) + len(_NOT_SYLLABIC.sub("", text))


@dataclass(frozen=True)
class Shape:
    """What a translation keeps of its source, whatever the languages."""

    length: int
    markers: frozenset[str]
    anchors: frozenset[str]
    """Numbers, and words of the target language that its names and the lexicon lead one to expect."""
    punctuation: Counter[str]

    @classmethod
    def of(cls, text: str, words: Iterable[str] = ()) -> "Shape":
        bare = plain(text)
        return cls(
            length(bare),
            frozenset(marker[0] for marker in MARKER.finditer(text)),
            frozenset([*_NUMBER.findall(bare), *words]),
            Counter({kind: sum(map(bare.count, marks)) for kind, marks in _PUNCTUATION.items()}),
        )

    def __add__(self, other: "Shape") -> "Shape":
        return Shape(
            self.length + other.length,
            self.markers | other.markers,
            self.anchors | other.anchors,
            self.punctuation + other.punctuation,
        )


class Alignment:
    """A group's sources beside the lines of its reply, both by number."""

    def __init__(self, sources: Mapping[int, Shape], targets: Mapping[int, Shape], ratio: float) -> None:
        self._sources = sources
        self._targets = targets
        own = [targets[n].length / sources[n].length for n in targets if sources[n].length > _SMOOTHING]
        self._ratio = median([*own, ratio, ratio])
        # A literal translator's lengths tell more than a free one's.
        usual = median([0.2, *(abs(self._stretch(sources[n], targets[n])) for n in targets)])
        self._spread = min(0.2, max(0.08, 2 * usual))
        self._own = {n: self._misfit(sources[n], target) for n, target in targets.items()}

    def doubted(self) -> set[int]:
        gains = {step: self._gains(step) for step in (1, -1)}
        swaps = (
            n for n, gain in gains[1].items() if gain + gains[-1].get(n + 1, -_WORST_MISFIT) > _CONVINCING / 2
        )
        moved = {n for first in swaps for n in (first, first + 1)}
        for step, each in gains.items():
            moved |= self._shifted(each, step)
        return moved | self._merged(moved)

    def moved_down(self, surplus: Shape) -> set[int]:
        """Given a line too many: the lines from the earliest that may have been split in two."""
        last = max(self._sources)
        after = {**self._targets, last + 1: surplus}
        gains: dict[int, float] = {}
        later = 0.0
        for number in range(last, 0, -1):
            if number not in after or number + 1 not in after:
                return {each for each in self._targets if each >= number} if not gains else _likeliest(gains)
            source, own = self._sources[number], self._own[number]
            gains[number] = later + own - self._misfit(source, after[number] + after[number + 1])
            later += own - self._misfit(source, after[number + 1])
        return _likeliest(gains)

    def _stretch(self, source: Shape, target: Shape) -> float:
        return log((target.length + _SMOOTHING) / (self._ratio * source.length + _SMOOTHING))

    def _misfit(self, source: Shape, target: Shape) -> float:
        """Roughly the negative log likelihood that the one is a translation of the other."""
        by_length = min(_WORST_MISFIT, (self._stretch(source, target) / self._spread) ** 2 / 2)
        counts = ((source.punctuation[kind], target.punctuation[kind]) for kind in _PUNCTUATION)
        by_punctuation = sum(min(1.5, 1.5 * abs(a - b) / (a + b + 1) ** 0.5) for a, b in counts)
        by_anchors = (
            len(source.anchors ^ target.anchors) * 3 / (9 + len(source.anchors | target.anchors)) ** 0.5
        )
        return float(by_length + by_punctuation + by_anchors + 3 * (source.markers != target.markers))

    def _gains(self, step: int) -> dict[int, float]:
        """How much better each line fits the source `step` further on, in that direction."""
        numbers = (n for n in sorted(self._targets)[::step] if n + step in self._sources)
        return {n: self._own[n] - self._misfit(self._sources[n + step], self._targets[n]) for n in numbers}

    def _shifted(self, gains: Mapping[int, float], step: int) -> set[int]:
        """The runs of lines that belong further on, each with the line whose place its last one takes."""
        doubted: set[int] = set()
        run: list[int] = []
        total = 0.0
        for number, gain in gains.items():
            if total < -2:
                run, total = [], 0.0
            run.append(number)
            total += gain
            if total > _CONVINCING + (len(run) == 1) * _CONVINCING / 2:
                doubted.update(run, [number + step])
                total = _CONVINCING + 1
        # A model that drops a line and counts on leaves the last number unanswered. Then doubt is enough.
        last = max(self._sources) if step > 0 else min(self._sources)
        if last not in self._targets and total >= -2:
            doubted.update(run)
        return doubted & self._targets.keys()

    def _merged(self, moved: set[int]) -> set[int]:
        """The lines that may also hold a neighbour which has no trusted line of its own."""
        homeless = self._sources.keys() - (self._targets.keys() - moved)
        return {
            number
            for number, target in self._targets.items()
            for neighbour in homeless & {number - 1, number + 1}
            if self._misfit(self._sources[number] + self._sources[neighbour], target)
            < self._own[number] + 0.5
        }


def _likeliest(gains: Mapping[int, float]) -> set[int]:
    """The numbers from the first whose gain is near the best. None, if every gain is plainly a loss."""
    least = max(0, *gains.values()) - _CONVINCING / 2
    first = min((number for number, gain in gains.items() if gain > least), default=None)
    return {number for number in gains if first is not None and number >= first}
