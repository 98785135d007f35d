"""What a whole book will take, before any request."""

import json
from collections.abc import Iterable, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import StatisticsError, linear_regression
from typing import Any

from translate.cost.forecast import Pace, Walk, walk
from translate.cost.prices import Tariff, find_tariff
from translate.errors import InputError
from translate.formats import source_language
from translate.languages import find_language
from translate.markers import plain
from translate.pipeline.engine import USUAL_CACHE_MINIMUM, make_guard, make_names
from translate.pipeline.options import Options, StrPath
from translate.pipeline.translating import read_chosen, units_asked
from translate.routes.choose import describe
from translate.routes.model import Usage
from translate.routes.options import RouteOptions
from translate.session.gauge import Gauge
from translate.session.session import first_of_each, standing_instructions
from translate.store import Request, Store, find_store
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
    def fitted(cls, gauge: Gauge, requests: Sequence[Request], cache_minimum: int) -> "Constants":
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


@dataclass(frozen=True)
class Forecast:
    model: str
    units: int
    chosen: Walk
    curve: list[Walk]
    constants: Constants
    measured: bool
    tariff: Tariff | None
    lanes: int

    def figures(self, walked: Walk, *, cache: bool) -> dict[str, Any]:
        return {"cost": walked.cost(cache=cache), "money": walked.money(self.tariff, cache=cache)}

    def cheapest(self, *, cache: bool) -> int:
        return min(
            self.curve, key=lambda each: each.money(self.tariff, cache=cache) or each.cost(cache=cache)
        ).compact_at

    def to_dict(self) -> dict[str, Any]:
        cache = self.constants.cache
        return {
            "model": self.model,
            "units": self.units,
            "compact_at": self.chosen.compact_at,
            "requests": len(self.chosen.requests),
            "seams": self.chosen.seams,
            **self.figures(self.chosen, cache=cache),
            "tokens": asdict(sum(self.chosen.usages(cache=cache), Usage())),
            "seconds": round(self.chosen.seconds(self.constants.pace) / self.lanes),
            "cache": cache,
            "measured": self.measured,
            "cheapest": {"cached": self.cheapest(cache=True), "uncached": self.cheapest(cache=False)},
            "curve": [
                {
                    "compact_at": each.compact_at,
                    "requests": len(each.requests),
                    "seams": each.seams,
                    "cached": self.figures(each, cache=True),
                    "uncached": self.figures(each, cache=False),
                }
                for each in self.curve
            ],
        }


def forecast_book(
    path: StrPath,
    language: str,
    route: RouteOptions,
    options: Options,
    *,
    constants: Constants | None = None,
    curve: Sequence[int] = CURVE,
) -> Forecast:
    """It uses what the book's store has measured, unless constants are given."""
    target, book = find_language(language), read_chosen(path, options)
    source, _ = source_language(book, options.source_language)
    model, profile = describe(route)
    cache_minimum = profile.cache_minimum or USUAL_CACHE_MINIMUM
    guard = make_guard(options, model, profile, source, target, None)
    units, _ = first_of_each(units_asked(book, options))
    store_path = find_store(book.path, target)
    with Store(store_path) if store_path else nullcontext() as store:
        if store and (requests := store.requests.all()) and not constants:
            gauge = _for_the_book(Gauge(**store.recall("gauge")), store, units)
            if route.model in (None, store.recall("gauged")):
                model = store.recall("gauged") if profile.route == "embedded" else model
                constants = Constants.fitted(gauge, requests, cache_minimum)
                guard.window = guard.window or store.recall("limits")["context_window"]
            else:  # Of another model's measures, only the length of its translation carries over.
                guard.gauge = replace(
                    guard.gauge, source_words=gauge.source_words, target_words=gauge.target_words
                )
    known = constants or Constants(guard.gauge)
    guard.gauge = known.gauge
    guard.check_room()
    names = make_names(None, [book], source, target, options)
    instructions = count_tokens(standing_instructions(options, source, target))

    def walk_at(compact_at: int) -> Walk:
        at = replace(guard, settings=replace(options, compact_at=compact_at))
        return walk(units, at, names, instructions, cache_minimum).with_reasoning(known.reasoning)

    walks = {compact_at: walk_at(compact_at) for compact_at in sorted({*curve, options.compact_at})}
    tariff = find_tariff(options.prices, model, profile)
    chosen = walks[options.compact_at]
    return Forecast(
        model, len(units), chosen, list(walks.values()), known, bool(constants), tariff, options.lanes
    )


def _for_the_book(gauge: Gauge, store: Store, units: Sequence[Unit]) -> Gauge:
    """A translation's length follows its source's characters, and front matter has more tokens to each."""
    measured = _density({unit.source for unit in store.units.translated()})
    return gauge.for_text(_density({unit.source for unit in units}) / measured) if measured else gauge


def _density(sources: Iterable[str]) -> float:
    texts = [f" {plain(source)}" for source in sources]
    return sum(map(count_tokens, texts)) / max(1, sum(map(len, texts)))


def _pace(requests: Sequence[Request]) -> Pace:
    tokens, seconds = [each.completion for each in requests], [each.seconds for each in requests]
    try:
        slope, intercept = linear_regression(tokens, seconds)
    except StatisticsError:
        slope = intercept = 0
    if slope > 0 and intercept > 0:
        return Pace(intercept, 1 / slope)
    return Pace(0, sum(tokens) / sum(seconds)) if sum(seconds) else Pace()
