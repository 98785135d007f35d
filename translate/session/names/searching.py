"""Has the model read the whole source for names, also in a script where we find none."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from glossary.table import Entry
from translate.markers import plain
from translate.session import wire
from translate.session.grouper import Backlog, Group
from translate.session.names.requests import names_prompt
from translate.session.pieces import Draft
from translate.session.prompts import prompt
from translate.session.records import Answer, Request, Step
from translate.session.session import Session
from translate.session.window import Window
from translate.tokens import count_tokens
from translate.unit import Unit

# A longer passage is cheaper, but a model passes over more of its names.
_PASSAGE = 3000
_SHARE_OF_A_REQUEST = 0.6
_EXPECTED_REPLY = 200


@dataclass(eq=False)
class SearchRequest(Request):
    passage: str


class SearchLane:
    def __init__(self, session: Session, units: Sequence[Unit]) -> None:
        self._session = session
        self._backlog = Backlog((piece for unit in units for piece in Draft(unit).pieces), _PASSAGE)
        self._taken: Group = []

    def next_request(self) -> Request | None:
        if not self._backlog:
            return None
        session = self._session
        room = _SHARE_OF_A_REQUEST * session.guard.limit / session.guard.gauge.message_ratio
        self._taken = self._backlog.take(min(_PASSAGE, int(room)))
        passage = "\n".join(wire.as_text(plain(piece.text)) for piece in self._taken)
        window = Window(names_prompt(session, "search"), passage)
        message = prompt("search_closing", target=session.target.name)
        return SearchRequest("names", window, message, count_tokens(message), _EXPECTED_REPLY, passage)

    def accept(self, request: Request, answer: Answer | None) -> Step:
        assert isinstance(request, SearchRequest)
        if answer is None:
            self._backlog.put_back(self._taken)
            return self._session.step()
        lines = answer.reply.text.splitlines()
        for pair in filter(None, map(wire.read_pair, lines if answer.reply.finish == "stop" else lines[:-1])):
            if pair.rendering and pair.source in request.passage:
                self._session.names.take_answer(Entry(pair.source, pair.rendering, pair.note, "asked"))
        return self._session.step(answer.exchange)


def requests_of(lanes: Iterable[SearchLane]) -> Iterator[Request]:
    """What these lanes would send, which does not depend on the answers. It uses them up."""
    for lane in lanes:
        yield from iter(lane.next_request, None)
