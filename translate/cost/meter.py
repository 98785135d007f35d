"""Counts every attempt, and stops a run before it passes the user's limit."""

import threading
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass

from translate.cost.prices import Tariff
from translate.errors import Paused
from translate.routes.model import Usage
from translate.session.records import Exchange

_MISSES_TO_WARN = 3
_REPLY_SLACK = 1.3


@dataclass(frozen=True)
class Spend:
    """Every request counts: handoffs, names and retries too."""

    requests: int = 0
    usage: Usage = Usage()
    cost: float | None = None
    """In US dollars, if the price is known."""
    estimated: bool = False
    """Whether the endpoint left out the usage of some request."""

    def plus(self, usage: Usage, cost: float | None, *, estimated: bool = False) -> "Spend":
        total = self.cost if cost is None else (self.cost or 0) + cost
        return Spend(self.requests + 1, self.usage + usage, total, self.estimated or estimated)


class Meter:
    def __init__(
        self, tariff: Tariff | None, max_cost: float | None, cache_minimum: int, notify: Callable[[str], None]
    ) -> None:
        self.spend = Spend()
        self._tariff = tariff
        self._max_cost = max_cost
        self._cache_minimum = cache_minimum
        self._notify = notify
        self._misses = 0
        self._warned = False
        self._set_aside: dict[int, float] = {}
        self._changed = threading.Condition()

    def reserve(self, prompt: int, expected_reply: int, max_reply: int) -> int:
        """Near the limit the reply's cap comes down, so that not even a runaway can pass it."""
        tariff, max_cost = self._tariff, self._max_cost
        if tariff is None or max_cost is None:
            return max_reply

        def worst(reply: int) -> float:
            return max(tariff(Usage(prompt, reply)), tariff(Usage(prompt, reply, written=prompt)))

        def left() -> float:
            return max_cost - (self.spend.cost or 0) - sum(self._set_aside.values())

        with self._changed:
            self._changed.wait_for(lambda: not self._set_aside or worst(max_reply) <= left())
            if worst(max_reply) > left():
                needed = min(max_reply, _REPLY_SLACK * expected_reply)
                max_reply = bisect_right(range(max_reply), left(), key=worst) - 1
                if max_reply < needed:
                    raise Paused(
                        f"The next request could pass --max-cost {max_cost:g}. The same command resumes."
                    )
            self._set_aside[threading.get_ident()] = worst(max_reply)
        return max_reply

    def release(self) -> None:
        with self._changed:
            self._set_aside.pop(threading.get_ident(), None)
            self._changed.notify_all()

    def charge(self, exchange: Exchange) -> None:
        exchange.cost = self._tariff(exchange.usage) if self._tariff else None
        with self._changed:
            self.spend = self.spend.plus(exchange.usage, exchange.cost, estimated=exchange.estimated)
            self._watch_cache(exchange)
            self.release()

    def _watch_cache(self, exchange: Exchange) -> None:
        if exchange.cacheable < self._cache_minimum or exchange.estimated or self._warned:
            return
        self._misses = 0 if exchange.usage.cached else self._misses + 1
        if self._misses == _MISSES_TO_WARN:
            self._warned = True
            self._notify(
                f"Warning: {_MISSES_TO_WARN} requests in a row should have hit the endpoint's cache, and it "
                "reports no hit. Without a cache a lower --context-compact-at may be cheaper; see `forecast`."
            )
