"""The session's side of the name table: which names to ask for, and which answers to believe."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from glossary.learning import is_plausible, verified
from glossary.name_script import NameScript
from glossary.rows import Row
from glossary.swapping import Held, hold
from glossary.table import Conflict, Entry, NameTable
from translate.languages import Language
from translate.markers import plain
from translate.session.names.candidates import Candidates
from translate.session.records import NameChanges

_GLOSS = re.compile(r"\s*[(（].*[)）]$")
# A proposal gives way once the model has written another spelling so often for each time that it wrote this
# one. With less, a run of chance slips would rename a character.
_INSISTED = 5


class NameKeeper:
    """The model proposes and this remembers, so no summary can forget a name."""

    def __init__(
        self,
        table: NameTable,
        candidates: Candidates,
        script: NameScript,
        target: Language,
        dismissed: Iterable[str] = (),
        forgotten: Iterable[str] = (),
    ) -> None:
        self.candidates = candidates
        self.script = script
        self.table = self._without_echoes(table)
        self.renamed: list[str] = []
        """The renderings that a person has replaced or taken out during the run."""
        self.respelt: list[tuple[str, str]] = []
        """Each name and its old rendering, where the earlier text has yet to follow the table."""
        self.newly_settled: list[str] = []
        """The names to which the earlier text has yet to be held."""
        self._target = target
        self._rows_of: defaultdict[str, list[Row]] = defaultdict(list)
        self._handoffs_asked: Counter[str] = Counter()
        self._chased: set[str] = set()
        self._dismissed = set(dismissed)
        self._forgotten = set(forgotten)
        self._spellings: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._changes = NameChanges()

    def entries_in(self, text: str) -> list[Entry]:
        """What the model is shown with this text."""
        return self.table.entries_to_send(text)

    def is_settled(self, name: str) -> bool:
        entry = self.table.get(name)
        return entry is not None and entry.standing != "guessed"

    def is_open(self, name: str) -> bool:
        """Whether nobody has given its rendering, or said that it is no name."""
        return not self.is_settled(name) and name not in self._dismissed

    def to_ask(self, texts: Iterable[str]) -> list[str]:
        """The open candidates in these texts, in the order in which to ask for them."""
        held = set(self.candidates.held_by(texts))
        return [each.source for each in self.candidates if each.source in held and self.is_open(each.source)]

    def add_row(self, key: str, source: str, target: str) -> None:
        if unsettled := [name for name in self.candidates.held_by([source]) if not self.is_settled(name)]:
            row = Row(key, plain(source), plain(target))
            for name in unsettled:
                self._rows_of[name].append(row)

    def rows_of(self, name: str) -> Sequence[Row]:
        """Where an unsettled name has been translated, and not just copied in the wrong script."""
        is_echo = not self.script.accepts(name)
        return [row for row in self._rows_of.get(name, ()) if not (is_echo and name in row.target)]

    def wanted(self, texts: Iterable[str], most: int) -> list[str]:
        """What a handoff should give. A dismissed name is among them only if the source leaves no doubt."""
        lacking = [
            name
            for name in self.candidates.held_by(texts)
            if self.is_open(name) or (self.candidates[name].certain and not self.is_settled(name))
            if name not in self._forgotten
        ]
        return sorted(lacking, key=lambda name: (self._handoffs_asked[name], -self.candidates[name].count))[
            :most
        ]

    def take_handoff(self, pairs: Sequence[Entry], wanted: Sequence[str], rows: Sequence[Row]) -> None:
        """Accept the pairs that stand in the window's aligned rows."""
        pairs = [replace(pair, source=_GLOSS.sub("", pair.source) or pair.source) for pair in pairs]
        usable = False
        for pair in pairs:
            known = self.table.get(pair.source)
            if (known and known.rendering == pair.rendering) or self.stands(
                pair, self.rows_of(pair.source) or rows
            ):
                usable = True
                self.propose(pair)
        self._handoffs_asked.update(wanted)
        if usable:
            # The model has passed these over as no names. Only a certain one is worth a request.
            passed_over = set(wanted) - {pair.source for pair in pairs}
            self.dismiss(name for name in passed_over if not self.candidates[name].certain)

    def take_answer(self, answer: Entry) -> None:
        """Accept a rendering that was asked for. Where the name has been translated, it must be that one."""
        if self.stands(answer, self.rows_of(answer.source)):
            self.propose(answer)

    def stands(self, pair: Entry, rows: Sequence[Row]) -> bool:
        if self._names_a_title_after_someone(pair):
            return False
        if not rows:
            return is_plausible(pair.source, pair.rendering, self.script)
        return verified(pair.source, pair.rendering, rows, self._target.tag, self.table.language, self.script)

    def dismiss(self, names: Iterable[str]) -> None:
        new = [name for name in names if name not in self._dismissed]
        self._dismissed.update(new)
        self._changes.dismissed += new

    def owed(self, texts: Iterable[str], in_view: Iterable[str], most: int) -> list[str]:
        """The names here that were translated before in no form that the model can see, to ask for once.

        They are topped up to a full request with others that will be owed later.
        """
        owed = [name for name in self.candidates.held_by(texts) if self._may_be_owed(name)]
        visible = set(self.candidates.held_by(in_view)) if owed else set()
        owed = [name for name in owed if name not in visible]
        others = (
            name
            for name, rows in self._rows_of.items()
            if self._may_be_owed(name) and name not in owed and len(rows) < self.candidates[name].count
        )
        owed += islice(others, -len(owed) % most)
        self._chased.update(owed)
        return owed

    def hold(self, source: str, line: str) -> Held:
        """Mend a reply's line to the table, and count how the model spelt each name."""
        held = hold(source, line, self.table, self._target.tag)
        slips = {each.name: each.found for each in held.swapped if each.kind == "misspelt"}
        for entry in self.table.entries_to_send(plain(source)):
            if entry.standing == "proposed" and (entry.source in slips or entry.rendering in line):
                self._count_spelling(entry, slips.get(entry.source, entry.rendering))
        return held

    def propose(self, entry: Entry) -> None:
        if entry.source in self._forgotten:
            return
        entry, old = self._described(entry), self.table.get(entry.source)
        changed = self.table.add(entry)
        winner = self.table.get(entry.source) or entry
        if changed:
            self._changes.entries.append(winner)
        if old and entry.rendering != winner.rendering:
            self._reject(winner, entry.rendering, "proposed later")
        if self.is_settled(entry.source):
            self._rows_of.pop(entry.source, None)
            self.newly_settled += [] if old and old.standing != "guessed" else [entry.source]

    def keep_changed(self, entries: Iterable[Entry]) -> None:
        self._changes.entries += entries

    def take_up(self, table: NameTable, forgotten: Iterable[str]) -> None:
        """Go on with the table as a person has left it."""
        table = self._without_echoes(table)
        self._forgotten = set(forgotten)
        self._dismissed |= self._forgotten
        for old in self.table:
            if (new := table.get(old.source)) is None and old.source not in self._forgotten:
                table.add(old)
            elif new is None or new.rendering != old.rendering:
                self.renamed.append(old.renderings[0])
                self.respelt += [(old.source, old.renderings[0])] if new else []
        self.table = table

    def changes(self) -> NameChanges:
        """What is new since the last call."""
        changes, self._changes = self._changes, NameChanges()
        return changes

    def _described(self, entry: Entry) -> Entry:
        """With what the source itself shows of the name."""
        if entry.standing == "approved":
            return entry
        known = self.candidates[entry.source]
        reading = f"read {known.reading}" if known.reading and known.reading not in entry.note else ""
        words = entry.source.split() if (entry.kind or known.kind) == "person" else []
        parts = [part.rendering for part in map(self.table.get, words) if part]
        return replace(
            entry,
            rendering=self.script.parted(self.script.written(entry.rendering), parts),
            note=", ".join(filter(None, [entry.note, reading])),
            forms=entry.forms or known.forms,
        )

    def _names_a_title_after_someone(self, pair: Entry) -> bool:
        """Where a model has dropped Rusk's title, Captain = 罗斯 would rename every other captain."""
        return self.candidates[pair.source].kind == "title" and any(
            each.kind == "person" and self.candidates[each.source].kind != "title"
            for each in self.table
            if each.rendering == pair.rendering
        )

    def _count_spelling(self, entry: Entry, spelling: str) -> None:
        counts = self._spellings[entry.source]
        counts[spelling] += 1
        insists = counts[spelling] >= _INSISTED * max(1, counts[entry.rendering])
        if insists and spelling != entry.rendering and self.script.accepts(spelling):
            self.table.respell(entry.source, spelling)
            self._changes.entries.append(new := replace(entry, rendering=spelling))
            self._reject(new, entry.rendering, "the model kept writing another")
            self.respelt.append((entry.source, entry.rendering))

    def _reject(self, winner: Entry, rival: str, reason: str) -> None:
        self._changes.conflicts.append(Conflict(winner.source, winner.rendering, rival, reason))

    def _may_be_owed(self, name: str) -> bool:
        return name in self._rows_of and self.is_open(name) and name not in self._chased

    def _without_echoes(self, table: NameTable) -> NameTable:
        """An earlier run may have learnt `Odile = Odile` for a Chinese book."""
        sound = [
            each for each in table if each.standing == "approved" or self.script.accepts(each.renderings[0])
        ]
        return table if len(sound) == len(table) else NameTable(sound, table.conflicts, table.language)
