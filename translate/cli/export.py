from pathlib import Path
from typing import Annotated

import typer

import translate
from translate.cli.flags import Book, StoredLanguage
from translate.cli.terminal import count, say


def export(
    book: Book,
    *,
    path: Annotated[Path, typer.Option("--output", "-o", help="An .xlf, .xliff or .xlsx file.")],
    language: StoredLanguage = None,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite a file that holds edits which were never imported.")
    ] = False,
) -> None:
    """Write the translation for review, as XLIFF 1.2 or a spreadsheet."""
    units = translate.Project(book, language).export_review(path, force=force)
    say(f"Wrote {count(units, 'unit')} to {path}")
