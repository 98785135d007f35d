"""The HTTP client under both SDKs: one host, one deadline, a bounded body, and no stranger's headers."""

import ssl
import time
from collections.abc import Callable
from contextlib import closing
from typing import Any

import httpx2

from translate.errors import AccessError, InputError
from translate.routes.answer import Answer
from translate.routes.endpoint import Endpoint
from translate.routes.model import PassingFault
from translate.routes.secrets import header_value

# Several times a reply of a million tokens, escaped as JSON.
BODY_LIMIT = 64 * 2**20
_CONNECT_TIMEOUT = 15.0
_MAX_REDIRECTS = 5
# The SDKs add headers from their vendor's variables, such as OPENAI_ORG_ID. Other hosts get only these.
_NEUTRAL_HEADERS = frozenset(
    {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent", "anthropic-version"}
)


class Link(httpx2.Client):
    def __init__(self, endpoint: Endpoint, key: str) -> None:
        self.endpoint = endpoint
        self._headers_to_send = _headers(endpoint, key)
        self._at_home = endpoint.is_sdk_home
        self._has_answered = False
        # The environment's proxy is for the internet and cannot see this machine. TLS needs its certificates.
        trust_env = endpoint.url.scheme == "https" or not endpoint.is_local
        try:
            super().__init__(proxy=endpoint.options.proxy, trust_env=trust_env)
        except ImportError:
            raise InputError("A SOCKS proxy needs one more package: pip install socksio") from None
        except (ValueError, httpx2.InvalidURL):
            raise InputError("The proxy must be a URL such as http://127.0.0.1:7890.") from None

    def ask(self, url: str, timeout: float, body: object = None) -> Answer:
        """A request of our own, beside the SDK's."""
        return _answer(self.request("GET" if body is None else "POST", url, json=body, timeout=timeout))

    def through_sdk(self, post: Callable[[], httpx2.Response]) -> Answer:
        """Make an SDK's call and return whatever came back: its own errors lose the shape of odd bodies."""
        try:
            response = post()
        except Exception as error:
            if isinstance(error.__cause__, PassingFault | AccessError):
                raise error.__cause__ from None
            rejection = getattr(error, "response", None)
            if not isinstance(rejection, httpx2.Response):
                raise
            response = rejection
        self._has_answered = True
        return _answer(response)

    def send(self, request: httpx2.Request, **_: Any) -> httpx2.Response:
        timeout = request.extensions["timeout"]["read"]
        deadline = time.monotonic() + timeout
        request.extensions["timeout"]["connect"] = min(timeout, _CONNECT_TIMEOUT)
        self._address(request)
        try:
            with closing(self._follow(request)) as response:
                return self._read(response, deadline)
        except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.ProxyError) as error:
            raise self._unreachable(error) from None
        except (httpx2.TimeoutException, TimeoutError):
            raise PassingFault(
                f"{self.endpoint.host} did not finish its reply in {timeout:g} s (--timeout sets this)."
            ) from None
        except (httpx2.RequestError, ssl.SSLError) as error:
            raise PassingFault(f"The connection to {self.endpoint.host} broke: {error}") from None

    def _address(self, request: httpx2.Request) -> None:
        if not self._at_home:
            for name in set(request.headers) - _NEUTRAL_HEADERS:
                del request.headers[name]
        request.headers.update(self._headers_to_send)
        if query := self.endpoint.url.query:
            request.url = request.url.copy_merge_params(query)

    def _follow(self, request: httpx2.Request) -> httpx2.Response:
        """Redirects are followed within the origin only, so that no key or book leaves it."""
        for _ in range(_MAX_REDIRECTS):
            response = super().send(request, stream=True, follow_redirects=False)
            onward = response.next_request
            if onward is None:
                return response
            response.close()
            if (onward.url.scheme, onward.url.netloc) != (request.url.scheme, request.url.netloc):
                break
            request = onward
        place = response.headers["location"].partition("?")[0]
        raise AccessError(
            f"{self.endpoint.host} redirects to {place}. If you trust it, make it the --api_base."
        )

    def _read(self, response: httpx2.Response, deadline: float) -> httpx2.Response:
        response.request.extensions["timeout"]["read"] = max(deadline - time.monotonic(), 0.001)
        body = bytearray()
        for chunk in response.iter_bytes():
            # DeepSeek sends blank lines while a request is queued, so no read ever times out.
            if time.monotonic() > deadline:
                raise TimeoutError
            body += chunk
            if len(body) > BODY_LIMIT:
                message = f"{self.endpoint.host} sent more than {BODY_LIMIT >> 20} MB in one reply."
                raise PassingFault(message, status=response.status_code)
        response.headers.pop("content-encoding", None)
        return httpx2.Response(
            response.status_code, headers=response.headers, content=bytes(body), request=response.request
        )

    def _unreachable(self, error: Exception) -> PassingFault | AccessError:
        """A server that has answered before is restarting. One that never has is down or misspelt."""
        message = f"Cannot connect to {self.endpoint.host} ({error})."
        if self._has_answered or isinstance(error, httpx2.ConnectTimeout):
            return PassingFault(message)
        if self.endpoint.is_local and not self.endpoint.options.proxy:
            return AccessError(f"{message} Start the server, or check --api_base.")
        return AccessError(f"{message} Check the network, --api_base and --proxy.")


def _headers(endpoint: Endpoint, key: str) -> httpx2.Headers:
    headers = httpx2.Headers({**endpoint.preset.headers, "Authorization": f"Bearer {key}"})
    if endpoint.api_format == "anthropic" and not endpoint.is_sdk_home:
        # Servers that copy Anthropic's API read the key from one header or the other.
        headers["X-Api-Key"] = key
    for name, value in endpoint.options.extra_headers.items():
        if not (name.isascii() and name.replace("-", "").replace("_", "").isalnum()):
            raise InputError("--extra_headers holds a name that no header can have.")
        headers[name] = header_value(str(value), f"The header {name}")
    return headers


def _answer(response: httpx2.Response) -> Answer:
    return Answer(response.status_code, response.content.decode("utf-8-sig", "replace"), response.headers)
