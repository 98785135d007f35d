"""The name table as the user sees and edits it."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from glossary.discovery import advice_for
from glossary.errors import GlossaryError
from glossary.formats import read_glossary, write_glossary
from glossary.matching import Matcher
from glossary.table import Conflict, NameTable
from translate.engine.events import Listener
from translate.engine.run import Control
from translate.errors import InputError
from translate.formats import read, source_language
from translate.markers import plain
from translate.pipeline.options import Options, StrPath
from translate.pipeline.reporting import check_store, with_inferred
from translate.pipeline.runner import find_candidates
from translate.pipeline.translating import selection_of
from translate.store import Store

_AROUND_A_SAMPLE = 60


@dataclass(frozen=True, kw_only=True)
class Name:
    source: str
    rendering: str | None
    """None for a candidate, and empty for a name that stays as it is."""
    count: int
    """How often the source has it."""
    standing: str
    """`approved`, `proposed`, `guessed` or `candidate`."""
    kind: str
    sample: str
    gender: str = ""
    note: str = ""
    origin: str = ""
    forms: tuple[str, ...] = ()
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class NameList:
    names: list[Name]
    """The most frequent first."""
    conflicts: list[Conflict]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def find_book_names(
    book: StrPath, *, options: Options = Options(), listener: Listener = Listener()
) -> NameList:
    """What may be a name in the book. It needs no store, no target language and no model."""
    document = read(Path(book), selection_of(options))
    source, _ = source_language(document, options.source_language)
    if advice := advice_for(source.tag):
        Control.telling(listener).notify(advice)
    names = (
        Name(
            source=each.source,
            rendering=None,
            count=each.count,
            standing="candidate",
            kind=each.kind,
            sample=next(iter(each.samples), ""),
            forms=each.forms,
        )
        for each in find_candidates([document], source, Options())
    )
    return NameList(_by_count(names), [])


def list_names(store: Store, *, quick: bool) -> NameList:
    table, mentions = store.name_table() if quick else _whole_table(store), store.names.mentions()
    uncounted = [entry.source for entry in table if entry.source not in mentions]
    mentions |= dict.fromkeys(uncounted, (0, "")) if quick else _count(store, uncounted)
    names = (
        Name(
            **{field.name: getattr(entry, field.name) for field in fields(entry)},
            standing=entry.standing,
            count=mentions[entry.source][0],
            sample=mentions[entry.source][1],
        )
        for entry in table
    )
    return NameList(_by_count(names), table.conflicts)


def count_names(store: Store) -> None:
    mentions = store.names.mentions()
    if uncounted := [entry.source for entry in store.name_table() if entry.source not in mentions]:
        store.names.put_mentions(_count(store, uncounted))


def forget_names(store: Store, sources: Sequence[str]) -> None:
    table = store.name_table()
    if any(name not in table for name in sources):
        table = _whole_table(store)
    if unknown := [name for name in sources if name not in table]:
        raise InputError(f"The name table has no {unknown[0]!r}.")
    store.names.forget([entry.source for name in sources if (entry := table.get(name))])


def write_names(store: Store, path: Path, *, force: bool) -> int:
    """A glossary binds, so what is only guessed stays out."""
    table = store.name_table()
    if not force and path.is_file() and path.stat().st_size and _holds_more(path, table):
        raise InputError(
            f"{path} holds edits that the table lacks. Run `fix` with it as `glossary`, or give `force`."
        )
    entries = [entry for entry in table if entry.standing != "guessed"]
    try:
        write_glossary(path, entries)
    except GlossaryError as error:
        raise InputError(str(error)) from error
    return len(entries)


def _whole_table(store: Store) -> NameTable:
    """With what only the checker found, as guesses."""
    table, dismissed = store.name_table(), store.names.dismissed()
    for entry in with_inferred(store.name_table(), check_store(store)):
        if entry.source not in table and entry.source not in dismissed:
            table.add(entry)
    return table


def _by_count(names: Iterable[Name]) -> list[Name]:
    return sorted(names, key=lambda name: -name.count)


def _count(store: Store, names: Sequence[str]) -> dict[str, tuple[int, str]]:
    found, matcher = dict.fromkeys(names, (0, "")), Matcher(names, store.book().source_language)
    for text in (plain(unit.source) for unit in (store.units.in_book() if names else ())):
        for name, start, end, _ in matcher.matches(text):
            count, sample = found[name]
            found[name] = count + 1, sample or text[max(0, start - _AROUND_A_SAMPLE) : end + _AROUND_A_SAMPLE]
    return found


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
