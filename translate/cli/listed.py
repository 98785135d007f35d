from typing import Annotated

import typer

import translate
from translate.cli.flags import Book, Json, StoredLanguage
from translate.cli.terminal import count, print_json, say


def listed(
    book: Book,
    *,
    language: StoredLanguage = None,
    most: Annotated[int | None, typer.Option("--first", min=1, help="Only so many of the worst.")] = None,
    as_json: Json = False,
) -> None:
    """Show what a person should read, worst first: each unit's reason, source and translation."""
    units = translate.Project(book, language).listed()
    if as_json:
        rows = [
            {"id": unit.key, "reason": unit.flaw, "source": unit.source, "translation": unit.target}
            for unit in units[:most]
        ]
        print_json({"listed": rows})
        return
    for unit in units[:most]:
        say(f"{unit.key}: {unit.flaw}")
        say(f"  Source:      {unit.source}\n  Translation: {unit.target or '(none)'}\n")
    again = " `translate redo --listed` translates them again, with another --model if you name one."
    say(f"{count(len(units), 'unit')} listed.{again if units else ''}")
