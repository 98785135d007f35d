"""The HTTP client under both SDKs. It sends the endpoint's own key and headers, and no stranger's."""

from collections.abc import Callable
from typing import Any

import httpx2

from translate.errors import AccessError, InputError
from translate.routes.endpoint import Endpoint
from translate.routes.http.transport import Transport
from translate.routes.model import Fault
from translate.routes.response import Response
from translate.routes.secrets import header_value

# The SDKs add headers from their vendor's variables, such as OPENAI_ORG_ID. Other hosts get only these.
_NEUTRAL_HEADERS = frozenset(
    {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent", "anthropic-version"}
)


class HttpClient(httpx2.Client):
    def __init__(self, endpoint: Endpoint, key: str) -> None:
        self.endpoint = endpoint
        self._headers_to_send = _headers(endpoint, key)
        self._at_home = endpoint.is_sdk_home
        self._network = Transport(endpoint)
        super().__init__(transport=self._network, trust_env=False)

    def ask(self, url: str, timeout: float, body: object = None) -> Response:
        """A request of our own, beside the SDK's."""
        return _response(self.request("GET" if body is None else "POST", url, json=body, timeout=timeout))

    def through_sdk(self, post: Callable[[], httpx2.Response]) -> Response:
        """Make an SDK's call and return whatever came back: its own errors lose the shape of odd bodies."""
        try:
            return _response(post())
        except Exception as error:
            if isinstance(error.__cause__, Fault | AccessError):
                raise error.__cause__ from None
            rejection = getattr(error, "response", None)
            if not isinstance(rejection, httpx2.Response):
                raise
            return _response(rejection)

    def send(self, request: httpx2.Request, **_: Any) -> httpx2.Response:
        if not self._at_home:
            for name in set(request.headers) - _NEUTRAL_HEADERS:
                del request.headers[name]
        request.headers.update(self._headers_to_send)
        if query := self.endpoint.url.query:
            request.url = request.url.copy_merge_params(query)
        response = self._network.handle_request(request)
        response.request = request
        return response


def _headers(endpoint: Endpoint, key: str) -> httpx2.Headers:
    headers = httpx2.Headers({**endpoint.preset.headers, "Authorization": f"Bearer {key}"})
    if endpoint.api_format == "anthropic" and not endpoint.is_sdk_home:
        # Servers that copy Anthropic's API read the key from one header or the other.
        headers["X-Api-Key"] = key
    for name, value in endpoint.options.extra_headers.items():
        if not (name.isascii() and name.replace("-", "").replace("_", "").isalnum()):
            raise InputError("`extra_headers` holds a name that no header can have.")
        headers[name] = header_value(str(value), f"The header {name}")
    return headers


def _response(response: httpx2.Response) -> Response:
    return Response(response.status_code, response.content.decode("utf-8-sig", "replace"), response.headers)
