"""Stops a lane that pays for replies and gets nothing for them."""

from collections.abc import Collection

from translate.errors import Paused
from translate.session.checks.flaws import TOLERATED, Flaw
from translate.session.grouper import Group
from translate.session.judge import Verdict

# Replies that gave no unit. After a few, the lane tries further on: it may be one refused scene.
_DETOUR_AFTER, _GIVE_UP_AFTER = 9, 18
# A line that passes makes up for so many of them. Junk passes now and then, and must not clear the count.
_CREDIT_A_LINE = 2
# With so few pieces left, stubborn lines are cheaper to sit through than to leave a book unwritten.
_SHORT_ENDING = 48

# Asking for fewer lines does not cure these, so a model that writes them is found out sooner.
_HOPELESS = {Flaw.LANGUAGE, Flaw.JUNK}
_LEAST_LINES = 3
# Replies of that kind: the first, its retry with a correction, and then others from further on.
_DETOUR_AFTER_HOPELESS, _GIVE_UP_AFTER_HOPELESS = 2, 4


class Waste:
    """Watches one lane."""

    def __init__(self, failed_before: Collection[str]) -> None:
        self._failed_before = failed_before
        self._barren = self._hopeless = 0
        self._any_sound = False
        self._last: Flaw | None = None
        self._language = ""

    @property
    def calls_for_detour(self) -> bool:
        return self._barren >= _DETOUR_AFTER or self._hopeless >= _DETOUR_AFTER_HOPELESS

    def count(self, group: Group, verdict: Verdict) -> None:
        faults = [flaw for flaw in verdict.flaws.values() if flaw not in TOLERATED]
        hopeless = [flaw for flaw in faults if flaw in _HOPELESS]
        if faults:
            self._last = max(faults, key=faults.count)
            self._language = verdict.other_language or self._language
        # Units that failed before do not count, or no rerun would get past them.
        is_new = any(piece.draft.unit.key not in self._failed_before for piece in group)
        if len(hopeless) > len(group) / 2:
            self._barren += is_new * (1 + (Flaw.JUNK in hopeless))
            self._hopeless += is_new and len(group) >= _LEAST_LINES
        elif len(faults) < len(group):
            passed = sum(piece.target is not None for piece in group)
            self._barren = max(0, self._barren - _CREDIT_A_LINE * passed)
            if passed >= _LEAST_LINES and not hopeless:
                self._hopeless, self._any_sound = 0, True
        else:
            self._barren += is_new

    def check(self, pieces_left: int, *, any_translated: bool) -> None:
        """Raise `Paused` if the lane should not go on."""
        is_stubborn = self._last is Flaw.REFUSED or (self._last is Flaw.LANGUAGE and self._any_sound)
        stubborn_ending = is_stubborn and any_translated and pieces_left <= _SHORT_ENDING
        # A model that has done well gets one more chance.
        is_hopeless = self._hopeless >= _GIVE_UP_AFTER_HOPELESS - (not self._any_sound)
        if not pieces_left or not (is_hopeless or (self._barren >= _GIVE_UP_AFTER and not stubborn_ending)):
            return
        if self._last is Flaw.LANGUAGE and self._language:
            cause = f"the model keeps answering in {self._language}, which is not the `language` asked for"
        else:
            cause = f"reply after reply held no usable translation (the last: {self._last})"
        raise Paused(
            f"Stopped to save money: {cause}. Try another `model`, or `translate build` what there is."
        )
