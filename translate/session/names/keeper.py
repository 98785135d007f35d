"""The session's side of the name table: which names to ask for, and which answers to believe."""

import re
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from glossary.learning import learn_rendering, verified
from glossary.rows import Row
from glossary.table import Conflict, Entry, NameTable
from translate.languages import Language
from translate.markers import plain
from translate.session.names.candidates import Candidates
from translate.session.records import NameChanges
from translate.unit import Unit

_BACKGROUND_ROWS = 200
_GLOSS = re.compile(r"\s*[(（].*[)）]$")


class NameKeeper:
    """The model proposes and this remembers, so no summary can forget a name."""

    def __init__(
        self,
        table: NameTable,
        candidates: Candidates,
        source: Language,
        target: Language,
        dismissed: Iterable[str] = (),
        forgotten: Iterable[str] = (),
    ) -> None:
        self.table = table
        self._verified = partial(verified, language=target.tag, source_language=source.tag)
        self.candidates = candidates
        self.renamed: list[str] = []
        """The renderings that a person has replaced or taken out during the run."""
        self._recent_rows: deque[Row] = deque(maxlen=_BACKGROUND_ROWS)
        self._rows_of: defaultdict[str, list[Row]] = defaultdict(list)
        self._asks: Counter[str] = Counter()
        self._chased: set[str] = set()
        self._dismissed = set(dismissed)
        self._forgotten = set(forgotten)
        self._rows_at_last_try: Counter[str] = Counter()
        self._changes = NameChanges()

    def entries_in(self, text: str) -> list[Entry]:
        """What the model is shown with this text."""
        return self.table.entries_in(text)

    def add_row(self, key: str, source: str, target: str) -> None:
        row = Row(key, plain(source), plain(target))
        self._recent_rows.append(row)
        for name in self.candidates.held_by([source]):
            if name not in self.table:
                self._rows_of[name].append(row)

    def rows_of(self, name: str) -> Sequence[Row]:
        return self._rows_of.get(name, ())

    def wanted(self, texts: Iterable[str], most: int) -> list[str]:
        """What a handoff should give: the names that the table lacks, then those that lack a note."""
        held = self.candidates.held_by(texts)
        lacking = [name for name in held if name not in self.table]
        lacking.sort(key=lambda name: (self._asks[name], -self.candidates[name].count))
        return [*lacking, *filter(self._lacks_note, held)][:most]

    def take_handoff(self, pairs: Sequence[Entry], wanted: Sequence[str], rows: Sequence[Row]) -> None:
        """Accept the pairs that stand in the window's aligned rows."""
        usable = False
        for pair in pairs:
            pair = replace(pair, source=_GLOSS.sub("", pair.source) or pair.source)
            known = self.table.get(pair.source)
            is_known = known and known.rendering == pair.rendering
            if is_known or self.stands_in(pair.source, pair.rendering, rows):
                usable = True
                self.propose(pair)
        self._asks.update(wanted)
        if usable:
            passed_over = set(wanted) - {_GLOSS.sub("", pair.source) for pair in pairs}
            # The model has judged these to be no names. Only a certain one is worth a request.
            minor = {name for name in passed_over if not self.candidates[name].certain} - self._dismissed
            self._dismissed |= minor
            self._changes.dismissed += minor

    def owed(self, texts: Iterable[str], in_view: Iterable[str]) -> list[str]:
        """The names here that have been translated before, in no form that the model can see."""
        owed = [name for name in self.candidates.held_by(texts) if self._is_unsettled(name)]
        visible = set(self.candidates.held_by(in_view)) if owed else set()
        return [name for name in owed if name not in visible]

    def worth_chasing(self, first: Sequence[str], most: int) -> list[str]:
        """Those of `first` that no request has failed to settle, topped up with others that will be owed."""
        first = [name for name in first if name not in self._chased]
        others = (
            name
            for name, rows in self._rows_of.items()
            if self._is_unsettled(name) and name not in self._chased and name not in first
            if len(rows) < self.candidates[name].count
        )
        return [*first, *islice(others, -len(first) % most)]

    def take_answers(self, answers: Mapping[str, str | None]) -> None:
        """Accept renderings that were asked for as lines. One never yet translated has no row to stand in."""
        self._chased.update(answers)
        for name, rendering in answers.items():
            if rendering and self.stands_in(name, rendering, [Row("", name, rendering)]):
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
        counts = Counter(
            name for lane in lanes for name in self.candidates.held_by(unit.source for unit in lane)
        )
        return [name for name, lanes_met in counts.items() if lanes_met > 1 and name not in self.table]

    def propose(self, entry: Entry) -> None:
        if entry.source in self._forgotten:
            return
        reading = self.candidates.reading(entry.source)
        if reading and reading not in entry.note:
            entry = replace(entry, note=", ".join(filter(None, [entry.note, f"read {reading}"])))
        old = self.table.get(entry.source)
        changed = self.table.add(entry)
        winner = self.table.get(entry.source) or entry
        if changed:
            self._changes.entries.append(winner)
        if old and old.rendering != entry.rendering:
            conflict = Conflict(winner.source, winner.rendering, entry.rendering, "proposed later")
            self._changes.conflicts.append(conflict)
        self._rows_of.pop(entry.source, None)

    def take_up(self, table: NameTable, forgotten: Iterable[str]) -> None:
        """Go on with the table as a person has left it."""
        self._forgotten = set(forgotten)
        self._dismissed |= self._forgotten
        for old in self.table:
            if (new := table.get(old.source)) is None and old.source not in self._forgotten:
                table.add(old)
            elif new is None or new.rendering != old.rendering:
                self.renamed.append(old.renderings[0])
        self.table = table

    def changes(self) -> NameChanges:
        """What is new since the last call."""
        changes, self._changes = self._changes, NameChanges()
        return changes

    def stands_in(self, name: str, rendering: str, rows: Sequence[Row]) -> bool:
        """In the name's own rows, or in these if it has none."""
        return self._verified(name, rendering, self.rows_of(name) or rows)

    def _is_unsettled(self, name: str) -> bool:
        return name in self._rows_of and name not in self.table and name not in self._dismissed

    def _lacks_note(self, name: str) -> bool:
        entry = self.table.get(name)
        return entry is not None and entry.origin == "asked" and not entry.note and not self._asks[name]
