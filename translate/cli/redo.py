from typing import Annotated

import typer

from translate.cli.fix import conclude_revision
from translate.cli.flags import Book, Glossary, Quiet, RouteFlags, RunFlags, StoredLanguage, split_list


def redo(
    book: Book,
    *,
    chapters: Annotated[
        list[str] | None,
        typer.Option(
            "--chapter", "--only_filelist", help="A chapter's file, as `inspect` lists it. Repeatable."
        ),
    ] = None,
    units: Annotated[list[str] | None, typer.Option("--unit", help="A unit's key. Repeatable.")] = None,
    language: StoredLanguage = None,
    glossary: Glossary = None,
    quiet: Quiet = False,
    route: RouteFlags,
    flags: RunFlags,
) -> int:
    """Translate chosen chapters or units again, and rebuild. The earlier text is kept."""
    from translate.cli.progress import watching
    from translate.pipeline.revising import redo_book

    files, options = split_list(",".join(chapters or [])), flags.options(language, glossary=glossary)
    with watching(quiet=quiet) as listener:
        revised = redo_book(book, language, files, units or [], route.route(), options, listener)
    return conclude_revision(revised)
