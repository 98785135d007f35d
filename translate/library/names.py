"""The name table as the user sees and edits it."""

from collections.abc import Sequence
from pathlib import Path

from glossary.errors import GlossaryError
from glossary.formats import read_glossary, write_glossary
from glossary.table import NameTable
from translate.errors import InputError
from translate.pipeline.reporting import check_store, with_inferred
from translate.store import Store


def list_names(store: Store) -> NameTable:
    """The table, with what only the checker found."""
    table, dismissed = store.name_table(), store.names.dismissed()
    for entry in with_inferred(store.name_table(), check_store(store)):
        if entry.source not in table and entry.source not in dismissed:
            table.add(entry)
    return table


def forget_names(store: Store, sources: Sequence[str]) -> None:
    table = list_names(store)
    if unknown := [name for name in sources if name not in table]:
        raise InputError(f"The name table has no {unknown[0]!r}.")
    store.names.forget([entry.source for name in sources if (entry := table.get(name))])


def write_names(store: Store, path: Path, *, force: bool) -> int:
    table = list_names(store)
    if not force and path.is_file() and path.stat().st_size and _holds_more(path, table):
        raise InputError(
            f"{path} holds edits that the table lacks. Run `fix` with it as `glossary`, or give `force`."
        )
    try:
        write_glossary(path, list(table))
    except GlossaryError as error:
        raise InputError(str(error)) from error
    return len(table)


def _holds_more(path: Path, table: NameTable) -> bool:
    try:
        entries = read_glossary(path).entries
    except GlossaryError:
        return True
    return any(
        (known := table.get(entry.source)) is None
        or (known.renderings, known.note) != (entry.renderings, entry.note)
        for entry in entries
    )
