"""A text beside its translation, and where in a row the translation of a word should stand."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate

from glossary.evidence.index import Span, TextIndex
from glossary.rows import Row
from glossary.text.languages import language_of
from glossary.text.scripts import composed, pattern
from glossary.text.sentences import split_sentences

Places = Mapping[int, Sequence[Span]]
"""Where something stands, by row."""

SAMPLED_ROWS = 16
"""How many of a name's rows are looked at closely."""

_CLAUSE_MARKS = pattern(r"[.!?。！？؟,;:，；：、،؛]+")
# How far a translator may move a name: this share of its row, and this many characters more.
_REACH = 0.2
_SLACK = {"zh": 16, "ja": 24, "ko": 30}
_USUAL_SLACK = 60
_MOST_COMPARED = 12


class Bitext:
    def __init__(self, source: TextIndex, target: TextIndex) -> None:
        self.source, self.target = source, target
        self._anchors: dict[int, tuple[list[int], list[int]]] = {}

    @classmethod
    def of(cls, rows: Sequence[Row], source_language: str = "", target_language: str = "") -> "Bitext":
        sources, targets = [composed(row.source) for row in rows], [composed(row.target) for row in rows]
        return cls(
            TextIndex(sources, language_of(sources, source_language)),
            TextIndex(targets, language_of(targets, target_language)),
        )

    def neighbourhood(self, row: int, mentions: Sequence[Span]) -> Span:
        """The part of the translation in which these mentions should be."""
        reach = _REACH * len(self.target.texts[row]) + _SLACK.get(self.target.language, _USUAL_SLACK)
        first, last = self._expected(row, mentions[0]), self._expected(row, mentions[-1])
        return max(0, int(first - reach)), int(last + reach)

    def distance(self, row: int, mentions: Sequence[Span], spans: Sequence[Span]) -> float:
        """In characters of the translation, between the nearest mention and span."""
        expected = [self._expected(row, mention) for mention in mentions[:_MOST_COMPARED]]
        gaps = (abs(place - (start + end) / 2) for place in expected for start, end in spans)
        return min(gaps, default=len(self.target.texts[row]))

    def nearest(self, row: int, mentions: Sequence[Span], spans: Sequence[Span]) -> Span:
        if len(spans) == 1:
            return spans[0]
        return min(spans, key=lambda span: self.distance(row, mentions, [span]))

    def _expected(self, row: int, mention: Span) -> float:
        if row not in self._anchors:
            self._anchors[row] = _anchors(self.source, self.target, row)
        sources, targets = self._anchors[row]
        middle = sum(mention) / 2
        after = bisect_right(sources, middle)
        share = (middle - sources[after - 1]) / (sources[after] - sources[after - 1])
        return targets[after - 1] + share * (targets[after] - targets[after - 1])


def _anchors(source: TextIndex, target: TextIndex, row: int) -> tuple[list[int], list[int]]:
    """Offsets that correspond: both ends, and the clauses or sentences where each side has as many."""
    for ends in (_clause_ends, _sentence_ends):
        sources, targets = ends(source, row), ends(target, row)
        if len(sources) == len(targets):
            break
    else:
        sources, targets = [], []
    return [0, *sources, len(source.texts[row])], [0, *targets, len(target.texts[row])]


def _clause_ends(side: TextIndex, row: int) -> list[int]:
    return [mark.end() for mark in _CLAUSE_MARKS.finditer(side.texts[row])]


def _sentence_ends(side: TextIndex, row: int) -> list[int]:
    return list(accumulate(map(len, split_sentences(side.texts[row], side.language))))
