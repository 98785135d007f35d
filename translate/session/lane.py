"""A lane: a run of units, translated in one rolling conversation."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from glossary.table import Entry
from translate.errors import Paused
from translate.markers import plain
from translate.session import replies, wire
from translate.session.caller import Answer, DidNotFit
from translate.session.checks.flaws import Flaw
from translate.session.gauge import numbered_size
from translate.session.grouper import Backlog, Group
from translate.session.name_requests import settle_owed
from translate.session.pieces import Piece
from translate.session.prompts import prompt
from translate.session.records import Outcome, Step
from translate.session.seams import Ask, Seams
from translate.session.session import Session
from translate.session.window import Line, Turn, Window
from translate.tokens import count_tokens
from translate.unit import Unit

# Requests in a row that gave no unit. After a few, the lane tries further on: it may be one refused scene.
_DETOUR_AFTER = 9
_GIVE_UP_AFTER = 18
# With no more pieces than this left, refusals are cheaper to sit through than a book is to leave unwritten.
_SHORT_ENDING = 48


@dataclass
class Request:
    window: Window
    group: Group
    entries: list[list[Entry]]
    """The table's entries for each piece."""
    name_lines: tuple[str, ...]
    message: str
    size: int
    """Our count of the message."""
    ask: Ask | None = None
    bare: bool = False


class Lane:
    def __init__(
        self, session: Session, number: int, units: Sequence[Unit], window: Window | None, *, hands_on: bool
    ) -> None:
        self._session = session
        self._guard = session.guard
        self._number = number
        self._hands_on = hands_on
        self._seams = Seams(session)
        pieces = (piece for unit in units for piece in session.draft(unit).pieces if piece.is_open)
        self._backlog = Backlog(pieces, session.settings.max_units)
        self._window = window
        self._barren = 0
        self._past_soft = False

    def run(self) -> None:
        while self._backlog:
            detour = self._barren >= _DETOUR_AFTER
            group = self._backlog.take(self._guard.budget, stop_at_chapter=self._past_soft, detour=detour)
            if len(group) == 1 and group[0].goes_apart:
                self._translate_apart(group[0])
            else:
                self._translate(group)

    def _translate(self, group: Group) -> None:
        window = self._window_for(group[0].draft.unit)
        self._settle_names(window, group)
        request = self._fitted(window, group)
        if request is None or (self._send(request) and request.ask and not window.closed):
            self._seams.hand_off_alone(window)

    def _translate_apart(self, piece: Piece) -> None:
        """Ask for a stubborn piece with no history."""
        session, was_refused = self._session, piece.last_miss == Flaw.REFUSED
        window = Window(session.instructions)
        self._settle_names(window, [piece])
        request = self._compose(window, [piece], may_end=False)
        if replies.goes_bare(piece):
            rules = prompt("bare", source=session.source.name, target=session.target.name)
            window = Window(rules, "\n".join(request.name_lines))
            request = replace(request, window=window, message=piece.text, size=piece.tokens, bare=True)
        if not session.fits(window, request.size):
            self._make_smaller(piece)
        elif self._send(request) and was_refused and self._window:
            # It was the history that tripped moderation, so nothing of it is carried on.
            self._seams.close(self._window)
            self._window = Window(session.instructions, lane=self._number)

    def _window_for(self, unit: Unit) -> Window:
        old = self._window
        if old is None or old.closed:
            self._window = old = self._session.new_window(self._number, unit, old.summary if old else None)
            self._past_soft = False
        return old

    def _settle_names(self, window: Window, group: Group) -> None:
        owed = self._session.names.owed(
            [piece.text for piece in group], (line.source for line in window.lines)
        )
        if owed:
            settle_owed(self._session, owed)

    def _fitted(self, window: Window, group: Group) -> Request | None:
        """The request for as much of the group as fits, or None if the window is full. The rest goes back."""
        while group:
            request = self._compose(window, group)
            if self._session.fits(window, request.size):
                return request
            if len(group) == 1 and not window.turns:
                self._make_smaller(group[0])
                group = self._backlog.take(self._guard.budget)
            else:
                self._backlog.put_back([group.pop()])
        return None

    def _make_smaller(self, piece: Piece) -> None:
        halves = piece.halve()
        if len(halves) == 1:
            raise self._guard.no_room()
        self._backlog.put_back(halves)

    def _compose(self, window: Window, group: Group, *, may_end: bool = True) -> Request:
        session, shown = self._session, window.shown()
        entries = [session.names.table.entries_in(plain(piece.text)) for piece in group]
        lines = dict.fromkeys(wire.name_line(entry) for each in entries for entry in each)
        name_lines = tuple(line for line in lines if line not in shown)
        message = wire.request(name_lines, [piece.text for piece in group], session.target)
        size = count_tokens(wire.request(name_lines, [], session.target)) + numbered_size(group)
        request = Request(window, group, entries, name_lines, message, size)
        if may_end and self._is_last(request):
            request.ask = self._seams.ask(window, group)
            request.message += f"\n{request.ask.text}"
            request.size += request.ask.size
        return request

    def _is_last(self, request: Request) -> bool:
        if not self._session.settings.carries_history:
            return False
        size = self._guard.gauge.size(request.window, request.size)
        if self._guard.past_soft(size):
            self._past_soft = True
            self._session.notify_once(
                "soft",
                f"The context has passed the soft threshold of {self._guard.soft:,} tokens, "
                "so the next chapter break becomes a seam.",
            )
        upcoming = self._backlog.upcoming(self._guard.budget)
        return self._guard.ends_window(size, request.group, upcoming) if upcoming else self._hands_on

    def _send(self, request: Request) -> bool:
        """Send it, judge the reply and commit what came of it. Whether any piece was translated."""
        session, group, window = self._session, request.group, request.window
        expected = self._guard.expected_reply(group) + (request.ask.expected_reply if request.ask else 0)
        answer = None
        with suppress(DidNotFit):
            answer = session.caller.ask("group", window, request.message, request.size, expected)
        if answer is None:
            self._backlog.put_back(group)
            return False
        parsed = replies.read(answer.reply, group, bare=request.bare)
        renderings = [[entry.renderings[0] for entry in entries] for entries in request.entries]
        flaws = replies.judge(answer.reply, parsed, group, session.checks, renderings)
        self._backlog.retry(*replies.apply(group, parsed.lines, flaws))
        lines = tuple(Line(piece.draft.unit.key, piece.text, piece.target) for piece in group)
        session.remember((line.unit, line.source, line.target) for line in lines if line.target is not None)
        translated = any(line.target is not None for line in lines)
        if translated and window is self._window:
            self._extend(request, answer, parsed, lines, refused=Flaw.REFUSED in flaws.values())
        self._commit(group, answer, flaws)
        self._count_barren(group, flaws)
        return translated

    def _extend(
        self, request: Request, answer: Answer, parsed: wire.Parsed, lines: tuple[Line, ...], *, refused: bool
    ) -> None:
        """Add the turn to the history: the reply as it came if it was faultless, else its good lines."""
        window = request.window
        faultless = all(line.target == parsed.lines.get(n) and line.target for n, line in enumerate(lines, 1))
        as_it_came = faultless and parsed.tidy and not answer.exchange.cut
        good = wire.numbered((n, line.target) for n, line in enumerate(lines, 1) if line.target is not None)
        reply, reply_tokens = (answer.reply.text, answer.reply_tokens) if as_it_came else (good, 0)
        turn = Turn(
            request.message,
            reply,
            request.name_lines,
            lines,
            prompt_tokens=answer.prompt_tokens,
            reply_tokens=reply_tokens,
            known_size=request.size,
        )
        self._guard.gauge.observe_turn([piece for piece in request.group if piece.target is not None], turn)
        if turn.reply_size <= answer.cap:
            window.turns.append(turn)
        if not self._session.settings.carries_history:
            window.closed = True
        elif request.ask and not refused:
            self._seams.take(window, request.ask, parsed.handoff, answer)

    def _commit(self, group: Group, answer: Answer, flaws: dict[int, Flaw]) -> None:
        session, exchange = self._session, answer.exchange
        drafts = list(dict.fromkeys(piece.draft for piece in group))
        outcomes = [Outcome(d.unit, d.joined(session.target.space), d.flaw) for d in drafts if not d.is_open]
        if flaws and exchange.outcome == "ok":
            exchange.outcome = (
                f"{len(flaws)} of {len(group)} lines faulty: {'; '.join(dict.fromkeys(flaws.values()))}"
            )
        if Flaw.RUNAWAY in flaws.values():
            exchange.cut = exchange.cut or "a runaway"
        if self._window and (Flaw.REFUSED in flaws.values() or any(each.target is None for each in outcomes)):
            self._window.purge(session.target)
        session.commit(Step(exchange, self._window, outcomes, [d for d in drafts if len(d.pieces) > 1]))

    def _count_barren(self, group: Group, flaws: dict[int, Flaw]) -> None:
        past = self._session.past
        if len(flaws) < len(group) or Flaw.MARKERS in flaws.values():
            self._barren = 0
        elif any(piece.draft.unit.key not in past.failed for piece in group):
            # Units that failed before do not count, or no rerun would get past them.
            self._barren += 1
        refused_ending = flaws.get(1) is Flaw.REFUSED and past.targets and len(self._backlog) <= _SHORT_ENDING
        if self._barren >= _GIVE_UP_AFTER and not refused_ending:
            raise Paused(
                f"Stopped to save money: {self._barren} replies in a row held no usable translation "
                f"(the last: {flaws[1]}). Try another --model, or `translate build` what there is."
            )
