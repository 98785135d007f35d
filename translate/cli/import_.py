from pathlib import Path
from typing import Annotated

import typer

import translate
from translate.cli.flags import Book, StoredLanguage
from translate.cli.terminal import count, say, warn, warnings_listener

ROWS_REFUSED = 8


def import_(
    book: Book,
    path: Annotated[Path, typer.Argument(help="The reviewed XLIFF or spreadsheet.")],
    *,
    language: StoredLanguage = None,
) -> int:
    """Take a reviewer's edits into the store, and rebuild."""
    imported = translate.Project(book, language).import_review(path, listener=warnings_listener())
    for refusal in imported.refused:
        warn(f"Refused {refusal.place} ({refusal.key}): {refusal.reason}")
    for each in imported.left_out:
        warn(f"Left out in {each.place} ({each.key}): {each.reason}")
    edits = count(len(imported.edited), "edit")
    say(f"Took {edits}; {imported.unchanged:,} unchanged, {len(imported.refused):,} refused.")
    for output in imported.outputs:
        say(f"Wrote {output}")
    return ROWS_REFUSED if imported.refused else 0
