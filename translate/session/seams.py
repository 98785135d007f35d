"""Ends a window: asks for its handoff, and takes the names and the summary from it."""

from collections.abc import Iterator
from dataclasses import dataclass

from glossary.rows import Row
from translate.markers import plain
from translate.session import wire
from translate.session.grouper import Group
from translate.session.handoff import ask_for_handoff, clipped, read_handoff
from translate.session.records import Answer, Request, Step
from translate.session.session import Session
from translate.session.window import Window
from translate.tokens import count_tokens


@dataclass(frozen=True)
class HandoffAsk:
    """The words that ask for a handoff."""

    text: str
    wanted: list[str]
    expected_reply: int

    @property
    def size(self) -> int:
        return count_tokens(self.text)


@dataclass(eq=False)
class HandoffRequest(Request):
    """For a handoff alone. Its window may lack the oldest messages of the one that it `ends`."""

    ask: HandoffAsk
    ends: Window


class Seams:
    def __init__(self, session: Session) -> None:
        self._session = session

    def ask(self, window: Window, group: Group) -> HandoffAsk:
        session, names = self._session, self._session.names
        sources = [*(line.source for line in window.lines), *(piece.text for piece in group)]
        wanted = names.wanted(sources, most=session.guard.most_names)
        shown = [*map(names.candidates.with_reading, wanted)] if session.settings.learns_names else None
        text = ask_for_handoff(shown, session.target, session.guard.opening_cap, rides=bool(group))
        return HandoffAsk(text, wanted, session.guard.gauge.expected_handoff(len(wanted)))

    def take(self, window: Window, ask: HandoffAsk, lines: list[str] | None, answer: Answer) -> None:
        """Close the window on this handoff, if there is one."""
        session = self._session
        handoff = read_handoff(lines or [], request=answer.exchange.asked)
        if handoff is None:
            return
        if session.settings.learns_names:
            rows = [Row(line.unit, plain(line.source), plain(line.target or "")) for line in window.lines]
            answered = ask.wanted if answer.reply.finish == "stop" else []
            session.names.take_handoff(handoff.pairs, answered, rows)
        window.closed = True
        size = count_tokens(handoff.text)
        if size > session.guard.receipt_cap(ask.expected_reply):
            answer.exchange.cut = "an oversized handoff"
            return
        session.guard.gauge.observe_handoff(size, len(ask.wanted))
        window.handoff = handoff.text
        window.summary = clipped(handoff.summary, session.guard.opening_cap // 2) or window.summary
        session.past.summaries[window.last_unit] = window.summary

    def hand_off_alone(self, window: Window) -> Iterator[Request]:
        """Ask in a turn of its own, less the oldest messages if need be. Else the old summary goes on."""
        ask, view = self.ask(window, []), window
        while view.turns and not self._session.fits(view, ask.size):
            view = view.without_oldest()
            ask = self.ask(view, [])
        if view.turns:
            yield HandoffRequest("handoff", view, ask.text, ask.size, ask.expected_reply, ask, window)
        else:
            self._session.close(window)

    def accept(self, request: HandoffRequest, answer: Answer | None) -> Step:
        window = request.ends
        if answer:
            reply = answer.reply
            lines = wire.parse(reply.text, asked=0).handoff if reply.finish != "refusal" else None
            self.take(
                window, request.ask, lines[:-1] if lines and reply.finish == "length" else lines, answer
            )
            if not window.closed:
                answer.exchange.outcome = "the reply held no handoff"
        window.closed = True
        return self._session.step(answer.exchange if answer else None, window)
