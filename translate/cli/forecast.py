from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from translate.cli.flags import Book, Json, RouteFlags, RunFlags, TargetLanguage, TextFlags, TrialFlags
from translate.cli.terminal import count, duration, money, print_json, print_table, say, warn

if TYPE_CHECKING:
    from translate.pipeline.forecasting import Forecast


def forecast(
    book: Book,
    *,
    language: TargetLanguage,
    as_json: Json = False,
    plot: Annotated[
        Path | None, typer.Option("--plot", help="Draw the curve of cost, as .svg or .png.")
    ] = None,
    study: Annotated[
        Path | None, typer.Option("--study", help="Use the constants that `translate study -o` fitted.")
    ] = None,
    route: RouteFlags,
    text: TextFlags,
    trial: TrialFlags,
    flags: RunFlags,
) -> None:
    """Predict requests, money and time, and the cheapest --context-compact-at. No model is called."""
    from translate.cost.plot import draw_curve
    from translate.pipeline.forecasting import Constants, forecast_book

    options = flags.options(language, **text.selection(), **trial.scope())
    found = forecast_book(
        book, language, route.route(), options, constants=Constants.read(study) if study else None
    )
    if plot:
        draw_curve(plot, found.to_dict())
        warn(f"Wrote {plot}")
    if as_json:
        print_json(found.to_dict())
    else:
        _print(found)


def _print(found: "Forecast") -> None:
    figures = found.to_dict()
    tokens, pace = figures["tokens"], found.constants.pace
    say(
        f"{count(found.units, 'unit')} at --context-compact-at {figures['compact_at']}, "
        f"with {found.model or 'the model'}:\n"
        f"  {count(figures['requests'], 'request')} and {count(figures['seams'], 'seam')}\n"
        f"  {tokens['prompt']:,} tokens in ({tokens['cached']:,} cached) and {tokens['completion']:,} out\n"
        f"  {figures['cost']:,} input-token equivalents, {money(figures['money'])}\n"
        f"  about {duration(figures['seconds'])}, at {pace.tokens_a_second:,.0f} tokens a second "
        f"in {count(found.lanes, 'lane')}\n"
    )

    def cell(point: dict[str, Any], kind: str) -> str:
        mark = "cheapest " if point["compact_at"] == figures["cheapest"][kind] else ""
        return mark + (money(point[kind]["money"]) if found.tariff else f"{point[kind]['cost']:,}")

    print_table(
        [">--context-compact-at", ">Requests", ">Seams", ">With a cache", ">Without"],
        (
            (p["compact_at"], p["requests"], p["seams"], cell(p, "cached"), cell(p, "uncached"))
            for p in figures["curve"]
        ),
    )
    if not found.measured:
        say("\nThese rest on typical figures. After `--test --test_num 300` they rest on your model's own.")
    elif not figures["cache"]:
        say("\nThe endpoint has reported no cache hit, so none is assumed.")
