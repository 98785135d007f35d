"""The app spends money, so it answers only the browser that was given its address."""

import ipaddress
import secrets
import time
from contextlib import suppress

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from translate.web.words import _, speak

MEGABYTE = 2**20
LARGEST_BOOK = 512 * MEGABYTE
LARGEST_OTHER = 20 * MEGABYTE
STATIC = f"/static/{int(time.time())}"
"""New at each start, so a browser may keep these files and still never has an earlier release's."""

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache, private",
}


class Gate:
    def __init__(self, app: ASGIApp, token: str, host: str, port: int) -> None:
        self._app = app
        self._token = token
        self._names = {"localhost", "127.0.0.1", "::1", host.lower()}
        self._takes_any_number = host in ("0.0.0.0", "::")
        self._port = port
        # A browser shares its cookies among a host's ports.
        self._cookie = f"seamline-{port}"

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        request = Request(scope)
        speak(request.headers.get("accept-language", ""))
        brings_token = self._is_token(request.query_params.get("token", ""))
        if refusal := self._refusal(request, brings_token=brings_token):
            return await refusal(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                if request.url.path.startswith(STATIC):
                    headers["Cache-Control"] = "private, max-age=86400"
                if brings_token:
                    headers["Set-Cookie"] = f"{self._cookie}={self._token}; Path=/; HttpOnly; SameSite=Strict"
            await send(message)

        return await self._app(scope, receive, send_with_headers)

    def _refusal(self, request: Request, *, brings_token: bool) -> PlainTextResponse | None:
        headers, host = request.headers, request.headers.get("host", "").lower()
        # A link to the printed address may be followed from anywhere, such as a terminal in a browser.
        is_opened = brings_token and headers.get("sec-fetch-dest") == "document" and request.method == "GET"
        if not (
            (brings_token or self._is_token(request.cookies.get(self._cookie, "")))
            and self.is_own(host)
            and headers.get("origin", f"http://{host}") == f"http://{host}"
            and (is_opened or headers.get("sec-fetch-site", "none") in ("none", "same-origin"))
        ):
            message = _("Open the address that Seamline printed when it started. It is new each time.")
            return PlainTextResponse(message, 403, _HEADERS)
        limit = LARGEST_BOOK if request.url.path == "/books" else LARGEST_OTHER
        if "transfer-encoding" in headers or int(headers.get("content-length", 0)) > limit:
            return PlainTextResponse(_("That is larger than the limit of {n} MB.", n=limit // MEGABYTE), 413)
        return None

    def _is_token(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(errors="replace"), self._token.encode())

    def is_own(self, host: str) -> bool:
        """A stranger's site can point its own name at this machine, but not a number."""
        name = host.removesuffix(f":{self._port}")
        if name == host and self._port != 80:
            return False
        name = name.removeprefix("[").removesuffix("]")
        with suppress(ValueError):
            if self._takes_any_number and ipaddress.ip_address(name):
                return True
        return name in self._names
