import sys
from typing import Annotated

import typer

import translate
from translate.cli.flags import Book, StoredLanguage
from translate.cli.terminal import say


def show(
    book: Book,
    handle: Annotated[
        str, typer.Argument(help="r12 for a request, w3 for a window and its handoff, or a unit's key.")
    ],
    *,
    language: StoredLanguage = None,
    raw: Annotated[
        bool, typer.Option("--raw", help="Only the reply, handoff or translation; byte for byte when piped.")
    ] = False,
) -> None:
    """Print the text behind a handle: a request, a handoff or a unit."""
    from glossary.render.wording import printable

    preface, text = translate.Project(book, language).look_up(handle)
    whole = text if raw else f"{preface}\n{text}"
    if sys.stdout.isatty():
        import pydoc

        pydoc.pager(printable(whole))
    elif raw:
        sys.stdout.buffer.write(whole.encode())
    else:
        say(whole)
