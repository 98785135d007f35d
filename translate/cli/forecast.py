from pathlib import Path
from typing import Annotated, Any

import typer

import translate
from translate.cli.flags import Json, RouteFlags, RunFlags, TargetLanguage, TextFlags, TrialFlags
from translate.cli.terminal import auto_line, count, duration, money, print_json, print_table, say, warn


def forecast(
    books: Annotated[list[Path], typer.Argument(help="A book, the books of a series, or their folder.")],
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
    options = flags.options(language, **text.selection(), **trial.scope())
    found = translate.forecast_book(books, language, route.route(), options=options, study=study)
    if plot:
        found.plot(plot)
        warn(f"Wrote {plot}")
    if as_json:
        print_json(found.to_dict())
    else:
        _print(found)


def _left(found: "translate.Forecast") -> str:
    if not found.remaining_units:
        return "nothing"
    price = f"{found.remaining:,} input-token equivalents, {money(found.remaining_money)}"
    return f"{count(found.remaining_units, 'unit')}, {price}, about {duration(found.remaining_seconds)}"


def _priced(figure: float) -> str:
    return f"{figure:,}" if isinstance(figure, int) else money(figure)


def _print(found: "translate.Forecast") -> None:
    figures = found.to_dict()
    tokens, tiers = figures["tokens"], found.money_by_tier
    price = money(found.money)
    if tiers:
        price = f"{money(tiers['default'])}, or {money(tiers['flex'])} with --service-tier flex"
    say(
        f"{count(found.units, 'unit')} at --context-compact-at {figures['compact_at']}, "
        f"with {found.model or 'the model'}:\n"
        f"  {count(figures['requests'], 'request')} and {count(figures['seams'], 'seam')}\n"
        f"  {tokens['prompt']:,} tokens in ({tokens['cached']:,} cached) and {tokens['completion']:,} out\n"
        f"  {figures['cost']:,} input-token equivalents, {price}\n"
        f"  about {duration(figures['seconds'])}, at {found.tokens_a_second:,.0f} tokens a second "
        f"in {count(found.lanes, 'lane')}"
    )
    if found.remaining_units < found.units:
        say(f"Left to translate: {_left(found)}.")
    if found.seconds_with_auto is not None:
        say(auto_line(found.seconds_with_auto))
    say()
    if found.books[1:]:
        kinds = ("cost", "remaining") if found.money is None else ("money", "remaining_money")
        print_table(
            ["Book", ">Units", ">Whole", ">Left"],
            ((Path(b["book"]).name, b["units"], *(_priced(b[kind]) for kind in kinds)) for b in found.books),
        )
        say()

    def cell(point: dict[str, Any], kind: str) -> str:
        mark = "cheapest " if point["compact_at"] == figures["cheapest"][kind] else ""
        return mark + (f"{point[kind]['cost']:,}" if found.money is None else money(point[kind]["money"]))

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
