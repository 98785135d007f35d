"""Cuts the work into stages, and each stage into lanes that may run side by side."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from translate.session.checks.alignment import length
from translate.session.lane import ProseLane
from translate.session.names.requests import name_stages
from translate.session.records import Lane
from translate.session.session import Session
from translate.session.window import Window
from translate.unit import Unit

# What a unit costs beyond its text, in characters: its number, and its share of a request.
_UNIT_WEIGHT = 20
_SMALLEST_LANE = 1500
# How far from even a cut may move, as a share of one lane, to fall on a break.
_LEEWAY = 0.02


def stages(session: Session, units: Sequence[Unit], lanes: int) -> Iterator[Sequence[Lane]]:
    """A stage must finish before the next is asked for, since that is planned on what it settled."""
    sent = session.distinct(units)
    if names := session.names.to_ask(unit.source for unit in sent):
        session.notify(f"First the names: asking the model about {len(names):,}.")
        yield from name_stages(session, names, lanes)
    ends = {session.positions.get(window.last_unit, -1): window for window in session.past.open_windows}
    resumes = _resumes(session, sent, ends)
    runs = cut_into_lanes(sent, lanes, set(resumes))
    if len(runs) > 1:
        session.notify(f"Translating in {len(runs)} lanes.")
    windows = [next((resumes[unit.key] for unit in run if unit.key in resumes), None) for run in runs]
    yield [
        ProseLane(session, number, run, windows[number], hands_on=session.hands_on and run is runs[-1])
        for number, run in enumerate(runs)
    ]


def cut_into_lanes(units: Sequence[Unit], lanes: int, resumed: set[str]) -> list[Sequence[Unit]]:
    """Runs of even size, cut where an earlier run stopped or at a break if there is one nearby."""
    starts = [0, *accumulate(length(unit.source) + _UNIT_WEIGHT for unit in units)]
    lanes = max(1, min(lanes, starts[-1] // _SMALLEST_LANE))
    share = starts[-1] / lanes

    def cut_near(even: float) -> int:
        def rank(at: int) -> tuple[bool, int, float]:
            off = abs(starts[at] - even)
            opens = ("chapter", "scene", "").index(units[at].opens) if off <= _LEEWAY * share else 2
            return units[at].key not in resumed, opens, off

        first, last = bisect_left(starts, even - share / 4), bisect_right(starts, even + share / 4)
        return min(range(max(0, first - 1), min(last + 1, len(units))), key=rank)

    cuts = sorted({0, *(cut_near(share * lane) for lane in range(1, lanes)), len(units)})
    return [units[start:end] for start, end in pairwise(cuts)]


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
