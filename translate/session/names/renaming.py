"""Carries the table's renderings through text that is already translated, with no model."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from glossary.swapping import hold, swap
from glossary.table import Entry, NameTable


@dataclass(frozen=True)
class Rewrite:
    """A translation with a name swapped. It holds only while the stored text is still `old`."""

    key: str
    old: str
    new: str


@dataclass
class Renaming:
    rewrites: list[Rewrite] = field(default_factory=list)
    unsafe: set[str] = field(default_factory=set)
    """The keys of the units that hold an old rendering which only a model can change."""
    full_names: list[Entry] = field(default_factory=list)
    """Proposed entries that held an old rendering, as they now are."""


def rename(
    table: NameTable, changed: Sequence[tuple[str, str]], lines: Iterable[tuple[str, str, str]], language: str
) -> Renaming:
    """`changed` gives each name with its old rendering, and `lines` each key, source and translation."""
    renaming = Renaming()
    for entry in [entry for entry in table if entry.standing != "approved"]:
        others = [(name, old) for name, old in changed if name != entry.source and name in entry.source]
        rendering, _ = _swapped(entry.source, entry.rendering, others, table, language)
        if rendering != entry.rendering and table.respell(entry.source, rendering):
            renaming.full_names.append(table.get(entry.source) or entry)
    for key, source, target in lines:
        new, is_safe = _swapped(source, target, changed, table, language)
        if new != target:
            renaming.rewrites.append(Rewrite(key, target, new))
        if not is_safe:
            renaming.unsafe.add(key)
    return renaming


def hold_again(table: NameTable, lines: Iterable[tuple[str, str, str]], language: str) -> list[Rewrite]:
    """Mend the slips in stored lines, each given as key, source and translation."""
    return [
        Rewrite(key, target, held)
        for key, source, target in lines
        if (held := hold(source, target, table, language).text) != target
    ]


def _swapped(
    source: str, line: str, changed: Sequence[tuple[str, str]], table: NameTable, language: str
) -> tuple[str, bool]:
    is_safe = True
    for name, old in changed:
        swapped = swap(source, line, name, old, table, language)
        line, is_safe = swapped or line, is_safe and swapped is not None
    return line, is_safe
