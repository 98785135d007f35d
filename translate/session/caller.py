"""Sends one request: with patience, under the meter, and with every attempt on record."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from translate.errors import Paused
from translate.routes.model import Fault, Filtered, Message, Model, Overflow, Reply, Usage
from translate.routes.retry import Patience
from translate.session.guard import Guard
from translate.session.records import Exchange, Kind, Meter, Step
from translate.session.window import Window
from translate.tokens import count_tokens

_ERROR_PAGE = 200
# Below this share of our own count, a reported figure is a placeholder.
_PLAUSIBLE = 0.2


class DidNotFit(Exception):
    """The request overflowed, or the server cut it. The guard has shrunk, so the next try will be smaller."""


@dataclass
class Answer:
    reply: Reply
    exchange: Exchange
    cap: int
    prompt_tokens: int = 0
    """As reported, or 0 if the endpoint gave no believable figure."""
    reply_tokens: int = 0


class Caller:
    def __init__(
        self,
        model: Model,
        route: str,
        guard: Guard,
        meter: Meter,
        *,
        commit: Callable[[Step], None],
        notify: Callable[[str], None],
    ) -> None:
        self.lock = threading.Lock()
        """Lanes hold it at all times but while they wait for a model, so nothing else needs a lock."""
        self.stopped = threading.Event()
        self._model = model
        self._route = route
        self._guard = guard
        self._meter = meter
        self._commit = commit
        self._notify = notify
        self._patience = Patience(notify, self._sleep)

    def ask(self, kind: Kind, window: Window, message: str, message_size: int, expected_reply: int) -> Answer:
        """The caller commits the answer's exchange, with what it made of the reply."""
        size = self._guard.gauge.size(window, message_size)
        reply, exchange = self._patience.call(
            lambda: self._attempt(kind, window, message, size, expected_reply)
        )
        answer = Answer(reply, exchange, self._guard.receipt_cap(expected_reply))
        if exchange.raw_tokens > answer.cap:
            exchange.cut = f"above the cap of {answer.cap:,} tokens"
        if reply.usage:
            self._calibrate(answer, reply.usage, window, message_size)
        return answer

    def _attempt(
        self, kind: Kind, window: Window, message: str, size: int, expected: int
    ) -> tuple[Reply, Exchange]:
        exchange = Exchange(kind, self._route, self._model.name, message, self._guard.pressure(size))
        try:
            reply = self._complete(exchange, window.messages(message), expected)
        except Fault as fault:
            self._note_fault(exchange, fault)
            self._meter.charge(exchange)
            if isinstance(fault, Filtered):
                return Reply("", "refusal"), exchange
            self._commit(Step(exchange))
            if isinstance(fault, Overflow):
                self._shrink(exchange, fault.window, "an overflow error")
            raise
        except BaseException:
            self._meter.release()
            raise
        self._note_reply(exchange, reply)
        exchange.cacheable = window.turns[-1].prompt_tokens if window.turns else 0
        self._meter.charge(exchange)
        return reply, exchange

    def _complete(self, exchange: Exchange, messages: list[Message], expected: int) -> Reply:
        with self._unlocked():
            max_reply = self._meter.reserve(exchange.pressure, expected, self._guard.max_reply)
            self._go_on_after(0)
            started = time.monotonic()
            try:
                return self._model.complete(messages, max_reply)
            finally:
                exchange.seconds = time.monotonic() - started

    def _sleep(self, seconds: float) -> None:
        with self._unlocked():
            self._go_on_after(seconds)

    def _go_on_after(self, seconds: float) -> None:
        if self.stopped.wait(seconds):
            raise Paused("Another lane has stopped the run.")

    @contextmanager
    def _unlocked(self) -> Iterator[None]:
        self.lock.release()
        try:
            yield
        finally:
            self.lock.acquire()

    def _note_reply(self, exchange: Exchange, reply: Reply) -> None:
        exchange.status = reply.status
        exchange.raw = f"<think>{reply.thinking}</think>\n{reply.text}" if reply.thinking else reply.text
        exchange.raw_tokens = count_tokens(exchange.raw)
        exchange.estimated = not (reply.usage and reply.usage.prompt)
        estimate = Usage(exchange.pressure, round(exchange.raw_tokens * self._guard.gauge.reply_ratio))
        exchange.usage = reply.usage if reply.usage and not exchange.estimated else estimate

    def _note_fault(self, exchange: Exchange, fault: Fault) -> None:
        exchange.status, exchange.outcome = fault.status, str(fault)
        exchange.raw, exchange.raw_tokens = fault.body, count_tokens(fault.body)
        if exchange.raw_tokens > _ERROR_PAGE:
            exchange.cut = "an error page"

    def _calibrate(self, answer: Answer, usage: Usage, window: Window, message_size: int) -> None:
        if usage.prompt < _PLAUSIBLE * (window.system_size + message_size):
            return
        exchange, gauge = answer.exchange, self._guard.gauge
        if self._guard.was_truncated(window, message_size, usage.prompt):
            exchange.outcome = "the server dropped old messages"
            self._commit(Step(exchange))
            self._shrink(exchange, None, "the server's silent dropping of old messages")
        gauge.observe_prompt(window, message_size, usage.prompt)
        answer.prompt_tokens = usage.prompt
        visible = usage.completion - usage.reasoning
        if not (answer.reply.thinking or exchange.cut) and visible >= _PLAUSIBLE * exchange.raw_tokens:
            gauge.observe_reply(exchange.raw_tokens, visible)
            answer.reply_tokens = visible

    def _shrink(self, exchange: Exchange, named: int | None, source: str) -> None:
        # Another lane may have shrunk the window since this request was sized.
        if exchange.pressure <= (self._guard.hard or exchange.pressure):
            self._guard.shrink(exchange.pressure, named, source)
            self._notify(f"A request did not fit the model, so the window shrinks. {self._guard.describe()}")
        raise DidNotFit
