"""Cuts the work into stages, and each stage into lanes that may run side by side."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from typing import Literal

from translate.session.checks.alignment import length
from translate.session.lane import ProseLane
from translate.session.names.requests import name_stages
from translate.session.records import Lane
from translate.session.session import Session
from translate.session.settings import MOST_LANES
from translate.session.window import Window
from translate.unit import Unit

# What a unit costs beyond its text, in characters: its number, and its share of a request.
_UNIT_WEIGHT = 20
_CHARACTERS_A_TOKEN = 4
_SMALLEST_LANE = 1500
# How far from even a cut may move, as a share of one lane, to fall on a break.
_LEEWAY = 0.02
# Under `auto` a cut that is off is made up for later.
_LEEWAY_OF_AUTO = 0.2
# A book gets a lane for so many groups at most, or too little of it would be translated with a history.
_GROUPS_A_LANE = 2


def stages(session: Session, units: Sequence[Unit], lanes: int | Literal["auto"]) -> Iterator[Iterable[Lane]]:
    """A stage must finish before the next is asked for, since that is planned on what it settled."""
    sent = session.distinct(units)
    if names := session.names.to_ask(unit.source for unit in sent):
        session.notify(f"First the names: asking the model about {len(names):,}.")
        yield from name_stages(session, names, most_of(lanes))
    yield prose_stage(session, sent, lanes)


def prose_stage(session: Session, units: Sequence[Unit], lanes: int | Literal["auto"]) -> Iterable[ProseLane]:
    ends = {session.positions.get(window.last_unit, -1): window for window in session.past.open_windows}
    resumes = _resumes(session, units, ends)
    if lanes == "auto":
        return Crew(session, units, resumes)
    runs = cut_into_lanes(units, lanes, resumes)
    if len(runs) > 1:
        session.notify(f"Translating in {len(runs)} lanes.")
    return _lanes_for(session, runs, resumes)


def most_of(lanes: int | Literal["auto"]) -> int:
    return MOST_LANES if lanes == "auto" else lanes


def weight(unit: Unit) -> int:
    """In characters, which mean about the same in any script."""
    return length(unit.source) + _UNIT_WEIGHT


def cut_into_lanes(units: Sequence[Unit], lanes: int, resumed: Collection[str]) -> list[Sequence[Unit]]:
    """Runs of even size, cut where an earlier run stopped or at a break if there is one nearby."""
    starts = [0, *accumulate(map(weight, units))]
    lanes = max(1, min(lanes, starts[-1] // _SMALLEST_LANE))
    share = starts[-1] / lanes

    def cut_near(even: float) -> int:
        first, last = bisect_left(starts, even - share / 4), bisect_right(starts, even + share / 4)
        return min(
            range(max(0, first - 1), min(last + 1, len(units))),
            key=lambda at: (
                units[at].key not in resumed,
                _rank(units[at], starts[at] - even, _LEEWAY * share),
            ),
        )

    cuts = sorted({0, *(cut_near(share * lane) for lane in range(1, lanes)), len(units)})
    return [units[start:end] for start, end in pairwise(cuts)]


class Crew:
    """The lanes of `auto`. Each new one takes the end of the lane that has most left."""

    def __init__(self, session: Session, units: Sequence[Unit], resumes: dict[str, Window]) -> None:
        self._units = units
        self._index = {unit.key: at for at, unit in enumerate(units)}
        self._starts = [0, *accumulate(map(weight, units))]
        by_units = session.settings.max_units * self._starts[-1] / max(1, len(units))
        self._group = max(1, min(by_units, session.guard.budget * _CHARACTERS_A_TOKEN))
        self._most = max(1, round(self._starts[-1] / self._group / _GROUPS_A_LANE))
        cuts = sorted({0, *(self._index[key] for key in resumes), len(units)})
        lanes = _lanes_for(session, [units[start:end] for start, end in pairwise(cuts)], resumes)
        self._ends = dict(zip(lanes, cuts[1:], strict=True))

    def __iter__(self) -> Iterator[ProseLane]:
        return iter(self._ends)

    def another(self, running: int, allowed: int) -> Lane | None:
        """It gets an even share of what is left, so that all lanes end together."""
        starts, allowed = self._starts, min(allowed, self._most)
        nexts = {lane: self._index[unit.key] for lane in self._ends if (unit := lane.next_unit)}
        left = {lane: starts[self._ends[lane]] - starts[at] for lane, at in nexts.items()}
        donors = [lane for lane, at in nexts.items() if at + 1 < self._ends[lane]]
        if running >= allowed or not donors:
            return None
        donor, in_flight = max(donors, key=left.__getitem__), self._group / 2
        even = (sum(left.values()) + running * in_flight) / allowed
        share = min(max(even, in_flight + _SMALLEST_LANE), (left[donor] + in_flight) / 2)
        end = self._ends[donor]
        cut = min(
            range(nexts[donor] + 1, end),
            key=lambda at: _rank(self._units[at], starts[end] - starts[at] - share, _LEEWAY_OF_AUTO * share),
        )
        if starts[end] - starts[cut] < min(_SMALLEST_LANE, in_flight):
            return None
        lane = donor.split(self._units[cut], len(self._ends))
        self._ends |= {donor: cut, lane: end}
        return lane


def _rank(unit: Unit, off: float, leeway: float) -> tuple[int, float]:
    """Of a cut before this unit, so far from the even one. The best is the least."""
    return ("chapter", "scene", "").index(unit.opens) if abs(off) <= leeway else 2, abs(off)


def _lanes_for(
    session: Session, runs: Sequence[Sequence[Unit]], resumes: dict[str, Window]
) -> list[ProseLane]:
    return [
        ProseLane(
            session,
            number,
            session.open_pieces(run),
            next((resumes[unit.key] for unit in run if unit.key in resumes), None),
            hands_on=session.hands_on and run is runs[-1],
        )
        for number, run in enumerate(runs)
    ]


def _resumes(session: Session, units: Sequence[Unit], ends: dict[int, Window]) -> dict[str, Window]:
    """The windows that earlier runs left open, each by the key of the unit that it goes on with."""
    if not units or not session.settings.carries_history:
        return {}
    positions = [session.positions[unit.key] for unit in units]
    return {
        units[min(bisect_left(positions, end), len(units) - 1)].key: window
        for end, window in sorted(ends.items(), key=lambda item: item[0])
        if window.instructions == session.instructions
    }
