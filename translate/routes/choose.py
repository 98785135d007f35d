"""Choosing the route. An SDK is imported only once its route is chosen."""

import math
from dataclasses import replace
from importlib.util import find_spec

from translate.errors import InputError
from translate.routes import presets
from translate.routes.endpoint import Endpoint, find_endpoint
from translate.routes.model import Profile, Route
from translate.routes.options import RouteOptions
from translate.routes.secrets import Redacted, secrets_of

API_FORMATS = ("openai", "anthropic", "codex", "local")
# The SDKs insist on a key, which a local server ignores.
_NO_KEY = "no-key"


def open_route(options: RouteOptions) -> Route:
    """This is cheap: it reaches no server and loads no model."""
    options = _checked(options)
    endpoint = find_endpoint(options)
    if endpoint is None:
        raise InputError("There is no model: set OPENAI_API_KEY, or pass --provider or --api_base.")
    key = endpoint.key()
    route = _open_http(endpoint, key or _NO_KEY)
    return Redacted(route, secrets_of(options, key=key, url=endpoint.url.geturl()))


def describe(options: RouteOptions) -> tuple[str, Profile]:
    """The model's name, empty if only the server knows it, and what is known with no key and no network."""
    endpoint = find_endpoint(_checked(options))
    return (endpoint.model, endpoint.profile()) if endpoint else (options.model or "", Profile("embedded"))


def _checked(options: RouteOptions) -> RouteOptions:
    api_format = (options.api_format or "").strip().lower() or None
    if api_format and api_format not in API_FORMATS:
        if not presets.by_name(api_format):
            raise InputError(f"--api_format must be one of {', '.join(API_FORMATS)}, not {api_format!r}.")
        # Other translators name the vendor here, as in `--api_format gemini`.
        options, api_format = replace(options, provider=options.provider or api_format), None
    if options.timeout is not None and not 0 < options.timeout <= 1e6:
        raise InputError("--timeout must be a number of seconds above 0 and at most a million.")
    if options.temperature is not None and not 0 <= options.temperature < math.inf:
        raise InputError("--temperature must be 0 or more.")
    if options.extra_body.get("stream") or "messages" in options.extra_body:
        raise InputError("--extra_body cannot set `stream` or `messages`.")
    return replace(options, api_format=api_format, model=(options.model or "").strip() or None)


def _open_http(endpoint: Endpoint, key: str) -> Route:
    from translate.routes.http_route import HttpRoute
    from translate.routes.link import Link

    link = Link(endpoint, key)
    if endpoint.api_format == "anthropic":
        _require("anthropic", "anthropic")
        from translate.routes.anthropic_messages import AnthropicMessages

        return HttpRoute(link, AnthropicMessages(link, key))
    from translate.routes.openai_chat import OpenAIChat

    return HttpRoute(link, OpenAIChat(link, key))


def _require(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise InputError(f'This route needs an extra. In Seamline\'s folder, run: pip install ".[{extra}]"')
