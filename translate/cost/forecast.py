"""Walks a book through the real grouper and window rules, with expected sizes in place of a model."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from translate.cost.prices import Tariff, in_input_tokens
from translate.routes.model import Usage
from translate.session.gauge import FRAMING, numbered_size
from translate.session.grouper import Backlog, Group
from translate.session.guard import Guard
from translate.session.names import Names
from translate.session.pieces import Draft
from translate.unit import Unit

# In our tokens.
_CLOSING_LINE = 12
_HANDOFF_ASK = 70
_NAME_ASKED = 3
_NAME_LINE = 8
_OPENING = 240


@dataclass(frozen=True)
class Pace:
    seconds_a_request: float = 0.5
    tokens_a_second: float = 100


@dataclass
class Walk:
    """The requests of one setting, as an endpoint with a working cache would report them."""

    compact_at: int
    requests: list[Usage] = field(default_factory=list)
    seams: int = 0

    def with_reasoning(self, share: float) -> "Walk":
        thinking = [round(each.completion * share) for each in self.requests]
        requests = [
            each + Usage(completion=n, reasoning=n) for each, n in zip(self.requests, thinking, strict=True)
        ]
        return replace(self, requests=requests)

    def usages(self, *, cache: bool) -> list[Usage]:
        return self.requests if cache else [replace(each, cached=0, written=0) for each in self.requests]

    def cost(self, *, cache: bool) -> int:
        return round(in_input_tokens(sum(self.usages(cache=cache), Usage())))

    def money(self, tariff: Tariff | None, *, cache: bool) -> float | None:
        return sum(map(tariff, self.usages(cache=cache))) if tariff else None

    def seconds(self, pace: Pace) -> float:
        written = sum(each.completion for each in self.requests)
        return len(self.requests) * pace.seconds_a_request + written / pace.tokens_a_second


def walk(units: Sequence[Unit], guard: Guard, names: Names, instructions: int, cache_minimum: int) -> Walk:
    """`instructions` is the size of the system prompt, in our tokens."""
    settings, gauge = guard.settings, guard.gauge
    backlog = Backlog((piece for unit in units for piece in Draft(unit).pieces), settings.max_units)
    result = Walk(settings.compact_at)
    tabled: set[str] = {entry.source for entry in names.table}
    opening = 0
    while backlog:
        size = (instructions + opening) * gauge.message_ratio + 2 * FRAMING
        cached, in_view, last = 0, set[str](), False
        while backlog and not last:
            group = backlog.take(guard.budget, stop_at_chapter=guard.past_soft(round(size)))
            new_names = set(names.held_by(piece.text for piece in group)) - in_view
            in_view |= new_names
            size += _message(group, len(new_names & tabled)) * gauge.message_ratio + FRAMING
            reply = guard.expected_reply(group)
            upcoming = backlog.upcoming(guard.budget)
            last = not settings.carries_history or bool(
                upcoming and guard.ends_window(round(size), group, upcoming)
            )
            if last and settings.carries_history:
                wanted = min(len(in_view - tabled), guard.most_names)
                size += _HANDOFF_ASK + _NAME_ASKED * wanted
                reply += round(gauge.expected_handoff(wanted) * gauge.reply_ratio)
                tabled |= in_view
                opening = min(_OPENING, guard.opening_cap)
            prompt = round(size) + guard.overhead
            cacheable = prompt if prompt >= cache_minimum else 0
            result.requests.append(Usage(prompt, reply, cached, written=max(0, cacheable - cached)))
            cached = cacheable
            size += reply + FRAMING
        result.seams += bool(backlog)
    return result


def _message(group: Group, name_lines: int) -> int:
    return numbered_size(group) + _NAME_LINE * name_lines + _CLOSING_LINE
