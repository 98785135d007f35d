"""A route to an HTTP endpoint. A dialect supplies the SDK and the shapes of request and reply."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import Protocol

import httpx2

from translate.errors import AccessError, InputError, SeamlineError
from translate.routes.endpoint import Endpoint
from translate.routes.faults import classify, reason
from translate.routes.http.client import HttpClient
from translate.routes.http.fields import Fields
from translate.routes.http.probes import PROBE_TIMEOUT, learn_window, models_url
from translate.routes.model import Fault, Message, PassingFault, Profile, Reply
from translate.routes.presets import ANTHROPIC, CAP_FIELDS, optional_fields
from translate.routes.response import Response, list_at, text_at


class Dialect(Protocol):
    def conversation(self, messages: Sequence[Message]) -> dict[str, object]:
        """The part of the request that carries the messages."""

    def post(self, body: dict[str, object]) -> httpx2.Response: ...

    def reply(self, response: Response) -> Reply | None:
        """None if the answer holds no reply."""


class HttpRoute:
    def __init__(self, client: HttpClient, dialect: Dialect) -> None:
        self._client = client
        self._endpoint: Endpoint = client.endpoint
        self._dialect = dialect
        self._fields = _fields_for(client.endpoint)

    @cached_property
    def name(self) -> str:
        return self._endpoint.model or self._only_model()

    def complete(self, messages: Sequence[Message], max_tokens: int) -> Reply:
        options = self._endpoint.options
        optional = {k: v for k, v in self._fields.current(max_tokens).items() if k not in options.extra_body}
        body = {"model": self.name, **self._dialect.conversation(messages), **optional, **options.extra_body}
        if options.temperature is not None:
            body["temperature"] = options.temperature
        response = self._client.through_sdk(lambda: self._dialect.post(body))
        if response.status == 200 and (reply := self._dialect.reply(response)):
            return reply
        if response.status in (400, 422) and (field := self._fields.adapt(optional, reason(response))):
            message = f"{self._endpoint.host} does not take {field} as it was sent. The next request differs."
            raise PassingFault(message, status=response.status, body=response.text, retry_after=0)
        raise self._failure(response)

    def profile(self) -> Profile:
        try:
            model = self.name
        except (SeamlineError, Fault):
            return self._endpoint.profile()
        window, source = learn_window(self._client, model)
        return replace(self._endpoint.profile(), window=window, window_source=source)

    def close(self) -> None:
        self._client.close()

    def _failure(self, response: Response) -> Fault | AccessError:
        advice = f"check `key` or {self._endpoint.preset.key_variable}"
        return classify(response, self._endpoint.host, advice)

    def _only_model(self) -> str:
        try:
            response = self._client.ask(models_url(self._client), PROBE_TIMEOUT)
        except PassingFault as fault:
            raise InputError(f"Name a model with `model`. {fault}") from None
        if response.status == 401:
            raise self._failure(response)
        names = [name for entry in list_at(response.data, "data") if (name := text_at(entry, "id"))]
        if len(names) == 1:
            return names[0]
        listed = f"lists {len(names)}: {', '.join(names)}" if names else "lists none."
        raise InputError(f"Name a model with `model`. {self._endpoint.host} {listed}")


def _fields_for(endpoint: Endpoint) -> Fields:
    preset, options = endpoint.preset, endpoint.options
    if endpoint.api_format == "anthropic":
        thinks_least = options.thinking is False or (options.thinking is None and preset is ANTHROPIC)
        return Fields(ANTHROPIC.thinking if thinks_least else (), ["max_tokens"], cap_required=True)
    caps = sorted(CAP_FIELDS, key=lambda name: name != preset.cap_field)
    if any(name in options.extra_body for name in CAP_FIELDS):
        caps = []
    return Fields(optional_fields(preset, endpoint.model, options.thinking), caps, cap_required=False)
