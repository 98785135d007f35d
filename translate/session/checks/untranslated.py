"""Finds source text that came back. A name, a reference or a foreign quotation rightly may."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise

from glossary.text.languages import language_of
from translate.languages import Language
from translate.session.checks.flaws import Flaw
from translate.session.checks.lexicon import WORD

_ADDRESS = re.compile(r"\S*(?:://|@|www\.)\S*")
_ENDS_A_SENTENCE = re.compile(r"[.!?…。！？][”’\"»」』]?$")
_COMMON = 1 / 1500
_PROBE = 16


class Echoes:
    def __init__(self, sources: Sequence[str], source: Language, target: Language) -> None:
        sample = sources[:: len(sources) // 500 + 1]
        words = Counter(word for text in sample for word in WORD.findall(text) if not word[0].isupper())
        least = _COMMON * words.total()
        self._common = {word for word, count in words.items() if count >= least}
        self._source, self._target = source, target
        self._copying = False

    def flaws(self, lines: Mapping[int, tuple[str, str]]) -> dict[int, Flaw]:
        """`lines` holds each source and its answer, as plain text."""
        if self._source.reads_as(self._target):
            return {}
        if self._source.code == self._target.code:
            # Only the script changes, which leaves many a line nearly or wholly as it was.
            return {n: Flaw.UNCHANGED for n, (one, other) in lines.items() if one == other and len(one) > 30}
        copied = {number: share for number, pair in lines.items() if (share := _copied(*pair)) > 0.5}
        if copied or self._copying:
            prose = {number for number, (source, _) in lines.items() if self._is_prose(source)}
            self._copying = len(prose & copied.keys()) > len(prose) / 2 if prose else self._copying
        found = {number: self._flaw(lines[number][0], share) for number, share in copied.items()}
        return {number: flaw for number, flaw in found.items() if flaw}

    def _flaw(self, source: str, share: float) -> Flaw | None:
        if self._is_prose(source):
            return Flaw.ECHO if share > 0.6 else Flaw.UNCHANGED
        if share < 1 or language_of([source]) == self._target.code:
            return None
        if self._copying:
            return Flaw.ECHO
        common = sum(word.lower() in self._common for word in WORD.findall(_ADDRESS.sub("", source)))
        return Flaw.UNCHANGED if common >= (1 if _ENDS_A_SENTENCE.search(source) else 2) else None

    def _is_prose(self, source: str) -> bool:
        """Whether it is running text in the book's language, which must change in translation."""
        words = WORD.findall(_ADDRESS.sub("", source))
        running = [word for word in words if not word[0].isupper()]
        enough = len(running) >= (3 if sum(map(len, running)) > len(running) else 8)
        common = sum(word in self._common for word in running)
        is_running = enough and len(running) > len(words) / 2 and common > len(running) / 4
        return is_running and language_of([source]) != self._target.code


def _copied(source: str, target: str) -> float:
    """The share of the source's pairs of words that the target holds too."""
    if source == target:
        return float(bool(WORD.search(source)))
    if not any(
        source[at : at + _PROBE] in target for at in range(0, len(source) - _PROBE, len(source) // 5 + 1)
    ):
        return 0
    before, after = (set(pairwise(WORD.findall(text.casefold()))) for text in (source, target))
    return len(before & after) / (len(before) + 0.5)
