"""When a request may go out, and when to give up. Lanes slow down together, as a limit is the account's."""

import random
from dataclasses import dataclass

from translate.engine.events import Waiting
from translate.errors import Paused
from translate.routes.model import PassingFault, RateLimited

# Attempts at one request while no other gets through: half a minute of an outage, over two of a rate limit.
_ATTEMPTS = 7
_ATTEMPTS_AT_A_LIMIT = 11
# A flex tier may have no room for long, and waiting is what its price is for. This is about an hour.
_ATTEMPTS_ON_FLEX = 125
# A request that is charged for each time does not go on for as long as other lanes do.
_MOST_BILLED = 16
_HINTS_BELIEVED = 2
_LONGEST_WAIT = 600
_BUSY = (429, 503, 529)

# The gap between two requests widens at each rate limit, and narrows with each reply.
_FIRST_GAP = 0.25
_WIDEST_GAP = 60
_WIDER = 1.5
_NARROWER = 0.95
_NO_GAP = 0.02


def backoff(failures: int) -> float:
    return min(30, 0.25 * 2.0 ** min(failures, 10)) + random.uniform(0, 0.25)


@dataclass
class Tries:
    """How one request has fared."""

    failures: int = 0
    in_a_row: int = 0
    """Its failures since any request last got through."""
    billed: int = 0
    replies_seen: int = 0
    not_before: float = 0


class RetryPolicy:
    """Times are on the caller's clock, in seconds."""

    def __init__(self) -> None:
        self._opens_at = 0.0
        self._gap = 0.0
        self._widened_at = 0.0
        self._replies = 0
        self._replies_at_widening = -1

    def earliest(self, tries: Tries) -> float:
        return max(self._opens_at, tries.not_before)

    def note_start(self, now: float) -> None:
        self._opens_at = now + self._gap

    def note_reply(self) -> None:
        self._replies += 1
        self._gap = self._gap * _NARROWER if self._gap > _NO_GAP else 0

    def note_fault(
        self, fault: PassingFault, tries: Tries, started: float, now: float, *, one_too_many: bool = False
    ) -> Waiting:
        """Set the time of the next attempt, or raise `Paused` if there is to be none.

        A request that was `one_too_many` at once says nothing against the pace of the others.
        """
        tries.failures += 1
        tries.billed += fault.billed
        tries.in_a_row = 1 + (tries.in_a_row if tries.replies_seen == self._replies else 0)
        tries.replies_seen = self._replies
        reason = f"{str(fault).rstrip('.')}."
        usual = _ATTEMPTS_AT_A_LIMIT if _is_limit(fault) else _ATTEMPTS
        attempts = _ATTEMPTS_ON_FLEX if fault.patient else usual
        if tries.in_a_row >= attempts or tries.billed >= _MOST_BILLED:
            raise Paused(f"Paused after {tries.failures} attempts. {reason} The same command resumes.")
        seconds = _wait(fault, tries)
        if seconds > _LONGEST_WAIT:
            raise Paused(f"{reason} It asks for a wait of {seconds / 60:,.0f} minutes; resume then.")
        tries.not_before = now + seconds
        if is_busy(fault) and (fault.retry_after or not one_too_many):
            self._opens_at = max(self._opens_at, tries.not_before)
        if _is_limit(fault) and not one_too_many:
            self._widen(started, now)
        return Waiting(reason=reason, seconds=seconds, attempt=tries.in_a_row + 1, attempts=attempts)

    def _widen(self, started: float, now: float) -> None:
        """Once for a burst of refusals, and not while nothing gets through: that is no steady limit."""
        if started >= self._widened_at and self._replies > self._replies_at_widening:
            self._gap = min(_WIDEST_GAP, max(_FIRST_GAP, self._gap * _WIDER))
            self._widened_at, self._replies_at_widening = now, self._replies


def is_busy(fault: PassingFault) -> bool:
    """Whether the endpoint has too much to do, and is not just broken."""
    return _is_limit(fault) or fault.status in _BUSY


def _is_limit(fault: PassingFault) -> bool:
    return isinstance(fault, RateLimited) or fault.status == 429 or bool(fault.retry_after)


def _wait(fault: PassingFault, tries: Tries) -> float:
    if fault.retry_after is None:
        return backoff(tries.in_a_row if _is_limit(fault) else tries.failures)
    # An endpoint may say "one second" for a whole minute.
    return max(fault.retry_after, backoff(tries.in_a_row) if tries.in_a_row > _HINTS_BELIEVED else 0)
