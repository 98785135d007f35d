"""Measures how cost and consistency change with the size of a window and of a group, on any endpoint."""

import json
import shutil
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from translate.cost.forecast import USUAL_CACHE_MINIMUM
from translate.cost.prices import in_input_tokens
from translate.files import check_name, write_file
from translate.pipeline.forecasting import Forecast, forecast_book
from translate.pipeline.options import Options, StrPath
from translate.pipeline.outlook import Constants
from translate.pipeline.results import Result
from translate.pipeline.translating import translate_book
from translate.routes.options import RouteOptions
from translate.session.sizing.gauge import Gauge
from translate.store import Store, StoredRequest, require_store
from translate.store.facts import Measures

COMPACT_AT = (1500, 2500, 4096, 8192, 20000)
GROUP_TOKENS = (400, 800, 1600)
_JSON = (".json",)


@dataclass(frozen=True)
class _Trial:
    book: Path
    options: Options
    forecast: Forecast


class Study:
    """Every window size on every book, and every group budget on the first. Making one spends nothing."""

    def __init__(
        self,
        books: Sequence[StrPath],
        language: str,
        model: RouteOptions = RouteOptions(),
        *,
        options: Options = Options(),
        path: StrPath | None = None,
    ) -> None:
        """`path` is a .json file, which holds the findings and the fitted constants after each trial."""
        self._language, self._model, self._path = language, model, Path(path) if path else None
        if self._path:
            check_name(self._path, _JSON)
        settings = [(Path(book), replace(options, compact_at=size)) for book in books for size in COMPACT_AT]
        settings += [(Path(books[0]), replace(options, group_tokens=size)) for size in GROUP_TOKENS]
        self._trials = [
            _Trial(book, each, forecast_book(book, language, model, options=each, curve=()))
            for at, (book, each) in enumerate(settings)
            if (book, each) not in settings[:at]
        ]
        self._gauges: list[Gauge] = []
        self._requests: list[StoredRequest] = []
        self.forecasts = [trial.forecast for trial in self._trials]
        self.findings: list[dict[str, Any]] = []

    @property
    def fitted(self) -> str:
        """The constants of the trials so far, in words."""
        return str(self._constants())

    def run(self) -> Iterator[dict[str, Any]]:
        """Each trial translates a copy of its book from nothing. `max_cost` binds the sum of all."""
        for trial in self._trials[len(self.findings) :]:
            limit, spent = trial.options.max_cost, _spent(self.findings)
            result = self._translate(
                trial.book, replace(trial.options, max_cost=limit and max(0, limit - spent))
            )
            self.findings.append(_finding(trial, result))
            if self._path:
                saved = {"findings": self.findings, "constants": asdict(self._constants())}
                write_file(self._path, json.dumps(saved, indent=2).encode(), _JSON)
            yield self.findings[-1]

    def _translate(self, book: Path, options: Options) -> Result:
        with TemporaryDirectory() as folder:
            copy = Path(folder, book.name)
            (shutil.copytree if book.is_dir() else shutil.copyfile)(book, copy)
            result = translate_book(copy, self._language, self._model, options=options)
            with Store(require_store(copy, None)) as store:
                self._gauges += [each.gauge for each in [store.facts.get(Measures)] if each]
                self._requests += store.requests.all()
        return result

    def _constants(self) -> Constants:
        """The tokenizer's ratios from the longest trial, and all else from every trial together."""
        gauges = self._gauges
        pooled = replace(
            max(gauges, key=lambda gauge: gauge.observations),
            source_words=sum(gauge.source_words for gauge in gauges),
            target_words=sum(gauge.target_words for gauge in gauges),
            handoff_size=sum(gauge.handoff_size for gauge in gauges) / len(gauges),
        )
        return Constants.fitted(pooled, self._requests, USUAL_CACHE_MINIMUM)


def _spent(findings: Iterable[dict[str, Any]]) -> float:
    return float(sum(finding["money"] or 0 for finding in findings))


def _finding(trial: _Trial, result: Result) -> dict[str, Any]:
    progress, report = result.progress, result.report
    return {
        "book": trial.book.stem,
        "compact_at": trial.options.compact_at,
        "group_tokens": trial.options.group_tokens,
        "requests": progress.spend.requests,
        "seams": progress.seams,
        "cost": round(in_input_tokens(progress.spend.usage)),
        "forecast": trial.forecast.cost,
        "money": progress.spend.cost,
        "judged": report.judged,
        "breaks": report.breaks,
        "register_shifts": len(report.register_shifts),
        "failed": progress.failed,
    }
