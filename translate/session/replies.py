"""Keeps the good lines of a reply, and decides what becomes of the rest."""

from collections.abc import Mapping, Sequence

from translate.routes.model import Reply
from translate.session import wire
from translate.session.checks.details import without_invented_markers
from translate.session.checks.flaws import TOLERATED, Flaw
from translate.session.checks.lines import Checks
from translate.session.checks.refusals import is_refusal, speaks_of_the_task
from translate.session.grouper import Group
from translate.session.pieces import IN_WINDOW_TRIES, Piece

_LONE_TRIES = 4


def read(reply: Reply, group: Group, *, bare: bool) -> wire.Parsed:
    sources = [] if bare else [piece.text for piece in group]
    parsed = wire.parse(reply.text if reply.finish != "refusal" else "", len(sources), sources)
    if bare:
        text = wire.bare_text(reply.text) if reply.finish == "stop" else ""
        if text and not speaks_of_the_task(group[0].text, text):
            return wire.Parsed({1: text}, tidy=False, bare=True)
    if reply.finish == "length":
        parsed.tidy = False
        if parsed.handoff:
            parsed.handoff.pop()
        elif parsed.lines:
            parsed.lines.popitem()
    return parsed


def judge(
    reply: Reply, parsed: wire.Parsed, group: Group, checks: Checks, renderings: Sequence[Sequence[str]]
) -> dict[int, Flaw]:
    """Each faulty line's flaw, with the reason for a missing one where the reply shows it."""
    flaws = checks.flaws(group, parsed, renderings) or ({1: Flaw.BARE} if parsed.bare else {})
    if reply.finish == "refusal" or any(is_refusal(text) for text in parsed.strays.values()):
        reason = Flaw.REFUSED
    else:
        reason = Flaw.CUT_SHORT if reply.finish == "length" else Flaw.MISSING
    return {number: reason if flaw is Flaw.MISSING else flaw for number, flaw in flaws.items()}


def apply(group: Group, lines: Mapping[int, str], flaws: Mapping[int, Flaw]) -> list[Group]:
    """Give each piece its translation or count its miss, and return the groups to ask for again."""
    for number, piece in enumerate(group, 1):
        target = without_invented_markers(piece.text, lines.get(number, ""))
        if number not in flaws:
            piece.target = target
        else:
            _count_miss(piece, flaws[number], target, alone=len(group) == 1)
    again = [piece for piece in group if piece.is_open]
    if len(group) == 1 and again and flaws[1] in (Flaw.CUT_SHORT, Flaw.LENGTH) and again[0].tokens > 200:
        return [[half] for half in again[0].halve()]
    if len(again) < len(group):
        return [again]
    return [again[: (len(again) + 1) // 2], again[(len(again) + 1) // 2 :]]


def goes_bare(piece: Piece) -> bool:
    return piece.lone_tries == _LONE_TRIES - 1 and piece.last_miss == Flaw.MISSING


def _count_miss(piece: Piece, flaw: Flaw, target: str, *, alone: bool) -> None:
    piece.last_miss = flaw
    if flaw in TOLERATED:
        piece.near_misses.append((target, flaw))
    elif alone:
        # A refusal seldom changes, so it gets one try in the window and one outside.
        piece.lone_tries += IN_WINDOW_TRIES if flaw is Flaw.REFUSED else 1
    tolerated = flaw in TOLERATED and len(piece.near_misses) >= TOLERATED[flaw]
    if tolerated or piece.lone_tries >= _LONE_TRIES:
        piece.target, piece.flaw = piece.near_misses[-1] if piece.near_misses else (None, flaw)
