"""A ChatGPT plan, through Codex. A window is one Codex thread."""

import os
import re
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any

from openai_codex.errors import CodexError, InvalidParamsError, InvalidRequestError

from translate.errors import AccessError
from translate.routes.codex.server import AppServer, preamble, read_catalogue, window_in
from translate.routes.endpoint import HOSTED_TIMEOUT
from translate.routes.faults import classify
from translate.routes.model import (
    Closed,
    Fault,
    Filtered,
    Message,
    Overflow,
    PassingFault,
    Profile,
    Reply,
    Usage,
)
from translate.routes.options import RouteOptions
from translate.routes.response import Response, count_at, dig, list_at, text_at
from translate.tokens import count_tokens

# More than there are lanes. Nothing says when a window has ended, so the oldest threads are let go.
_THREADS_KEPT = 32
_STATUS_OF = {"unauthorized": 401, "modelNotFound": 404, "rateLimitExceeded": 429, "badRequest": 400}
_PART_TYPE = {"user": "input_text", "assistant": "output_text"}


class Codex:
    def __init__(self, name: str, profile: Profile, options: RouteOptions) -> None:
        self.name = name
        self._profile = profile
        self._timeout = options.timeout or HOSTED_TIMEOUT
        self._effort = None if options.thinking else "low"
        proxies = dict.fromkeys(("HTTPS_PROXY", "HTTP_PROXY"), options.proxy) if options.proxy else {}
        self._environment = {**os.environ, **proxies}
        self._lock = threading.Lock()
        self._process: _Process | None = None
        self._closed = threading.Event()

    def complete(self, messages: Sequence[Message], max_tokens: int) -> Reply:
        """Codex has no cap on a reply."""
        process = self._running_process()
        # The SDK waits for ever, and only the end of the process wakes every kind of call.
        watchdog = threading.Timer(self._timeout, process.close)
        watchdog.daemon = True
        watchdog.start()
        try:
            return process.answer(self.name, tuple(messages), self._effort)
        except (InvalidRequestError, InvalidParamsError) as error:
            raise AccessError(f"Codex refused the request: {error}") from None
        except (CodexError, OSError, ValueError) as error:
            if self._closed.is_set():
                raise Closed(billed=True) from None
            late = f"A reply from Codex took more than {self._timeout:g} s (`timeout` sets this)."
            message = late if process.closed else f"Codex stopped: {error}"
            process.close()
            raise PassingFault(message, billed=True) from None
        finally:
            watchdog.cancel()
            watchdog.join()

    def profile(self) -> Profile:
        profile = replace(self._profile, overhead=count_tokens(preamble()))
        with self._lock, suppress(AccessError, Closed):
            if window := window_in(self._catalogue, self.name):
                return replace(profile, window=window, window_source="Codex's list of models")
        return profile

    def models(self) -> list[str]:
        with self._lock:
            return [text_at(entry, "slug") for entry in self._catalogue if dig(entry, "visibility") == "list"]

    def close(self) -> None:
        self._closed.set()
        with self._lock:
            if self._process:
                self._process.close()

    def _running_process(self) -> "_Process":
        with self._lock:
            if self._closed.is_set():
                raise Closed
            if self._process is None or self._process.closed:
                self._process = _Process(AppServer(self._catalogue, self._environment))
            return self._process

    @cached_property
    def _catalogue(self) -> list[Any]:
        return read_catalogue(self._environment, self._closed)


class _Process:
    """A running server and its idle threads, each filed under the conversation that it holds."""

    def __init__(self, server: AppServer) -> None:
        self.closed = False
        self._server = server
        self._greeted = False
        self._threads: dict[tuple[Message, ...], str] = {}
        self._lock = threading.Lock()
        # The watchdog cannot share the other lock, which a stalled call may hold.
        self._closing = threading.Lock()

    def answer(self, model: str, messages: tuple[Message, ...], effort: str | None) -> Reply:
        thread = self._thread_holding(model, messages[:-1])
        try:
            reply = _reply(self._server.run_turn(thread, messages[-1].content, effort))
        except Fault:
            self._server.end_thread(thread)
            raise
        with self._lock:
            self._threads[(*messages, Message("assistant", reply.text))] = thread
            if len(self._threads) > _THREADS_KEPT:
                self._server.end_thread(self._threads.pop(next(iter(self._threads))))
        return reply

    def close(self) -> None:
        self.closed = True
        with self._closing, suppress(OSError):
            self._server.close()

    def _thread_holding(self, model: str, history: tuple[Message, ...]) -> str:
        with self._lock:
            if not self._greeted:
                self._server.greet()
                self._greeted = True
            if thread := self._threads.pop(history, None):
                return thread
        instructions = "\n\n".join(message.content for message in history if message.role == "system")
        items: list[dict[str, object]] = [
            {"type": "message", "role": m.role, "content": [{"type": _PART_TYPE[m.role], "text": m.content}]}
            for m in history
            if m.role != "system"
        ]
        return self._server.start_thread(model, instructions, items)


def _reply(events: Iterable[tuple[str, object]]) -> Reply:
    text, thoughts, usage, turn = "", [], None, None
    for method, data in events:
        kind = dig(data, "item", "type") if method == "item/completed" else None
        if kind == "agentMessage":
            text = text_at(data, "item", "text")
        elif kind == "reasoning":
            thoughts += [str(part) for part in list_at(data, "item", "summary")]
        elif method == "thread/tokenUsage/updated":
            usage = _usage(dig(data, "tokenUsage", "last"))
        elif method == "turn/completed":
            turn = dig(data, "turn")
    reply = Reply(text, "stop", usage, "\n".join(thoughts))
    if dig(turn, "status") == "completed":
        return reply
    if cut := re.search(r"reason: (max_output_tokens|content_filter)", text_at(turn, "error", "message")):
        return replace(reply, finish="refusal" if cut[1] == "content_filter" else "length")
    raise _failure(dig(turn, "error"))


def _usage(counts: object) -> Usage | None:
    names = ("input", "output", "cachedInput", "cacheWriteInput", "reasoningOutput")
    usage = Usage(*(count_at(counts, f"{name}Tokens") for name in names))
    return usage if usage.prompt else None


def _failure(error: object) -> Fault | AccessError:
    message, info = text_at(error, "message") or "the turn was interrupted", dig(error, "codexErrorInfo")
    if info in ("usageLimitExceeded", "sessionBudgetExceeded"):
        return AccessError(f"The plan's limit is reached. Run again once it resets. Codex says: {message}")
    if info == "contextWindowExceeded":
        return Overflow(f"Codex says: {message}", body=message)
    if info in ("cyberPolicy", "misalignmentPolicyViolation"):
        return Filtered(f"Codex says: {message}", body=message)
    if isinstance(info, dict):
        status = max((count_at(details, "httpStatusCode") for details in info.values()), default=0)
    else:
        # Codex passes on the body of a 400 as it came, with no status.
        status = _STATUS_OF.get(str(info), 400 if message.startswith("{") else 0)
    if not status:
        is_refused = info == "serverOverloaded"
        return PassingFault(f"Codex says: {message}", body=message, billed=not is_refused)
    return classify(Response(status, message), "Codex", "run `codex login`")
