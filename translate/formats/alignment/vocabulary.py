"""Telling two unknown languages apart by the words and letters of some texts."""

import re
import sys
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import chain, compress
from math import hypot, log
from operator import not_

# A word, or one character of a script that has no spaces.
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u9fff]|[^\W\d_\u0e00-\u0eff\u3040-\u9fff]+")
_SAMPLE = 160  # Characters of a text that tell its language.
_SMOOTHING = 50


class WordUse:
    """Each method takes a choice among the texts: true for those thought to be in the second language."""

    def __init__(self, texts: Iterable[str]) -> None:
        # Interned, since counting one shared string is far quicker than comparing its copies.
        self._words = [list(map(sys.intern, _WORD.findall(text[:_SAMPLE].lower()))) for text in texts]
        self._features = [tuple({*words, *"".join(words)}) for words in self._words]
        self._everywhere = _count(self._features)

    def odds(self, chosen: list[bool]) -> list[float]:
        """The log odds that each text is in the language of the chosen ones, judged by the others alone."""
        targets = _count(compress(self._features, chosen))
        total, in_targets = self._everywhere.total(), targets.total()

        @cache
        def weight(target_count: int, source_count: int) -> float:
            if target_count + source_count <= 0:
                return 0
            prior = _SMOOTHING * (target_count + source_count) / total
            in_target = (max(target_count, 0) + prior) / (in_targets + _SMOOTHING)
            return log(in_target * (total - in_targets + _SMOOTHING) / (max(source_count, 0) + prior))

        if_chosen = {word: weight(seen - 1, self._everywhere[word] - seen) for word, seen in targets.items()}
        if_not = {
            word: weight(own := targets.get(word, 0), seen - own - 1)
            for word, seen in self._everywhere.items()
        }
        return [
            sum(map((if_chosen if is_chosen else if_not).__getitem__, words))
            for words, is_chosen in zip(self._features, chosen, strict=True)
        ]

    def likeness(self, chosen: list[bool]) -> float:
        """The cosine between the word counts of the chosen texts and of the rest."""
        one, other = _count(compress(self._words, chosen)), _count(compress(self._words, map(not_, chosen)))
        shared = sum(seen * other[word] for word, seen in one.items())
        return shared / (hypot(*one.values()) * hypot(*other.values()) or 1)


def _count(texts: Iterable[Iterable[str]]) -> Counter[str]:
    return Counter(chain.from_iterable(texts))
