"""Puts the app together, and serves it until Ctrl-C."""

import secrets
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

import uvicorn
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from glossary import GlossaryError
from translate import EditConflict, InputError, RouteOptions, SeamlineError
from translate.web.gate import STATIC, Gate
from translate.web.pages import download, names, progress, reader, report, search, setup, shelf
from translate.web.pages.common import Site, page
from translate.web.words import WordedError, _, explain, labels

_EXPECTED = (SeamlineError, GlossaryError, OSError, ClientDisconnect)
_EVERY_INTERFACE = {"0.0.0.0": "127.0.0.1", "::": "::1"}


def serve(folder: Path, route: RouteOptions, host: str, port: int, on_ready: Callable[[str], None]) -> None:
    """`route` is the model that set-up offers first. `on_ready` gets the address, with its token."""
    site, token = Site(folder, route), secrets.token_urlsafe(24)
    with _listen(host, port) as listener:
        port, shown = listener.getsockname()[1], _EVERY_INTERFACE.get(host, host)
        address = f"http://{f'[{shown}]' if ':' in shown else shown}:{port}/?token={token}"
        gate = Gate(_app(site, lambda: on_ready(address)), token, host, port)
        # An access log would hold the token.
        config = uvicorn.Config(
            gate,
            log_level="warning",
            access_log=False,
            proxy_headers=False,
            ws="none",
            timeout_graceful_shutdown=2,
        )
        uvicorn.Server(config).run([listener])


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise InputError(
            f"Cannot serve on {host}, port {port}: {error.strerror}. If Seamline is not running there "
            "already, give another `port`, or 0 for any."
        ) from None


def _app(site: Site, on_ready: Callable[[], None]) -> FastAPI:
    @asynccontextmanager
    async def lifespan(_app: FastAPI) -> AsyncIterator[None]:
        on_ready()
        yield
        site.worker.close()

    app = FastAPI(openapi_url=None, lifespan=lifespan)
    app.state.site = site
    for screen in (shelf, setup, names, progress, reader, search, report, download):
        app.include_router(screen.router)
    app.mount(STATIC, StaticFiles(packages=[(__package__, "static")]))
    for kind in (*_EXPECTED, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _answer_error)
    return app


def _answer_error(request: Request, error: Exception) -> Response:
    status = 409 if isinstance(error, EditConflict) else 400
    if isinstance(error, RequestValidationError):
        error = _invalid(error)
    elif isinstance(error, HTTPException):
        status, error = (
            error.status_code,
            WordedError(_("There is no such page. The book may have left the shelf.")),
        )
    elif not isinstance(error, _EXPECTED):
        status = 500
    trouble = explain(error, request.app.state.site.shelf.folder)
    if "text/html" in request.headers.get("accept", ""):
        return page("trouble.html", status, trouble=trouble)
    return JSONResponse({"trouble": vars(trouble)}, status)


def _invalid(error: RequestValidationError) -> WordedError:
    """The framework's own answer repeats what was sent, which may be a key."""
    field = str(error.errors()[0]["loc"][-1])
    return WordedError(_("That value will not do for “{field}”.", field=labels().get(field, field)), field)
