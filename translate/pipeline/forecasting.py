"""What a whole book will take, before any request."""

import json
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import StatisticsError, linear_regression
from typing import Any

from translate.cost.forecast import Itinerary, Pace, Walk
from translate.cost.prices import Tariff, find_tariff
from translate.errors import InputError
from translate.formats import source_language
from translate.languages import find_language
from translate.markers import plain
from translate.pipeline.books import read_source
from translate.pipeline.options import Options, StrPath
from translate.pipeline.runner import USUAL_CACHE_MINIMUM, find_candidates, make_guard
from translate.pipeline.translating import selection_of, units_asked
from translate.routes.choose import describe
from translate.routes.model import Usage
from translate.routes.options import RouteOptions
from translate.session.session import first_of_each
from translate.session.sizing.gauge import Gauge
from translate.store import Store, StoredRequest, find_store
from translate.store.facts import Measures
from translate.tokens import count_tokens
from translate.unit import Unit

CURVE = (1500, 2500, 4096, 6000, 8192, 13000, 20000)


@dataclass(frozen=True)
class Constants:
    """What a forecast assumes, where it has been measured."""

    gauge: Gauge
    pace: Pace = Pace()
    cache: bool = True
    reasoning: float = 0
    """Hidden tokens for each token of reply."""

    @classmethod
    def fitted(cls, gauge: Gauge, requests: Sequence[StoredRequest], cache_minimum: int) -> "Constants":
        answered = [request for request in requests if request.completion]
        should_hit = [each for each in answered if each.cacheable >= cache_minimum and not each.estimated]
        usage = sum((request.usage for request in answered), Usage())
        cache = not should_hit or any(request.cached for request in should_hit)
        return cls(
            gauge, _pace(answered), cache, usage.reasoning / max(1, usage.completion - usage.reasoning)
        )

    def __str__(self) -> str:
        gauge, pace = self.gauge, self.pace
        return (
            f"{gauge.growth * gauge.reply_ratio / gauge.message_ratio:.2f} tokens out for one in, "
            f"{gauge.handoff_size:.0f} tokens a handoff, overhead {gauge.unseen}, "
            f"{'a' if self.cache else 'no'} cache, "
            f"{pace.seconds_a_request:.2f} s a request and {pace.tokens_a_second:,.0f} tokens a second"
        )

    @classmethod
    def read(cls, path: Path) -> "Constants":
        try:
            saved = json.loads(path.read_bytes())["constants"]
            return cls(Gauge(**saved["gauge"]), Pace(**saved["pace"]), saved["cache"], saved["reasoning"])
        except (OSError, ValueError, LookupError, TypeError) as error:
            raise InputError(f"{path} is not a file that `translate study -o` wrote: {error}.") from error


@dataclass(frozen=True, kw_only=True)
class Forecast:
    """For the whole book, at the chosen `compact_at`."""

    model: str
    units: int
    compact_at: int
    requests: int
    seams: int
    cost: int
    """In input-token equivalents, which need no price."""
    money: float | None
    """In US dollars, if the price is known."""
    money_by_tier: dict[str, float]
    """The same at `default` and at `flex`. It is empty unless flex is known to be cheaper."""
    tokens: Usage
    seconds: int
    tokens_a_second: float
    lanes: int
    cache: bool
    measured: bool
    """Whether it rests on this model's own figures."""
    cheapest: dict[str, int]
    curve: list[dict[str, Any]]
    """The same at other sizes of window, as `forecast --json` gives it."""

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def plot(self, path: StrPath) -> None:
        """Draw the curve, as .svg or .png."""
        from translate.cost.plot import draw_curve

        draw_curve(Path(path), self.to_dict())


def forecast_book(
    book: StrPath,
    language: str,
    model: RouteOptions = RouteOptions(),
    *,
    options: Options = Options(),
    study: StrPath | None = None,
    curve: Sequence[int] = CURVE,
) -> Forecast:
    """It uses what the book's store has measured, or the constants in a study's file. No model is called."""
    constants = Constants.read(Path(study)) if study else None
    target = find_language(language)
    document = read_source(Path(book), selection_of(options), target).document
    source, _ = source_language(document, options.source_language)
    name, profile = describe(model)
    cache_minimum = profile.cache_minimum or USUAL_CACHE_MINIMUM
    guard = make_guard(options, name, profile, source, target, None)
    units, _ = first_of_each(units_asked(document, options))
    path = find_store(document.path, target)
    with Store(path) if path else nullcontext() as store:
        measures = store.facts.get(Measures) if store and not constants else None
        if store and measures and (requests := store.requests.all()):
            gauge = _for_the_book(measures.gauge, store, units)
            if model.model in (None, measures.model) and replace(guard, gauge=gauge).has_room:
                name = measures.model if profile.route == "embedded" else name
                constants = Constants.fitted(gauge, requests, cache_minimum)
                guard.window = guard.window or measures.limits.context_window
            else:  # Of another model's measures, only the length of its translation carries over.
                guard.gauge = replace(
                    guard.gauge, source_words=gauge.source_words, target_words=gauge.target_words
                )
    known = constants or Constants(guard.gauge)
    guard.gauge = known.gauge
    guard.check_room()
    candidates = find_candidates([document], source, options)
    itinerary = Itinerary(units, source, target, candidates, options.lanes, cache_minimum)
    walks = {
        size: itinerary.walk(replace(guard, settings=replace(options, compact_at=size))).with_reasoning(
            known.reasoning
        )
        for size in sorted({*curve, options.compact_at})
    }
    tariff, chosen = (
        find_tariff(options.prices, name, profile, profile.service_tier),
        walks[options.compact_at],
    )
    points = [_point(walk, tariff) for walk in walks.values()]
    full, flex = (
        chosen.money(find_tariff(options.prices, name, profile, tier), cache=known.cache)
        for tier in ("", "flex")
    )
    return Forecast(
        model=name,
        units=len(units),
        compact_at=options.compact_at,
        requests=len(chosen.requests),
        seams=chosen.seams,
        cost=chosen.cost(cache=known.cache),
        money=chosen.money(tariff, cache=known.cache),
        money_by_tier={"default": full, "flex": flex}
        if profile.has_flex and full and flex and flex < full
        else {},
        tokens=sum(chosen.usages(cache=known.cache), Usage()),
        seconds=round(chosen.seconds(known.pace) / options.lanes),
        tokens_a_second=known.pace.tokens_a_second,
        lanes=options.lanes,
        cache=known.cache,
        measured=bool(constants),
        cheapest={kind: _cheapest(points, kind) for kind in ("cached", "uncached")},
        curve=points,
    )


def _point(walk: Walk, tariff: Tariff | None) -> dict[str, Any]:
    def figures(*, cache: bool) -> dict[str, Any]:
        return {"cost": walk.cost(cache=cache), "money": walk.money(tariff, cache=cache)}

    return {
        "compact_at": walk.compact_at,
        "requests": len(walk.requests),
        "seams": walk.seams,
        "cached": figures(cache=True),
        "uncached": figures(cache=False),
    }


def _cheapest(points: Sequence[dict[str, Any]], kind: str) -> int:
    return int(min(points, key=lambda point: point[kind]["money"] or point[kind]["cost"])["compact_at"])


def _for_the_book(gauge: Gauge, store: Store, units: Sequence[Unit]) -> Gauge:
    """A translation's length follows its source's characters, and front matter has more tokens to each."""
    measured = _density({unit.source for unit in store.units.translated()})
    return gauge.for_text(_density({unit.source for unit in units}) / measured) if measured else gauge


def _density(sources: Iterable[str]) -> float:
    texts = [f" {plain(source)}" for source in sources]
    return sum(map(count_tokens, texts)) / max(1, sum(map(len, texts)))


def _pace(requests: Sequence[StoredRequest]) -> Pace:
    tokens, seconds = [each.completion for each in requests], [each.seconds for each in requests]
    try:
        slope, intercept = linear_regression(tokens, seconds)
    except StatisticsError:
        slope = intercept = 0
    if slope > 0 and intercept > 0:
        return Pace(intercept, 1 / slope)
    return Pace(0, sum(tokens) / sum(seconds)) if sum(seconds) else Pace()
