"""What a user may say about the route."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class RouteOptions:
    """Every field is optional. Those that may hold a secret stay out of the repr."""

    model: str | None = None
    provider: str | None = None
    api_base: str | None = field(default=None, repr=False)
    key: str | None = field(default=None, repr=False)
    api_format: str | None = None
    """`openai`, `anthropic`, `codex` or `local`."""
    temperature: float | None = None
    proxy: str | None = field(default=None, repr=False)
    extra_body: Mapping[str, object] = field(default_factory=dict, repr=False)
    extra_headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    thinking: bool | None = None
    """None: as little as the preset can ask for. False: ask unknown hosts too. True: the model's default."""
    timeout: float | None = None
    """The deadline of a whole request, in seconds."""
    service_tier: str | None = None
    """`flex` asks for the slower tier that some vendors sell at half price. `default` is the same as None."""
    prompt_format: str | None = None
    """`chat`, or that of a family of models that only translate. By default the model's name chooses."""
