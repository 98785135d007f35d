"""A Hugging Face model in this process. Torch is imported when the model is first needed."""

import threading
import time
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from translate.errors import SeamlineError
from translate.routes.endpoint import LOCAL_TIMEOUT
from translate.routes.model import Closed, Message, Overflow, PassingFault, Profile, Reply, Usage
from translate.routes.options import RouteOptions

if TYPE_CHECKING:
    from translate.routes.embedded.weights import Weights

# A reply may be this many times its request, plus room for a handoff.
_GROWTH, _HANDOFF_ROOM = 4, 512
# A reply loops if its last 96 tokens hold at most 12 distinct runs of three tokens, as "ha ha ha…" does.
_SHORT_LOOP = (96, 12)
# The same for a whole line that repeats under rising numbers.
_LONG_LOOP = (400, 120)
_LOOP_SEARCH_STEP = 16


class Embedded:
    def __init__(self, name: str, profile: Profile, options: RouteOptions) -> None:
        self.name = name
        self._profile = profile
        self._options = options
        self._weights: Weights | None = None
        self._failure: SeamlineError | None = None
        self._lock = threading.Lock()
        self._closed = threading.Event()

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
            may_repeat = any(is_looping(request[:end]) for end in range(len(request), 0, -_LOOP_SEARCH_STEP))

            def should_stop(written: list[int]) -> bool:
                if time.monotonic() > deadline:
                    raise PassingFault(f"{self.name} did not finish in {timeout:g} s (`timeout` sets this).")
                return not may_repeat and is_looping(written)

            written, cached = weights.write(prompt, limit, should_stop)
            finished = written[-1] in weights.end_tokens
            usage = Usage(len(prompt.tokens), len(written), cached)
            text = weights.open_thought(prompt) + weights.decode(written)
            return Reply(text, "stop" if finished else "length", usage)

    def profile(self) -> Profile:
        """This fetches and loads the model. If that fails, the first request says why."""
        try:
            with self._lock:
                window = self._load().window
        except SeamlineError as error:
            self._failure = error
            return self._profile
        except Closed:
            return self._profile
        return replace(
            self._profile, window=window, window_source="the model's configuration" if window else ""
        )

    def models(self) -> list[str]:
        """Any model of the hub will do, so this is only the chosen one."""
        return [self.name]

    def close(self) -> None:
        self._closed.set()
        # A call that is still running holds the weights until it ends.
        self._weights = None

    def _load(self) -> "Weights":
        self._check_open()
        # With no network the hub tries for half a minute, and once is enough.
        if self._failure:
            raise self._failure
        from translate.routes.embedded.weights import Weights

        weights = self._weights = self._weights or Weights(self.name, self._options, self._closed)
        self._check_open()
        return weights

    def _check_open(self) -> None:
        if self._closed.is_set():
            self._weights = None
            raise Closed


def is_looping(tokens: Sequence[int]) -> bool:
    for stretch, distinct in (_SHORT_LOOP, _LONG_LOOP):
        tail = tokens[-stretch:]
        if len(tail) == stretch and len(set(zip(tail, tail[1:], tail[2:], strict=False))) <= distinct:
            return True
    return False
