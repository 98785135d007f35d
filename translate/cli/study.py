from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

import translate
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
    options = flags.options(language, **trial.scope())
    planned = translate.Study(books, language, route.route(), options=options, path=path)
    forecasts = planned.forecasts
    cost, seconds = sum(each.cost for each in forecasts), sum(each.seconds for each in forecasts)
    runs, price = count(len(forecasts), "run"), money(_total(each.money for each in forecasts))
    say(f"{runs}: about {cost:,} input-token equivalents, {price}, {duration(seconds)}.")
    if not spend:
        say("Nothing was spent. Add --spend to run it; --test_num makes it smaller, and --max-cost caps it.")
        return
    try:
        for number, _ in enumerate(planned.run(), 1):
            warn(f"Run {number} of {len(forecasts)} is done.")
    finally:  # A study that stops early still shows what was paid for.
        if rows := planned.findings:
            print_table(list(_COLUMNS.values()), ([row[name] for name in _COLUMNS] for row in rows))
            say(f"\nFitted: {planned.fitted}")
            say(f"Spent: {money(_total(row['money'] for row in rows))}")


def _total(sums: Iterable[float | None]) -> float | None:
    known = [each for each in sums if each is not None]
    return sum(known) if known else None
