from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import translate
from translate import InputError
from translate.cli.flags import Glossary, OutputFlags, Quiet, RouteFlags, RunFlags, TextFlags, TrialFlags
from translate.cli.progress import conclude, watching
from translate.cli.terminal import warn

_PEERS_LANGUAGE = "zh-hans"


def run(
    *,
    books: Annotated[
        list[Path] | None, typer.Argument(help="A book, the books of a series in order, or their folder.")
    ] = None,
    language: Annotated[
        str | None, typer.Option("--language", help="The target: a tag (zh-hans) or a name (French).")
    ] = None,
    glossary: Glossary = None,
    quiet: Quiet = False,
    book_name: Annotated[
        Path | None, typer.Option("--book_name", help="Another way to name the book.")
    ] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Changes nothing: every run resumes.")] = False,
    route: RouteFlags,
    text: TextFlags,
    trial: TrialFlags,
    output: OutputFlags,
    flags: RunFlags,
) -> int:
    """Translate a book, or go on where the last run stopped. The word `run` may be left out."""
    paths = [*(books or []), *([book_name] if book_name else [])]
    if not paths:
        raise InputError("Name the book to translate, as in: translate book.epub --language fr")
    if stray := next((path for path in paths if not path.suffix and not path.exists()), None):
        raise InputError(
            f"{stray} is neither a book nor a command. `translate --help` lists the commands and flags."
        )
    if language is None and book_name:
        language = _PEERS_LANGUAGE
        warn(f"No --language was given with --book_name, so it is {language}.")
    if language is None and (language := _stored_language(paths)) is None:
        raise InputError(f"Name the target language, as in: translate {paths[-1]} --language fr")
    options = flags.options(language, glossary=glossary, **text.selection(), **trial.scope())
    build_flags = ["--language", language, *["--single_translate"] * output.single]
    with watching(quiet=quiet, build_flags=build_flags) as listener:
        results = translate.translate_series(
            paths, language, route.route(), options=options, output=output.output(), listener=listener
        )
    return conclude(results, language)


def _stored_language(paths: list[Path]) -> str | None:
    """The one language that the books are being translated into, if there is one."""
    found = set()
    for book in (book for path in paths for book in translate.books_in(path)):
        with suppress(InputError):
            found.add(translate.Project(book).status().language)
    return found.pop() if len(found) == 1 else None
