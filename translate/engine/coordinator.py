"""Runs lanes side by side. One thread owns the session and the journal; workers only call the model."""

import threading
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

from translate.cost.meter import Meter, Reservation
from translate.engine.events import Waiting
from translate.engine.pacing import Capacity, Charge, Quota
from translate.engine.retry import RetryPolicy, Tries, is_busy
from translate.engine.run import Control
from translate.engine.usage import Finding, UsageAudit
from translate.errors import Paused
from translate.routes.model import (
    Fault,
    Filtered,
    LastMessage,
    Message,
    Model,
    Overflow,
    PassingFault,
    Reply,
    Route,
)
from translate.session.records import Answer, Divisible, Exchange, Lane, Request, Step
from translate.session.sizing.guard import Guard
from translate.tokens import count_tokens

_ERROR_PAGE = 200
_UNFINISHED_THOUGHTS = 4
_REPLY_SLACK = 1.25


class Journal(Protocol):
    def record(self, step: Step) -> None:
        """Keep all that one reply changed."""

    def catch_up(self) -> None:
        """Give the session what people have written since the last call."""


@dataclass(eq=False)
class Call:
    """A request in flight. Its worker writes `result`, and touches nothing else."""

    request: Request
    exchange: Exchange
    reservation: Reservation
    charge: Charge
    started: float
    company: int
    """How many were in flight once it had gone out."""
    result: Reply | BaseException | None = None
    worker: threading.Thread = field(init=False)


@dataclass(eq=False)
class Seat:
    """A lane, and how its current request stands."""

    lane: Lane
    request: Request | None = None
    tries: Tries = field(default_factory=Tries)
    call: Call | None = None


@dataclass(frozen=True)
class Account:
    """A model, and what is kept of it from one book to the next."""

    model: Model
    route: str
    meter: Meter
    quota: Quota
    capacity: Capacity | None
    """None if every lane may have a request in flight."""


class Coordinator:
    def __init__(self, account: Account, guard: Guard, journal: Journal, control: Control) -> None:
        self._model, self._route, self._meter = account.model, account.route, account.meter
        self._quota, self._capacity = account.quota, account.capacity
        self._guard = guard
        self._journal = journal
        self._control = control
        self._policy = RetryPolicy()
        self._audit = UsageAudit(guard)
        self._unfinished_thoughts = 0
        self._quiet_until = 0.0
        self._in_flight = 0

    def drive(self, stages: Iterable[Iterable[Lane]]) -> None:
        """An error stops every lane, once the requests in flight are stored."""
        for lanes in stages:
            seats = [Seat(lane) for lane in lanes]
            try:
                while seats:
                    self._control.woken.clear()
                    self._take_results(seats)
                    wait = self._send_what_may_go(seats)
                    if isinstance(lanes, Divisible) and self._add_lane(lanes, seats):
                        continue
                    if seats:
                        self._control.woken.wait(wait)
            finally:
                self._wind_down(seats)

    def _send_what_may_go(self, seats: list[Seat]) -> float | None:
        """Returns how long it is until another may go, if only time holds it back."""
        waits = []
        for seat in [seat for seat in seats if not seat.call]:
            if self._capacity and self._in_flight >= self._capacity.limit:
                break
            if seat.request is None:
                self._journal.catch_up()
                seat.request, seat.tries = seat.lane.next_request(), Tries()
            if seat.request is None:
                seats.remove(seat)
            elif (wait := self._earliest(seat, seat.request) - time.monotonic()) > 0:
                waits.append(wait)
            elif not self._control.stopping and self._send(seat, seat.request) and not self._capacity:
                seats.append(seats.pop(seats.index(seat)))  # Lanes take turns while requests are rationed.
        if seats:
            self._control.check()
        return min(waits, default=None)

    def _add_lane(self, lanes: Divisible, seats: list[Seat]) -> bool:
        """Only while no lane is waiting for its turn."""
        allowed = self._capacity.limit if self._capacity else 0
        if self._in_flight == len(seats) < allowed and (lane := lanes.another(len(seats), allowed)):
            seats.append(Seat(lane))
            return True
        return False

    def _earliest(self, seat: Seat, request: Request) -> float:
        earliest = max(self._policy.earliest(seat.tries), self._quota.earliest(self._likely_tokens(request)))
        return max(earliest, self._capacity.earliest(self._in_flight)) if self._capacity else earliest

    def _likely_tokens(self, request: Request) -> int:
        return self._audit.estimate(request, 0).prompt + round(_REPLY_SLACK * request.expected_reply)

    def _send(self, seat: Seat, request: Request) -> bool:
        pressure = self._audit.estimate(request, 0).prompt
        reservation = self._meter.reserve(pressure, request.expected_reply, self._guard.max_reply)
        if reservation is None:
            return False
        exchange = Exchange(request.kind, self._route, self._model.name, request.message, pressure)
        now, self._in_flight = time.monotonic(), self._in_flight + 1
        charge = self._quota.note_start(now, self._likely_tokens(request))
        seat.call = call = Call(request, exchange, reservation, charge, now, self._in_flight)
        self._policy.note_start(now)
        if self._capacity:
            self._capacity.note_start(now, call.company)
        messages = request.window.messages(request.message)
        if request.is_last and isinstance(self._model, Route):
            messages[-1] = LastMessage("user", request.message)
        arguments = [call, messages]
        call.worker = threading.Thread(target=self._work, args=arguments, name="seamline-call", daemon=True)
        call.worker.start()
        return True

    def _work(self, call: Call, messages: list[Message]) -> None:
        result: Reply | BaseException
        try:
            result = self._model.complete(messages, call.reservation.max_reply)
            if not isinstance(result, Reply):
                raise TypeError(f"A model returns a Reply, not {type(result).__name__}.")
        except BaseException as error:
            result = error
        call.exchange.seconds = time.monotonic() - call.started
        call.result = result
        self._control.woken.set()

    def _take_results(self, seats: Sequence[Seat]) -> None:
        for seat in seats:
            if (call := seat.call) and call.result is not None:
                call.worker.join()
                seat.call = None
                self._in_flight -= 1
                if isinstance(call.result, Reply):
                    self._take_reply(seat, call, call.result)
                else:
                    self._take_error(seat, call, call.result)

    def _wind_down(self, seats: Sequence[Seat]) -> None:
        while any(seat.call for seat in seats) and not self._control.abandoning:
            self._control.woken.clear()
            try:
                self._take_results(seats)
            except Exception:  # The error that began the stop is the one to tell.
                continue
            if any(seat.call for seat in seats):
                self._control.woken.wait()
        if abandoned := [seat.call for seat in seats if seat.call]:
            self._abandon(abandoned)

    def _abandon(self, calls: Sequence[Call]) -> None:
        """A caller's own model cannot be interrupted, so its workers end only when it returns."""
        if isinstance(self._model, Route):
            self._model.close()
            for call in calls:
                call.worker.join()
        for call in calls:
            call.exchange.outcome = "the run was stopped before the reply"
            self._charge_unseen(call)
            self._journal.record(Step(call.exchange))

    def _take_reply(self, seat: Seat, call: Call, reply: Reply) -> None:
        request, exchange = call.request, call.exchange
        self._policy.note_reply()
        exchange.status, exchange.tier = reply.status, reply.service_tier
        exchange.raw = f"<think>{reply.thinking}</think>\n{reply.text}" if reply.thinking else reply.text
        exchange.raw_tokens = count_tokens(exchange.raw)
        if exchange.raw_tokens > (cap := self._guard.receipt_cap(request.expected_reply)):
            exchange.cut = f"above the cap of {cap:,} tokens"
        exchange.cacheable = request.window.turns[-1].prompt_tokens if request.window.turns else 0
        answer = Answer(reply, exchange)
        finding = self._audit.audit(request, answer)
        self._charge(call)
        if self._capacity:
            self._capacity.note_reply(call.company, exchange.seconds, exchange.usage.completion)
        if finding is Finding.SOUND:
            self._accept(seat, request, answer)
            self._watch_thinking(reply)
            return
        exchange.outcome = "the server reported less than it was sent"
        self._journal.record(Step(exchange))
        if finding is Finding.TRUNCATED:
            self._shrink(seat, call, None, "the server's silent dropping of old messages")

    def _take_error(self, seat: Seat, call: Call, error: BaseException) -> None:
        exchange = call.exchange
        if not isinstance(error, Fault):
            self._meter.release(call.reservation)
            raise error
        exchange.status, exchange.outcome = error.status, str(error)
        exchange.raw, exchange.raw_tokens = error.body, count_tokens(error.body)
        if exchange.raw_tokens > _ERROR_PAGE:
            exchange.cut = "an error page"
        if error.billed:
            self._charge_unseen(call)
        else:
            self._charge(call)
        if isinstance(error, Filtered):
            self._accept(seat, call.request, Answer(Reply("", "refusal"), exchange))
            return
        self._journal.record(Step(exchange))
        if isinstance(error, Overflow):
            self._shrink(seat, call, error.window, "an overflow error")
        elif isinstance(error, PassingFault):
            self._back_off(seat, call, error)
        else:
            raise error

    def _back_off(self, seat: Seat, call: Call, fault: PassingFault) -> None:
        """Under `auto` a refusal is how the limit is found, and no news to the user."""
        now, one_too_many = time.monotonic(), False
        # A fault that is billed may be a request that timed out in a queue.
        if self._capacity and (is_busy(fault) or fault.billed):
            company = max(call.company, self._in_flight + 1)  # A later request may have overtaken it.
            one_too_many = is_busy(fault) and self._capacity.is_new_ground(company)
            self._capacity.note_refusal(call.started, now, self._in_flight)
        waiting = self._policy.note_fault(fault, seat.tries, call.started, now, one_too_many=one_too_many)
        if not (one_too_many and self._in_flight):
            self._announce(waiting)

    def _charge(self, call: Call) -> None:
        call.charge.tokens = call.exchange.usage.prompt + call.exchange.usage.completion
        self._meter.charge(call.exchange, call.reservation)

    def _charge_unseen(self, call: Call) -> None:
        """A reply that never arrived whole is paid for all the same."""
        reply = min(call.request.expected_reply, call.reservation.max_reply)
        call.exchange.usage, call.exchange.estimated = self._audit.estimate(call.request, reply), True
        self._charge(call)

    def _accept(self, seat: Seat, request: Request, answer: Answer | None) -> None:
        seat.request = None
        self._journal.record(seat.lane.accept(request, answer))

    def _shrink(self, seat: Seat, call: Call, named: int | None, source: str) -> None:
        guard, pressure = self._guard, call.exchange.pressure
        # Another lane may have shrunk the window since this request was sized.
        if pressure <= (guard.hard or pressure):
            guard.shrink(pressure, named, source)
            self._control.notify(
                f"A request did not fit the model, so the window shrinks. {guard.describe()}"
            )
        self._accept(seat, call.request, None)

    def _announce(self, waiting: Waiting) -> None:
        """Lanes that are refused in one burst share a notice."""
        if (now := time.monotonic()) >= self._quiet_until:
            self._quiet_until = now + waiting.seconds / 2
            self._control.emit(waiting)

    def _watch_thinking(self, reply: Reply) -> None:
        self._unfinished_thoughts = self._unfinished_thoughts + 1 if reply.is_unfinished_thought else 0
        if self._unfinished_thoughts >= _UNFINISHED_THOUGHTS:
            window = f"{self._guard.window:,} tokens" if self._guard.window else "unknown size"
            raise Paused(
                f"Stopped to save money: {self._unfinished_thoughts} replies in a row ran out of room "
                f"while the model was thinking. Its window, of {window}, leaves {self._guard.max_reply:,} "
                "for a reply. Turn `thinking` off, or use a larger window or another `model`."
            )
