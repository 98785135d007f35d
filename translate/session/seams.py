"""Ends a window: asks for its handoff, and takes the names and the summary from it."""

from contextlib import suppress
from dataclasses import dataclass

from glossary.rows import Row
from translate.markers import plain
from translate.session import wire
from translate.session.caller import Answer, DidNotFit
from translate.session.grouper import Group
from translate.session.handoff import ask_for_handoff, clipped, read_handoff
from translate.session.records import Step
from translate.session.session import Session
from translate.session.window import Window
from translate.tokens import count_tokens


@dataclass(frozen=True)
class Ask:
    """The request for a handoff."""

    text: str
    wanted: list[str]
    expected_reply: int

    @property
    def size(self) -> int:
        return count_tokens(self.text)


class Seams:
    def __init__(self, session: Session) -> None:
        self._session = session

    def ask(self, window: Window, group: Group) -> Ask:
        session, names = self._session, self._session.names
        sources = [*(line.source for line in window.lines), *(piece.text for piece in group)]
        wanted = names.wanted(sources, most=session.guard.most_names)
        shown = [names.with_reading(name) for name in wanted] if session.settings.learns_names else None
        text = ask_for_handoff(shown, session.target, session.guard.opening_cap, rides=bool(group))
        return Ask(text, wanted, session.guard.gauge.expected_handoff(len(wanted)))

    def take(self, window: Window, ask: Ask, lines: list[str] | None, answer: Answer) -> None:
        """Close the window on this handoff, if there is one. The caller commits."""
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

    def hand_off_alone(self, window: Window) -> None:
        """Ask in a turn of its own, less the oldest messages if need be. Else the old summary goes on."""
        session = self._session
        ask, view = self.ask(window, []), window
        while view.turns and not session.fits(view, ask.size):
            view = view.without_oldest()
            ask = self.ask(view, [])
        answer = None
        if view.turns:
            with suppress(DidNotFit):
                answer = session.caller.ask("handoff", view, ask.text, ask.size, ask.expected_reply)
        if answer:
            lines = (
                wire.parse(answer.reply.text, asked=0).handoff if answer.reply.finish != "refusal" else None
            )
            self.take(window, ask, lines[:-1] if lines and answer.reply.finish == "length" else lines, answer)
            if not window.closed:
                answer.exchange.outcome = "the reply held no handoff"
        self.close(window, answer)

    def close(self, window: Window, answer: Answer | None = None) -> None:
        window.closed = True
        self._session.commit(Step(answer.exchange if answer else None, window))
