"""What a model costs and how much it holds, from the user or the price table."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from translate.errors import InputError
from translate.routes.model import Profile, Usage
from translate.session.settings import at_least

if TYPE_CHECKING:
    from genai_prices.types import PriceCalculation

Tariff = Callable[[Usage], float]
"""From the usage of one request to US dollars."""


@dataclass(frozen=True)
class Prices:
    """US dollars for a million tokens. Reading and writing the cache cost as much as input unless given."""

    input: float
    output: float
    cached: float | None = None
    cache_write: float | None = None

    def __post_init__(self) -> None:
        for name, price in vars(self).items():
            at_least(name, price, 0)

    def __call__(self, usage: Usage) -> float:
        cached = self.input if self.cached is None else self.cached
        written = self.input if self.cache_write is None else self.cache_write
        fresh = usage.prompt - usage.cached - usage.written
        total = (
            fresh * self.input
            + usage.cached * cached
            + usage.written * written
            + usage.completion * self.output
        )
        return total / 1e6


def in_input_tokens(usage: Usage) -> float:
    """The cost in input-token equivalents, a measure that needs no price."""
    return Prices(input=1, output=4, cached=0.1)(usage) * 1e6


def find_tariff(prices: Prices | None, model: str, profile: Profile, tier: str = "") -> Tariff | None:
    """The user's own prices hold at every service tier."""
    if prices or not _listed(model, profile, Usage()):
        return prices

    def tariff(usage: Usage) -> float:
        listed = _listed(model, profile, usage, tier)
        return float(listed.total_price) if listed else 0.0

    return tariff


def require_tariff(tariff: Tariff | None, model: str) -> Tariff:
    if tariff is None:
        raise InputError(f"`max_cost` needs the price of {model}. Give `input` and `output`.")
    return tariff


def find_window(chosen: int | None, model: str, profile: Profile) -> tuple[int | None, str]:
    """The model's window, and where it was learnt."""
    if chosen:
        return chosen, "`context_window`"
    if profile.window:
        return profile.window, profile.window_source
    listed = _listed(model, profile, Usage())
    return (listed.model.context_window, "the price table") if listed else (None, "")


def _listed(model: str, profile: Profile, usage: Usage, tier: str = "") -> "PriceCalculation | None":
    # Without a provider, an Ollama tag such as deepseek-r1:8b would match a hosted model.
    if profile.price_provider is None:
        return None
    import genai_prices

    tokens = genai_prices.Usage(
        input_tokens=max(usage.prompt, usage.cached + usage.written),
        cache_read_tokens=usage.cached,
        cache_write_tokens=usage.written,
        output_tokens=usage.completion,
    )
    try:
        context = {"service_tier": tier} if tier else {}
        return genai_prices.calc_price(
            tokens, model, provider_id=profile.price_provider, price_context=context
        )
    except LookupError:
        return None
