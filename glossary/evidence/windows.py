"""The windows between seams, and what a name's history says when it is read against them."""

import math
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from glossary.findings import Seam, SeamKind
from glossary.rows import Row

_STRETCHES = 8
_SHORTEST_STRETCH = 10
_UNLIKELY = 0.005
_PRIOR = 4
"""How many of a name's own rows the book's usual rate of absence is worth."""


@dataclass(frozen=True)
class SeamMap:
    seams: tuple[Seam, ...]
    kind: SeamKind
    rows: Sequence[Row]

    @classmethod
    def of(cls, rows: Sequence[Row], ids: Sequence[str] | None) -> "SeamMap":
        """The first row opens a window without a seam, and an id that no row has marks none."""
        kind: SeamKind = "known"
        if ids is not None:
            first = {row.id: position for position, row in reversed(list(enumerate(rows)))}
            positions = sorted({first[id_] for id_ in ids if first.get(id_)})
        elif positions := [at for at in range(1, len(rows)) if rows[at].chapter != rows[at - 1].chapter]:
            kind = "chapters"
        else:
            count = min(_STRETCHES, len(rows) // _SHORTEST_STRETCH)
            kind, positions = "stretches", [len(rows) * nth // count for nth in range(1, count)]
        return cls(tuple(Seam(rows[at].id, at, rows[at].chapter) for at in positions), kind, rows)

    def number(self, row: int) -> int:
        """Of the row's window, from 0."""
        return bisect_right(self.seams, row, key=lambda seam: seam.position)

    def numbers(self, rows: Iterable[int]) -> set[int]:
        return set(map(self.number, rows))

    def between(self, earlier: int, later: int) -> str | None:
        """The last seam between two rows."""
        window = self.number(later)
        return self.seams[window - 1].id if window > self.number(earlier) else None

    def where_runs_began(self, spellings: Mapping[int, str]) -> dict[int, str | None]:
        """For each judged row of a name, in order, the seam at which its run of one spelling began."""
        began: dict[int, str | None] = {}
        previous = 0
        for _, group in groupby(spellings, key=spellings.__getitem__):
            run = list(group)
            began.update(dict.fromkeys(run, self.between(previous, run[0])))
            previous = run[-1]
        return began

    def suspect_from(self, absent: Mapping[int, bool], usual_rate: float) -> str | None:
        """The seam at which a name vanishes, or first appears, for longer than its other absences explain."""
        runs = [list(group) for _, group in groupby(absent, key=absent.__getitem__)]
        absences = sum(absent.values())
        trials = len(self.numbers(absent) if self.kind == "known" else absent) - 1
        for nth, run in enumerate(runs):
            if not absent[run[0]] or len(runs) == 1:
                continue
            seam, length = self._across_a_seam(run, runs[nth - 1][-1] if nth else runs[1][0])
            # Each absence makes the next likelier, as one pronoun leads to another.
            missed, seen = absences - len(run) + _PRIOR * usual_rate, len(absent) - len(run) + _PRIOR
            chance = math.prod((missed + more) / (seen + more) for more in range(length))
            if length >= 2 and trials * chance < _UNLIKELY:
                return seam
        return None

    def _across_a_seam(self, run: list[int], present: int) -> tuple[str | None, int]:
        """The seam between a run of absences and a row that has the name, and how many lie beyond it."""
        # Where the true seams are unknown, any row may open a window.
        beyond = [row for row in run if self.kind != "known" or self.number(row) != self.number(present)]
        if not beyond:
            return None, 0
        earlier, later = (present, beyond[0]) if present < run[0] else (beyond[-1], present)
        return self.between(earlier, later) or self.rows[later].id, len(beyond)
