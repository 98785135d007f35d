"""How many requests go out: within the user's limits a minute, and as many at once as the endpoint bears.

Times are on the caller's clock, in seconds.
"""

import math
from collections import deque
from dataclasses import dataclass

# A little over a minute, since the endpoint's clock starts when a request arrives.
_MINUTE = 61.0

_FIRST_LIMIT = 4
# Lanes that one reply adds, which trebles them each round until the first refusal.
_FASTEST_GROWTH = 2
# What a round of replies adds after a refusal. It halves each time that the same limit is met again.
_SHARE_OF_A_LANE, _LEAST_SHARE = 0.25, 2**-16
# Between requests beyond what the endpoint has borne, so that its first refusal comes before many are out.
_STAGGER = 0.03

# A server of the user's own queues where a vendor refuses. Then a token takes this many times its best.
_SLOWED, _QUEUED = 1.5, 3
_NOTICEABLE_SECONDS = 2
_TOKENS_TO_TIME = 100


@dataclass(eq=False)
class Charge:
    """What one request takes of a minute's tokens. It is an estimate until the reply tells."""

    at: float
    tokens: int


class Quota:
    """Requests are spread evenly, since some vendors hold a minute's limit to each second."""

    def __init__(self, rpm: float | None = None, tpm: int | None = None) -> None:
        self._gap = _MINUTE / rpm if rpm else 0
        self._tpm = tpm
        self._opens_at = -math.inf
        self._charges: deque[Charge] = deque()

    def earliest(self, tokens: int) -> float:
        """When a request of so many tokens may go."""
        if self._tpm is None:
            return self._opens_at
        for charge in reversed(self._charges):
            tokens += charge.tokens
            if charge.tokens and tokens > self._tpm:
                return max(self._opens_at, charge.at + _MINUTE)
        return self._opens_at

    def note_start(self, now: float, tokens: int) -> Charge:
        self._opens_at = now + self._gap
        self._charges.append(charge := Charge(now, tokens))
        while self._charges[0].at < now - _MINUTE:
            self._charges.popleft()
        return charge


class Capacity:
    """Finds how many requests the endpoint serves at once: more after replies, and fewer after a refusal.

    A request's `company` is how many were in flight once it had gone out.
    """

    def __init__(self, most: int, *, may_queue: bool = False) -> None:
        self._most = most
        self._may_queue = may_queue
        self._limit = float(min(_FIRST_LIMIT, most))
        self._growth = float(_FASTEST_GROWTH)
        self._borne = 0
        """The largest company that has been answered since the last burst of refusals."""
        self._ceiling = 0
        """What it had borne before that burst."""
        self._share = _SHARE_OF_A_LANE
        self._peak = 0
        self._floor = 1
        self._last_start = self._backed_off_at = -math.inf
        self._best_pace = math.inf

    @property
    def limit(self) -> int:
        return int(self._limit)

    def earliest(self, in_flight: int) -> float:
        return self._last_start + _STAGGER if in_flight >= max(self._borne, _FIRST_LIMIT) else -math.inf

    def note_start(self, now: float, company: int) -> None:
        self._last_start, self._peak = now, max(self._peak, company)

    def note_reply(self, company: int, seconds: float, tokens: int) -> None:
        slowdown = self._slowdown(company, seconds, tokens)
        if slowdown > _QUEUED:
            self._lower(math.ceil(company / slowdown))
        elif slowdown < _SLOWED:
            self._borne = max(self._borne, min(company, self.limit))
            tried = (1 + _FASTEST_GROWTH) * self._borne + 1
            self._limit = max(self._limit, min(self._limit + self._growth, tried, self._most))
            self._growth = min(_FASTEST_GROWTH, self._growth * 2 ** (1 / self._limit))

    def is_new_ground(self, company: int) -> bool:
        """Whether so many at once have yet to be answered, which is reason enough for a refusal."""
        return company > max(1, self._borne)

    def note_refusal(self, started: float, now: float, in_flight: int) -> None:
        """Go down to those that it still serves. One burst of refusals halves the lanes at most."""
        if started >= self._backed_off_at and (self._borne or self._backed_off_at < 0):
            is_known = 0 < self._borne == self._ceiling
            self._share = max(self._share / 2, _LEAST_SHARE) if is_known else _SHARE_OF_A_LANE
            self._ceiling = self._borne
            self._floor, self._peak, self._borne, self._backed_off_at = self._peak // 2, 0, 0, now
        self._lower(max(in_flight, self._floor))

    def _lower(self, limit: int) -> None:
        self._limit = max(1, min(self.limit, limit))
        self._growth = self._share / self._limit

    def _slowdown(self, company: int, seconds: float, tokens: int) -> float:
        if not self._may_queue or tokens < _TOKENS_TO_TIME or seconds <= 0:
            return 1
        pace = seconds / tokens
        self._best_pace = pace if company == 1 else min(self._best_pace, pace)
        return pace / self._best_pace if seconds - tokens * self._best_pace > _NOTICEABLE_SECONDS else 1
