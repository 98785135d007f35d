"""A loopback server that answers with whatever a test's function returns."""

import json
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Call:
    method: str
    path: str
    headers: dict
    body: object


@dataclass
class Sent:
    """The body is text, bytes, JSON data, or an iterator of chunks."""

    body: object
    status: int = 200
    headers: dict = field(default_factory=dict)


NOT_FOUND = Sent("404 page not found", 404)


def chat(text="[1] Bonjour", finish="stop", **fields):
    """The body of a Chat Completions reply."""
    return {
        "choices": [{"message": {"role": "assistant", "content": text}, "finish_reason": finish}],
        **fields,
    }


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        """`calls` is the log."""

    def do_POST(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        call = Call(self.command, self.path, headers, json.loads(body) if body else None)
        self.server.calls.append(call)
        sent = self.server.answer(call)
        if sent is not None:
            with suppress(ConnectionError):
                self.send(sent if isinstance(sent, Sent) else Sent(sent))

    do_GET = do_HEAD = do_POST

    def send(self, sent):
        body = json.dumps(sent.body) if isinstance(sent.body, dict | list) else sent.body
        self.send_response(sent.status)
        for name, value in sent.headers.items():
            self.send_header(name, value)
        self.end_headers()
        for chunk in [body] if isinstance(body, str | bytes) else body:
            self.wfile.write(chunk.encode() if isinstance(chunk, str) else chunk)


@contextmanager
def stub(answer):
    """`answer` takes a `Call`, and returns a `Sent`, a body, or None to hang up."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answer, server.calls = answer, []
        server.root = f"http://127.0.0.1:{server.server_port}"
        server.url = f"{server.root}/v1"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
