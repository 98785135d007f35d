"""The user's glossary, on its way into a run."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from glossary.errors import GlossaryError
from glossary.table import Conflict, Entry
from translate.errors import InputError
from translate.pipeline.options import StrPath
from translate.store import Store

_LONGEST_NAME = 60
_REPLACED = "replaced by the glossary"


def load_glossary(
    path: StrPath | Sequence[Entry] | None, language: str, warn: Callable[[str], None]
) -> list[Entry]:
    """From a file, unless the entries themselves are given."""
    if not isinstance(path, str | PathLike):
        return [replace(entry, origin="glossary") for entry in path or ()]
    from glossary.formats import read_glossary

    try:
        glossary = read_glossary(Path(path), language)
    except GlossaryError as error:
        raise InputError(str(error)) from error
    if sum(len(entry.source) > _LONGEST_NAME for entry in glossary.entries) > max(
        3, len(glossary.entries) / 3
    ):
        raise InputError(
            f"{path} holds sentences, not names. A reviewed translation goes to `translate import`."
        )
    for problem in glossary.problems:
        warn(f"{path}, line {problem.line}: {problem.reason.rstrip('.')}: {problem.text[:80]}")
    return glossary.entries


def approve(store: Store, entries: Iterable[Entry]) -> list[tuple[Entry, Entry]]:
    """Put a person's entries in the table. Returns those whose rendering changed: each as it was, and is."""
    table, changed, renamed = store.name_table(), [], []
    for entry in entries:
        old = table.get(entry.source)
        if table.add(entry):
            changed.append(new := table.get(entry.source) or entry)
            if old and old.rendering != new.rendering:
                renamed.append((old, new))
    if changed:
        conflicts = [Conflict(new.source, new.rendering, old.rendering, _REPLACED) for old, new in renamed]
        store.names.approve(changed, conflicts)
    if renamed:
        # An open window's history would go on showing the model the old rendering.
        store.windows.close_all()
    return renamed
