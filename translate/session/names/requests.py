"""Asks for names as ordinary numbered lines: those that no handoff gave, and those that lanes share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from glossary.rows import Row
from translate.markers import plain
from translate.session import wire
from translate.session.checks.alignment import length
from translate.session.checks.refusals import speaks_of_the_task
from translate.session.grouper import Group
from translate.session.prompts import prompt
from translate.session.records import Answer, Request, Step
from translate.session.session import Session
from translate.session.window import Window
from translate.tokens import count_tokens

# How many characters of a passage stand on each side of its name.
_BEFORE_TRANSLATION = 45
_AROUND_NAME = 120
_TOKENS_A_NAME = 12


@dataclass(eq=False)
class NamesRequest(Request):
    names: Sequence[str]


class NameLane:
    """Asks for names, and for no prose."""

    def __init__(self, session: Session, names: Sequence[str]) -> None:
        self._session = session
        self._requests = name_requests(session, names)

    def next_request(self) -> Request | None:
        return next(self._requests, None)

    def accept(self, request: Request, answer: Answer | None) -> Step:
        assert isinstance(request, NamesRequest)
        return accept_names(self._session, request, answer)


def owed_requests(session: Session, window: Window, group: Group) -> Iterator[Request]:
    """Put in the table how the group's names were translated before, so that its request can show it."""
    names = session.names
    if owed := names.owed([piece.text for piece in group], (line.source for line in window.lines)):
        yield from name_requests(session, names.worth_chasing(owed, session.settings.max_units))
        names.learn(owed)


def name_requests(session: Session, names: Sequence[str], *, again: bool = True) -> Iterator[Request]:
    """Each request stands alone, with a passage for each name, so it needs no window to be in view."""
    names, unanswered = list(names), []
    while names:
        count = min(len(names), session.settings.max_units)
        while not _fits(session, request := _request(session, names[:count])) and count > 1:
            count //= 2
        names = names[count:]
        if _fits(session, request):
            yield request
        unanswered += [name for name in request.names if name not in session.names.table]
    if again and unanswered:
        yield from name_requests(session, unanswered, again=False)


def accept_names(session: Session, request: NamesRequest, answer: Answer | None) -> Step:
    if answer is None:
        return session.step()
    names = request.names
    lines = wire.parse(answer.reply.text, len(names)).lines
    # Names are too short for a shift to show, so only a complete reply is believed.
    complete = answer.reply.finish == "stop" and len(lines) == len(names)
    if complete and session.source.script != session.target.script and len(names) > 2:
        # A model that only copies would bind its successor to names in the wrong script.
        complete = any(lines[n] != name for n, name in enumerate(names, 1))
    answers = {name: _rendering(name, lines[n]) if complete else None for n, name in enumerate(names, 1)}
    if not complete:
        answer.exchange.outcome = "the reply was incomplete, or a copy"
    session.names.take_answers(answers)
    return session.step(answer.exchange)


def _request(session: Session, names: Sequence[str]) -> NamesRequest:
    passages = dict.fromkeys(_passage(session, name) for name in names)
    window = Window(session.instructions, prompt("evidence", text="\n".join(passages)))
    entries = dict.fromkeys(entry for name in names for entry in session.names.entries_in(name))
    message = wire.request([wire.name_line(entry) for entry in entries], names, session.target)
    return NamesRequest("names", window, message, count_tokens(message), _TOKENS_A_NAME * len(names), names)


def _fits(session: Session, request: Request) -> bool:
    return session.fits(request.window, request.size)


def _rendering(name: str, line: str) -> str | None:
    rendering = wire.as_text(plain(line)).removeprefix(f"{name} = ").partition("|")[0].strip(' .。"“”')
    return (
        None
        if length(rendering) > 4 * length(name) + 20 or speaks_of_the_task(name, rendering)
        else rendering
    )


def _passage(session: Session, name: str) -> str:
    if rows := session.names.rows_of(name):
        # A heading in capitals or an inflected form does not show how the name itself is written.
        return _aligned_excerpt(name, min(rows, key=lambda row: (name not in row.source, len(row.source))))
    source = session.first_source_with(name)
    return wire.as_text(_around(source, max(0, source.find(name)), _BEFORE_TRANSLATION))


def _aligned_excerpt(name: str, row: Row) -> str:
    """The target's part is wider, since the name stands only roughly at the same place in it."""
    at = max(0, row.source.find(name))
    scale = len(row.target) / len(row.source)
    reach = max(2 * _AROUND_NAME, len(row.source) // 8)
    source = _around(row.source, at, _AROUND_NAME)
    target = _around(row.target, round(at * scale), round(reach * scale))
    return f"{wire.as_text(source)}\n{wire.as_text(target)}"


def _around(text: str, at: int, reach: int) -> str:
    return text[max(0, at - reach) : at + reach]
