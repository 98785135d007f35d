from pathlib import Path
from typing import Annotated

import typer

from translate.cli.flags import Book, StoredLanguage
from translate.cli.terminal import count, say, warn

ROWS_REFUSED = 8


def import_(
    book: Book,
    path: Annotated[Path, typer.Argument(help="The reviewed XLIFF or spreadsheet.")],
    *,
    language: StoredLanguage = None,
) -> int:
    """Take a reviewer's edits into the store, and rebuild."""
    from translate.pipeline.reviewing import import_review

    review, outputs = import_review(book, language, path)
    for refusal in review.refused:
        warn(f"Refused {refusal.place} ({refusal.key}): {refusal.reason}")
    edits = count(len(review.edits), "edit")
    say(f"Took {edits}; {review.unchanged:,} unchanged, {len(review.refused):,} refused.")
    for output in outputs:
        say(f"Wrote {output}")
    return ROWS_REFUSED if review.refused else 0
