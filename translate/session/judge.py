"""Stands between a lane and the checks: keeps a reply's good lines, and decides what becomes of the rest."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from glossary.swapping import Held
from glossary.table import Entry
from glossary.text.languages import language_of
from translate.languages import Language, find_language
from translate.markers import plain
from translate.meaning.doubt import Doubt
from translate.routes.model import Reply
from translate.session import wire
from translate.session.checks.details import without_invented_markers
from translate.session.checks.flaws import TOLERATED, Flaw, rank, urgency
from translate.session.checks.lines import Checks
from translate.session.checks.refusals import is_refusal, speaks_of_the_task
from translate.session.grouper import Group
from translate.session.mending import mend
from translate.session.pieces import IN_WINDOW_TRIES, Piece
from translate.session.prompts import correction
from translate.session.records import Answer

_LONE_TRIES = 4
# A longer piece, in tokens, that comes back with one of these flaws is asked for in halves.
_LONG_PIECE = 200
_CURED_BY_HALVING = {Flaw.CUT_SHORT, Flaw.LENGTH, Flaw.UNEVEN}
_MAY_BE_A_REFUSAL = {Flaw.STRAY, Flaw.CHATTER, Flaw.UNEVEN}
_MOST_PHRASES, _LONGEST_PHRASE = 4, 40


class Reader(Protocol):
    """A second reader, which compares each translation's meaning with its source's."""

    def doubts(self, pairs: Sequence[tuple[str, str]]) -> list[Doubt]: ...


@dataclass
class Verdict:
    flaws: dict[int, Flaw] = field(default_factory=dict)
    """By line number."""
    again: list[Group] = field(default_factory=list)
    """The groups to ask for again."""
    handoff: list[str] | None = None
    verbatim: bool = False
    """Whether the reply was exactly its accepted lines, so that the history may hold it as it came."""
    other_language: str = ""
    """The name of the language that lines came back in, if it is not the target and can be told."""


class Judge:
    """One for a run, so that every lane profits from what the checks learn."""

    def __init__(
        self,
        sources: Sequence[str],
        source: Language,
        target: Language,
        *,
        hold: Callable[[str, str], Held] | None = None,
        reader: Reader | None = None,
        keeps_names: bool = True,
    ) -> None:
        self._checks = Checks(sources, source, target, keeps_names=keeps_names)
        self._target, self._hold, self._reader = target, hold, reader

    def learn(self, source: str, target: str) -> None:
        """Take an accepted line as an example of this book's translation."""
        self._checks.learn(source, target)

    def judge(
        self, answer: Answer, group: Group, entries: Sequence[Sequence[Entry]], *, bare: bool
    ) -> Verdict:
        """Give each piece its translation, or count its miss. `entries` are each piece's names."""
        renderings = [[entry.renderings[0] for entry in each] for each in entries]
        parsed = _read(answer.reply, group, renderings[0], bare=bare)
        as_written = dict(parsed.lines)
        guesses = mend(group, parsed, renderings, self._checks.norms)
        held = {n: self._held(group[n - 1], line, entries[n - 1]) for n, line in parsed.lines.items()}
        parsed.lines = {n: without_invented_markers(group[n - 1].text, each.text) for n, each in held.items()}

        found = [*guesses.items(), *self._checks.flaws(group, parsed, renderings).items()]
        found += [(number, Flaw.NAME) for number, each in held.items() if each.faults]
        found += [*self._second_reading(group, parsed), *[(1, Flaw.BARE)] * parsed.bare]
        flaws = _most_urgent(found, missing=_why_missing(answer.reply, parsed))

        for number, piece in enumerate(group, 1):
            line = parsed.lines.get(number, "")
            if flaw := flaws.get(number):
                piece.correction = self._correction(flaw, piece, held.get(number), renderings[number - 1])
                _count_miss(piece, flaw, line, alone=len(group) == 1)
            else:
                piece.target = line
        accepted = {number: piece.target for number, piece in enumerate(group, 1) if piece.target}
        return Verdict(
            flaws,
            _to_ask_again(group, flaws),
            parsed.handoff,
            verbatim=parsed.tidy and len(accepted) == len(group) and accepted == as_written,
            other_language=self._language([parsed.lines[n] for n in flaws if flaws[n] is Flaw.LANGUAGE]),
        )

    def corrections(self, group: Group) -> list[str]:
        """Lines with no number that tell the model what was wrong with its last try at these pieces."""
        numbers = defaultdict(list)
        for number, piece in enumerate(group, 1):
            if piece.correction:
                numbers[piece.correction].append(str(number))
        return [f"Note on line {', '.join(each)}: {text}." for text, each in numbers.items()]

    def goes_bare(self, piece: Piece) -> bool:
        """Whether to send it with no number, for a model that cannot keep to them."""
        return piece.lone_tries == _LONE_TRIES - 1 and piece.last_miss == Flaw.MISSING

    def _held(self, piece: Piece, line: str, entries: Sequence[Entry]) -> Held:
        if self._hold is None or not (entries and line):
            return Held(line)
        return self._hold(piece.text, line)

    def _second_reading(self, group: Group, parsed: wire.Parsed) -> Iterator[tuple[int, Flaw]]:
        numbers = sorted(number for number, line in parsed.lines.items() if line)
        if self._reader and numbers:
            for doubt in self._reader.doubts([(group[n - 1].text, parsed.lines[n]) for n in numbers]):
                yield numbers[doubt.index], Flaw[doubt.kind.upper()]

    def _correction(self, flaw: Flaw, piece: Piece, held: Held | None, renderings: Sequence[str]) -> str:
        phrases = (
            self._checks.foreign_phrases(piece, held.text, renderings)
            if held and flaw is Flaw.LEFTOVER
            else []
        )
        words = [f"“{phrase[:_LONGEST_PHRASE]}”" for phrase in dict.fromkeys(phrases)][:_MOST_PHRASES]
        words += dict.fromkeys(f"{each.name} as {each.rendering}" for each in (held.faults if held else ()))
        # Leftover characters of a shared script make no phrase.
        kind = Flaw.LANGUAGE if flaw is Flaw.LEFTOVER and not words else flaw
        return wire.as_text(correction(kind.name, target=self._target.name, words=", ".join(words)))

    def _language(self, lines: Sequence[str]) -> str:
        if not lines:
            return ""
        code = self._checks.norms.other_language or language_of([plain(line) for line in lines])
        return find_language(code).name if code and code != self._target.code else ""


def _read(reply: Reply, group: Group, renderings: Sequence[str], *, bare: bool) -> wire.Parsed:
    sources = [] if bare else [piece.text for piece in group]
    parsed = wire.parse(reply.text if reply.finish != "refusal" else "", len(sources), sources)
    if len(group) == 1 and reply.finish == "stop" and (bare or not parsed.lines):
        text = wire.bare_text(reply.text)
        # An answer that has lost its number may be chatter, which would not hold the line's names.
        is_own = bare or (bool(renderings) and all(name in text for name in renderings))
        if text and is_own and not speaks_of_the_task(group[0].text, text):
            return wire.Parsed({1: text}, tidy=False, bare=bare)
    if reply.finish == "length":
        parsed.tidy = False
        if parsed.handoff:
            parsed.handoff.pop()
        elif parsed.lines:
            parsed.lines.popitem()
    return parsed


def _why_missing(reply: Reply, parsed: wire.Parsed) -> Flaw:
    if reply.finish == "refusal":
        return Flaw.REFUSED
    if reply.finish == "length":
        return Flaw.CUT_SHORT
    return Flaw.REFUSED if any(map(is_refusal, parsed.strays.values())) else Flaw.MISSING


def _most_urgent(found: Sequence[tuple[int, Flaw]], missing: Flaw) -> dict[int, Flaw]:
    flaws: dict[int, Flaw] = {}
    for number, flaw in sorted(found, key=lambda each: (each[0], urgency(each[1]))):
        flaws.setdefault(number, missing if flaw is Flaw.MISSING else flaw)
    return flaws


def _count_miss(piece: Piece, flaw: Flaw, target: str, *, alone: bool) -> None:
    """When its tries are used up, the piece takes its mildest near miss, or fails."""
    piece.last_miss = flaw
    if flaw is Flaw.REFUSED:
        piece.near_misses = [each for each in piece.near_misses if each[1] not in _MAY_BE_A_REFUSAL]
    if flaw in TOLERATED:
        piece.near_misses.append((target, flaw))
    elif alone:
        # A refusal seldom changes, so it gets one try in the window and one outside.
        piece.lone_tries += IN_WINDOW_TRIES if flaw is Flaw.REFUSED else 1
    is_tolerated = flaw in TOLERATED and len(piece.near_misses) >= TOLERATED[flaw]
    if (is_tolerated and not (alone and _is_to_be_halved(piece, flaw))) or piece.lone_tries >= _LONE_TRIES:
        latest_first = piece.near_misses[::-1]
        piece.target, piece.flaw = max(latest_first, key=lambda each: rank(each[1]), default=(None, flaw))


def _is_to_be_halved(piece: Piece, flaw: Flaw) -> bool:
    return flaw in _CURED_BY_HALVING and piece.tokens > _LONG_PIECE and piece.can_be_halved


def _to_ask_again(group: Group, flaws: dict[int, Flaw]) -> list[Group]:
    again = [piece for piece in group if piece.is_open]
    if len(group) == 1 and again and _is_to_be_halved(again[0], flaws[1]):
        return [[half] for half in again[0].halve()]
    # A reply that was of some use shows that the group is not too large.
    if len(again) < len(group) or TOLERATED.keys() & flaws.values():
        return [again]
    return [again[: (len(again) + 1) // 2], again[(len(again) + 1) // 2 :]]
