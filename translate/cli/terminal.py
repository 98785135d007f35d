"""Printing. Text from a book or a model is never markup, and cannot steer the terminal."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

import translate
from translate.cli.flag_names import FLAG_OF

if TYPE_CHECKING:
    from rich.console import Console

    from translate import Listener, Spend


def say(text: str = "", *, to_stderr: bool = False) -> None:
    from glossary.render.wording import printable

    print(printable(text), file=sys.stderr if to_stderr else sys.stdout, flush=True)


def in_flags(message: str) -> str:
    """A message of the library, on one line and with a flag for each setting that it names."""
    return " ".join(translate.worded(message, FLAG_OF).split())


def warn(message: str) -> None:
    say(in_flags(message), to_stderr=True)


def complain(message: str) -> None:
    warn(f"translate: {message}")


def warnings_listener() -> "Listener":
    return translate.Listener(on_notice=warn)


def print_json(value: object) -> None:
    """In ASCII, so that it survives any console."""
    print(json.dumps(value, indent=2))


def console() -> "Console":
    from rich.console import Console

    return Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 120)


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """A heading that starts with > is aligned to the right."""
    from rich import box
    from rich.table import Table

    from glossary.render.wording import printable

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(
            heading.lstrip(">"), justify="right" if heading.startswith(">") else "left", overflow="fold"
        )
    for row in rows:
        table.add_row(*(f"{cell:,}" if isinstance(cell, int) else printable(str(cell)) for cell in row))
    console().print(table)


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def money(dollars: float | None) -> str:
    return "price unknown" if dollars is None else f"${dollars:,.{2 if dollars >= 1 else 4}f}"


def duration(seconds: float) -> str:
    minutes = round(seconds / 60)
    return (
        f"{seconds:.0f} s"
        if seconds < 90
        else f"{minutes} min"
        if minutes < 90
        else f"{minutes // 60} h {minutes % 60} min"
    )


def auto_line(seconds: int) -> str:
    return (
        f"With --parallel-workers auto it could take about {duration(seconds)}, for about the same price, "
        "if the endpoint serves many requests at once."
    )


def spend_line(spend: "Spend") -> str:
    usage = spend.usage
    cached = f" ({usage.cached / usage.prompt:.0%} cached)" if usage.prompt else ""
    reasoning = f" ({usage.reasoning:,} reasoning)" if usage.reasoning else ""
    estimated = ", partly estimated" if spend.estimated else ""
    cost = "" if spend.cost is None else f", {money(spend.cost)}"
    tokens = f"{usage.prompt:,} tokens in{cached}, {usage.completion:,} out{reasoning}"
    return f"{count(spend.requests, 'request')}, {tokens}{estimated}{cost}"
