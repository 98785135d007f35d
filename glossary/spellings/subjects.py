"""The names that a check follows, and where the source mentions them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from anyascii import anyascii

from glossary.discovery import Candidate, find_candidates
from glossary.evidence.bitext import Bitext, Places
from glossary.evidence.index import Span
from glossary.evidence.pairings import MOST, Pairing, chance, find_pairings
from glossary.matching import Match, Matcher
from glossary.table import Entry, NameTable
from glossary.text.pinyin import spelt_out
from glossary.text.scripts import is_unspaced
from glossary.traits import Kind

_SURE_SCORE = 0.6
_BY_LUCK = 0.05
_CLOSE_ROWS = range(-5, 3)
_LEAST_PRECISION = 0.25


@dataclass
class Spelling:
    """One way in which the translation writes a name."""

    text: str
    places: dict[int, Span]
    """Where it stands in the translation, by row."""
    form: str = ""
    """Its key in the index, if it was found there."""
    untranslated: bool = False
    """Left in a script that the book's names are not to be in, and so never the rendering."""


@dataclass
class Subject:
    source: str
    places: Places
    entry: Entry | None = None
    aside: frozenset[int] = frozenset()
    """Rows that have it only in capitals or in the plural. They get a verdict, but teach nothing."""
    spellings: list[Spelling] = field(default_factory=list)
    """No two share a row. With an entry, the first is the entry's, even if no row has it."""
    kind: Kind = ""

    def is_close(self, row: int) -> bool:
        """Whether a pronoun in this row may well mean the name."""
        return any(row + step in self.places for step in _CLOSE_ROWS)

    def proper_spellings(self) -> list[Spelling]:
        return [spelling for spelling in self.spellings if not spelling.untranslated]

    def spelt_rows(self) -> set[int]:
        return {row for spelling in self.spellings for row in spelling.places}

    def unspelt_rows(self) -> list[int]:
        return sorted(self.places.keys() - self.spelt_rows())

    def open_places(self) -> Places:
        """The mentions that no spelling accounts for, and from which one may be learned."""
        taken = self.spelt_rows() | self.aside
        return {row: spans for row, spans in self.places.items() if row not in taken}


def find_subjects(bitext: Bitext, table: NameTable, candidates: Sequence[Candidate]) -> list[Subject]:
    source = bitext.source
    kinds = {each.source: each.kind for each in candidates}
    found = [each.source for each in candidates if not each.doubtful]
    if source.language == "zh" and bitext.target.has_capitals:
        found += _spelt_in_pinyin(bitext)
    if bitext.target.has_capitals and not source.has_capitals:
        found = _with_names_of_the_translation(found, bitext, table)
    owners = {name: name for name in found if name not in table}
    owners |= {form: entry.source for entry in table for form in entry.sources if table.get(form) is entry}
    places = _mentions(source.texts, source.language, owners, table)
    return [
        Subject(
            name,
            rows,
            entry,
            _aside(name, rows, source.texts),
            kind=(entry and entry.kind) or kinds.get(name, ""),
        )
        for name, rows in places.items()
        if (not table.overruled(entry) if (entry := table.get(name)) else len(rows) >= 2)
    ]


def _spelt_in_pinyin(bitext: Bitext) -> list[str]:
    rows = zip(bitext.source.texts, bitext.target.texts, strict=True)
    names = dict.fromkeys(name for source, target in rows for name in spelt_out(source, target))
    parts = {
        name[start:end]
        for name in names
        for start, end in combinations(range(len(name) + 1), 2)
        if end - start < len(name)
    }
    return [name for name in names if name not in parts]


def _aside(name: str, places: Places, texts: Sequence[str]) -> frozenset[int]:
    others = {name.upper(), f"{name}s", f"{name}es", f"{name.upper()}S"} - {name}
    rows = frozenset(
        row for row, spans in places.items() if all(texts[row][slice(*span)] in others for span in spans)
    )
    return rows if len(rows) < len(places) else frozenset()


def _mentions(
    texts: Sequence[str], language: str, owners: Mapping[str, str], table: NameTable
) -> dict[str, Places]:
    matcher = Matcher(owners, language)
    places: defaultdict[str, dict[int, list[Span]]] = defaultdict(dict)
    for row, text in enumerate(texts):
        if text.strip():
            for match in _standing(matcher.matches(text), table):
                places[owners[match.term]].setdefault(row, []).append((match.start, match.end))
    return dict(places)


def _standing(matches: Iterable[Match], table: NameTable) -> Iterator[Match]:
    """Less the guesses that a better name covers: 雅各 inside 雅各布, or a form of a table's name."""
    outer = Match("", 0, 0)
    for match in sorted(matches, key=lambda match: (match.start, -match.end, match.term not in table)):
        if match.end > outer.end:
            outer = match
            yield match
        elif match.term in table or not (is_unspaced(match.term) or match[1:3] == outer[1:3]):
            yield match


def _with_names_of_the_translation(found: list[str], bitext: Bitext, table: NameTable) -> list[str]:
    """A source without capitals hides its names, but the translation's capitals point back at them."""
    target, backwards = bitext.target, Bitext(bitext.target, bitext.source)
    # The table's renderings, and the names found already as Latin letters spell them, point at nothing new.
    known = {_letters(each) for each in (*found, *(entry.renderings[0] for entry in table))}
    names = {
        each.source: each.source
        for each in find_candidates(target.texts, target.language)
        if not each.doubtful and _letters(each.source) not in known
    }
    pointed = []
    for name, places in _mentions(target.texts, target.language, names, NameTable()).items():
        pairings = find_pairings(name, places, backwards)
        if pairings and _points_at(pairings[0], places, backwards):
            pointed.append(bitext.source.spell(pairings[0].form, pairings[0].rows))
    # Counting takes in a name's constant neighbours, so a name that is already known stands.
    new = [name for name in pointed if len(name) > 1 and not any(each in name for each in found)]
    return list(dict.fromkeys(found + new))


def _letters(name: str) -> str:
    return anyascii(name).replace(" ", "").lower()


def _points_at(pairing: Pairing, places: Places, backwards: Bitext) -> bool:
    """Each spelling of a drifted name is in only some of its rows, so the pairing may be one-sided."""
    is_strong = pairing.score >= _SURE_SCORE or (
        len(pairing.rows) >= max(3, MOST * len(places)) and pairing.precision >= _LEAST_PRECISION
    )
    if backwards.source.language == "de":  # Every German noun has a capital.
        return is_strong and pairing.name_like
    return is_strong and (pairing.name_like or chance(pairing, places, backwards) < _BY_LUCK)
