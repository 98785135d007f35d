"""The name table as the user sees and edits it."""

from collections.abc import Sequence
from pathlib import Path

from glossary.errors import GlossaryError
from glossary.formats import read_glossary, write_glossary
from glossary.table import NameTable
from translate.errors import InputError
from translate.pipeline.project import open_store
from translate.pipeline.reporting import check_store, with_inferred
from translate.store import require_store


def list_names(book: Path, language: str | None, forget: Sequence[str] = ()) -> NameTable:
    """The table, with what only the checker found. `forget` first takes names out of it."""
    with open_store(require_store(book, language), to_write=bool(forget)) as store:
        table = with_inferred(store.name_table(), check_store(store))
        if unknown := [name for name in forget if name not in table]:
            raise InputError(f"The name table has no {unknown[0]!r}.")
        gone = [entry.source for name in forget if (entry := table.get(name))]
        store.names.forget(gone)
        dismissed = set(store.names.dismissed())
        stored = store.name_table()
    for entry in table:
        if entry.source not in stored and entry.source not in dismissed:
            stored.add(entry)
    return stored


def write_names(path: Path, table: NameTable, *, force: bool) -> None:
    if not force and path.is_file() and path.stat().st_size and _holds_more(path, table):
        raise InputError(
            f"{path} holds edits that the table lacks. Pass it to `fix --glossary` first, or give --force."
        )
    write_glossary(path, list(table))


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
