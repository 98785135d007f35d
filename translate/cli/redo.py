from typing import Annotated

import typer

import translate
from translate.cli.fix import conclude_revision
from translate.cli.flags import Book, Glossary, Quiet, RouteFlags, RunFlags, StoredLanguage, split_list
from translate.cli.progress import watching


def redo(
    book: Book,
    *,
    chapters: Annotated[
        list[str] | None,
        typer.Option(
            "--chapter", "--only_filelist", help="A chapter's file, as `inspect` lists it. Repeatable."
        ),
    ] = None,
    numbers: Annotated[
        str, typer.Option("--chapters", help="By the numbers that `inspect` prints: 1-50,53.")
    ] = "",
    units: Annotated[list[str] | None, typer.Option("--unit", help="A unit's key. Repeatable.")] = None,
    listed: Annotated[
        bool, typer.Option("--listed", help="Every unit that `translate listed` shows.")
    ] = False,
    hint: Annotated[str, typer.Option("--hint", help="A word to the model on what to do better.")] = "",
    language: StoredLanguage = None,
    glossary: Glossary = None,
    quiet: Quiet = False,
    route: RouteFlags,
    flags: RunFlags,
) -> int:
    """Translate chosen chapters or units again, and rebuild. The earlier text is kept."""
    if not (chapters or numbers or units or listed):
        raise translate.InputError("Say what to translate again, with --chapter, --unit or --listed.")
    project, options = (
        translate.Project(book, language),
        flags.options(language, glossary=glossary, chapters=numbers),
    )
    with watching(quiet=quiet) as listener:
        run = project.redo(
            route.route(),
            chapters=split_list(",".join(chapters or [])),
            keys=units or (),
            listed=listed,
            hint=hint,
            options=options,
            listener=listener,
        )
        with run:
            revised = run.wait()
    return conclude_revision(revised, language)
