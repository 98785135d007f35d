"""An endpoint that answers each line with what a real system once wrote for it."""

import re
from collections.abc import Mapping, Sequence

from tests.simulator.answers import Answer
from tests.simulator.endpoint import Simulator
from tests.simulator.model import SUMMARY
from tests.simulator.request import HANDOFF, Request

SENTENCE_END = re.compile(r"[.!?…।]+\W? |[。！？]+[」』”]?")


class Replay(Simulator):
    """`rows` maps each source to its translation. Any other line, such as a title, comes back as it is.

    Like a model at temperature 0 that heeds no correction, it gives the same answer every time.
    """

    def __init__(self, rows: Mapping[str, str]) -> None:
        super().__init__()
        self._rows = {" ".join(source.split()): target for source, target in rows.items()}

    def times_asked(self, source: str) -> int:
        """How often the row was sent, counting a row sent in parts by its first part."""
        source = " ".join(source.split())
        sent = (unit for request in self.requests for unit in request.units)
        return sum(unit == source or (unit not in self._rows and source.startswith(unit)) for unit in sent)

    def _answer(self, request: Request, in_view: Sequence[str]) -> Answer:
        numbers = request.numbers or [None] * len(request.units)
        lines = list(zip(numbers, map(self._written_for, request.units), strict=True))
        return Answer(request, lines, [HANDOFF, f"{SUMMARY} 1."] if request.asks_handoff else ())

    def _written_for(self, line: str) -> str:
        """A part of a row gets the like part of its translation, so that the parts join to the whole."""
        if line in self._rows:
            return self._rows[line]
        source = next((source for source in self._rows if line in source), None)
        if source is None:
            return line
        target, start = self._rows[source], source.index(line)
        end = min(len(source), start + len(line) + source.startswith(" ", start + len(line)))
        return target[_cut(target, start / len(source)) : _cut(target, end / len(source))].strip()


def _cut(text: str, share: float) -> int:
    ends = [0, *(match.end() for match in SENTENCE_END.finditer(text)), len(text)]
    return min(ends, key=lambda end: abs(end - share * len(text)))
