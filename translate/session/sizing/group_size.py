"""Finds how many lines a model can keep apart."""

from collections import deque
from collections.abc import Collection
from statistics import median_low

from translate.session.checks.flaws import Flaw

_LOST_COUNT = {Flaw.MISSING, Flaw.MISALIGNED, Flaw.REPEATED}
# Groups are halved once so many of the latest have failed, and more than have not.
_LATEST, _FAILURES = 8, 3


class GroupSize:
    """One for a run. It only ever shrinks."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._latest: deque[tuple[int, bool]] = deque(maxlen=_LATEST)

    def count(self, lines: int, flaws: Collection[Flaw]) -> bool:
        """Whether groups shrink now. Count only first tries, or one hard paragraph would count often."""
        if not 1 < lines <= self.most:
            return False
        self._latest.append((lines, not _LOST_COUNT.isdisjoint(flaws)))
        failed = [size for size, has_failed in self._latest if has_failed]
        if len(failed) < _FAILURES or 2 * len(failed) <= len(self._latest):
            return False
        self.most = median_low(failed) // 2
        self._latest.clear()
        return True
