"""What the set-up screen chooses, and how that becomes the library's options."""

import os
import re
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from translate import InputError, Options, Prices, RouteOptions, list_services
from translate.web.words import WordedError, _

SERVICES = {service.name: service for service in list_services()}
OWN_ROUTES = ("codex", "local")
"""These are named by `api_format`, and take no key and no address."""
CUSTOM = "custom"
# Else the library would send OPENAI_API_KEY to an address that only a file on the shelf names.
_NO_KEY = "no-key"

_blank_is_none = BeforeValidator(lambda typed: None if typed == "" else typed)
Amount = Annotated[Annotated[float, Field(ge=0, allow_inf_nan=False)] | None, _blank_is_none]
Line = Annotated[str, Field(max_length=500)]


class Setup(BaseModel):
    """It holds no key, since it is kept on the shelf."""

    model_config = ConfigDict(frozen=True, str_strip_whitespace=True)

    provider: Line = "openai"
    api_base: Line = ""
    model: Line = ""
    instructions: Annotated[str, Field(max_length=20_000)] = ""
    lanes: Literal["auto"] | Annotated[int, Field(ge=1, le=64)] = 1
    input: Amount = None
    output: Amount = None
    cached: Amount = None
    chapters: Line = ""
    source_language: Line = ""
    encoding: Line = ""
    name_script: Annotated[Literal["keep", "target"] | None, _blank_is_none] = None
    context_window: Annotated[Annotated[int, Field(ge=1)] | None, _blank_is_none] = None
    temperature: Amount = None
    rpm: Amount = None
    thinking: bool = False
    service_tier: bool = False
    thorough: bool = False
    api_format: Line = ""
    """Only the command line chooses this and the next. The form carries them along."""
    prompt_format: Line = ""

    @classmethod
    def of(cls, route: RouteOptions, options: Options = Options()) -> Self:
        """As the command line was told, or as its last run was."""
        prices = options.prices
        return cls(
            provider=_provider_of(route),
            api_base=route.api_base or "",
            model=route.model or "",
            api_format=route.api_format if route.api_format in ("openai", "anthropic") else "",
            prompt_format=route.prompt_format or "",
            rpm=options.rpm,
            temperature=route.temperature,
            thinking=bool(route.thinking),
            service_tier=route.service_tier == "flex",
            instructions=options.instructions or "",
            source_language=options.source_language or "",
            encoding=options.encoding or "",
            name_script=options.name_script,
            context_window=options.context_window,
            input=prices.input if prices else None,
            output=prices.output if prices else None,
            cached=prices.cached if prices else None,
        )

    @property
    def endpoint(self) -> str:
        """What a key belongs to."""
        return f"{self.provider} {self.api_base.rstrip('/')}".strip()

    def for_another_book(self) -> Self:
        own = ("instructions", "chapters", "source_language", "encoding", "name_script")
        return self.model_copy(update={name: Setup.model_fields[name].default for name in own})

    def route(self, key: str | None, given: RouteOptions) -> RouteOptions:
        """`given` came from the command line. Its key and its headers go to its own endpoint alone."""
        self._check_address()
        is_given = self.endpoint == Setup.of(given).endpoint
        base = given if is_given else RouteOptions(proxy=given.proxy, timeout=given.timeout)
        base = replace(base, model=self.model or None, prompt_format=self.prompt_format or None)
        if self.provider in OWN_ROUTES:
            return replace(base, api_format=self.provider)
        return replace(
            base,
            api_format=self.api_format or None,
            provider=None if self.provider == CUSTOM else self.provider,
            api_base=self.api_base or None,
            key=key or base.key or (_NO_KEY if self.api_base and not is_given else None),
            temperature=self.temperature,
            thinking=True if self.thinking else (None if base.thinking else base.thinking),
            service_tier="flex" if self.service_tier else None,
        )

    def options(self, last: Options = Options()) -> Options:
        """`last` brings what only the command line can choose, such as files to leave out."""
        if (self.input is None) != (self.output is None):
            raise WordedError(_("Give both prices, for input and for output, or neither."), "input", "output")
        prices = (
            None
            if self.input is None or self.output is None
            else Prices(self.input, self.output, self.cached)
        )
        chosen: dict[str, Any] = self.model_dump(
            include={"instructions", "lanes", "chapters", "name_script", "rpm"}
        )
        return Options(
            exclude_files=last.exclude_files,
            exclude_tags=last.exclude_tags,
            code=last.code,
            compact_at=last.compact_at,
            tpm=last.tpm,
            source_language=self.source_language or None,
            encoding=self.encoding or None,
            context_window=self.context_window,
            prices=prices,
            **chosen,
        )

    def _check_address(self) -> None:
        if self.provider == CUSTOM and not self.api_base:
            raise WordedError(_("Give the service's address."), "api_base")
        if _holds_secret(self.api_base):
            raise WordedError(
                _("An address must not hold a key or a password. The key has its own box."), "api_base"
            )


def check_given(route: RouteOptions) -> None:
    if route.key and not (route.provider or route.api_base):
        raise InputError("Say whose `key` it is, with `provider` or `api_base`.")
    if route.provider and not _service_named(route.provider):
        raise InputError(
            f"There is no provider {route.provider!r}. Use `api_base`, or one of {', '.join(SERVICES)}."
        )
    if _holds_secret(route.api_base or ""):
        raise InputError("The pages show `api_base`, so it must hold no password or query. Use `key`.")


def _holds_secret(address: str) -> bool:
    return bool(re.search(r"^[^/]*(//[^/]*)?@|\?", address))


def _provider_of(route: RouteOptions) -> str:
    if route.api_format in OWN_ROUTES:
        return route.api_format
    if found := _service_named(route.provider or ("" if route.api_base else route.api_format or "")):
        return found
    with_keys = (name for name, service in SERVICES.items() if os.environ.get(service.key_variable))
    return CUSTOM if route.api_base else next(with_keys, "openai")


def _service_named(typed: str) -> str | None:
    """`LM Studio` and `lmstudio` are one name."""
    letters = re.sub(r"[\W_]", "", typed.lower())
    return next((name for name in SERVICES if name.replace("-", "") == letters), None)
