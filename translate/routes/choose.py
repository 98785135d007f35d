"""Choosing the route. An SDK is imported only once its route is chosen."""

import math
import os
from contextlib import closing
from dataclasses import replace
from importlib.util import find_spec

from translate.errors import AccessError, InputError
from translate.routes import presets
from translate.routes.embedded.route import Embedded
from translate.routes.endpoint import Endpoint, find_endpoint, parse_url
from translate.routes.model import Fault, ListingRoute, Profile
from translate.routes.options import RouteOptions
from translate.routes.prompt_formats import find_prompt_format
from translate.routes.secrets import Redacted, secrets_of

API_FORMATS = ("openai", "anthropic", "codex", "local")
# The 9B model of this family translates better, but its 18 GB do not fit a laptop.
EMBEDDED_MODEL = "IndexTeam/Index-Translate-2B"
_EMBEDDED = Profile("embedded", cache_minimum=1, is_local=True)
_CODEX = Profile("codex", cache_minimum=1024)
# The SDKs insist on a key, which a local server ignores.
_NO_KEY = "no-key"


def open_route(options: RouteOptions) -> ListingRoute:
    """This is cheap: it reaches no server and loads no model."""
    options = _checked(options)
    if endpoint := _endpoint(options):
        key = endpoint.key()
        secrets = [key, *secrets_of(options, endpoint.url.geturl())]
        return Redacted(_open_http(endpoint, key or _NO_KEY), secrets)
    route = _open_codex(options) if options.api_format == "codex" else _open_embedded(options)
    ambient = [os.environ.get(name, "").strip() for name in ("OPENAI_API_KEY", "CODEX_API_KEY", "HF_TOKEN")]
    return Redacted(route, [*ambient, *secrets_of(options)])


def describe(options: RouteOptions) -> tuple[str, Profile]:
    """The model's name, empty if only the server knows it, and what is known with no key and no network."""
    options = _checked(options)
    if endpoint := _endpoint(options):
        return endpoint.model, endpoint.profile()
    if options.api_format == "codex":
        return options.model or presets.OPENAI.default_model, replace(
            _CODEX, prompt_format=options.prompt_format
        )
    # A forecast needs no key, so a bare name may be meant for a service that has yet to be named.
    model = options.model or EMBEDDED_MODEL
    serves_one = "/" in model or options.api_format == "local"
    return model, replace(_EMBEDDED, prompt_format=options.prompt_format, serves_one=serves_one)


def list_models(model: RouteOptions) -> list[str]:
    """The models that the route offers, sorted; none if its server has no such page. It costs no tokens."""
    with closing(open_route(model)) as route:
        try:
            return sorted(set(route.models()))
        except Fault as fault:
            raise AccessError(str(fault)) from None


def _endpoint(options: RouteOptions) -> Endpoint | None:
    if options.api_format not in ("codex", "local"):
        endpoint = find_endpoint(options)
        if options.service_tier and not (
            endpoint and endpoint.api_format == "openai" and endpoint.preset.has_flex
        ):
            route = endpoint.preset.name if endpoint else "The embedded model"
            raise InputError(f"{route} has no cheaper flex tier. Leave out `service_tier`.")
        return endpoint
    for name in ("provider", "api_base", "extra_body", "extra_headers", "service_tier"):
        if getattr(options, name):
            raise InputError(
                f"`api_format` {options.api_format} takes no `{name}`. Leave out one of the two."
            )
    return None


def _checked(options: RouteOptions) -> RouteOptions:
    api_format = (options.api_format or "").strip().lower() or None
    if api_format and api_format not in API_FORMATS:
        if not presets.by_name(api_format):
            raise InputError(f"`api_format` must be one of {', '.join(API_FORMATS)}, not {api_format!r}.")
        # Other translators name the vendor here, as in ``api_format` gemini`.
        options, api_format = replace(options, provider=options.provider or api_format), None
    if options.timeout is not None and not 0 < options.timeout <= 1e6:
        raise InputError("`timeout` must be a number of seconds above 0 and at most a million.")
    if options.temperature is not None and not 0 <= options.temperature < math.inf:
        raise InputError("`temperature` must be 0 or more.")
    if options.proxy:
        parse_url(options.proxy, "`proxy`", ("http", "https", "socks5", "socks5h"))
    if options.extra_body.get("stream") or "messages" in options.extra_body:
        raise InputError("`extra_body` cannot set `stream` or `messages`.")
    find_prompt_format(options.prompt_format, "")
    model = (options.model or "").strip() or None
    return replace(options, api_format=api_format, model=model, service_tier=_tier(options))


def _tier(options: RouteOptions) -> str | None:
    tier = (options.service_tier or "").strip().lower()
    if tier not in ("", "default", "flex"):
        raise InputError(f"`service_tier` must be flex or default, not {tier!r}.")
    if tier and options.extra_body.get("service_tier", tier) != tier:
        raise InputError("`service_tier` and `extra_body` name different tiers. Leave out one of the two.")
    return tier if tier == "flex" else None


def _open_http(endpoint: Endpoint, key: str) -> ListingRoute:
    from translate.routes.http.client import HttpClient
    from translate.routes.http.route import HttpRoute

    client = HttpClient(endpoint, key)
    if endpoint.api_format == "anthropic":
        if not find_spec("anthropic"):
            raise InputError(f"The Anthropic route needs an extra: {_install('anthropic')}")
        from translate.routes.http.anthropic_messages import AnthropicMessages

        return HttpRoute(client, AnthropicMessages(client, key))
    from translate.routes.http.openai_chat import OpenAIChat

    return HttpRoute(client, OpenAIChat(client, key))


def _open_codex(options: RouteOptions) -> ListingRoute:
    if options.temperature is not None:
        raise InputError("Codex has no temperature. Leave out `temperature`.")
    if not find_spec("openai_codex"):
        raise InputError(f"The Codex route needs an extra: {_install('codex')}")
    from translate.routes.codex.route import Codex

    return Codex(*describe(options), options)


def _open_embedded(options: RouteOptions) -> ListingRoute:
    if not (find_spec("torch") and find_spec("transformers")):
        raise InputError(
            "There is no model to translate with. Set OPENAI_API_KEY; or name a service or a local server "
            "with `provider` or `api_base`; or use a ChatGPT plan with `api_format` codex; or run a model "
            f"in this process, after: {_install('local')}"
        )
    return Embedded(*describe(options), options)


def _install(extra: str) -> str:
    return (
        f'pip install ".[{extra}]" in a checkout of Seamline, or "seamline[{extra}] @ git+URL" with its URL.'
    )
