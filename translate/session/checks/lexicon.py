"""Learns which word of a translation goes with which word of its source, from the lines that have passed."""

import re
from collections import defaultdict
from functools import lru_cache
from heapq import nlargest

import regex

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
WORD = regex.compile(rf"[{_UNSPACED}]|[\p{{L}}\p{{M}}]+")
_RUN = regex.compile(rf"([{_UNSPACED}]+)|([\p{{L}}\p{{M}}]+)")
_ASCII_WORD = re.compile("[A-Za-z]+")
_NEITHER_ASCII_NOR_PUNCTUATION = re.compile("[^\x00-\x7f\u2000-\u206f]")

# It is drawn up again at each of these counts of lines, and then stays as it is.
_EDITIONS = (12, 24, 48, 96, 192, 384)
_SOURCE_WORDS = 250
_TARGET_WORDS = 500
_LEAST_DICE = 0.7


class Lexicon:
    def __init__(self) -> None:
        self._lines = self._foretold = self._came = 0
        # For each word, the lines that hold it, as bits.
        self._in_sources: defaultdict[str, int] = defaultdict(int)
        self._in_targets: defaultdict[str, int] = defaultdict(int)
        self._partner: dict[str, str] = {}
        self._partners: set[str] = set()

    @property
    def reliability(self) -> float:
        """How often an expected word has come. A free translator's lexicon foretells little."""
        return (self._came + 5) / (self._foretold + 10)

    def learn(self, source: str, target: str) -> None:
        expected = self.expected(source)
        self._foretold += len(expected)
        self._came += len(expected & _words(target))
        if self._lines == _EDITIONS[-1]:
            return
        for text, holders in ((source, self._in_sources), (target, self._in_targets)):
            for word in _words(text):
                holders[word] |= 1 << self._lines
        self._lines += 1
        if self._lines in _EDITIONS:
            self._draw_up()

    def expected(self, source: str) -> set[str]:
        """The words that a translation of this source should hold."""
        return {self._partner[word] for word in _words(source) & self._partner.keys()}

    def found(self, target: str) -> set[str]:
        return _words(target) & self._partners

    def _draw_up(self) -> None:
        targets = self._frequent(self._in_targets, _TARGET_WORDS)
        self._partner = {}
        for count, word, lines in self._frequent(self._in_sources, _SOURCE_WORDS):
            # Words whose counts differ by half cannot reach the least score.
            alike = (each for each in targets if count < 2 * each[0] < 4 * count)
            scored = ((2 * (lines & others).bit_count() / (count + n), other) for n, other, others in alike)
            dice, partner = max(scored, default=(0, ""))
            if dice >= _LEAST_DICE:
                self._partner[word] = partner
        self._partners = set(self._partner.values())

    def _frequent(self, holders: dict[str, int], most: int) -> list[tuple[int, str, int]]:
        """A word in most lines would go with any other such word."""
        counted = ((lines.bit_count(), word, lines) for word, lines in holders.items())
        return nlargest(most, (each for each in counted if 3 <= each[0] <= self._lines / 2))


def words_of(text: str) -> list[str]:
    """What `WORD` finds, and more quickly in plain English."""
    return (WORD if _NEITHER_ASCII_NOR_PUNCTUATION.search(text) else _ASCII_WORD).findall(text)


@lru_cache(maxsize=64)  # A line is read when it is judged, and again when it is learnt from.
def _words(text: str) -> set[str]:
    """What `WORD` finds, in lower case, without a match for each character."""
    text = text.lower()
    if not _NEITHER_ASCII_NOR_PUNCTUATION.search(text):
        return set(_ASCII_WORD.findall(text))
    runs = _RUN.findall(text)
    return {*"".join(unspaced for unspaced, _ in runs), *(word for _, word in runs)} - {""}
