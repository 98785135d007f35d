"""Waits out passing faults. All lanes wait together, since a rate limit is the account's and not a lane's."""

import time
from collections.abc import Callable
from typing import TypeVar

import tenacity

from translate.errors import Paused
from translate.routes.model import PassingFault

T = TypeVar("T")

_ATTEMPTS = 7
_LONGEST_WAIT = 600
_backoff = tenacity.wait_exponential(multiplier=0.5, max=30) + tenacity.wait_random(0, 0.25)


class Patience:
    def __init__(self, notify: Callable[[str], None], sleep: Callable[[float], None]) -> None:
        self._notify = notify
        self._sleep = sleep
        self._resume_at = 0.0

    def call(self, attempt: Callable[[], T]) -> T:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(PassingFault),
            stop=tenacity.stop_after_attempt(_ATTEMPTS),
            wait=_wait,
            before_sleep=self._announce,
            sleep=self._sleep,
            reraise=True,
        )
        try:
            return retrying(lambda: self._when_open(attempt))
        except PassingFault as fault:
            raise Paused(
                f"Paused after {_ATTEMPTS} attempts. {_sentence(fault)} The same command resumes."
            ) from None

    def _when_open(self, attempt: Callable[[], T]) -> T:
        while (left := self._resume_at - time.monotonic()) > 0:
            self._sleep(left)
        return attempt()

    def _announce(self, state: tenacity.RetryCallState) -> None:
        fault, seconds = _fault(state), state.upcoming_sleep
        if seconds > _LONGEST_WAIT:
            raise Paused(
                f"{_sentence(fault)} It asks for a wait of {seconds / 60:,.0f} minutes; resume then."
            )
        if fault.retry_after is not None or fault.status in (429, 503, 529):
            self._resume_at = max(self._resume_at, time.monotonic() + seconds)
        attempt = state.attempt_number + 1
        self._notify(f"{_sentence(fault)} Waiting {seconds:.1f} s, then attempt {attempt} of {_ATTEMPTS}.")


def _fault(state: tenacity.RetryCallState) -> PassingFault:
    fault = state.outcome and state.outcome.exception()
    assert isinstance(fault, PassingFault)
    return fault


def _wait(state: tenacity.RetryCallState) -> float:
    told = _fault(state).retry_after
    return _backoff(state) if told is None else told


def _sentence(fault: PassingFault) -> str:
    return f"{str(fault).rstrip('.')}."
