"""A run of units, translated in one rolling conversation."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import chain

from glossary.table import Entry
from translate.markers import plain
from translate.session import plain_lines, wire
from translate.session.checks.flaws import Flaw
from translate.session.grouper import Backlog, Group
from translate.session.judge import Verdict
from translate.session.names.requests import NameLane, NamesRequest, in_batches
from translate.session.pieces import Piece
from translate.session.prompts import prompt
from translate.session.records import Answer, Outcome, Request, Step
from translate.session.seams import HandoffAsk, HandoffRequest, Seams
from translate.session.session import Session
from translate.session.sizing.gauge import numbered_size
from translate.session.waste import Waste
from translate.session.window import Line, Turn, Window
from translate.tokens import count_tokens
from translate.unit import Unit


@dataclass(eq=False)
class GroupRequest(Request):
    group: Group
    entries: list[list[Entry]]
    """The table's entries for each piece."""
    name_lines: tuple[str, ...]
    """The names and hints above the numbered lines."""
    ask: HandoffAsk | None = None
    bare: bool = False
    goes_on: bool = False

    @property
    def is_last(self) -> bool:
        return not self.goes_on

    @property
    def bore_fruit(self) -> bool:
        return any(piece.target is not None for piece in self.group)


class ProseLane:
    """`_requests` reads as the lane's story: it goes on from each `yield` once the answer is accepted."""

    def __init__(
        self, session: Session, number: int, pieces: Iterable[Piece], window: Window | None, *, hands_on: bool
    ) -> None:
        self._session = session
        self._guard = session.guard
        self._number = number
        self._hands_on = hands_on
        self._seams = Seams(session)
        self._backlog = Backlog(pieces, session.settings.max_units)
        self._window = window
        self._waste = Waste(session.past.failed)
        self._past_soft = False
        self._renames_seen = len(session.names.renamed)
        self._naming = NameLane(session, [])
        self._story = self._requests()

    def next_request(self) -> Request | None:
        self._waste.check(len(self._backlog), any_translated=bool(self._session.past.targets))
        return next(self._story, None)

    def accept(self, request: Request, answer: Answer | None) -> Step:
        if isinstance(request, NamesRequest):
            return self._naming.accept(request, answer)
        if isinstance(request, HandoffRequest):
            return self._seams.accept(request, answer)
        assert isinstance(request, GroupRequest)
        if answer is None:
            self._backlog.put_back(request.group)
            return self._session.step()
        return self._accept_group(request, answer)

    @property
    def next_unit(self) -> Unit | None:
        """The first that it has yet to ask for."""
        return piece.draft.unit if (piece := self._backlog.next_fresh) else None

    def split(self, start: Unit, number: int) -> "ProseLane":
        """Give a new lane the units from this one on."""
        positions = self._session.positions
        pieces = self._backlog.give_up(lambda piece: positions[piece.draft.unit.key] >= positions[start.key])
        hands_on, self._hands_on = self._hands_on, False
        return ProseLane(self._session, number, pieces, None, hands_on=hands_on)

    def _requests(self) -> Iterator[Request]:
        while self._backlog:
            self._backlog.max_units = self._session.group_size.most
            group = self._backlog.take(
                self._guard.budget, stop_at_chapter=self._past_soft, detour=self._waste.calls_for_detour
            )
            group = [piece for piece in group if piece.draft.unit.key not in self._session.edited]
            if len(group) == 1 and group[0].goes_apart:
                yield from self._translate_apart(group[0])
            elif group:
                yield from self._translate(group)

    def _translate(self, group: Group) -> Iterator[Request]:
        window = self._window_for(group[0])
        yield from self._settle_names(window, group)
        if request := self._fitted(window, group):
            yield request
        if request is None or (request.bore_fruit and request.ask and not window.closed):
            yield from self._seams.hand_off_alone(window)

    def _translate_apart(self, piece: Piece) -> Iterator[Request]:
        """Ask for a stubborn piece with no history."""
        session, was_refused = self._session, piece.last_miss == Flaw.REFUSED
        window = Window(session.instructions)
        yield from self._settle_names(window, [piece])
        request = self._compose(window, [piece], may_end=False)
        if session.judge.goes_bare(piece) and not session.plain_lines:
            rules = prompt("bare", source=session.source.name, target=session.target.name)
            window = Window(rules, "\n".join(request.name_lines))
            request = replace(request, window=window, message=piece.text, size=piece.tokens, bare=True)
        if not session.fits(window, request.size):
            self._make_smaller(piece)
            return
        yield request
        if request.bore_fruit and was_refused and self._window:
            # It was the history that tripped moderation, so nothing of it is carried on.
            session.close(self._window)
            self._window = Window(session.instructions, lane=self._number)

    def _settle_names(self, window: Window, group: Group) -> Iterator[Request]:
        """Put in the table how the group's names were translated before, so that its request can show it."""
        session, in_view = self._session, (line.source for line in window.lines)
        if owed := session.names.owed([piece.text for piece in group], in_view, session.settings.max_units):
            self._naming = NameLane(session, in_batches(session, owed))
            yield from iter(self._naming.next_request, None)

    def _window_for(self, piece: Piece) -> Window:
        old, renamed = self._window, self._session.names.renamed
        if old and any(map(old.shows, renamed[self._renames_seen :])):
            self._session.close(old)  # Its history would go on showing the model the old rendering.
        self._renames_seen = len(renamed)
        if old is None or old.closed:
            self._window = old = self._session.new_window(self._number, piece, old.summary if old else None)
            self._past_soft = False
        return old

    def _fitted(self, window: Window, group: Group) -> GroupRequest | None:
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

    def _compose(self, window: Window, group: Group, *, may_end: bool = True) -> GroupRequest:
        session, shown = self._session, window.shown()
        entries = [session.names.entries_in(plain(piece.text)) for piece in group]
        names = (wire.name_line(entry) for each in entries for entry in each)
        hints = list(dict.fromkeys(hint for piece in group for hint in session.task.hints(piece)))
        name_lines = tuple(line for line in dict.fromkeys([*names, *hints]) if line not in shown)
        texts = [piece.text for piece in group]
        if session.plain_lines:
            # A second try goes without the text before, which the model may have translated too.
            before = () if group[0].last_miss else session.text_before(group[0])
            message = session.plain_lines.message(texts, chain(*entries), hints, before)
            size = count_tokens(message)
        else:
            above = [*name_lines, *session.judge.corrections(group)]
            message = wire.request(above, texts, session.target)
            size = count_tokens(wire.request(above, [], session.target)) + numbered_size(group)
        expected = self._guard.expected_reply(group)
        request = GroupRequest("group", window, message, size, expected, group, entries, name_lines)
        if may_end and self._is_last(request):
            request.ask = self._seams.ask(window, group)
            request.message += f"\n{request.ask.text}"
            request.size += request.ask.size
            request.expected_reply += request.ask.expected_reply
        else:
            request.goes_on = may_end and session.settings.carries_history and bool(self._backlog)
        return request

    def _is_last(self, request: GroupRequest) -> bool:
        if not self._session.settings.carries_history:
            return False
        size = self._guard.gauge.size(request.window, request.size)
        if self._guard.past_soft(size):
            self._past_soft = True
            self._session.notify_once(
                f"The context has passed the soft threshold of {self._guard.soft:,} tokens, "
                "so the next chapter break becomes a seam."
            )
        upcoming = self._backlog.upcoming(self._guard.budget)
        return self._guard.ends_window(size, request.group, upcoming) if upcoming else self._hands_on

    def _accept_group(self, request: GroupRequest, answer: Answer) -> Step:
        session, group = self._session, request.group
        is_first_try = not any(piece.last_miss for piece in group)
        if session.plain_lines:
            answer = plain_lines.numbered(answer, len(group))
        verdict = session.judge.judge(answer, group, request.entries, bare=request.bare)
        if is_first_try and session.group_size.count(len(group), verdict.flaws.values()):
            session.notify(
                "The model keeps losing count of its lines, so it gets at most "
                f"{session.group_size.most} at a time from here on, as with `max_units`."
            )
        self._backlog.retry(*verdict.again)
        self._waste.count(group, verdict)
        _note_flaws(answer, verdict, len(group))
        session.remember((each.draft.unit.key, each.text, each.target) for each in group if each.target)
        if request.bore_fruit and request.window is self._window:
            self._extend(request, answer, verdict)
        drafts = list(dict.fromkeys(piece.draft for piece in group))
        outcomes = [Outcome(d.unit, d.joined(session.target.space), d.flaw) for d in drafts if not d.is_open]
        refused = Flaw.REFUSED in verdict.flaws.values()
        if self._window and (refused or any(each.target is None for each in outcomes)):
            self._window.purge(session.target)
        return session.step(answer.exchange, self._window, outcomes, [d for d in drafts if len(d.pieces) > 1])

    def _extend(self, request: GroupRequest, answer: Answer, verdict: Verdict) -> None:
        """Add the turn to the history: the reply as it came if it was faultless, else its good lines."""
        window = request.window
        lines = tuple(Line(piece.draft.unit.key, piece.text, piece.target) for piece in request.group)
        good = wire.numbered((n, line.target) for n, line in enumerate(lines, 1) if line.target is not None)
        turn = Turn(request.message, good, request.name_lines, lines, answer.prompt_tokens, 0, request.size)
        if verdict.verbatim and not answer.exchange.cut:
            size = 0 if answer.reply.thinking else answer.exchange.raw_tokens
            turn = replace(
                turn, reply=answer.reply.text, reply_tokens=answer.reply_tokens, known_reply_size=size
            )
        self._guard.gauge.observe_turn([piece for piece in request.group if piece.target is not None], turn)
        if turn.reply_size <= self._guard.receipt_cap(request.expected_reply):
            window.turns.append(turn)
        if not self._session.settings.carries_history:
            window.closed = True
        elif request.ask and Flaw.REFUSED not in verdict.flaws.values():
            self._seams.take(window, request.ask, verdict.handoff, answer)


def _note_flaws(answer: Answer, verdict: Verdict, lines: int) -> None:
    exchange, flaws = answer.exchange, verdict.flaws
    if flaws and exchange.outcome == "ok":
        exchange.outcome = f"{len(flaws)} of {lines} lines faulty: {'; '.join(dict.fromkeys(flaws.values()))}"
    if Flaw.RUNAWAY in flaws.values():
        exchange.cut = exchange.cut or "a runaway"
