from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import translate
from translate.cli.flags import Book, Json, StoredLanguage
from translate.cli.terminal import count, print_json, print_table, say


def names(
    book: Book,
    *,
    language: StoredLanguage = None,
    path: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="Write a glossary to edit: .txt, .tsv, .csv, .json or .xlsx."),
    ] = None,
    force: Annotated[
        bool, typer.Option("--force", help="Overwrite a file that holds edits of its own.")
    ] = False,
    forget: Annotated[
        list[str] | None, typer.Option("--forget", help="Take a name out of the table. Repeatable.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List the name table."""
    project = translate.Project(book, language)
    if forget:
        project.forget_names(forget)
    if path:
        written = count(project.export_names(path, force=force), "name")
        say(f"Wrote {written} to {path}. Edit it, and pass it to `fix --glossary`.")
        return
    table = project.names()
    if as_json:
        print_json(
            {
                "names": [asdict(entry) for entry in table],
                "conflicts": [asdict(each) for each in table.conflicts],
            }
        )
    else:
        print_table(
            ["Name", "Rendering", "Note", "From"],
            ((e.source, e.renderings[0], e.note, e.origin) for e in table),
        )
        for each in table.conflicts:
            say(f"Conflict: {each.source} = {each.rendering}, against {each.rival}: {each.reason}")
