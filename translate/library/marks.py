"""Where a unit has its names, for a front end to mark them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from glossary.matching import Matcher
from glossary.table import Entry
from translate.markers import MARKER
from translate.store import Store, StoredUnit

Mark = tuple[int, int, Entry]
"""A start and an end in the coded text, and the name that stands there."""


@dataclass(frozen=True)
class NameMarks:
    source: list[Mark]
    target: list[Mark]


def marks_in(store: Store, units: Sequence[StoredUnit]) -> dict[str, NameMarks]:
    """A rendering is marked only where the source has its name, since it may also be an ordinary word."""
    book = store.book()
    entries = {
        form: entry for entry in store.name_table() if entry.standing != "guessed" for form in entry.sources
    }
    matcher = Matcher(entries, book.source_language)
    marks = {}
    for unit in units:
        source = _marks(unit.source, matcher, entries)
        named = (entries[term] for term in matcher.find(_blanked(unit.source))) if source else ()
        renderings = {rendering: entry for entry in named for rendering in entry.renderings}
        target = _marks(unit.target or "", Matcher(renderings, book.language, loose=True), renderings)
        marks[unit.key] = NameMarks(source, target)
    return marks


def _marks(coded: str, matcher: Matcher, entries: Mapping[str, Entry]) -> list[Mark]:
    matches = matcher.matches(_blanked(coded))
    return _outermost((match.start, match.end, entries[match.term]) for match in matches)


def _blanked(coded: str) -> str:
    return MARKER.sub(lambda marker: " " * len(marker[0]), coded)


def _outermost(marks: Iterable[Mark]) -> list[Mark]:
    kept: list[Mark] = []
    for mark in marks:
        if not kept or mark[0] >= kept[-1][1]:
            kept.append(mark)
    return kept
