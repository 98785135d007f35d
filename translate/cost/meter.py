"""Counts every attempt, and stops a run before it passes the user's limit."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from translate.cost.prices import Tariff
from translate.errors import Paused
from translate.routes.model import Usage

if TYPE_CHECKING:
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
    """Whether some request was counted by us, for want of usage that could be true."""

    def plus(self, usage: Usage, cost: float | None, *, estimated: bool = False) -> "Spend":
        total = self.cost if cost is None else (self.cost or 0) + cost
        return Spend(self.requests + 1, self.usage + usage, total, self.estimated or estimated)


@dataclass(frozen=True, eq=False)
class Reservation:
    """Money set aside for a request in flight."""

    max_reply: int
    """The reply tokens that it covers."""
    dollars: float = 0


class Meter:
    def __init__(
        self,
        tariff: Tariff | None,
        max_cost: float | None,
        cache_minimum: int,
        warn: Callable[[str], None],
        flex_tariff: Tariff | None = None,
    ) -> None:
        self.spend = Spend()
        self._tariff = tariff
        self._flex_tariff = flex_tariff or tariff
        self._max_cost = max_cost
        self._cache_minimum = cache_minimum
        self._warn = warn
        self._misses = 0
        self._warned = False
        self._reserved: set[Reservation] = set()

    def reserve(self, prompt: int, expected_reply: int, max_reply: int) -> Reservation | None:
        """None if the request must wait for those in flight, which seldom cost all that is set aside.

        Near the limit the reply's cap comes down, so that not even a runaway can pass it. The full price
        is set aside on flex too, since a vendor may serve a request at another tier.
        """
        tariff, max_cost = self._tariff, self._max_cost
        if tariff is None or max_cost is None:
            return Reservation(max_reply)

        def worst(reply: int) -> float:
            return max(tariff(Usage(prompt, reply)), tariff(Usage(prompt, reply, written=prompt)))

        left = max_cost - (self.spend.cost or 0) - sum(each.dollars for each in self._reserved)
        if worst(max_reply) > left:
            if self._reserved:
                return None
            needed = min(max_reply, _REPLY_SLACK * expected_reply)
            max_reply = bisect_right(range(max_reply), left, key=worst) - 1
            if max_reply < needed:
                raise Paused(
                    f"The next request could pass `max_cost` {max_cost:g}. The same command resumes."
                )
        self._reserved.add(reservation := Reservation(max_reply, worst(max_reply)))
        return reservation

    def release(self, reservation: Reservation) -> None:
        self._reserved.discard(reservation)

    def charge(self, exchange: "Exchange", reservation: Reservation) -> None:
        """Count an attempt, and set its cost."""
        tariff = self._flex_tariff if exchange.tier == "flex" else self._tariff
        exchange.cost = tariff(exchange.usage) if tariff else None
        self.spend = self.spend.plus(exchange.usage, exchange.cost, estimated=exchange.estimated)
        self._watch_cache(exchange)
        self.release(reservation)

    def _watch_cache(self, exchange: "Exchange") -> None:
        if exchange.cacheable < self._cache_minimum or exchange.estimated or self._warned:
            return
        self._misses = 0 if exchange.usage.cached else self._misses + 1
        if self._misses == _MISSES_TO_WARN:
            self._warned = True
            self._warn(
                f"{_MISSES_TO_WARN} requests in a row should have hit the endpoint's cache, and it reports "
                "no hit. Without a cache a lower `compact_at` may be cheaper; see `forecast`."
            )
