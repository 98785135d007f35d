import re
import sys
from collections.abc import Sequence
from contextlib import redirect_stdout
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

import glossary as glossaries
import translate
from translate.cli.fix import run_fix
from translate.cli.flags import Book, Glossary, Json, Quiet, RouteFlags, RunFlags, TextFlags, TrialFlags
from translate.cli.progress import watching
from translate.cli.terminal import count, print_json, print_table, say, spend_line, warn, warnings_listener

_option = partial(typer.Option, rich_help_panel="Names")


def names(
    book: Book,
    *,
    language: Annotated[
        str | None, typer.Option("--language", help="The target. Needed for --propose, or among several.")
    ] = None,
    candidates: Annotated[
        bool, _option("--candidates", help="List what may be a name, with no model.")
    ] = False,
    propose: Annotated[bool, _option("--propose", help="Ask the model for the names, and no prose.")] = False,
    thorough: Annotated[
        bool, _option("--thorough", help="With --propose, have the model read the whole source for names.")
    ] = False,
    pairs: Annotated[
        list[str] | None, _option("--set", help='Rename through the book, as in "Ahab=亚哈". Repeatable.')
    ] = None,
    forget: Annotated[list[str] | None, _option("--forget", help="Take a name out. Repeatable.")] = None,
    path: Annotated[
        Path | None,
        _option("--output", "-o", help="Write a glossary to edit: .txt, .tsv, .csv, .json or .xlsx."),
    ] = None,
    force: Annotated[bool, _option("--force", help="Overwrite a file that holds edits of its own.")] = False,
    glossary: Glossary = None,
    as_json: Json = False,
    quiet: Quiet = False,
    route: RouteFlags,
    text: TextFlags,
    trial: TrialFlags,
    flags: RunFlags,
) -> int:
    """List the name table, propose it before any prose is paid for, or change it."""
    options = flags.options(language, glossary=glossary, **text.selection(), **trial.scope())
    if thorough and not propose:
        raise translate.InputError("--thorough goes with --propose.")
    if candidates:
        if propose or pairs or forget or path:
            raise translate.InputError("--candidates only lists. To get renderings, use --propose instead.")
        _print(
            translate.find_book_names(book, options=options, listener=warnings_listener()), as_json=as_json
        )
        return 0
    entries, code = [_entry(pair) for pair in pairs or ()], 0
    with redirect_stdout(sys.stderr if as_json else sys.stdout):
        if propose:
            _propose(book, language, route.route(), options, thorough=thorough)
        project = translate.Project(book, language)
        if forget:
            project.forget_names(forget)
        if entries:
            code = _rename(project, entries, language, route.route(), options, quiet=quiet)
    if path:
        written = count(project.export_names(path, force=force), "name")
        say(f"Wrote {written} to {path}. Edit it, and pass it to a run or to `fix` with --glossary.")
    elif as_json or not entries:
        _print(project.names(), as_json=as_json)
    return code


def _propose(
    book: Path,
    language: str | None,
    route: translate.RouteOptions,
    options: translate.Options,
    *,
    thorough: bool,
) -> None:
    if language is None:
        raise translate.InputError(
            f"Name the target language, as in: translate names {book} --propose --language fr"
        )
    with watching(quiet=True) as listener:
        run = translate.start_naming(
            book, language, route, thorough=thorough, options=options, listener=listener
        )
        with run:
            spend = run.wait()
    say(f"This run: {spend_line(spend)}.")


def _entry(pair: str) -> "glossaries.Entry":
    parts = re.fullmatch(r"([^=＝]+)[=＝]([^|｜]+)(?:[|｜](.*))?", pair)
    source, rendering, note = (
        (" ".join((part or "").split()) for part in parts.groups()) if parts else ("",) * 3
    )
    if not (source and rendering):
        raise translate.InputError(f'--set takes a name and its rendering, as in "Ahab=亚哈", not {pair!r}.')
    return glossaries.Entry(source, rendering, note)


def _rename(
    project: "translate.Project",
    entries: Sequence["glossaries.Entry"],
    language: str | None,
    route: translate.RouteOptions,
    options: translate.Options,
    *,
    quiet: bool,
) -> int:
    swapped = project.set_names(entries)
    say(f"Set {count(len(entries), 'name')}, and changed {count(swapped, 'unit')} with no request.")
    if not project.status().done:
        return 0
    for output in project.rebuild(listener=warnings_listener()) if swapped else ():
        say(f"Wrote {output}")
    try:
        return run_fix(project, language, route, options, quiet=quiet)
    except translate.StoreBusy:
        warn("The run that is going on takes this up. After it, `translate fix` mends whatever is left.")
        return 0


def _print(found: "translate.NameList", *, as_json: bool) -> None:
    if as_json:
        print_json(found.to_dict())
        return
    print_table(
        ["Name", "Rendering", ">Count", "Kind", "Gender", "Standing", "Note", "Sample"],
        (
            (
                n.source,
                n.source if n.rendering == "" else n.rendering or "",
                n.count,
                n.kind,
                n.gender,
                n.standing,
                n.note,
                n.sample,
            )
            for n in found.names
        ),
    )
    for each in found.conflicts:
        say(f"Conflict: {each.source} = {each.rendering}, against {each.rival}: {each.reason}")
