"""Decides what of an endpoint's reported usage to believe, for the meter and for the guard."""

from collections import deque
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import takewhile

from translate.routes.model import Usage
from translate.session.records import Answer, Exchange, Request
from translate.session.sizing.gauge import FRAMING
from translate.session.sizing.guard import Guard

# The least that any tokenizer makes of one of our tokens. For Hindi ours takes five times the best.
_LEAST_OF_ASCII = 0.55
_LEAST_OF_OTHER = 0.15
# A figure is absurd past this many times the expected one, and so many tokens more.
_MOST = 3
_MOST_UNSEEN = 8000
_MOST_ONCE_GAUGED = 1000
# A hosted cache starts at a minimum and serves whole blocks. One on the user's machine is exact.
_CACHE_MINIMUM = 1024
_CACHE_BLOCK = 128


class Finding(Enum):
    SOUND = auto()
    TRUNCATED = auto()
    """The server dropped old messages."""
    UNCLEAR = auto()
    """It did that or left its cached part out of the count. Sending the request again shows which."""


@dataclass(frozen=True)
class _Report:
    ours: Usage
    """Our plain count, which no report has bent."""
    theirs: Usage
    exchange: Exchange


class UsageAudit:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._gauge_at_start = replace(guard.gauge)
        self._recent: deque[_Report] = deque(maxlen=3)
        self._constant: dict[str, int] = {}
        """The figures that the endpoint gives whatever the text, by their name in `Usage`."""
        self._was_absurd = False
        self._omits_cached = False
        self._unclear: dict[Request, int] = {}

    def estimate(self, request: Request, reply_tokens: int) -> Usage:
        """From our own count."""
        prompt = self._guard.pressure(self._guard.gauge.size(request.window, request.size))
        return Usage(prompt, reply_tokens)

    def audit(self, request: Request, answer: Answer) -> Finding:
        """Set the exchange's usage, and teach the gauge from what is believed."""
        exchange, reported = answer.exchange, answer.reply.usage
        ours = self.estimate(request, round(exchange.raw_tokens * self._guard.gauge.reply_ratio))
        exchange.usage, exchange.estimated = ours, True
        first_try = self._unclear.pop(request, 0)
        self._omits_cached |= (reported.prompt if reported else 0) < 0.9 * first_try
        if reported is None:
            if first_try:  # All of it was cached, so it reported a prompt of 0.
                exchange.usage = replace(ours, cached=ours.prompt)
            return Finding.SOUND
        plain = Usage(request.window.size + request.size + self._guard.pressure(0), exchange.raw_tokens)
        arrears = self._watch_constants(request, answer, _Report(plain, reported, exchange))
        if reported.prompt == self._constant.get("prompt"):
            exchange.usage = _at_least(reported, _at_least(plain, ours)) + arrears
            return Finding.SOUND
        if self._is_absurd(reported, ours):
            return Finding.SOUND
        exchange.usage, exchange.estimated = _with_cached(reported, ours), False
        too_few = reported.completion < _least(exchange.raw) * exchange.raw_tokens
        if too_few or reported.completion == self._constant.get("completion"):
            completion = max(reported.completion, ours.completion) + arrears.completion
            exchange.usage, exchange.estimated = replace(exchange.usage, completion=completion), True
        finding = self._audit_prompt(request, answer, ours.prompt, is_second_try=bool(first_try))
        if answer.prompt_tokens and not exchange.estimated:
            self._observe_reply(answer)
        return finding

    def _audit_prompt(self, request: Request, answer: Answer, ours: int, *, is_second_try: bool) -> Finding:
        exchange, window, prompt = answer.exchange, request.window, answer.exchange.usage.prompt
        if self._omits_cached and window.turns and prompt < 0.9 * ours:
            exchange.usage, exchange.estimated = (
                replace(exchange.usage, prompt=ours, cached=ours - prompt),
                True,
            )
            return Finding.SOUND
        believable = prompt >= _least(request.message) * request.size
        if believable and self._guard.was_truncated(window, request.size, prompt):
            if is_second_try or not self._is_only_the_new_part(request, prompt):
                return Finding.TRUNCATED
            self._unclear[request] = prompt
            return Finding.UNCLEAR
        if not believable or prompt < _least_prompt(request):
            exchange.usage, exchange.estimated = replace(exchange.usage, prompt=max(ours, prompt)), True
            return Finding.SOUND
        self._guard.gauge.observe_prompt(window, request.size, prompt)
        answer.prompt_tokens = prompt
        return Finding.SOUND

    def _observe_reply(self, answer: Answer) -> None:
        exchange = answer.exchange
        visible = exchange.usage.completion - exchange.usage.reasoning
        plausible = _LEAST_OF_OTHER * exchange.raw_tokens <= visible <= _MOST * exchange.raw_tokens + FRAMING
        if plausible and not (answer.reply.thinking or exchange.cut):
            self._guard.gauge.observe_reply(exchange.raw_tokens, visible)
            answer.reply_tokens = visible

    def _watch_constants(self, request: Request, answer: Answer, report: _Report) -> Usage:
        """Notice a figure that stays the same while the text does not, and return what it has hidden so far.

        One figure alone must come three times, since a server that truncates repeats its prompt's.
        """
        if answer.reply.finish != "stop":
            return Usage()
        self._recent.append(report)
        streaks = {figure: _streak(self._recent, figure) for figure in ("prompt", "completion")}
        both = min(map(len, streaks.values())) >= 2
        hidden = {}
        for figure, streak in streaks.items():
            if (both or len(streak) >= 3) and self._constant.get(figure) != getattr(report.theirs, figure):
                self._constant[figure] = getattr(report.theirs, figure)
                hidden[figure] = sum(
                    max(0, getattr(each.ours, figure) - getattr(each.exchange.usage, figure))
                    for each in streak[1:]
                )
        if hidden:
            self._guard.gauge.forget_ratios(self._gauge_at_start)
            request.window.forget_reports()
        return Usage(**hidden)

    def _is_absurd(self, reported: Usage, ours: Usage) -> bool:
        """A second such prompt in a row is believed: a proxy may add 20,000 tokens of its own."""
        slack = _MOST_ONCE_GAUGED if self._guard.gauge.observations else _MOST_UNSEEN
        too_high = reported.prompt > _MOST * ours.prompt + slack or reported.completion > _MOST * (
            ours.completion + self._guard.max_reply
        )
        is_absurd, self._was_absurd = too_high and not self._was_absurd, too_high
        return is_absurd

    def _is_only_the_new_part(self, request: Request, prompt: int) -> bool:
        gauge, last = self._guard.gauge, request.window.turns[-1]
        reply = last.reply_tokens or last.reply_size * gauge.reply_ratio
        uncached = _CACHE_BLOCK if last.prompt_tokens >= _CACHE_MINIMUM else 0
        return prompt <= 1.02 * (reply + request.size * gauge.message_ratio) + 3 * FRAMING + uncached


def _streak(reports: deque[_Report], figure: str) -> list[_Report]:
    """The latest reports that gave one value for the figure, if their texts differ. Newest first."""
    value = getattr(reports[-1].theirs, figure)
    same = list(takewhile(lambda each: getattr(each.theirs, figure) == value, reversed(reports)))
    sizes = [getattr(each.ours, figure) for each in same]
    return same if max(sizes) > 1.03 * min(sizes) + 3 else []


def _with_cached(reported: Usage, ours: Usage) -> Usage:
    """Some endpoints count the cached part beside the prompt, and not in it."""
    apart = reported.cached + reported.written
    if (
        apart > reported.prompt
        or abs(reported.prompt + apart - ours.prompt) < abs(reported.prompt - ours.prompt) / 3
    ):
        return replace(reported, prompt=reported.prompt + apart)
    return reported


def _at_least(reported: Usage, ours: Usage) -> Usage:
    return Usage(max(reported.prompt, ours.prompt), max(reported.completion, ours.completion))


def _least(text: str) -> float:
    ascii_share = len(text.encode("ascii", "ignore")) / max(1, len(text.encode(errors="replace")))
    return _LEAST_OF_OTHER + (_LEAST_OF_ASCII - _LEAST_OF_OTHER) * ascii_share**4


def _least_prompt(request: Request) -> float:
    return _least(request.message) * request.size + _LEAST_OF_OTHER * request.window.size
