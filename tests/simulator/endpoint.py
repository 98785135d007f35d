"""The endpoint's rules for windows, the cache and the bill, and what a test may ask of it."""

import html
import json
import threading
import zipfile
from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

from tests.epubs import paragraphs
from tests.simulator.answers import Answer, Fault, Outcome, error
from tests.simulator.language import WORD, Language, find_names
from tests.simulator.model import Model
from tests.simulator.request import Request
from tests.simulator.server import Server
from tests.simulator.tokens import CACHE_MINIMUM, FRAMING, OUTPUT_PRICE, count_tokens, first_tokens

TEXT_MEMBERS = (".xhtml", ".html", ".htm", ".xml", ".svg", ".ncx", ".opf")


class Simulator:
    """An OpenAI-compatible endpoint at `url`, for as long as the `with` block lasts.

    Its names and its floor come from `book` and `texts`. A request past `window` is refused, or with
    `truncate` silently loses its oldest messages. It adds `overhead` unseen tokens to every request, and
    counts `token_ratio` tokens for one of cl100k_base. It answers to any model, and lists only `model`.
    It serves `at_once` requests at a time, and refuses more with a 429.
    """

    def __init__(
        self,
        book: Path | None = None,
        texts: Iterable[str] = (),
        *,
        time_scale: float = 0.0,
        window: int | None = None,
        announce_window: bool = True,
        truncate: bool = False,
        overhead: int = 0,
        token_ratio: float = 1.0,
        cache: bool = True,
        handoff_pairs: bool = True,
        model: str = "simulated",
        at_once: int | None = None,
    ) -> None:
        self.window, self.announce_window, self.truncate = window, announce_window, truncate
        self.overhead, self.token_ratio, self.cache, self.model = overhead, token_ratio, cache, model
        self.at_once = at_once
        self.refused = self.most_in_flight = 0
        """Requests that were one too many at once are only counted."""
        self._in_flight: list[Request] = []
        self.all_requests: list[Request] = []
        self.requests: list[Request] = []
        """Those for prose and handoffs, which alone get the faults of `script` and `choose_fault`."""
        self.name_requests: list[Request] = []
        self.choose_name_fault: Callable[[Request], Fault | None] | None = None
        self.choose_fault: Callable[[Request], Fault | None] | None = None
        """Asked, on the request's own thread, whenever the script is empty."""
        self._texts = [*(paragraphs(book, prose_only=True) if book else ()), *texts]
        self.names = find_names(self._texts)
        self._language = Language(self.names)
        self.spellings = self._language.spellings
        self._model = Model(self._language, handoff_pairs)
        self._script: deque[Fault | None] = deque()
        self._cached: dict[int, int] = {}
        self._count = lru_cache(4096)(count_tokens)
        self._lock = threading.Lock()
        self._time_scale = time_scale

    def __enter__(self) -> Self:
        self._server = Server(self._respond, self._describe, self._time_scale)
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        return self

    def __exit__(self, *_: object) -> None:
        self._server.stop()

    def script(self, *faults: Fault | None) -> None:
        """Give the next requests these faults, one each. None is an honest reply."""
        self._script.extend(faults)

    def choose_for_all(self, choose: Callable[[Request], Fault | None] | None) -> None:
        self.choose_fault = self.choose_name_fault = choose

    def cost(self) -> float:
        return sum(request.cost for request in self.all_requests)

    def floor(self) -> int:
        """The cost of reading each distinct block of prose once and writing its translation once."""
        prose = {text for text in self._texts if WORD.search(text)}
        return sum(self._tokens(text) + OUTPUT_PRICE * self._tokens(self.translate(text)) for text in prose)

    def translate(self, text: str) -> str:
        """The honest translation, with every name in its first spelling."""
        return self._language.translate(text)

    def shape(self, text: str) -> str:
        """A translation with every name in its first spelling: `shape(output) == translate(source)`."""
        return self._language.shape(text)

    def split_names(self, output: Path | Iterable[str]) -> dict[str, set[str]]:
        """The names that a book or some texts spell in more than one way, with those spellings."""
        if isinstance(output, str):
            raise TypeError("Give a Path or a list of texts, not one string.")
        found = defaultdict(set)
        for text in _all_text(output) if isinstance(output, Path) else output:
            for name, spelling in self._language.spellings_in(text):
                found[name].add(spelling)
        return {name: spellings for name, spellings in found.items() if len(spellings) > 1}

    def _describe(self) -> dict[str, Any]:
        announced = {"context_window": self.window} if self.window and self.announce_window else {}
        return {"id": self.model, "object": "model", "created": 0, "owned_by": "simulator", **announced}

    def _respond(self, request: Request) -> Outcome:
        request.message_tokens = self._size(request.messages)
        with self._lock:
            self._in_flight = [each for each in self._in_flight if each.end is None]
            if len(self._in_flight) == self.at_once:
                self.refused += 1
                return error(429, "Too many requests at once.", "rate_limit_exceeded")
            self._in_flight.append(request)
            self.most_in_flight = max(self.most_in_flight, len(self._in_flight))
            self.all_requests.append(request)
            (self.name_requests if request.asks_names else self.requests).append(request)
            scripted = bool(self._script) and not request.asks_names
            request.fault = fault = self._script.popleft() if scripted else None
        choose = self.choose_name_fault if request.asks_names else self.choose_fault
        if choose and not scripted:
            request.fault = fault = choose(request)

        unseen = self.overhead + (self._tokens(json.dumps(request.schema)) if request.schema else 0)
        messages = self._in_view(request.messages, unseen)
        prompt = self._size(messages) + unseen
        answer = self._answer(request, [message["content"] for message in messages])
        outcome = fault(answer) if fault else answer
        if not isinstance(outcome, Answer):
            return outcome
        if self.window and prompt > self.window and not self.truncate:
            return _overflow(self.window, prompt)
        request.dropped_messages = len(request.messages) - len(messages)
        request.prompt_tokens = prompt
        if self.cache:
            self._use_cache(request, messages)
        return self._write(outcome)

    def _answer(self, request: Request, in_view: Sequence[str]) -> Answer:
        return self._model.answer(request, in_view)

    def _tokens(self, text: str) -> int:
        return round(self._count(text) * self.token_ratio)

    def _size(self, messages: Sequence[dict[str, str]]) -> int:
        return sum(self._tokens(message["content"]) + FRAMING for message in messages)

    def _in_view(self, messages: list[dict[str, str]], unseen: int) -> list[dict[str, str]]:
        """Truncation spares the system prompt and the last message, as Ollama's does."""
        if not (self.truncate and self.window):
            return messages
        system = [message for message in messages if message["role"] == "system"]
        turns = [message for message in messages if message["role"] != "system"]
        while len(turns) > 1 and self._size(system + turns) + unseen > self.window:
            del turns[0]
        return system + turns

    def _use_cache(self, request: Request, messages: Sequence[dict[str, str]]) -> None:
        """Read the longest earlier request that this one extends, and write the rest of what is marked."""
        kept = messages[: request.messages_to_cache]
        key = hash(
            json.dumps([request.body.get(name) for name in ("model", "response_format", "service_tier")])
        )
        for message in kept:
            key = hash((key, message["role"], message["content"]))
            request.cached_tokens = self._cached.get(key, request.cached_tokens)
        size = request.prompt_tokens - self._size(messages[len(kept) :])
        if kept and size >= CACHE_MINIMUM:
            self._cached[key] = size
            request.written_tokens = size - request.cached_tokens

    def _write(self, answer: Answer) -> Answer:
        """Cut the answer at the output cap or the window's end, and bill it."""
        request = answer.request
        room = self.window - request.prompt_tokens if self.window and not self.truncate else None
        cap = min((limit for limit in (request.output_cap, room) if limit is not None), default=None)
        if answer.obeys_cap and cap is not None and self._tokens(answer.text) > cap:
            fragment = first_tokens(answer.text, int(cap / self.token_ratio))
            answer = replace(answer, before=[fragment], lines=(), handoff=(), after=(), finish="length")
        request.reply, request.finish = answer.text, answer.finish
        request.completion_tokens = sum(
            self._tokens(text or "") for text in (answer.text, *answer.fields.values())
        )
        return answer


def _overflow(window: int, prompt: int) -> Outcome:
    message = f"This model's maximum context length is {window} tokens. However, you sent {prompt} tokens."
    return error(400, message, "context_length_exceeded")


def _all_text(book: Path) -> list[str]:
    """Pages, contents and metadata alike, since a name may be respelt in any of them."""
    with zipfile.ZipFile(book) as archive:
        members = (name for name in archive.namelist() if name.lower().endswith(TEXT_MEMBERS))
        return [html.unescape(archive.read(name).decode(errors="replace")) for name in members]
