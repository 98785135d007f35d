"""The name table: every name with its rendering."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from operator import add
from typing import Literal

from glossary.matching import Match, Matcher, holds, tokens_of
from glossary.text.scripts import WORD, composed, fold, is_unspaced, pattern
from glossary.text.sounds import spelt_alike
from glossary.traits import Gender, Kind, gender_in, kind_in

Origin = Literal["glossary", "edit", "handoff", "asked", "learned"]
Standing = Literal["approved", "proposed", "guessed"]

_STANDINGS: dict[Origin, Standing] = {
    "glossary": "approved",
    "edit": "approved",
    "handoff": "proposed",
    "asked": "proposed",
    "learned": "guessed",
}

_PART = pattern(r"[^\s\-·・•‧＝=]+")
# A word in more full names than this is a title or a family, and points to none of them.
_MOST_FULL_NAMES = 2
_ALIKE_PART = 0.5
_ALIKE_WHOLE = 0.3


@dataclass(frozen=True, slots=True)
class Entry:
    source: str
    rendering: str
    note: str = ""
    origin: Origin = "glossary"
    forms: tuple[str, ...] = ()
    """Other forms of the source, as in Мира|Миры."""
    aliases: tuple[str, ...] = ()
    """Other accepted renderings."""
    gender: Gender = ""
    """If not given, it is read from the note. So is the kind, and a name with a gender is a person."""
    kind: Kind = ""

    def __post_init__(self) -> None:
        if self.note and not self.gender:
            object.__setattr__(self, "gender", gender_in(self.note))
        if not self.kind and (self.note or self.gender):
            object.__setattr__(self, "kind", kind_in(self.note) or ("person" if self.gender else ""))

    @property
    def standing(self) -> Standing:
        """Approved by a person, proposed by the model, or guessed from aligned rows."""
        return _STANDINGS[self.origin]

    @property
    def full_note(self) -> str:
        """The note, led by the gender and the kind where it does not already tell them."""
        told = Entry("", "", self.note)
        gender = self.gender if self.gender != told.gender else ""
        kind = self.kind if self.kind != Entry("", "", self.note, gender=self.gender).kind else ""
        return ", ".join(filter(None, (gender, kind, self.note)))

    @property
    def sources(self) -> tuple[str, ...]:
        return (self.source, *self.forms)

    @property
    def renderings(self) -> tuple[str, ...]:
        """Everything that keeps the name. An empty rendering means that it stays as it is."""
        return (self.rendering or self.source, *self.aliases)


@dataclass(frozen=True, slots=True)
class Conflict:
    source: str
    rendering: str
    """The rendering that stands."""
    rival: str
    reason: str


class NameTable:
    """An approved entry beats any earlier one, and a proposal beats a guess. Otherwise the first stands."""

    def __init__(
        self, entries: Iterable[Entry] = (), conflicts: Iterable[Conflict] = (), language: str = ""
    ) -> None:
        """`language` is the source's. Without it a name is inflected as is usual in its script."""
        self.language = language
        self._entries: dict[str, Entry] = {}
        self._owners: dict[str, str] = {}
        self._full_names: defaultdict[str, list[str]] = defaultdict(list)
        self._matcher = Matcher(language=language)
        self._rejected = dict.fromkeys(conflicts)
        self._by_opening: dict[str, list[tuple[int, Entry]]] | None = None
        for entry in entries:
            self.add(entry)

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def __len__(self) -> int:
        return len(self._entries)

    def __contains__(self, name: str) -> bool:
        return _key(name) in self._owners

    def get(self, name: str) -> Entry | None:
        return self._entries.get(self._owners.get(_key(name), ""))

    @property
    def conflicts(self) -> list[Conflict]:
        """Renderings that lost to the one that stands, and short names that disagree with their full name."""
        found = [
            replace(conflict, rendering=entry.rendering)
            for conflict in self._rejected
            if (entry := self.get(conflict.source)) and not _accepts(entry, conflict.rival)
        ]
        found += [
            Conflict(short.source, short.rendering, rival, f"{full.source} is {full.rendering}")
            for full in self
            for short in self._shorts(full)
            if (rival := _disagreement(full, short))
        ]
        return list(dict.fromkeys(found))

    def add(self, entry: Entry) -> bool:
        """Whether the entries changed. A losing rendering is kept as a conflict, unless it was a guess."""
        old, is_approved = self.get(entry.source), entry.standing == "approved"
        if old is None or (is_approved and _key(old.source) != _key(entry.source)):
            self._put(entry)
            return True
        if is_approved or (old.standing, entry.standing) == ("guessed", "proposed"):
            new = _completed(replace(entry, source=old.source), old)
            self._reject(new, old, _replaced_by(entry))
        else:
            new = _completed(old, entry)
            self._reject(
                new, entry, "the glossary stands" if old.standing == "approved" else "proposed later"
            )
        self._put(new)
        return new != old

    def respell(self, name: str, rendering: str) -> bool:
        """Go over to the form that the model keeps writing. False for an approved or unknown name."""
        old = self.get(name)
        if old is None or old.standing == "approved":
            return False
        new = replace(old, rendering=rendering)
        self._reject(new, old, "the model kept writing another")
        self._put(new)
        return True

    def entries_in(self, text: str) -> list[Entry]:
        """The entries that a translator of this text needs."""
        found: dict[Entry, None] = {}
        for term in self._matcher.find(text):
            if entry := self.get(term):
                found[entry] = None
            elif len(full_names := self._full_names.get(term, [])) <= _MOST_FULL_NAMES:
                found.update(dict.fromkeys(filter(None, map(self.get, full_names))))
        return [entry for entry in found if not self.overruled(entry)]

    def entries_to_send(self, text: str) -> list[Entry]:
        """The same without guesses, which a model would take for orders."""
        entries = [entry for entry in self.entries_in(text) if entry.standing != "guessed"]
        return [entry for entry in entries if not self._is_swallowed(entry, entries, text)]

    def mentions(self, text: str) -> dict[Entry, int]:
        """How often the text names each entry. Mira is mentioned in Mira Voss, but 雅各 not in 雅各布."""
        found: dict[Entry, set[int]] = {}
        outer, outer_rendering = Match("", 0, 0), ""
        for match in self._matcher.matches(composed(text)):
            entry = self.get(match.term)
            if entry is None or self.overruled(entry):
                continue
            if match.end > outer.end:
                outer, outer_rendering = match, entry.rendering
            elif is_unspaced(match.term) and not _holds_any(outer_rendering, entry):
                continue
            found.setdefault(entry, set()).add(match.start)
        return {entry: len(starts) for entry, starts in found.items()}

    def perhaps_rendered_in(self, text: str) -> list[Entry]:
        """The entries of which a translation has a rendering's first two letters, in the table's order."""
        if self._by_opening is None:
            self._by_opening = defaultdict(list)
            for order, entry in enumerate(self):
                for rendering in entry.renderings:
                    self._by_opening[rendering[:2].casefold()[:2]].append((order, entry))
        text = text.casefold()
        openings = self._by_opening.keys() & {*text, *map(add, text, text[1:])}
        found = dict(each for opening in openings for each in self._by_opening[opening])
        return [found[order] for order in sorted(found)]

    def rivals(self, entry: Entry) -> list[str]:
        """The renderings that have lost to this entry's."""
        lost = (each.rival for each in self._rejected if each.source == entry.source)
        return [rival for rival in dict.fromkeys(lost) if not _accepts(entry, rival)]

    def overruled(self, entry: Entry) -> bool:
        """Whether the model's full name still holds a short name that a person has since respelt."""
        return entry.standing != "approved" and any(
            short.standing == "approved" and not _holds_any(entry.rendering, short)
            for short in self._shorts(entry)
        )

    def _is_swallowed(self, entry: Entry, beside: list[Entry], text: str) -> bool:
        """Shown 天河 = Milky Way for a text with only 天河城 = Tianhe City, a small model blends them."""
        is_inner = any(entry.source in other.source and other is not entry for other in beside)
        return (
            is_inner
            and entry.standing == "proposed"
            and entry.source in text
            and entry not in self.mentions(text)
        )

    def _put(self, entry: Entry) -> None:
        key, self._by_opening = _key(entry.source), None
        if key not in self._entries:
            for short in short_forms(entry.source):
                self._full_names[short].append(key)
                self._matcher.add(short)
        self._entries[key] = entry
        self._owners[key] = key
        for source in entry.sources:
            other, is_approved = self.get(source), entry.standing == "approved"
            if other and other.standing != "approved" and is_approved and other.source == source:
                self._reject(entry, self._entries.pop(_key(source)), _replaced_by(entry))
            if other is None or is_approved:
                self._owners[_key(source)] = key
            self._matcher.add(source)

    def _reject(self, winner: Entry, loser: Entry, reason: str) -> None:
        if loser.standing != "guessed" and not _accepts(winner, loser.renderings[0]):
            self._rejected[Conflict(winner.source, winner.rendering, loser.renderings[0], reason)] = None

    def _shorts(self, full: Entry) -> list[Entry]:
        return [short for form in short_forms(full.source) if (short := self.get(form)) and short != full]


def _completed(entry: Entry, other: Entry) -> Entry:
    """The entry, with whatever it does not say taken from the other."""
    gender, kind = entry.gender or other.gender, entry.kind or other.kind
    note = other.note if gender_in(other.note) in ("", gender) else ""
    return replace(entry, note=entry.note or note, gender=gender, kind=kind)


def _replaced_by(entry: Entry) -> str:
    return "replaced by an edit" if entry.origin == "edit" else "replaced by the glossary"


@lru_cache(maxsize=1 << 12)
def _key(name: str) -> str:
    return " ".join(composed(name).replace("’", "'").split())


def _accepts(entry: Entry, rendering: str) -> bool:
    return any(fold(_key(rendering)) == fold(_key(own)) for own in entry.renderings)


def _holds_any(text: str, entry: Entry) -> bool:
    return any(holds(text, rendering) for rendering in entry.renderings)


def short_forms(name: str) -> list[str]:
    """Mira and Voss for Mira Voss; 黛玉 for 林黛玉."""
    parts = _PART.findall(name)
    if len(parts) > 1:
        return [part for part in parts if len(part) > 1 and not part[0].islower() and part[-1].isalpha()]
    if is_unspaced(name) and len(name) in (3, 4) and not WORD.search(name):
        return [name[-2:]] if len(name) == 3 else [name[:2], name[2:]]
    return []


def _disagreement(full: Entry, short: Entry) -> str:
    """The part of the full rendering that stands where the short one should. 纽约 has no part for York."""
    rendering, own = full.renderings[0], short.renderings[0]
    if _holds_any(rendering, short):
        return ""
    sources, parts = _PART.findall(full.source), _PART.findall(rendering)
    nearest = max(parts, key=lambda part: spelt_alike(part, own), default="")
    if len(parts) > 1 and spelt_alike(nearest, own) >= _ALIKE_PART:
        return str(nearest)
    if len(parts) == len(sources) and short.source in sources:
        return str(parts[sources.index(short.source)])
    return (
        rendering
        if len(tokens_of(rendering)) > len(own) and spelt_alike(rendering, own) >= _ALIKE_WHOLE
        else ""
    )
