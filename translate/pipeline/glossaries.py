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
REPLACED = "replaced by the glossary"


def load_glossary(
    path: StrPath | Sequence[Entry] | None, source_tag: str, target_tag: str, warn: Callable[[str], None]
) -> list[Entry]:
    """From a file, unless the entries themselves are given."""
    if not isinstance(path, str | PathLike):
        return [replace(entry, origin="glossary") for entry in path or ()]
    from glossary.formats import read_glossary

    try:
        glossary = read_glossary(Path(path), target_tag, source_language=source_tag)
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


def approve(store: Store, entries: Iterable[Entry]) -> None:
    """Put a person's entries in the table. A rendering that gives way is kept as a conflict."""
    table, changed, conflicts = store.name_table(), [], []
    for entry in entries:
        old = table.get(entry.source)
        if table.add(entry):
            changed.append(new := table.get(entry.source) or entry)
            if old and old.rendering != new.rendering:
                conflicts.append(Conflict(new.source, new.rendering, old.renderings[0], REPLACED))
    if changed:
        store.names.approve(changed, conflicts)
    if conflicts:
        # An open window's history would go on showing the model the old rendering.
        store.windows.close_all()
