"""Asking a server for its models and its window. Any of these pages may be missing, or junk."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import quote

from translate.errors import AccessError
from translate.routes.http.client import HttpClient
from translate.routes.model import Fault
from translate.routes.response import count_at, dig, list_at, text_at

PROBE_TIMEOUT = 5.0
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


def models_url(client: HttpClient) -> str:
    endpoint = client.endpoint
    return (
        f"{_root(client)}/v1/models" if endpoint.api_format == "anthropic" else f"{endpoint.base_url}/models"
    )


def _root(client: HttpClient) -> str:
    return client.endpoint.base_url.removesuffix("/v1")


def _page(client: HttpClient, url: str) -> object:
    response = client.ask(url, PROBE_TIMEOUT)
    return response.data if response.status == 200 else None


def _window_of(entry: object) -> int:
    return next(filter(None, (count_at(entry, name) for name in _WINDOW_FIELDS)), 0)


def _models(client: HttpClient, model: str) -> int:
    entries = list_at(_page(client, models_url(client)), "data")
    return next((_window_of(entry) for entry in entries if dig(entry, "id") == model), 0)


def _model(client: HttpClient, model: str) -> int:
    return _window_of(_page(client, f"{models_url(client)}/{quote(model, safe='')}"))


def _props(client: HttpClient, model: str) -> int:
    return count_at(_page(client, f"{_root(client)}/props"), "default_generation_settings", "n_ctx")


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
    "ollama": (_ollama, "Ollama's loaded model"),
    "lmstudio": (_lmstudio, "LM Studio's loaded model"),
}
