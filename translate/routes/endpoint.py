"""From the user's options and the environment to one HTTP endpoint. Nothing here touches the network."""

import ipaddress
import os
import re
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import SplitResult, urlsplit

from translate.errors import AccessError, InputError
from translate.routes import presets
from translate.routes.model import Profile
from translate.routes.options import RouteOptions
from translate.routes.presets import ANTHROPIC, OPENAI, Preset
from translate.routes.secrets import header_value

HOSTED_TIMEOUT = 600.0
FLEX_TIMEOUT = 900.0
# A laptop writes a few tokens a second.
LOCAL_TIMEOUT = 3600.0
_BASE_VARIABLES = {"openai": "OPENAI_BASE_URL", "anthropic": "ANTHROPIC_BASE_URL"}


@dataclass(frozen=True)
class Endpoint:
    preset: Preset
    url: SplitResult = field(repr=False)
    api_format: str
    options: RouteOptions
    is_implied: bool = False
    """Whether the vendor was inferred from the key or the model's name, since nothing named an address."""

    @property
    def host(self) -> str:
        """The host and port, without credentials."""
        return self.url.netloc.rpartition("@")[2]

    @property
    def base_url(self) -> str:
        return self.url._replace(query="", fragment="").geturl()

    @property
    def model(self) -> str:
        """Empty if the server has to be asked."""
        return self.options.model or self.preset.default_model

    @property
    def is_local(self) -> bool:
        return _is_local(self.url)

    @property
    def timeout(self) -> float:
        hosted = FLEX_TIMEOUT if self.options.service_tier else HOSTED_TIMEOUT
        return self.options.timeout or (LOCAL_TIMEOUT if self.is_local else hosted)

    @property
    def is_sdk_home(self) -> bool:
        """Whether the SDK's own variables, such as OPENAI_ORG_ID, were meant for this host."""
        if vendor := presets.by_host(self.url):
            return vendor.name == self.api_format
        return not self.options.api_base and self.preset.key_variable.lower().startswith(self.api_format)

    def key(self) -> str:
        """Empty where a server may need none."""
        if key := header_value(self.options.key or "", "The key given with `key`"):
            if self.is_implied and not self._is_vendors(key):
                raise InputError(
                    "It is not clear whose key this is, so it was sent nowhere. "
                    f"Give `provider` ({', '.join(p.name for p in presets.PRESETS.values() if p.hosts)}) "
                    "or `api_base`."
                )
            return key
        variable = self.preset.key_variable
        key = header_value(os.environ.get(variable, ""), f"The key in {variable}")
        if not key and presets.by_host(self.url):
            raise AccessError(f"There is no key for {self.preset.name}: set {variable} or pass `key`.")
        # Users keep gateways' keys in OPENAI_API_KEY too, so only one that is plainly a vendor's is withheld.
        owner = presets.by_key(key)
        if owner and not (self.preset.base_url or self.is_local or self.is_sdk_home):
            raise InputError(
                f"{variable} holds a key of {owner.name}, so it was not sent to {self.host}. "
                "Give that host's key with `key`."
            )
        return key

    def _is_vendors(self, key: str) -> bool:
        shared = self.preset.shared_keys
        serves_model = presets.by_model(self.options.model or "") is self.preset
        return presets.by_key(key) is self.preset or bool(serves_model and shared and re.match(shared, key))

    def profile(self) -> Profile:
        """What is known without asking the server."""
        vendor: Preset | None = self.preset
        if not self.preset.base_url:
            vendor = presets.by_model(self.model)
        # Anthropic's OpenAI-style layer has no cache.
        caches = self.api_format == self.preset.api_format
        return Profile(
            route=self.preset.name,
            price_provider=vendor.price_provider if vendor else None,
            cache_minimum=self.preset.cache_minimum if caches else None,
            smallest_cached=presets.smallest_cached(vendor, self.model) if vendor else 0,
            skips_last_write=self.api_format == "anthropic"
            or bool(presets.cache_field(self.preset, self.model)),
            service_tier=self.options.service_tier or "",
            has_flex=bool(vendor and vendor.has_flex),
            prompt_format=self.options.prompt_format,
            is_local=self.is_local,
            serves_one=self.preset.serves_one,
        )


def find_endpoint(options: RouteOptions) -> Endpoint | None:
    """None when nothing points to a server, which leaves the embedded route."""
    named = _named_preset(options.provider) if options.provider else None
    address = options.api_base or _address_from_environment(named, options)
    is_implied = not (named or address)
    if not address:
        named = named or _implied_preset(options)
        if named is None:
            return None
        address = _address_from_environment(named, options) or named.base_url
    if named and address == named.base_url and "RESOURCE" in address:
        raise InputError(f"{named.name} needs your resource's own address: `api_base` {address}")
    url = parse_url(address, "`api_base`", ("http", "https"))
    preset = _preset_at(url, named, options.api_format)
    path = url.path.rstrip("/").removesuffix("/chat/completions").removesuffix("/messages")
    url = url._replace(path=path or urlsplit(preset.base_url).path)
    return Endpoint(preset, url, options.api_format or preset.api_format, options, is_implied)


def parse_url(address: str, setting: str, schemes: tuple[str, ...]) -> SplitResult:
    with suppress(ValueError):
        url = urlsplit(address.strip())
        is_clean = url.geturl().isprintable() and " " not in url.netloc
        if is_clean and url.scheme in schemes and url.port != 0 and (url.hostname or "").encode("idna"):
            return url
    # The address is not repeated, since it may hold a password.
    raise InputError(f"{setting} must be a URL such as http://HOST:PORT, with its http:// or https://.")


def _named_preset(name: str) -> Preset:
    if preset := presets.by_name(name):
        return preset
    raise InputError(
        f"There is no provider {name!r}. Use `api_base`, or one of {', '.join(presets.PRESETS)}."
    )


def _address_from_environment(named: Preset | None, options: RouteOptions) -> str:
    sdk = named.name if named else options.api_format or "openai"
    return os.environ.get(_BASE_VARIABLES[sdk], "").strip() if sdk in _BASE_VARIABLES else ""


def _preset_at(url: SplitResult, named: Preset | None, api_format: str | None) -> Preset:
    vendor = presets.by_host(url)
    if vendor and named and vendor is not named:
        raise InputError(f"`provider` says {named.name}, but {url.hostname} belongs to {vendor.name}.")
    server = presets.by_port(url) if _is_local(url) else None
    unknown = presets.UNKNOWN_ANTHROPIC_HOST if api_format == "anthropic" else presets.UNKNOWN_HOST
    return vendor or named or server or unknown


def _implied_preset(options: RouteOptions) -> Preset | None:
    model, key = options.model or "", (options.key or "").strip()
    if vendor := presets.by_key(key):
        return vendor
    if options.api_format == "anthropic":
        return ANTHROPIC
    if vendor := presets.by_model(model):
        return vendor
    # A hub id or a folder is no model of OpenAI's, whatever key the shell happens to hold.
    is_weights = "/" in model or (bool(model) and Path(model).is_dir())
    if is_weights and (key or options.api_format):
        raise InputError(f"Say where {model} is served, with `provider` or `api_base`.")
    has_key = key or os.environ.get(OPENAI.key_variable, "").strip()
    return OPENAI if (has_key or options.api_format) and not is_weights else None


def _is_local(url: SplitResult) -> bool:
    host = url.hostname or ""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".localhost", ".internal", ".lan"))
