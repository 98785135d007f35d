"""The session's side of the name table: which names to ask for, and which answers to believe."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from glossary.discovery import Candidate
from glossary.learning import learn_rendering, verified
from glossary.matching import Matcher
from glossary.rows import Row
from glossary.table import Conflict, Entry, NameTable
from translate.languages import Language
from translate.markers import plain
from translate.session.records import NameChanges
from translate.unit import Unit

REPLACED = "replaced by the glossary"

_BACKGROUND_ROWS = 200
_GLOSS = re.compile(r"\s*[(（].*[)）]$")


class Names:
    """The model proposes and this remembers, so no summary can forget a name."""

    def __init__(
        self,
        table: NameTable,
        candidates: Sequence[Candidate],
        source: Language,
        target: Language,
        dismissed: Iterable[str] = (),
    ) -> None:
        self.table = table
        self._verified = partial(verified, language=target.tag, source_language=source.tag)
        self._candidates = {candidate.source: candidate for candidate in candidates}
        self._matcher = Matcher(self._candidates, source.tag)
        self._held: dict[str, tuple[str, ...]] = {}
        self._recent_rows: deque[Row] = deque(maxlen=_BACKGROUND_ROWS)
        self._rows_of: defaultdict[str, list[Row]] = defaultdict(list)
        self._asks: Counter[str] = Counter()
        self._chased: set[str] = set()
        self._dismissed = set(dismissed)
        self._rows_at_last_try: Counter[str] = Counter()
        self._changes = NameChanges()

    def held_by(self, texts: Iterable[str]) -> list[str]:
        """The candidates in these coded texts."""
        names: dict[str, None] = {}
        for text in texts:
            if text not in self._held:
                self._held[text] = tuple(self._matcher.find(plain(text)))
            names.update(dict.fromkeys(self._held[text]))
        return list(names)

    def add_row(self, key: str, source: str, target: str) -> None:
        row = Row(key, plain(source), plain(target))
        self._recent_rows.append(row)
        for name in self.held_by([source]):
            if name not in self.table:
                self._rows_of[name].append(row)

    def rows_of(self, name: str) -> Sequence[Row]:
        return self._rows_of.get(name, ())

    def wanted(self, texts: Iterable[str], most: int) -> list[str]:
        """What a handoff should give: the names that the table lacks, then those that lack a note."""
        held = self.held_by(texts)
        lacking = [name for name in held if name not in self.table]
        lacking.sort(key=lambda name: (self._asks[name], -self._candidates[name].count))
        return [*lacking, *filter(self._lacks_note, held)][:most]

    def with_reading(self, name: str) -> str:
        reading = self._candidates[name].reading
        return f"{name} ({reading})" if reading else name

    def take_handoff(self, pairs: Sequence[Entry], wanted: Sequence[str], rows: Sequence[Row]) -> None:
        """Accept the pairs that stand in the window's aligned rows."""
        usable = False
        for pair in pairs:
            pair = replace(pair, source=_GLOSS.sub("", pair.source) or pair.source)
            known = self.table.get(pair.source)
            is_known = known and known.rendering == pair.rendering
            if is_known or self._stands_in(pair.source, pair.rendering, rows):
                usable = True
                self.propose(pair)
        self._asks.update(wanted)
        if usable:
            passed_over = set(wanted) - {_GLOSS.sub("", pair.source) for pair in pairs}
            # The model has judged these to be no names. Only a certain one is worth a request.
            minor = {name for name in passed_over if not self._candidates[name].certain} - self._dismissed
            self._dismissed |= minor
            self._changes.dismissed += minor

    def owed(self, texts: Iterable[str], in_view: Iterable[str]) -> list[str]:
        """The names here that have been translated before, in no form that the model can see."""
        owed = [name for name in self.held_by(texts) if self._is_unsettled(name)]
        visible = set(self.held_by(in_view)) if owed else set()
        return [name for name in owed if name not in visible]

    def worth_chasing(self, first: Sequence[str], most: int) -> list[str]:
        """Those of `first` that no request has failed to settle, topped up with others that will be owed."""
        first = [name for name in first if name not in self._chased]
        others = (
            name
            for name, rows in self._rows_of.items()
            if self._is_unsettled(name) and name not in self._chased and name not in first
            if len(rows) < self._candidates[name].count
        )
        return [*first, *islice(others, -len(first) % most)]

    def take_answers(self, answers: Mapping[str, str | None]) -> None:
        """Accept renderings that were asked for as lines. One never yet translated has no row to stand in."""
        self._chased.update(answers)
        for name, rendering in answers.items():
            if rendering and self._stands_in(name, rendering, [Row("", name, rendering)]):
                self.propose(Entry(name, rendering, origin="asked"))

    def learn(self, names: Iterable[str]) -> None:
        """Work out renderings from the aligned rows. After a failure, wait until there are twice as many."""
        ready = [
            n for n in names if n not in self.table and len(self.rows_of(n)) >= 2 * self._rows_at_last_try[n]
        ]
        own = (row for name in ready for row in self.rows_of(name))
        background = list(dict.fromkeys([*self._recent_rows, *own]))
        for name in ready:
            self._rows_at_last_try[name] = len(self.rows_of(name))
            if rendering := learn_rendering(name, self.rows_of(name), background):
                self.propose(Entry(name, rendering, origin="learned"))

    def shared_by(self, lanes: Sequence[Sequence[Unit]]) -> list[str]:
        """The names that the table lacks and that more than one lane will meet."""
        counts = Counter(name for lane in lanes for name in self.held_by(unit.source for unit in lane))
        return [name for name, lanes_met in counts.items() if lanes_met > 1 and name not in self.table]

    def propose(self, entry: Entry) -> None:
        candidate = self._candidates.get(entry.source)
        if (
            candidate
            and candidate.reading
            and candidate.reading not in entry.note
            and entry.origin != "glossary"
        ):
            entry = replace(entry, note=", ".join(filter(None, [entry.note, f"read {candidate.reading}"])))
        old = self.table.get(entry.source)
        changed = self.table.add(entry)
        winner = self.table.get(entry.source) or entry
        if changed:
            self._changes.entries.append(winner)
        if old and old.rendering != entry.rendering:
            loser, reason = (old, REPLACED) if entry.origin == "glossary" else (entry, "proposed later")
            self._changes.conflicts.append(Conflict(winner.source, winner.rendering, loser.rendering, reason))
        self._rows_of.pop(entry.source, None)

    def changes(self) -> NameChanges:
        """What is new since the last call."""
        changes, self._changes = self._changes, NameChanges()
        return changes

    def _stands_in(self, name: str, rendering: str, rows: Sequence[Row]) -> bool:
        """In the name's own rows, or in these if it has none."""
        return self._verified(name, rendering, self.rows_of(name) or rows)

    def _is_unsettled(self, name: str) -> bool:
        return name in self._rows_of and name not in self.table and name not in self._dismissed

    def _lacks_note(self, name: str) -> bool:
        entry = self.table.get(name)
        return entry is not None and entry.origin == "asked" and not entry.note and not self._asks[name]
