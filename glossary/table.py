"""The name table: every name with its rendering."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from glossary.matching import Matcher, holds, tokens_of
from glossary.text.scripts import WORD, composed, fold, is_unspaced, pattern
from glossary.text.sounds import spelt_alike

Origin = Literal["glossary", "handoff", "asked", "learned"]

_PART = pattern(r"[^\s\-·・•‧＝=]+")
# A word in more full names than this is a title or a family, and points to none of them.
_MOST_LINKS = 2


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
    """The glossary beats every other origin. Among the rest, the first rendering wins."""

    def __init__(
        self, entries: Iterable[Entry] = (), conflicts: Iterable[Conflict] = (), language: str = ""
    ) -> None:
        """`language` is the source's. Without it a name is inflected as is usual in its script."""
        self._entries: dict[str, Entry] = {}
        self._owners: dict[str, str] = {}
        self._full_names: defaultdict[str, list[str]] = defaultdict(list)
        self._matcher = Matcher(language=language)
        self._rejected = dict.fromkeys(conflicts)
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
        """Whether the entries changed. A rendering that loses is kept as a conflict."""
        old = self.get(entry.source)
        if old is None or (entry.origin == "glossary" and _key(old.source) != _key(entry.source)):
            self._put(entry)
            return True
        if entry.origin == "glossary":
            new = replace(entry, source=old.source, note=entry.note or old.note)
            self._reject(new, old, "replaced by the glossary")
        else:
            new = replace(old, note=old.note or entry.note)
            self._reject(new, entry, "the glossary stands" if old.origin == "glossary" else "proposed later")
        self._put(new)
        return new != old

    def entries_in(self, text: str) -> list[Entry]:
        """The entries that a translator of this text needs."""
        found: dict[Entry, None] = {}
        for term in self._matcher.find(text):
            if entry := self.get(term):
                found[entry] = None
            elif len(full_names := self._full_names.get(term, [])) <= _MOST_LINKS:
                found.update(dict.fromkeys(filter(None, map(self.get, full_names))))
        return [entry for entry in found if not self.overruled(entry)]

    def overruled(self, entry: Entry) -> bool:
        """Whether the model's full name still holds a short name that the glossary has since respelt."""
        return entry.origin != "glossary" and any(
            short.origin == "glossary" and not _holds_any(entry.rendering, short)
            for short in self._shorts(entry)
        )

    def _put(self, entry: Entry) -> None:
        key = _key(entry.source)
        if key not in self._entries:
            for short in _short_forms(entry.source):
                self._full_names[short].append(key)
                self._matcher.add(short)
        self._entries[key] = entry
        self._owners[key] = key
        for source in entry.sources:
            other = self.get(source)
            if other and other.origin != "glossary" and entry.origin == "glossary" and other.source == source:
                self._reject(entry, self._entries.pop(_key(source)), "replaced by the glossary")
            if other is None or entry.origin == "glossary":
                self._owners[_key(source)] = key
            self._matcher.add(source)

    def _reject(self, winner: Entry, loser: Entry, reason: str) -> None:
        if not _accepts(winner, loser.renderings[0]):
            self._rejected[Conflict(winner.source, winner.rendering, loser.renderings[0], reason)] = None

    def _shorts(self, full: Entry) -> list[Entry]:
        return [short for form in _short_forms(full.source) if (short := self.get(form)) and short != full]


def _key(name: str) -> str:
    return " ".join(composed(name).replace("’", "'").split())


def _accepts(entry: Entry, rendering: str) -> bool:
    return any(fold(_key(rendering)) == fold(_key(own)) for own in entry.renderings)


def _holds_any(text: str, entry: Entry) -> bool:
    return any(holds(text, rendering) for rendering in entry.renderings)


def _short_forms(name: str) -> list[str]:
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
    if len(parts) > 1 and spelt_alike(nearest, own) >= 0.5:
        return str(nearest)
    if len(parts) == len(sources) and short.source in sources:
        return str(parts[sources.index(short.source)])
    return rendering if len(tokens_of(rendering)) > len(own) and spelt_alike(rendering, own) >= 0.3 else ""
