"""Measures how cost and consistency change with the size of a window and of a group, on any endpoint."""

import shutil
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from translate.cost.prices import in_input_tokens
from translate.languages import find_language
from translate.pipeline.engine import USUAL_CACHE_MINIMUM
from translate.pipeline.forecasting import Constants, Forecast, forecast_book
from translate.pipeline.options import Listener, Options, Result
from translate.pipeline.translating import translate_book
from translate.routes.options import RouteOptions
from translate.session.gauge import Gauge
from translate.store import Request, Store, store_path

COMPACT_AT = (1500, 2500, 4096, 8192, 20000)
GROUP_TOKENS = (400, 800, 1600)


@dataclass(frozen=True)
class Trial:
    book: Path
    options: Options
    forecast: Forecast


@dataclass(frozen=True)
class Finding:
    trial: Trial
    result: Result
    gauge: Gauge
    requests: list[Request]

    def to_dict(self) -> dict[str, object]:
        trial, progress, report = self.trial, self.result.progress, self.result.report
        return {
            "book": trial.book.stem,
            "compact_at": trial.options.compact_at,
            "group_tokens": trial.options.group_tokens,
            "requests": progress.spend.requests,
            "seams": progress.seams,
            "cost": round(in_input_tokens(progress.spend.usage)),
            "forecast": trial.forecast.to_dict()["cost"],
            "money": progress.spend.cost,
            "judged": report.judged,
            "breaks": report.breaks,
            "register_shifts": len(report.register_shifts),
            "failed": progress.failed,
        }


def plan_study(books: Sequence[Path], language: str, route: RouteOptions, options: Options) -> list[Trial]:
    """Every window size on every book, and every group budget on the first."""
    settings = [(book, replace(options, compact_at=size)) for book in books for size in COMPACT_AT]
    settings += [(books[0], replace(options, group_tokens=size)) for size in GROUP_TOKENS]
    return [
        Trial(book, each, forecast_book(book, language, route, each, curve=()))
        for book, each in dict.fromkeys(settings)
    ]


def run_study(
    trials: Sequence[Trial], language: str, route: RouteOptions, listener: Listener
) -> Iterator[Finding]:
    """Each trial translates a copy of its book from nothing. `max_cost` binds the sum of all."""
    spent = 0.0
    for trial in trials:
        limit = trial.options.max_cost
        options = replace(trial.options, max_cost=limit and max(0, limit - spent))
        with TemporaryDirectory() as folder:
            copy = Path(folder, trial.book.name)
            (shutil.copytree if trial.book.is_dir() else shutil.copyfile)(trial.book, copy)
            result = translate_book(copy, language, route, options=options, listener=listener)
            with Store(store_path(copy, find_language(language))) as store:
                finding = Finding(trial, result, Gauge(**store.recall("gauge")), store.requests.all())
        spent += result.progress.spend.cost or 0
        yield finding


def fit_constants(findings: Sequence[Finding]) -> Constants:
    """The tokenizer's ratios from the longest trial, and all else from every trial together."""
    gauges = [finding.gauge for finding in findings]
    pooled = replace(
        max(gauges, key=lambda gauge: gauge.observations),
        source_words=sum(gauge.source_words for gauge in gauges),
        target_words=sum(gauge.target_words for gauge in gauges),
        handoff_size=sum(gauge.handoff_size for gauge in gauges) / len(gauges),
    )
    return Constants.fitted(
        pooled, [request for each in findings for request in each.requests], USUAL_CACHE_MINIMUM
    )
