"""Drives the real lanes through a book, with an imagined model whose replies have the expected size."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from glossary.name_script import choose_name_script
from glossary.rows import Row
from glossary.table import Entry, NameTable
from translate.cost.prices import Tariff, in_input_tokens
from translate.languages import Language
from translate.routes.model import Reply, Usage
from translate.session import wire
from translate.session.grouper import Group
from translate.session.handoff import clipped
from translate.session.judge import Judge, Verdict
from translate.session.lane import GroupRequest
from translate.session.names.candidates import Candidates
from translate.session.names.keeper import NameKeeper
from translate.session.names.requests import NamesRequest
from translate.session.records import Answer, Exchange, Request
from translate.session.scheduler import stages
from translate.session.seams import HandoffRequest
from translate.session.session import Past, Session
from translate.session.sizing.gauge import Gauge
from translate.session.sizing.guard import Guard
from translate.session.window import Turn
from translate.unit import Unit

# The share of a handoff that is its summary. The rest is names that were not asked for.
_SUMMARY_SHARE = 0.5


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


@dataclass(frozen=True)
class Itinerary:
    """What is walked, whatever the size of a window."""

    units: Sequence[Unit]
    source: Language
    target: Language
    candidates: Candidates
    lanes: int
    cache_minimum: int

    def walk(self, guard: Guard) -> Walk:
        guard = replace(guard, gauge=_FixedGauge(**vars(guard.gauge)))
        script = choose_name_script(self.source.tag, self.source.tag)
        names = _TrustingKeeper(NameTable(language=self.source.tag), self.candidates, script, self.target)
        judge = _TrustingJudge([], self.source, self.target)
        session = Session(
            units=self.units,
            source=self.source,
            target=self.target,
            past=Past(),
            names=names,
            guard=guard,
            judge=judge,
        )
        walked, windows = Walk(guard.settings.compact_at), 0
        for lanes in stages(session, self.units, self.lanes):
            for lane in lanes:
                while request := lane.next_request():
                    windows += request.kind == "group" and not request.window.turns
                    answer = self._imagined_answer(request, guard)
                    walked.requests.append(answer.exchange.usage)
                    lane.accept(request, answer)
        walked.seams = max(0, windows - 1)
        return walked

    def _imagined_answer(self, request: Request, guard: Guard) -> Answer:
        turns = request.window.turns
        prompt = guard.gauge.likely_size(request.window, request.size) + guard.overhead
        cached = turns[-1].prompt_tokens if turns and turns[-1].prompt_tokens >= self.cache_minimum else 0
        written = prompt - cached if prompt >= self.cache_minimum else 0
        usage = Usage(prompt, request.expected_reply, cached, written)
        size = round(request.expected_reply / guard.gauge.reply_ratio)
        exchange = Exchange(request.kind, "", "", request.message, prompt, usage=usage, raw_tokens=size)
        return Answer(Reply(_imagined_text(request, guard.gauge)), exchange, prompt, usage.completion)


def _imagined_text(request: Request, gauge: Gauge) -> str:
    """Only its names and summary matter, since later requests show them. The source stands in for both."""
    if isinstance(request, NamesRequest):
        return wire.numbered(enumerate(map(_stand_in, request.names), 1))
    if not isinstance(request, GroupRequest | HandoffRequest) or request.ask is None:
        return ""
    told = [line.source for line in request.window.lines[-40:]] or [request.message]
    summary = clipped(wire.as_text(" ".join(told)), round(_SUMMARY_SHARE * gauge.handoff_size))
    pairs = (f"{name} = {_stand_in(name)}" for name in request.ask.wanted)
    return "\n".join(["[handoff]", f"So far: {summary}", *pairs])


def _stand_in(name: str) -> str:
    return f"{name}~"


class _TrustingJudge(Judge):
    def learn(self, source: str, target: str) -> None:
        """There is nothing to check."""

    def judge(
        self, answer: Answer, group: Group, entries: Sequence[Sequence[Entry]], *, bare: bool
    ) -> Verdict:
        for piece in group:
            piece.target = piece.text
        return Verdict(handoff=answer.reply.text.splitlines()[1:] or None, verbatim=True)


class _TrustingKeeper(NameKeeper):
    def stands(self, pair: Entry, rows: Sequence[Row]) -> bool:
        return True


class _FixedGauge(Gauge):
    """It learns nothing from imagined replies."""

    def observe_turn(self, group: Group, turn: Turn) -> None:
        pass

    def observe_handoff(self, size: int, pairs: int) -> None:
        pass
