"""One exchange on the network: within a deadline and a size, and ended at once when the route is closed.

A thread that is blocked in `connect` or `recv` cannot be woken from outside. So the sockets belong to an
event loop on a thread of its own, where every wait can be cancelled, and callers wait for that loop.
"""

import os
import ssl
import threading
from concurrent.futures import CancelledError, Future
from dataclasses import dataclass
from typing import Any

import anyio
import httpx2
from anyio.from_thread import BlockingPortal

from translate.errors import AccessError, InputError
from translate.routes.endpoint import Endpoint
from translate.routes.faults import may_have_run
from translate.routes.model import Closed, PassingFault

# Several times a reply of a million tokens, escaped as JSON.
BODY_LIMIT = 64 * 2**20
_CONNECT_TIMEOUT = 15.0
_MAX_REDIRECTS = 5
# Each lane keeps its connection, however many there are.
_POOL = httpx2.Limits(max_connections=None, max_keepalive_connections=None)


@dataclass
class _Attempt:
    """How far a request has come, which decides whether the vendor will charge for its failure."""

    billed: bool = False

    async def trace(self, event: str, details: dict[str, Any]) -> None:
        # The CONNECT that opens a proxy's tunnel carries nothing for the model.
        if event.endswith("receive_response_headers.started"):
            self.billed = details["request"].method == b"POST"


class Transport(httpx2.BaseTransport):
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._has_answered = False
        self._lock = threading.Lock()
        self._closed = False
        self._portal: Future[BlockingPortal] = Future()
        self._thread = threading.Thread(target=self._run_loop, name="seamline-http", daemon=True)
        # The environment's proxy is for the internet and cannot see this machine. TLS needs its certificates.
        trust_env = endpoint.url.scheme == "https" or not endpoint.is_local
        try:
            self._pool = httpx2.AsyncClient(proxy=endpoint.options.proxy, trust_env=trust_env, limits=_POOL)
        except ImportError:
            raise InputError("A SOCKS proxy needs one more package: pip install socksio") from None
        except (ValueError, httpx2.InvalidURL):
            raise InputError("The proxy must be a URL such as http://127.0.0.1:7890.") from None

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        attempt = _Attempt()
        with self._lock:
            if self._closed:
                raise Closed
            if self._thread.ident is None:
                self._thread.start()
            exchange = self._portal.result().start_task_soon(self._exchange, request, attempt)
        try:
            return exchange.result()
        except CancelledError:
            raise Closed(billed=attempt.billed) from None

    def close(self) -> None:
        with self._lock:
            was_open, self._closed = not self._closed, True
            if self._thread.ident is None:
                return
            if was_open and not self._portal.exception():
                portal = self._portal.result()
                portal.start_task_soon(portal.stop, True)
        self._thread.join()

    def _run_loop(self) -> None:
        async def serve() -> None:
            async with self._pool, BlockingPortal() as portal:
                self._portal.set_result(portal)
                await portal.sleep_until_stopped()

        try:
            anyio.run(serve)
        except OSError as error:  # No file descriptor is left for the loop.
            self._portal.set_exception(error)

    async def _exchange(self, request: httpx2.Request, attempt: _Attempt) -> httpx2.Response:
        host, seconds = self._endpoint.host, request.extensions["timeout"]["read"]
        request.extensions |= {"timeout": {"connect": _CONNECT_TIMEOUT}, "trace": attempt.trace}
        try:
            # A limit on each read would never fire while headers or blank lines trickle in.
            with anyio.fail_after(seconds):
                return await self._read(await self._follow(request), attempt)
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            raise self._unreachable(error) from None
        except (httpx2.TimeoutException, TimeoutError):
            message = f"{host} did not finish its reply in {seconds:g} s (`timeout` sets this)."
        except (httpx2.RequestError, ssl.SSLError) as error:
            message = f"The connection to {host} broke: {_cause(error)}"
        raise PassingFault(message, billed=attempt.billed)

    async def _follow(self, request: httpx2.Request) -> httpx2.Response:
        """Redirects are followed within the origin only, so that no key or book leaves it."""
        for _ in range(_MAX_REDIRECTS):
            response = await self._pool.send(request, stream=True)
            onward = response.next_request
            if onward is None:
                return response
            await response.aclose()
            if (onward.url.scheme, onward.url.netloc) != (request.url.scheme, request.url.netloc):
                break
            request = onward
        place = response.headers["location"].partition("?")[0]
        raise AccessError(
            f"{self._endpoint.host} redirects to {place}. If you trust it, make it the `api_base`."
        )

    async def _read(self, response: httpx2.Response, attempt: _Attempt) -> httpx2.Response:
        self._has_answered = True
        status, body = response.status_code, bytearray()
        attempt.billed &= may_have_run(status)
        try:
            async for chunk in response.aiter_bytes():
                body += chunk
                if len(body) > BODY_LIMIT:
                    message = f"{self._endpoint.host} sent more than {BODY_LIMIT >> 20} MB in one reply."
                    raise PassingFault(message, status=status, billed=attempt.billed)
        finally:
            await response.aclose()
        response.headers.pop("content-encoding", None)
        return httpx2.Response(status, headers=response.headers, content=bytes(body))

    def _unreachable(self, error: Exception) -> PassingFault | AccessError:
        """A server that has answered before is restarting. One that never has is down or misspelt."""
        message = f"Cannot connect to {self._endpoint.host} ({_cause(error)})."
        if self._has_answered or isinstance(error, httpx2.ConnectTimeout):
            return PassingFault(message)
        if self._endpoint.is_local and not self._endpoint.options.proxy:
            return AccessError(f"{message} Start the server, or check `api_base`.")
        return AccessError(f"{message} Check the network, `api_base` and `proxy`.")


def _cause(error: Exception) -> str:
    """The system's own words, such as "Connection refused". The errors that wrap them often have none."""
    inner: BaseException | None = error
    while inner:
        if isinstance(inner, ConnectionError) and inner.errno:
            return os.strerror(inner.errno)
        inner = (
            inner.exceptions[0] if isinstance(inner, ExceptionGroup) else inner.__cause__ or inner.__context__
        )
    return str(error) or ("timed out" if isinstance(error, httpx2.TimeoutException) else "it was cut off")
