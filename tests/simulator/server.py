"""The HTTP side: OpenAI's chat completions, whole or streamed, at the simulated pace."""

import json
import sys
import threading
import time
from collections.abc import Callable, Iterator
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any
from urllib.parse import unquote

from tests.simulator.answers import Answer, HangUp, Outcome, Raw, error
from tests.simulator.request import Request
from tests.simulator.tokens import LUNA, SECONDS_TO_START, TOKENS_A_SECOND

CHARACTERS_A_CHUNK = 32
NO_SUCH_PATH = error(404, "There is nothing at this path.", "unknown_url")


class Server(ThreadingHTTPServer):
    """Serves on a free loopback port from the moment it is made."""

    request_queue_size = 128

    def __init__(
        self, respond: Callable[[Request], Outcome], describe: Callable[[], dict[str, Any]], time_scale: float
    ) -> None:
        super().__init__(("127.0.0.1", 0), Handler)
        self.respond, self.describe, self.time_scale = respond, describe, time_scale
        self.stopping = threading.Event()
        self._crashes: list[BaseException] = []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def handle_error(self, request: object, client_address: object) -> None:
        # A client may be killed at any moment. Anything else would pass for a dropped connection.
        crash = sys.exception()
        if crash and not isinstance(crash, ConnectionError):
            self._crashes.append(crash)

    def stop(self) -> None:
        self.stopping.set()
        self.shutdown()
        self.server_close()
        if self._crashes:
            raise self._crashes[0]


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Server

    def log_message(self, format: str, *args: object) -> None:
        """The record of requests is the log."""

    def do_GET(self) -> None:
        model = self.server.describe()
        if self.path == "/v1/models":
            self._send(Raw(200, json.dumps({"object": "list", "data": [model]})))
        elif self.path.startswith("/v1/models/"):
            self._send(Raw(200, json.dumps(model | {"id": unquote(self.path.removeprefix("/v1/models/"))})))
        else:
            self._send(NO_SUCH_PATH)

    def do_POST(self) -> None:
        length = int(self.headers.get("Content-Length", 0))
        body = self.rfile.read(length)
        if len(body) < length or self.server.stopping.is_set():
            self.close_connection = True
        elif self.path != "/v1/chat/completions":
            self._send(NO_SUCH_PATH)
        else:
            self._complete(
                Request(json.loads(body), {key.lower(): value for key, value in self.headers.items()})
            )

    def _complete(self, request: Request) -> None:
        match self.server.respond(request):
            case HangUp(after):
                self.server.stopping.wait(after)
                request.end, self.close_connection = time.monotonic(), True
            case Raw() as raw:
                request.status, request.end = raw.status, time.monotonic()
                self._send(raw)
            case Answer() as answer if request.body.get("stream"):
                request.status = 200
                self._stream(answer)
            case Answer() as answer:
                self._keep_pace(request, 1)
                request.status, request.end = 200, time.monotonic()
                self._send(Raw(200, _whole(answer)), breaks_off=answer.breaks_off)

    def _keep_pace(self, request: Request, share_written: float) -> None:
        """Wait until so much of the reply is due. The time that the simulator itself took counts."""
        seconds = SECONDS_TO_START + share_written * request.completion_tokens / TOKENS_A_SECOND
        self.server.stopping.wait(request.start + seconds * self.server.time_scale - time.monotonic())

    def _send(self, raw: Raw, *, breaks_off: bool = False) -> None:
        body = raw.body.encode()
        self._begin(
            raw.status, {"Content-Type": raw.content_type, "Content-Length": str(len(body)), **raw.headers}
        )
        self.wfile.write(body[: len(body) * 9 // 10] if breaks_off else body)
        self.close_connection |= breaks_off

    def _stream(self, answer: Answer) -> None:
        self._begin(200, {"Content-Type": "text/event-stream", "Transfer-Encoding": "chunked"})
        events = list(_events(answer))
        for sent, event in enumerate(events, 1):
            self._keep_pace(answer.request, sent / len(events))
            answer.request.end = time.monotonic()
            data = f"data: {event}\n\n".encode()
            self.wfile.write(b"%x\r\n%b\r\n" % (len(data), data))
        self.wfile.write(b"0\r\n\r\n")

    def _begin(self, status: int, headers: dict[str, str]) -> None:
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()


def _whole(answer: Answer) -> str:
    message = {"role": "assistant", "content": answer.text, **answer.fields}
    choice = {"index": 0, "message": message, "finish_reason": answer.finish}
    return _envelope(answer, "chat.completion", choices=[choice], **_usage(answer))


def _events(answer: Answer) -> Iterator[str]:
    def event(delta: dict[str, str | None], finish: str | None = None) -> str:
        choice = {"index": 0, "delta": delta, "finish_reason": finish}
        return _envelope(answer, "chat.completion.chunk", choices=[choice])

    text = answer.text
    yield event({"role": "assistant", **answer.fields})
    for start in range(0, len(text), CHARACTERS_A_CHUNK):
        yield event({"content": text[start : start + CHARACTERS_A_CHUNK]})
    if answer.finish is None:
        return
    yield event({}, answer.finish)
    if answer.has_usage and answer.request.body.get("stream_options", {}).get("include_usage"):
        yield _envelope(answer, "chat.completion.chunk", choices=[], **_usage(answer))
    yield "[DONE]"


def _envelope(answer: Answer, kind: str, **fields: object) -> str:
    head = {
        "id": "chatcmpl-simulated",
        "object": kind,
        "created": 0,
        "model": answer.request.body.get("model"),
        "service_tier": answer.request.body.get("service_tier", "default"),
    }
    return json.dumps(head | fields, ensure_ascii=False)


def _usage(answer: Answer) -> dict[str, object]:
    request = answer.request
    written = {"cache_write_tokens": request.written_tokens} if request.body.get("model") == LUNA else {}
    usage = {
        "prompt_tokens": request.prompt_tokens,
        "completion_tokens": request.completion_tokens,
        "total_tokens": request.prompt_tokens + request.completion_tokens,
        "prompt_tokens_details": {"cached_tokens": request.cached_tokens, **written},
    }
    return {"usage": answer.misreport(usage) if answer.misreport else usage} if answer.has_usage else {}
