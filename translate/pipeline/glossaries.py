"""The user's glossary, on its way into a run."""

from collections.abc import Sequence
from pathlib import Path

from glossary.errors import GlossaryError
from glossary.table import Entry
from translate.errors import InputError
from translate.pipeline.options import Listener, StrPath
from translate.session.names import REPLACED, Names
from translate.session.records import Step
from translate.store import Store

_LONGEST_NAME = 60


def load_glossary(path: StrPath | None, language: str, listener: Listener) -> list[Entry]:
    if path is None:
        return []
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
        listener.on_notice(
            f"Warning: {path}, line {problem.line}: {problem.reason.rstrip('.')}: {problem.text[:80]}"
        )
    return glossary.entries


def apply_glossary(store: Store, names: Names, entries: Sequence[Entry]) -> None:
    for entry in entries:
        names.propose(entry)
    changes = names.changes()
    store.record(Step(names=changes))
    if any(conflict.reason == REPLACED for conflict in changes.conflicts):
        # An open window's history would go on showing the model the old rendering.
        store.windows.close_all()
