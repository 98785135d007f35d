from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import translate
from translate.cli.flags import Glossary, Json, StoredLanguage
from translate.cli.terminal import console, count, print_json, say, warn, warnings_listener

NAMES_BROKEN = 7


def report(
    book: Annotated[
        Path, typer.Argument(help="A translated book's source, a bilingual EPUB, or a TSV of pairs.")
    ],
    translated: Annotated[
        Path | None, typer.Argument(help="The translation, if another tool made it.")
    ] = None,
    *,
    language: StoredLanguage = None,
    glossary: Glossary = None,
    seams: Annotated[
        list[str] | None, typer.Option("--seam-at", help="The id of a row that opens a window. Repeatable.")
    ] = None,
    meaning: Annotated[
        bool,
        typer.Option("--meaning", help="Also list omissions, additions and strays, by a small local model."),
    ] = False,
    as_json: Json = False,
    html: Annotated[Path | None, typer.Option("--html", help="Also write the report as one page.")] = None,
    fail_on_break: Annotated[
        bool, typer.Option("--fail-on-break", help=f"Exit with {NAMES_BROKEN} if a name breaks.")
    ] = False,
) -> int:
    """Count how consistently each name was rendered across the seams."""
    from glossary.render.terminal import print_report

    found = translate.report_book(
        book,
        translated,
        language=language,
        glossary=glossary,
        seams=seams or (),
        listener=warnings_listener(),
    )
    if html:
        translate.write_report(found, html, book.stem)
        warn(f"Wrote {html}")
    doubted = None
    if meaning:
        doubted = translate.report_meaning(book, translated, language=language, listener=warnings_listener())
    if as_json:
        rows = None if doubted is None else [asdict(row) for row in doubted]
        print_json(found.to_dict() | ({"meaning": rows} if meaning else {}))
    else:
        print_report(found, console())
        if doubted is not None:
            _print_doubted(doubted)
    return NAMES_BROKEN if fail_on_break and found.breaks else 0


def _print_doubted(rows: "list[translate.DoubtedRow]") -> None:
    for row in rows:
        say(f"\n{row.id}: {row.kind}, {row.score:.2f}")
        if row.kind != "stray":
            say(f"  {'Left out:' if row.kind == 'omission' else 'Added:':13}{row.sentence}")
        say(f"  Source:      {row.source}\n  Translation: {row.translation}")
    say(f"\nThe second reader doubts {count(len(rows), 'row')}.")
