import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from translate.cli.flags import RouteFlags, RunFlags, TargetLanguage, TrialFlags
from translate.cli.terminal import count, duration, money, print_table, say, warn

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
    from translate.files import check_name, write_file
    from translate.pipeline.options import Listener
    from translate.pipeline.studying import fit_constants, plan_study, run_study

    if path:
        check_name(path, (".json",))
    trials = plan_study(books, language, route.route(), flags.options(language, **trial.scope()))
    forecasts = [each.forecast.to_dict() for each in trials]
    price = sum(each["money"] for each in forecasts) if trials[0].forecast.tariff else None
    say(
        f"{count(len(trials), 'run')}: about {sum(each['cost'] for each in forecasts):,} input-token equivalents, "
        f"{money(price)}, {duration(sum(each['seconds'] for each in forecasts))}."
    )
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
            rows, constants = [each.to_dict() for each in findings], fit_constants(findings)
            print_table(list(_COLUMNS.values()), ([row[name] for name in _COLUMNS] for row in rows))
            say(
                f"\nFitted: {constants}\nSpent: {money(sum(each.result.progress.spend.cost or 0 for each in findings) if price is not None else None)}"
            )
            if path:
                write_file(
                    path,
                    json.dumps({"findings": rows, "constants": asdict(constants)}, indent=2).encode(),
                    (".json",),
                )
