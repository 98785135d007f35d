import json
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from translate.cli.flags import RouteFlags, RunFlags, TargetLanguage, TrialFlags
from translate.cli.terminal import count, duration, money, print_table, say, warn
from translate.files import check_name, write_file

if TYPE_CHECKING:
    from translate.pipeline.studying import Finding

_JSON = (".json",)
_COLUMNS = {
    "book": "Book",
    "compact_at": ">Window",
    "group_tokens": ">Group",
    "requests": ">Requests",
    "seams": ">Seams",
    "cost": ">Cost",
    "forecast": ">Forecast",
    "judged": ">Judged",
    "breaks": ">Breaks",
    "register_shifts": ">Shifts",
    "failed": ">Failed",
}


def study(
    books: Annotated[list[Path], typer.Argument(help="Three books make a good study.")],
    *,
    language: TargetLanguage,
    spend: Annotated[
        bool, typer.Option("--spend", help="Run it. Without this, only its price is shown.")
    ] = False,
    path: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A .json file for the findings and the fitted constants."),
    ] = None,
    route: RouteFlags,
    trial: TrialFlags,
    flags: RunFlags,
) -> None:
    """Measure cost, seams and breaks at five window sizes and three group budgets."""
    from translate.pipeline.options import Listener
    from translate.pipeline.studying import plan_study, run_study

    if path:
        check_name(path, _JSON)
    trials = plan_study(books, language, route.route(), flags.options(language, **trial.scope()))
    forecasts = [each.forecast.to_dict() for each in trials]
    cost, seconds = (sum(each[figure] for each in forecasts) for figure in ("cost", "seconds"))
    price = money(_total(each["money"] for each in forecasts))
    say(f"{count(len(trials), 'run')}: about {cost:,} input-token equivalents, {price}, {duration(seconds)}.")
    if not spend:
        say("Nothing was spent. Add --spend to run it; --test_num makes it smaller, and --max-cost caps it.")
        return
    findings = []
    try:
        for finding in run_study(trials, language, route.route(), Listener()):
            findings.append(finding)
            warn(f"Run {len(findings)} of {len(trials)} is done.")
    finally:  # A study that stops early still shows what was paid for.
        if findings:
            _conclude(findings, path)


def _conclude(findings: list["Finding"], path: Path | None) -> None:
    from translate.pipeline.studying import fit_constants

    rows, constants = [each.to_dict() for each in findings], fit_constants(findings)
    print_table(list(_COLUMNS.values()), ([row[name] for name in _COLUMNS] for row in rows))
    say(f"\nFitted: {constants}")
    say(f"Spent: {money(_total(each.result.progress.spend.cost for each in findings))}")
    if path:
        saved = {"findings": rows, "constants": asdict(constants)}
        write_file(path, json.dumps(saved, indent=2).encode(), _JSON)


def _total(sums: Iterable[float | None]) -> float | None:
    known = [each for each in sums if each is not None]
    return sum(known) if known else None
