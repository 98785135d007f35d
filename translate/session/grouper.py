"""Packs pieces into groups, and keeps those that must be asked for again."""

from collections import deque
from collections.abc import Callable, Iterable
from itertools import islice

from translate.session.pieces import Piece

_CLOSES_EARLY = 0.75

Group = list[Piece]


class Backlog:
    """What a lane has yet to translate. Groups to retry come before fresh ones."""

    def __init__(self, pieces: Iterable[Piece], max_units: int) -> None:
        self._fresh = deque(pieces)
        self._retries: deque[Group] = deque()
        self.max_units = max_units

    def __len__(self) -> int:
        return len(self._fresh) + sum(map(len, self._retries))

    def take(self, budget: int, *, stop_at_chapter: bool = False, detour: bool = False) -> Group:
        """The next group of at most `budget` tokens. A detour takes one from beyond the current trouble."""
        if not self._retries or (detour and self._fresh):
            return self._take_from(self._fresh, budget, stop_at_chapter)
        rest = deque(self._retries.pop() if detour else self._retries.popleft())
        group = self._take_from(rest, budget, stop_at_chapter)
        self.retry(list(rest))
        return group

    def upcoming(self, budget: int) -> Group:
        """What `take` would give, but for the cutting of a long piece."""
        pieces = self._retries[0] if self._retries else self._fresh
        return self._pack(pieces, budget, stop_at_chapter=False)

    @property
    def next_fresh(self) -> Piece | None:
        return self._fresh[0] if self._fresh else None

    def give_up(self, is_given: Callable[[Piece], bool]) -> list[Piece]:
        """Take out the fresh pieces at its end, as far back as they are given."""
        given = []
        while self._fresh and is_given(self._fresh[-1]):
            given.append(self._fresh.pop())
        return given[::-1]

    def retry(self, *groups: Group) -> None:
        self._retries.extendleft(group for group in reversed(groups) if group)

    def put_back(self, pieces: Group) -> None:
        """Return pieces that were taken and never judged, to be packed with those that follow."""
        if self._retries:
            self._retries[0][:0] = pieces
        else:
            self._fresh.extendleft(reversed(pieces))

    def _take_from(self, pieces: deque[Piece], budget: int, stop_at_chapter: bool) -> Group:
        while pieces[0].tokens > budget and len(halves := pieces[0].halve()) > 1:
            pieces.popleft()
            pieces.extendleft(reversed(halves))
        return [pieces.popleft() for _ in self._pack(pieces, budget, stop_at_chapter)]

    def _pack(self, pieces: Iterable[Piece], budget: int, stop_at_chapter: bool) -> Group:
        group: Group = []
        tokens = 0
        for piece in islice(pieces, self.max_units):
            at_break = piece.opens and tokens >= _CLOSES_EARLY * budget
            at_seam = stop_at_chapter and piece.opens == "chapter"
            if group and (at_break or at_seam or tokens + piece.tokens > budget):
                break
            group.append(piece)
            tokens += piece.tokens
        return group
