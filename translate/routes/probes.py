"""Asking a server for its models and its window. Any of these pages may be missing, or junk."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import quote

from translate.errors import AccessError
from translate.routes.answer import count_at, dig, list_at, text_at
from translate.routes.link import Link
from translate.routes.model import Fault

PROBE_TIMEOUT = 5.0
_LOAD_TIMEOUT = 300.0
_WINDOW_FIELDS = ("max_model_len", "context_window", "context_length", "max_input_tokens")


def learn_window(link: Link, model: str) -> tuple[int | None, str]:
    """The window and where it was learnt."""
    for name in link.endpoint.preset.probes:
        probe, source = _PROBES[name]
        with suppress(AccessError, Fault):
            if window := probe(link, model):
                return window, source
    return None, ""


def models_url(link: Link) -> str:
    endpoint = link.endpoint
    return f"{_root(link)}/v1/models" if endpoint.api_format == "anthropic" else f"{endpoint.base_url}/models"


def _root(link: Link) -> str:
    return link.endpoint.base_url.removesuffix("/v1")


def _page(link: Link, url: str) -> object:
    answer = link.ask(url, PROBE_TIMEOUT)
    return answer.data if answer.status == 200 else None


def _window_of(entry: object) -> int:
    return next(filter(None, (count_at(entry, name) for name in _WINDOW_FIELDS)), 0)


def _models(link: Link, model: str) -> int:
    entries = list_at(_page(link, models_url(link)), "data")
    return next((_window_of(entry) for entry in entries if dig(entry, "id") == model), 0)


def _model(link: Link, model: str) -> int:
    return _window_of(_page(link, f"{models_url(link)}/{quote(model, safe='')}"))


def _props(link: Link, model: str) -> int:
    return count_at(_page(link, f"{_root(link)}/props"), "default_generation_settings", "n_ctx")


def _ollama(link: Link, model: str) -> int:
    def loaded() -> object:
        return dig(_page(link, f"{_root(link)}/api/ps"), "models")

    def window(entries: object) -> int:
        names = (model.lower(), f"{model.lower()}:latest")
        return next((_window_of(e) for e in list_at(entries) if text_at(e, "name").lower() in names), 0)

    entries = loaded()
    if isinstance(entries, list) and not window(entries):
        # Only a loaded model has a window. A request with no prompt loads it and generates nothing.
        link.ask(f"{_root(link)}/api/generate", _LOAD_TIMEOUT, {"model": model, "stream": False})
        entries = loaded()
    return window(entries)


def _lmstudio(link: Link, model: str) -> int:
    for entry in list_at(_page(link, f"{_root(link)}/api/v1/models"), "models"):
        for instance in list_at(entry, "loaded_instances"):
            if model in (dig(entry, "key"), dig(instance, "id")):
                return count_at(instance, "config", "context_length")
    return 0


_PROBES: dict[str, tuple[Callable[[Link, str], int], str]] = {
    "models": (_models, "the server's list of models"),
    "model": (_model, "the server's list of models"),
    "props": (_props, "the server's /props"),
    "ollama": (_ollama, "Ollama's loaded model"),
    "lmstudio": (_lmstudio, "LM Studio's loaded model"),
}
