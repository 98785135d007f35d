"""Drives the real lanes through a book, with an imagined model whose replies have the expected size."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from itertools import accumulate
from typing import Literal

from glossary.name_script import choose_name_script
from glossary.rows import Row
from glossary.table import Entry, NameTable
from translate.cost.prices import Tariff, in_input_tokens
from translate.languages import Language
from translate.routes.model import Profile, Reply, Usage
from translate.session import wire
from translate.session.grouper import Group
from translate.session.handoff import clipped
from translate.session.judge import Judge, Verdict
from translate.session.lane import GroupRequest
from translate.session.names.candidates import Candidates
from translate.session.names.keeper import NameKeeper
from translate.session.names.requests import NamesRequest, name_stages
from translate.session.plain_lines import PlainLines
from translate.session.records import Answer, Exchange, Lane, Request
from translate.session.scheduler import prose_stage, weight
from translate.session.seams import HandoffRequest
from translate.session.session import Past, Session
from translate.session.sizing.gauge import Gauge
from translate.session.sizing.guard import Guard
from translate.session.window import Turn
from translate.unit import Unit

USUAL_CACHE_MINIMUM = 1024
LANES_OF_AUTO = 16
"""How many requests at once an endpoint is assumed to serve."""

# The share of a handoff that is its summary. The rest is names that were not asked for.
_SUMMARY_SHARE = 0.5
# A sample is so many stretches, from all over the book.
_STRETCHES = 16


@dataclass(frozen=True)
class Pace:
    seconds_a_request: float = 0.5
    tokens_a_second: float = 100


@dataclass(frozen=True)
class Allowance:
    """What the user allows."""

    lanes: int | Literal["auto"] = 1
    rpm: float | None = None
    tpm: int | None = None


@dataclass
class Walk:
    """The requests of one setting, as an endpoint with a working cache would report them."""

    requests: list[tuple[Usage, float]] = field(default_factory=list)
    """Each with how many of the book's it stands for."""
    windows: float = 0

    def __add__(self, other: "Walk") -> "Walk":
        return Walk(self.requests + other.requests, self.windows + other.windows)

    @property
    def count(self) -> int:
        return round(sum(times for _, times in self.requests))

    @property
    def seams(self) -> int:
        return max(0, round(self.windows) - 1)

    @property
    def tokens(self) -> Usage:
        def total(figure: str) -> int:
            return round(sum(times * getattr(usage, figure) for usage, times in self.requests))

        return Usage(*(total(each.name) for each in fields(Usage)))

    @property
    def cost(self) -> int:
        return round(in_input_tokens(self.tokens))

    def money(self, tariff: Tariff | None) -> float | None:
        return sum((times * tariff(usage) for usage, times in self.requests), 0.0) if tariff else None

    def seconds(self, pace: Pace, limits: Allowance) -> int:
        tokens, count = self.tokens, self.count
        one_by_one = count * pace.seconds_a_request + tokens.completion / pace.tokens_a_second
        lanes = min(LANES_OF_AUTO, count // 2) if limits.lanes == "auto" else min(limits.lanes, count)
        by_requests = 60 * max(0, count - 1) / limits.rpm if limits.rpm else 0
        by_tokens = 60 * ((tokens.prompt + tokens.completion) // limits.tpm) if limits.tpm else 0
        return round(max(one_by_one / max(1, lanes), by_requests, by_tokens))

    def with_reasoning(self, share: float) -> "Walk":
        def thinking(usage: Usage) -> Usage:
            return Usage(completion=(tokens := round(usage.completion * share)), reasoning=tokens)

        return replace(self, requests=[(usage + thinking(usage), times) for usage, times in self.requests])

    def uncached(self) -> "Walk":
        requests = [(replace(usage, cached=0, written=0), times) for usage, times in self.requests]
        return replace(self, requests=requests)


@dataclass(frozen=True)
class Itinerary:
    """What is walked, whatever the size of a window."""

    units: Sequence[Unit]
    source: Language
    target: Language
    candidates: Candidates
    names: Sequence[str]
    """The candidates that have yet to be asked for."""
    lanes: int | Literal["auto"]
    profile: Profile
    plain_lines: PlainLines | None

    def walk(self, guard: Guard, most: int) -> Walk:
        """A book of over `most` characters is judged by a sample of that size."""
        units = self._sample(most)
        session, walked = self._session(units, guard), Walk()
        for lanes in name_stages(session, self.names, 1):
            self._follow(lanes, session.guard, walked, times=1)
        times = self._starts[-1] / max(1, sum(map(weight, units)))
        count = max(1, round((1 if self.lanes == "auto" else self.lanes) / (times or 1)))
        self._follow(prose_stage(session, units, count), session.guard, walked, times)
        return walked

    @cached_property
    def _starts(self) -> list[int]:
        return [0, *accumulate(map(weight, self.units))]

    def _sample(self, most: int) -> Sequence[Unit]:
        if self._starts[-1] <= most:
            return self.units
        starts, period, stretch = self._starts, self._starts[-1] / _STRETCHES, most // _STRETCHES
        places: dict[int, None] = {}
        # From the middle of each period, since a book opens with front matter.
        for start in ((n + 0.5) * period - stretch / 2 for n in range(_STRETCHES)):
            places |= dict.fromkeys(
                range(bisect_right(starts, start) - 1, bisect_left(starts, start + stretch))
            )
        units = (self.units[at] for at in places)
        return [replace(unit, source=unit.source[: most // len(places) + stretch]) for unit in units]

    def _session(self, units: Sequence[Unit], guard: Guard) -> Session:
        asked, script = set(self.names), choose_name_script(self.source.tag, self.source.tag)
        settled = (each.source for each in self.candidates if each.source not in asked)
        entries = (Entry(name, _stand_in(name), origin="asked") for name in settled)
        table = NameTable(entries, language=self.source.tag)
        return Session(
            units=units,
            source=self.source,
            target=self.target,
            past=Past(),
            names=_TrustingKeeper(table, self.candidates, script, self.target),
            guard=replace(guard, gauge=_FixedGauge(**vars(guard.gauge))),
            judge=_TrustingJudge(),
            plain_lines=self.plain_lines,
        )

    def _follow(self, lanes: Iterable[Lane], guard: Guard, walked: Walk, times: float) -> None:
        for lane in lanes:
            while request := lane.next_request():
                walked.windows += times * (request.kind == "group" and not request.window.turns)
                answer = self._imagined_answer(request, guard)
                walked.requests.append((answer.exchange.usage, times))
                lane.accept(request, answer)

    def _imagined_answer(self, request: Request, guard: Guard) -> Answer:
        profile, turns = self.profile, request.window.turns
        least = profile.smallest_cached or profile.cache_minimum or USUAL_CACHE_MINIMUM
        prompt = guard.gauge.likely_size(request.window, request.size) + guard.overhead
        cached = turns[-1].prompt_tokens if turns and turns[-1].prompt_tokens >= least else 0
        writes = prompt >= least and not (request.is_last and profile.skips_last_write)
        usage = Usage(prompt, request.expected_reply, cached, prompt - cached if writes else 0)
        size = round(request.expected_reply / guard.gauge.reply_ratio)
        exchange = Exchange(request.kind, "", "", request.message, prompt, usage=usage, raw_tokens=size)
        return Answer(Reply(_imagined_text(request, guard.gauge)), exchange, prompt, usage.completion)


def _imagined_text(request: Request, gauge: Gauge) -> str:
    """Only its names and summary matter, since later requests show them. The source stands in for both."""
    if isinstance(request, NamesRequest):
        renderings = map(_stand_in, request.names)
        return wire.numbered(enumerate(renderings, 1)) if request.window.system else "\n".join(renderings)
    if not isinstance(request, GroupRequest | HandoffRequest) or request.ask is None:
        return ""
    told = [line.source for line in request.window.lines[-40:]] or [request.message]
    summary = clipped(wire.as_text(" ".join(told)), round(_SUMMARY_SHARE * gauge.handoff_size))
    pairs = (f"{name} = {_stand_in(name)}" for name in request.ask.wanted)
    return "\n".join(["[handoff]", f"So far: {summary}", *pairs])


def _stand_in(name: str) -> str:
    return f"{name}~"


class _TrustingJudge(Judge):
    def __init__(self) -> None:
        """There is nothing to check."""

    def learn(self, source: str, target: str) -> None:
        pass

    def judge(
        self, answer: Answer, group: Group, entries: Sequence[Sequence[Entry]], *, bare: bool
    ) -> Verdict:
        for piece in group:
            piece.target = piece.text
        return Verdict(handoff=answer.reply.text.splitlines()[1:] or None, verbatim=True)


class _TrustingKeeper(NameKeeper):
    def entries_in(self, text: str) -> list[Entry]:
        """Every entry is a candidate, and those have been searched for once and for all."""
        return list(filter(None, map(self.table.get, self.candidates.held_by([text]))))

    def stands(self, pair: Entry, rows: Sequence[Row]) -> bool:
        return True


class _FixedGauge(Gauge):
    """It learns nothing from imagined replies."""

    def observe_turn(self, group: Group, turn: Turn) -> None:
        pass

    def observe_handoff(self, size: int, pairs: int) -> None:
        pass
