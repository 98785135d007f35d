"""Stands between a lane and the checks: says what a reply is worth, and when a lane only wastes money."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from glossary.table import Entry
from translate.errors import Paused
from translate.languages import Language
from translate.session import replies
from translate.session.checks.flaws import Flaw
from translate.session.checks.lines import Checks
from translate.session.grouper import Group
from translate.session.pieces import Piece
from translate.session.records import Answer

# Requests in a row that gave no unit. After a few, the lane tries further on: it may be one refused scene.
_DETOUR_AFTER = 9
_GIVE_UP_AFTER = 18
# With no more pieces than this left, refusals are cheaper to sit through than a book is to leave unwritten.
_SHORT_ENDING = 48


@dataclass
class Verdict:
    flaws: dict[int, Flaw] = field(default_factory=dict)
    """By line number."""
    again: list[Group] = field(default_factory=list)
    """The groups to ask for again."""
    handoff: list[str] | None = None
    verbatim: bool = False
    """Whether the reply was exactly its accepted lines, so that the history may hold it as it came."""


class Judge:
    """One for a run, so that every lane profits from what the checks learn."""

    def __init__(self, sources: Sequence[str], source: Language, target: Language) -> None:
        self._checks = Checks(sources, source, target)

    def learn(self, source: str, target: str) -> None:
        """Take an accepted line as an example of this book's translation."""
        self._checks.learn(source, target)

    def judge(
        self, answer: Answer, group: Group, entries: Sequence[Sequence[Entry]], *, bare: bool
    ) -> Verdict:
        """Give each piece its translation, or count its miss. `entries` are each piece's names."""
        parsed = replies.read(answer.reply, group, bare=bare)
        renderings = [[entry.renderings[0] for entry in each] for each in entries]
        flaws = replies.judge(answer.reply, parsed, group, self._checks, renderings)
        again = replies.apply(group, parsed.lines, flaws)
        faultless = all(
            piece.target and piece.target == parsed.lines.get(n) for n, piece in enumerate(group, 1)
        )
        return Verdict(flaws, again, parsed.handoff, verbatim=faultless and parsed.tidy)

    def corrections(self, group: Group) -> list[str]:
        """Lines with no number that tell the model what was wrong with its last try at these pieces."""
        return []

    def goes_bare(self, piece: Piece) -> bool:
        """Whether to send it with no number, for a model that cannot keep to them."""
        return replies.goes_bare(piece)


class Waste:
    """Watches one lane for replies that are paid for and give nothing."""

    def __init__(self, failed_before: Collection[str]) -> None:
        self._failed_before = failed_before
        self._barren = 0
        self._last: Flaw | None = None

    @property
    def calls_for_detour(self) -> bool:
        return self._barren >= _DETOUR_AFTER

    def count(self, group: Group, verdict: Verdict) -> None:
        self._last = verdict.flaws.get(1)
        if len(verdict.flaws) < len(group) or Flaw.MARKERS in verdict.flaws.values():
            self._barren = 0
        elif any(piece.draft.unit.key not in self._failed_before for piece in group):
            # Units that failed before do not count, or no rerun would get past them.
            self._barren += 1

    def check(self, pieces_left: int, *, any_translated: bool) -> None:
        """Raise `Paused` if the lane should not go on."""
        refused_ending = self._last is Flaw.REFUSED and any_translated and pieces_left <= _SHORT_ENDING
        if self._barren >= _GIVE_UP_AFTER and not refused_ending:
            raise Paused(
                f"Stopped to save money: {self._barren} replies in a row held no usable translation "
                f"(the last: {self._last}). Try another `model`, or `translate build` what there is."
            )
