"""What is known of each service, as rows of data."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from urllib.parse import SplitResult

Ladder = tuple[Mapping[str, object], ...]
"""Ways to ask for one optional thing, best first. Past the last, it is not asked for."""

_NO_EFFORT: Ladder = ({"reasoning_effort": "none"}, {"reasoning_effort": "low"})
_TEMPLATE_SWITCH: Ladder = ({"chat_template_kwargs": {"enable_thinking": False}},)
_CACHE_CONTROL: Ladder = ({"cache_control": {"type": "ephemeral"}},)
_EXPLICIT_CACHE: Ladder = ({"prompt_cache_options": {"mode": "explicit"}},)
_CONVERSATION = "seamline"
# From gpt-5.6 on, OpenAI charges more for the tokens that it writes to its cache.
_CHARGES_FOR_WRITES = re.compile(r"gpt-(5\.[6-9]|[6-9])")

ANY_HOST_THINKING = (_NO_EFFORT, _TEMPLATE_SWITCH)
CAP_FIELDS = ("max_tokens", "max_completion_tokens")


@dataclass(frozen=True)
class Preset:
    name: str
    key_variable: str = ""
    base_url: str = ""
    hosts: str = ""
    """A pattern for the whole host name of a vendor."""
    port: int | None = None
    """The default port of a server that users run themselves."""
    models: str = ""
    """A pattern for model names that only this vendor uses."""
    own_keys: str = ""
    """A pattern for the start of keys that only this vendor issues."""
    shared_keys: str = ""
    """The same for keys that others issue too. With one of these, the model's name has to tell the vendor."""
    default_model: str = ""
    api_format: str = "openai"
    cap_field: str = "max_tokens"
    thinking: tuple[Ladder, ...] = ()
    """How to ask for the least thinking."""
    fields: tuple[Ladder, ...] = ()
    headers: Mapping[str, str] = field(default_factory=dict)
    probes: tuple[str, ...] = ()
    """The ways to learn the window, by their names in `probes.py`."""
    price_provider: str | None = None
    cache_minimum: int | None = None
    has_flex: bool = False
    """Whether it sells a flex tier at a lower price. Groq's costs the same."""
    quota_is_pace: bool = False
    """Whether its 429 `insufficient_quota` is a limit by the minute. OpenAI's is an empty account."""
    serves_one: bool = False
    """Whether it answers one request at a time, as it is installed."""


OPENAI = Preset(
    "openai",
    "OPENAI_API_KEY",
    "https://api.openai.com/v1",
    hosts=r"(\w+\.)?api\.openai\.com",
    models=r"(ft:)?(gpt-\d|chatgpt-|o\d\b)[\w.-]*(?(1):.*)",
    # The older keys hold "OpenAI" in Base64.
    own_keys=r"sk-(proj-|svcacct-|None-|\w+T3BlbkFJ)",
    default_model="gpt-6-luna",
    cap_field="max_completion_tokens",
    thinking=(_NO_EFFORT,),
    price_provider="openai",
    has_flex=True,
    cache_minimum=1024,
)
ANTHROPIC = Preset(
    "anthropic",
    "ANTHROPIC_API_KEY",
    "https://api.anthropic.com/v1",
    hosts=r"api\.anthropic\.com",
    models=r"claude-[\w.-]+",
    own_keys="sk-ant-",
    default_model="claude-haiku-5-5",
    api_format="anthropic",
    thinking=(({"thinking": {"type": "disabled"}}, {"output_config": {"effort": "low"}}),),
    probes=("model",),
    price_provider="anthropic",
    # The largest of its models' minimums, so that a miss below it is never taken for a fault.
    cache_minimum=4096,
)
_OTHERS = (
    Preset(
        "deepseek",
        "DEEPSEEK_API_KEY",
        "https://api.deepseek.com",
        hosts=r"api\.deepseek\.com",
        models=r"deepseek-(flash|pro|chat|reasoner)",
        shared_keys="sk-",
        default_model="deepseek-flash",
        thinking=(({"thinking": {"type": "disabled"}},),),
        probes=("models",),
        price_provider="deepseek",
        cache_minimum=1024,
    ),
    Preset(
        "gemini",
        "GEMINI_API_KEY",
        "https://generativelanguage.googleapis.com/v1beta/openai",
        hosts=r"generativelanguage\.googleapis\.com",
        models=r"gemini-[\w.-]+",
        own_keys="AIza",
        # Vertex AI, at another address, issues these too.
        shared_keys=r"AQ\.",
        default_model="gemini-3.1-flash-lite",
        thinking=(({"reasoning_effort": "low"},),),
        price_provider="google",
        has_flex=True,
    ),
    Preset(
        "openrouter",
        "OPENROUTER_API_KEY",
        "https://openrouter.ai/api/v1",
        hosts=r"openrouter\.ai",
        own_keys="sk-or-",
        thinking=(_NO_EFFORT,),
        fields=(({"session_id": _CONVERSATION},),),
        probes=("models",),
        price_provider="openrouter",
    ),
    Preset(
        "azure",
        "AZURE_OPENAI_API_KEY",
        "https://RESOURCE.openai.azure.com/openai/v1",
        hosts=r"[\w-]+\.(openai|cognitiveservices|services\.ai)\.azure\.com",
        cap_field="max_completion_tokens",
        thinking=(_NO_EFFORT,),
        price_provider="azure",
        has_flex=True,
        cache_minimum=1024,
    ),
    Preset(
        "qwen",
        "DASHSCOPE_API_KEY",
        "https://dashscope-intl.aliyuncs.com/compatible-mode/v1",
        hosts=r"([\w-]+\.)*(dashscope(-\w+)?|maas)\.aliyuncs\.com",
        models=r"qwen[\d.]*-(max|plus|flash|turbo)[\w.-]*",
        shared_keys="sk-",
        quota_is_pace=True,
        thinking=(({"enable_thinking": False},),),
        cache_minimum=1024,
    ),
    Preset(
        "groq",
        "GROQ_API_KEY",
        "https://api.groq.com/openai/v1",
        hosts=r"api\.groq\.com",
        own_keys="gsk_",
        cap_field="max_completion_tokens",
        thinking=(_NO_EFFORT,),
        fields=(({"reasoning_format": "parsed"},),),
        probes=("models",),
        price_provider="groq",
    ),
    Preset(
        "xai",
        "XAI_API_KEY",
        "https://api.x.ai/v1",
        hosts=r"api\.x\.ai",
        models=r"grok-[\w.-]+",
        own_keys="xai-",
        thinking=(_NO_EFFORT,),
        headers={"x-grok-conv-id": _CONVERSATION},
        price_provider="x-ai",
    ),
    Preset(
        "ollama",
        "OLLAMA_API_KEY",
        "http://localhost:11434/v1",
        port=11434,
        thinking=(_NO_EFFORT,),
        probes=("ollama",),
        serves_one=True,
    ),
    Preset("lmstudio", "LM_API_TOKEN", "http://localhost:1234/v1", port=1234, probes=("lmstudio",)),
    Preset(
        "llama-server",
        "LLAMA_API_KEY",
        "http://localhost:9931/v1",
        port=9931,
        thinking=(_TEMPLATE_SWITCH,),
        probes=("props",),
    ),
    Preset(
        "vllm",
        "VLLM_API_KEY",
        "http://localhost:8000/v1",
        port=8000,
        thinking=(_TEMPLATE_SWITCH,),
        probes=("models",),
    ),
)
PRESETS = {preset.name: preset for preset in (OPENAI, ANTHROPIC, *_OTHERS)}

# The servers' own pages come first: a model list may give the trained window, not the one in use.
# It may be a gateway to a vendor that has a flex tier.
UNKNOWN_HOST = Preset(
    "openai-compatible", "OPENAI_API_KEY", probes=("props", "ollama", "lmstudio", "models"), has_flex=True
)
UNKNOWN_ANTHROPIC_HOST = Preset(
    "anthropic-compatible", "ANTHROPIC_API_KEY", api_format="anthropic", probes=("model", "props", "ollama")
)


def by_name(name: str) -> Preset | None:
    """`LM Studio`, `lm-studio` and `lmstudio` are one name."""
    wanted = re.sub(r"[\W_]", "", name).lower()
    return next((preset for preset in PRESETS.values() if preset.name.replace("-", "") == wanted), None)


def by_host(url: SplitResult) -> Preset | None:
    host = (url.hostname or "").rstrip(".")
    return next((p for p in PRESETS.values() if p.hosts and re.fullmatch(p.hosts, host)), None)


def by_port(url: SplitResult) -> Preset | None:
    return next((p for p in PRESETS.values() if p.port and p.port == url.port), None)


def by_model(model: str) -> Preset | None:
    return next((p for p in PRESETS.values() if p.models and re.fullmatch(p.models, model)), None)


def by_key(key: str) -> Preset | None:
    return next((p for p in PRESETS.values() if p.own_keys and re.match(p.own_keys, key)), None)


def optional_fields(preset: Preset, model: str, thinking: bool | None) -> list[Ladder]:
    ladders = list(preset.fields)
    if thinking is not True:
        ladders += preset.thinking or (ANY_HOST_THINKING if thinking is False else ())
    return [*ladders, cache_field(preset, model)]


def cache_field(preset: Preset, model: str) -> Ladder:
    """The field that steers the cache in OpenAI's dialect, if this model has one."""
    # OpenRouter caches these vendors' models only when asked to.
    if preset.name == "openrouter" and model.startswith(("anthropic/", "qwen/")):
        return _CACHE_CONTROL
    if preset.name in ("openai", "azure") and _CHARGES_FOR_WRITES.match(model):
        return _EXPLICIT_CACHE
    return ()


def smallest_cached(vendor: Preset, model: str) -> int:
    """The size from which this model is said to cache, for a forecast. `cache_minimum` is a promise."""
    if vendor is ANTHROPIC and re.match(r"claude-[a-z]+-[5-9]", model):
        return 512
    return 4096 if vendor.name == "gemini" else vendor.cache_minimum or 0
