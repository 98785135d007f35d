"""The services that a person can choose from, and a test that one of them answers."""

from contextlib import closing
from dataclasses import dataclass

from translate.cost.prices import find_tariff
from translate.errors import AccessError
from translate.pipeline.options import Options
from translate.routes.choose import describe, open_route
from translate.routes.model import Fault, Message, PassingFault
from translate.routes.options import RouteOptions
from translate.routes.presets import PRESETS

# Each preset's title, and the page that gives out its keys.
_ABOUT = {
    "openai": ("OpenAI", "https://platform.openai.com/api-keys"),
    "anthropic": ("Anthropic", "https://console.anthropic.com/settings/keys"),
    "deepseek": ("DeepSeek", "https://platform.deepseek.com/api_keys"),
    "gemini": ("Google Gemini", "https://aistudio.google.com/apikey"),
    "openrouter": ("OpenRouter", "https://openrouter.ai/settings/keys"),
    "azure": ("Azure OpenAI", "https://ai.azure.com/"),
    "qwen": ("Qwen", "https://www.alibabacloud.com/help/en/model-studio/get-api-key"),
    "groq": ("Groq", "https://console.groq.com/keys"),
    "xai": ("xAI", "https://console.x.ai/"),
    "ollama": ("Ollama", ""),
    "lmstudio": ("LM Studio", ""),
    "vllm": ("vLLM", ""),
}
_SHORTEST_REPLY = 16
_MOST_ADAPTATIONS = 6


@dataclass(frozen=True, kw_only=True)
class Service:
    name: str
    """What `RouteOptions.provider` takes."""
    title: str
    address: str
    default_model: str
    key_variable: str
    key_page: str
    is_hosted: bool
    """Whether a vendor runs it, and so wants a key and money."""


def list_services() -> list[Service]:
    return [
        Service(
            name=name,
            title=title,
            address=preset.base_url,
            default_model=preset.default_model,
            key_variable=preset.key_variable,
            key_page=key_page,
            is_hosted=bool(preset.hosts),
        )
        for name, preset in PRESETS.items()
        for title, key_page in [_ABOUT.get(name, (name, ""))]
    ]


def has_price(model: RouteOptions, *, options: Options = Options()) -> bool:
    """Whether its price is known or given, as `max_cost` needs. No model is called."""
    return find_tariff(options.prices, *describe(model)) is not None


def try_model(model: RouteOptions) -> str:
    """Ask the model for one word, and return its name. Some services list their models for any key."""
    with closing(open_route(model)) as route:
        for tries_left in reversed(range(_MOST_ADAPTATIONS)):
            try:
                route.complete([Message("user", "Say yes.")], _SHORTEST_REPLY)
                break
            except Fault as fault:
                # A route that has dropped a field which the host refused asks to go again at once.
                if not (tries_left and isinstance(fault, PassingFault) and fault.retry_after == 0):
                    raise AccessError(str(fault)) from None
        return route.name
