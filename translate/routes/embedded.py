"""A Hugging Face model in this process. Torch is imported when the model is first needed."""

import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from translate.errors import SeamlineError
from translate.routes.endpoint import LOCAL_TIMEOUT
from translate.routes.model import Message, Overflow, PassingFault, Profile, Reply, Usage
from translate.routes.options import RouteOptions

if TYPE_CHECKING:
    from translate.routes.weights import Weights

# A reply may be this many times its request, plus room for a handoff.
_GROWTH, _HANDOFF_ROOM = 4, 512
# A stretch of so many tokens with at most so many distinct triples is a loop.
_LOOPS = ((96, 12), (400, 120))


class Embedded:
    def __init__(self, name: str, profile: Profile, options: RouteOptions) -> None:
        self.name = name
        self._profile = profile
        self._options = options
        self._weights: Weights | None = None
        self._failure: SeamlineError | None = None
        self._lock = threading.Lock()
        self._closed = False

    def complete(self, messages: Sequence[Message], max_tokens: int) -> Reply:
        with self._lock:
            weights = self._load()
            prompt = weights.prompt(messages)
            request = weights.encode(messages[-1].content)
            limit = min(max_tokens, _GROWTH * len(request) + _HANDOFF_ROOM)
            if window := weights.window:
                if len(prompt.tokens) >= window:
                    message = f"{len(prompt.tokens)} tokens do not fit the window of {self.name}, {window}."
                    raise Overflow(message, window=window)
                limit = min(limit, window - len(prompt.tokens))
            timeout = self._options.timeout or LOCAL_TIMEOUT
            deadline = time.monotonic() + timeout
            # A refrain in the source is no runaway in the translation.
            may_repeat = any(is_looping(request[:end]) for end in range(len(request), 0, -16))

            def should_stop(written: list[int]) -> bool:
                if self._closed or time.monotonic() > deadline:
                    raise PassingFault(f"{self.name} did not finish in {timeout:g} s (--timeout sets this).")
                return not may_repeat and is_looping(written)

            written, cached = weights.write(prompt, limit, should_stop)
            finished = written[-1] in weights.end_tokens
            usage = Usage(len(prompt.tokens), len(written), cached)
            return Reply(weights.decode(written), "stop" if finished else "length", usage)

    def profile(self) -> Profile:
        """This fetches and loads the model. If that fails, the first request says why."""
        try:
            with self._lock:
                window = self._load().window
        except SeamlineError as error:
            self._failure = error
            return self._profile
        return replace(
            self._profile, window=window, window_source="the model's configuration" if window else ""
        )

    def close(self) -> None:
        self._closed = True
        self._weights = None

    def _load(self) -> "Weights":
        from translate.routes.weights import Weights

        # With no network the hub tries for half a minute, and once is enough.
        if self._failure:
            raise self._failure
        weights = self._weights = self._weights or Weights(self.name, self._options)
        return weights


def is_looping(tokens: Sequence[int]) -> bool:
    for stretch, distinct in _LOOPS:
        tail = tokens[-stretch:]
        if len(tail) == stretch and len(set(zip(tail, tail[1:], tail[2:], strict=False))) <= distinct:
            return True
    return False
