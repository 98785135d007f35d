"""Remembers a book's route, so that `fix` and `redo` need not be told it again."""

from dataclasses import replace
from urllib.parse import urlsplit

from translate.errors import InputError
from translate.routes.model import Model
from translate.routes.options import RouteOptions
from translate.store import Store

_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")


def remember_route(store: Store, model: Model | RouteOptions, name: str) -> None:
    if not isinstance(model, RouteOptions):
        store.remember(route=None)
    elif model.api_base and not _is_safe(model.api_base):
        store.remember(route={"model": name, "elsewhere": True})
    else:
        store.remember(
            route={
                "model": name,
                "provider": model.provider,
                "api_format": model.api_format,
                "api_base": model.api_base,
            }
        )


def recall_route(store: Store, model: Model | RouteOptions) -> Model | RouteOptions:
    """Fill in from the last run what the user left out."""
    last = store.recall("route")
    if not isinstance(model, RouteOptions) or not last:
        return model
    if model.provider or model.api_base or model.api_format:
        return (
            replace(model, model=model.model or last["model"])
            if model.api_base == last.get("api_base", "")
            else model
        )
    if last.get("elsewhere") or (last["api_base"] and not _is_safe(last["api_base"])):
        raise InputError(
            f"The last run used {last['model']} at an address that is not stored. Give --api_base again."
        )
    return replace(
        model,
        model=model.model or last["model"],
        provider=last["provider"],
        api_format=last["api_format"],
        api_base=last["api_base"],
    )


def _is_safe(address: str) -> bool:
    """A store may change hands, so it holds no credentials, and cannot send its next user's key to a host."""
    url = urlsplit(address)
    return url.hostname in _THIS_MACHINE and not (url.username or url.password or url.query)
