"""A route to an HTTP endpoint. A dialect supplies the SDK and the shapes of request and reply."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Protocol

import httpx2

from translate.errors import AccessError, InputError, SeamlineError
from translate.routes.endpoint import Endpoint
from translate.routes.faults import classify, reason, without_links
from translate.routes.http.client import HttpClient
from translate.routes.http.fields import Fields
from translate.routes.http.probes import (
    OLLAMA_SAMPLING,
    OLLAMA_SOURCE,
    learn_window,
    model_list,
    ollama_sampling,
)
from translate.routes.model import Fault, Message, PassingFault, Profile, Reply
from translate.routes.presets import ANTHROPIC, CAP_FIELDS, optional_fields
from translate.routes.prompt_formats import find_prompt_format
from translate.routes.response import Response, list_at, text_at

# What a flex tier answers when it has no room: OpenAI 429, or 408 after a wait; Gemini 503.
_NO_ROOM = (408, 429, 503)
_LIST_TIMEOUT = 30.0


class Dialect(Protocol):
    def request(self, messages: Sequence[Message], optional: Mapping[str, object]) -> dict[str, object]:
        """The messages and their cache marks, with those of the optional fields that go with them."""

    def post(self, body: dict[str, object]) -> httpx2.Response: ...

    def reply(self, response: Response) -> Reply | None:
        """None if the answer holds no reply."""


class HttpRoute:
    def __init__(self, client: HttpClient, dialect: Dialect) -> None:
        self._client = client
        self._endpoint: Endpoint = client.endpoint
        self._dialect = dialect
        self._sampling = OLLAMA_SAMPLING if self._endpoint.preset.name == "ollama" else {}

    @cached_property
    def name(self) -> str:
        return self._endpoint.model or self._only_model()

    @cached_property
    def _fields(self) -> Fields:
        """A translation model's sampling is among them, so a host may refuse any part of it."""
        form = find_prompt_format(self._endpoint.options.prompt_format, self.name)
        return _fields_for(self._endpoint, form.sampling if form else {})

    def complete(self, messages: Sequence[Message], max_tokens: int) -> Reply:
        options = self._endpoint.options
        chosen = {"temperature": options.temperature, "service_tier": options.service_tier}
        # The user's own fields override ours, and never give way.
        users = {**options.extra_body, **{name: value for name, value in chosen.items() if value is not None}}
        optional = {k: v for k, v in self._fields.current(max_tokens).items() if k not in users}
        body = {"model": self.name, **self._sampling, **self._dialect.request(messages, optional), **users}
        response = self._client.through_sdk(lambda: self._dialect.post(body))
        if response.status == 200 and (reply := self._dialect.reply(response)):
            return reply
        failure = self._failure(response)
        ours = {name: value for name, value in optional.items() if name in body}
        if field := self._give_way(ours, users, response, failure):
            message = f"{self._endpoint.host} does not take {field} as it was sent. The next request differs."
            raise PassingFault(message, status=response.status, body=response.text, retry_after=0)
        if isinstance(failure, PassingFault) and users.get("service_tier") == "flex":
            failure.patient = response.status in _NO_ROOM
        raise failure

    def profile(self) -> Profile:
        try:
            model = self.name
        except (SeamlineError, Fault):
            return self._endpoint.profile()
        window, source = learn_window(self._client, model)
        if self._sampling or source == OLLAMA_SOURCE:
            self._sampling = ollama_sampling(self._client, model)
        return replace(self._endpoint.profile(), window=window, window_source=source)

    def models(self) -> list[str]:
        response = model_list(self._client, _LIST_TIMEOUT)
        if response.status not in (200, 404, 405):
            raise self._failure(response)
        return _names_in(response)

    def close(self) -> None:
        self._client.close()

    def _failure(self, response: Response) -> Fault | AccessError:
        preset = self._endpoint.preset
        advice = f"check `key` or {preset.key_variable}"
        return classify(response, self._endpoint.host, advice, quota_is_pace=preset.quota_is_pace)

    def _give_way(
        self, ours: Mapping[str, object], users: Mapping[str, object], response: Response, failure: Exception
    ) -> str | None:
        """The field of ours that the host objects to, which is changed for the rest of the run."""
        if response.status not in (400, 402, 422):
            return None
        # A model may be called "…-thinking", which is no word about the field.
        complaint = re.sub(rf"(?<!\w){re.escape(self.name)}(?!\w)", "", without_links(reason(response)))
        blamed = text_at(response.data, "error", "param")
        # "temperature is not supported with reasoning" is about the user's field, not about ours.
        if blamed in users or (
            any(name in complaint for name in users) and not any(n in complaint for n in ours)
        ):
            return None
        return self._fields.adapt(ours, failure, f"{complaint} {blamed}")

    def _only_model(self) -> str:
        try:
            response = model_list(self._client)
        except PassingFault as fault:
            raise InputError(f"Name a model with `model`. {fault}") from None
        if response.status == 401:
            raise self._failure(response)
        names = _names_in(response)
        if len(names) == 1:
            return names[0]
        listed = f"lists {len(names)}: {', '.join(names)}" if names else "lists none."
        raise InputError(f"Name a model with `model`. {self._endpoint.host} {listed}")


def _names_in(response: Response) -> list[str]:
    # Together sends a bare list.
    names = [text_at(entry, "id") for entry in list_at(response.data, "data") or list_at(response.data)]
    # Gemini lists "models/gemini-…", and takes the name alone.
    return [re.sub(r"^models/(?=gem)", "", name) for name in names if name]


def _fields_for(endpoint: Endpoint, sampling: Mapping[str, float]) -> Fields:
    preset, options = endpoint.preset, endpoint.options
    sampled = [({name: value},) for name, value in sampling.items()]
    if endpoint.api_format == "anthropic":
        thinks_least = options.thinking is False or (options.thinking is None and preset is ANTHROPIC)
        return Fields(
            [*(ANTHROPIC.thinking if thinks_least else ()), *sampled], ["max_tokens"], cap_required=True
        )
    caps = sorted(CAP_FIELDS, key=lambda name: name != preset.cap_field)
    if any(name in options.extra_body for name in CAP_FIELDS):
        caps = []
    return Fields(
        [*optional_fields(preset, endpoint.model, options.thinking), *sampled], caps, cap_required=False
    )
