"""Right numbers do not prove right text. This finds lines that fit a neighbour's source better than their own."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import log
from statistics import median

from translate.markers import MARKER, plain

_WIDE = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_SYLLABIC = re.compile("[\u3040-\u30ff\uac00-\ud7af\u1200-\u137f]")
_ANCHORS = re.compile(r"[0-9]+|[?？؟]|^[“‘\"«„「『—]")
_SAME_ANCHOR = str.maketrans({**dict.fromkeys("？؟", "?"), **dict.fromkeys("“‘«„「『—", '"')})

_SMOOTHING = 25
_SPREAD = 0.2
_WORST_MISFIT = 8
_CONVINCING = 6


def length(text: str) -> int:
    """Characters, weighted so that a text and its translation come out about even in any script."""
    if text.isascii():
        return len(text)
    return len(text) + 2 * len(_WIDE.findall(text)) + len(_SYLLABIC.findall(text))


@dataclass(frozen=True)
class Shape:
    """What a translation keeps of its source, whatever the languages."""

    length: int
    markers: frozenset[str]
    anchors: frozenset[str]

    @classmethod
    def of(cls, text: str, names: Sequence[str] = ()) -> "Shape":
        words = plain(text)
        anchors = [anchor.translate(_SAME_ANCHOR) for anchor in _ANCHORS.findall(words)]
        markers = frozenset(marker[0] for marker in MARKER.finditer(text))
        return cls(length(words), markers, frozenset([*anchors, *names]))

    def __add__(self, other: "Shape") -> "Shape":
        return Shape(self.length + other.length, self.markers | other.markers, self.anchors | other.anchors)


class Alignment:
    """A group's sources beside the lines of its reply, both by number."""

    def __init__(self, sources: Mapping[int, Shape], targets: Mapping[int, Shape], ratio: float) -> None:
        self._sources = sources
        self._targets = targets
        own = [targets[n].length / sources[n].length for n in targets if sources[n].length > _SMOOTHING]
        self._ratio = median([*own, ratio, ratio])

    def doubted(self) -> set[int]:
        shifted = self._shifted(1) | self._shifted(-1)
        return shifted | self._merged(shifted)

    def _misfit(self, source: Shape, target: Shape) -> float:
        """Roughly the negative log likelihood that the one is a translation of the other."""
        z = log((target.length + _SMOOTHING) / (self._ratio * source.length + _SMOOTHING)) / _SPREAD
        anchors = min(4, len(source.anchors ^ target.anchors))
        return min(_WORST_MISFIT, z * z / 2) + 3 * (source.markers != target.markers) + anchors

    def _gain(self, number: int, rival: Shape) -> float:
        target = self._targets[number]
        return self._misfit(self._sources[number], target) - self._misfit(rival, target)

    def _shifted(self, step: int) -> set[int]:
        """The runs of lines that belong to the source `step` further on."""
        numbers = [n for n in sorted(self._targets)[::step] if n + step in self._sources]
        doubted: set[int] = set()
        run: list[int] = []
        gain = 0.0
        for number in numbers:
            if gain < -1:
                run, gain = [], 0.0
            run.append(number)
            gain += self._gain(number, self._sources[number + step])
            if gain > _CONVINCING:
                doubted.update(run)
                run, gain = [], _CONVINCING / 2
        # A model that drops a line and counts on leaves the last number unanswered. Then doubt is enough.
        last = max(self._sources) if step > 0 else min(self._sources)
        return doubted | set(run if last not in self._targets and gain >= -1 else ())

    def _merged(self, shifted: set[int]) -> set[int]:
        """The lines that may also hold a neighbour which has no trusted line of its own."""
        homeless = self._sources.keys() - (self._targets.keys() - shifted)
        return {
            number
            for number in self._targets
            for neighbour in homeless & {number - 1, number + 1}
            if self._gain(number, self._sources[number] + self._sources[neighbour]) > -0.3
        }
