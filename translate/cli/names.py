from pathlib import Path
from typing import Annotated

import typer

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
    as_json: Json = False,
) -> None:
    """List the name table."""
    from dataclasses import asdict

    from glossary.formats import write_glossary
    from translate.pipeline.reporting import check_store, with_inferred
    from translate.store import Store, require_store

    with Store(require_store(book, language)) as store:
        table = with_inferred(store.name_table(), check_store(store))
    if path:
        write_glossary(path, list(table))
        say(f"Wrote {count(len(table), 'name')} to {path}. Edit it, and pass it to `fix --glossary`.")
    elif as_json:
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
