"""Asking a server for its models and its window. Any of these pages may be missing, or junk."""

import re
from collections.abc import Callable
from contextlib import suppress
from urllib.parse import quote

from translate.errors import AccessError
from translate.routes.http.client import HttpClient
from translate.routes.model import Fault
from translate.routes.response import Response, count_at, dig, list_at, text_at

PROBE_TIMEOUT = 5.0
OLLAMA_SOURCE = "Ollama's loaded model"
OLLAMA_SAMPLING = {"temperature": 0.3, "top_p": 0.9}
"""For a model that has no setting of its own."""
# The highest temperature that makers of translation models advise. Chat models ship with up to 1.0.
_HOTTEST = 0.7
_SAMPLING_LINE = re.compile(r"^(temperature|top_p)\s+(\d+(?:\.\d+)?)\s*$", re.MULTILINE)
_LOAD_TIMEOUT = 300.0
_WINDOW_FIELDS = ("max_model_len", "context_window", "context_length", "max_input_tokens")


def learn_window(client: HttpClient, model: str) -> tuple[int | None, str]:
    """The window and where it was learnt."""
    for name in client.endpoint.preset.probes:
        probe, source = _PROBES[name]
        with suppress(AccessError, Fault):
            if window := probe(client, model):
                return window, source
    return None, ""


def model_list(client: HttpClient, timeout: float = PROBE_TIMEOUT) -> Response:
    # Anthropic lists twenty models unless it is asked for more.
    query = "?limit=1000" if client.endpoint.api_format == "anthropic" else ""
    return client.ask(_models_url(client) + query, timeout)


def ollama_sampling(client: HttpClient, model: str) -> dict[str, float]:
    """The model's own sampling, which Ollama's /v1 replaces by 1.0 in a request that sets none."""
    own = ""
    with suppress(AccessError, Fault):
        shown = client.ask(f"{_root(client)}/api/show", PROBE_TIMEOUT, {"model": model})
        own = text_at(shown.data, "parameters")
    sampling = OLLAMA_SAMPLING | {name: float(value) for name, value in _SAMPLING_LINE.findall(own)}
    return sampling | {"temperature": min(sampling["temperature"], _HOTTEST)}


def _models_url(client: HttpClient) -> str:
    is_anthropic = client.endpoint.api_format == "anthropic"
    return f"{_root(client)}/v1/models" if is_anthropic else f"{client.endpoint.base_url}/models"


def _root(client: HttpClient) -> str:
    return client.endpoint.base_url.removesuffix("/v1")


def _page(client: HttpClient, url: str, timeout: float = PROBE_TIMEOUT) -> object:
    response = client.ask(url, timeout)
    return response.data if response.status == 200 else None


def _window_of(entry: object) -> int:
    return next(filter(None, (count_at(entry, name) for name in _WINDOW_FIELDS)), 0)


def _models(client: HttpClient, model: str) -> int:
    entries = list_at(_page(client, _models_url(client)), "data")
    return next((_window_of(entry) for entry in entries if dig(entry, "id") == model), 0)


def _model(client: HttpClient, model: str) -> int:
    return _window_of(_page(client, f"{_models_url(client)}/{quote(model, safe='')}"))


def _props(client: HttpClient, model: str) -> int:
    def window(query: str, timeout: float) -> int:
        page = _page(client, f"{_root(client)}/props{query}", timeout)
        return count_at(page, "default_generation_settings", "n_ctx")

    # As a router of several models, llama-server has to be told which one, and then loads it.
    return window("", PROBE_TIMEOUT) or window(f"?model={quote(model, safe='')}", _LOAD_TIMEOUT)


def _ollama(client: HttpClient, model: str) -> int:
    def loaded() -> object:
        return dig(_page(client, f"{_root(client)}/api/ps"), "models")

    def window(entries: object) -> int:
        names = (model.lower(), f"{model.lower()}:latest")
        return next((_window_of(e) for e in list_at(entries) if text_at(e, "name").lower() in names), 0)

    entries = loaded()
    if isinstance(entries, list) and not window(entries):
        # Only a loaded model has a window. A request with no prompt loads it and generates nothing.
        client.ask(f"{_root(client)}/api/generate", _LOAD_TIMEOUT, {"model": model, "stream": False})
        entries = loaded()
    return window(entries)


def _lmstudio(client: HttpClient, model: str) -> int:
    for entry in list_at(_page(client, f"{_root(client)}/api/v1/models"), "models"):
        for instance in list_at(entry, "loaded_instances"):
            if model in (dig(entry, "key"), dig(instance, "id")):
                return count_at(instance, "config", "context_length")
    return 0


_PROBES: dict[str, tuple[Callable[[HttpClient, str], int], str]] = {
    "models": (_models, "the server's list of models"),
    "model": (_model, "the server's list of models"),
    "props": (_props, "the server's /props"),
    "ollama": (_ollama, OLLAMA_SOURCE),
    "lmstudio": (_lmstudio, "LM Studio's loaded model"),
}
