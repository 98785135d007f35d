"""What a store remembers of its last run, so that `fix` and `redo` need not be told again."""

from dataclasses import asdict, replace
from typing import Any
from urllib.parse import urlsplit

from translate.cost.prices import Prices
from translate.errors import InputError
from translate.pipeline.options import Options
from translate.routes.model import Model
from translate.routes.options import RouteOptions
from translate.store import Store
from translate.store.facts import LastRoute

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_ENDPOINT = ("provider", "api_format", "api_base")
_OF_THE_MODEL = ("compact_at", "context_window", "hard_threshold", "soft_threshold", "overhead", "prices")
_OF_THE_ACCOUNT = ("rpm", "tpm")


def remember_run(store: Store, model: Model | RouteOptions, name: str, options: Options) -> None:
    if not isinstance(model, RouteOptions):
        store.facts.drop(LastRoute)
        return
    endpoint = {field: getattr(model, field) for field in _ENDPOINT} if _is_safe(model.api_base) else None
    if endpoint and model.service_tier:
        endpoint["service_tier"] = model.service_tier
    if endpoint and model.prompt_format:
        endpoint["prompt_format"] = model.prompt_format
    chosen = {field: getattr(options, field) for field in (*_OF_THE_MODEL, *_OF_THE_ACCOUNT)}
    store.facts.put(LastRoute(name, endpoint, chosen | {"prices": options.prices and asdict(options.prices)}))


def recall_run(
    store: Store, model: Model | RouteOptions, options: Options
) -> tuple[Model | RouteOptions, Options]:
    """Fill in from the last run what the user left out."""
    last = store.facts.get(LastRoute)
    if not isinstance(model, RouteOptions) or not last:
        return model, options
    endpoint = last.endpoint
    if not any(getattr(model, field) for field in _ENDPOINT):
        if not endpoint or not _is_safe(endpoint["api_base"]):
            raise InputError(
                f"The last run used {last.model} at an address that is not stored. Give `api_base` again."
            )
        model = replace(model, **{field: endpoint[field] for field in _ENDPOINT})
    if not model.model and (
        not endpoint or all(getattr(model, field) == endpoint[field] for field in _ENDPOINT)
    ):
        model = replace(model, model=last.model)
    if model.model != last.model:
        return model, options
    if endpoint and all(getattr(model, field) == endpoint[field] for field in _ENDPOINT):
        model = replace(
            model,
            service_tier=model.service_tier or endpoint.get("service_tier"),
            prompt_format=model.prompt_format or endpoint.get("prompt_format"),
        )
    saved = last.options | {"prices": last.options["prices"] and Prices(**last.options["prices"])}
    unset: dict[str, Any] = {
        field: value for field, value in saved.items() if getattr(options, field) == getattr(Options, field)
    }
    return model, replace(options, **unset)


def _is_safe(address: str | None) -> bool:
    """A store may change hands, so it holds no credentials, and cannot send its next user's key to a host."""
    url = urlsplit(address or "http://localhost")
    return url.hostname in _THIS_MACHINE and not (url.username or url.password or url.query)
