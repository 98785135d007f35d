"""Choosing reaches no network, so vendors' addresses appear here as text only."""

import subprocess
import sys

import pytest

from translate.errors import AccessError, InputError
from translate.routes import choose
from translate.routes.choose import describe, open_route
from translate.routes.endpoint import find_endpoint
from translate.routes.options import RouteOptions
from translate.routes.presets import PRESETS

VENDORS = [preset for preset in PRESETS.values() if preset.hosts]


@pytest.mark.parametrize(
    ("options", "model", "route", "prices"),
    [
        ({}, choose.EMBEDDED_MODEL, "embedded", None),
        ({"key": "sk-1"}, "gpt-6-luna", "openai", "openai"),
        ({"key": "sk-ant-1"}, "claude-haiku-5-5", "anthropic", "anthropic"),
        ({"model": "gpt-4o-mini"}, "gpt-4o-mini", "openai", "openai"),
        ({"model": "claude-opus-5-5"}, "claude-opus-5-5", "anthropic", "anthropic"),
        ({"model": "deepseek-flash"}, "deepseek-flash", "deepseek", "deepseek"),
        ({"model": "deepseek-r1:8b"}, "deepseek-r1:8b", "embedded", None),
        ({"model": "gpt-4o", "provider": "Ollama"}, "gpt-4o", "ollama", None),
        ({"provider": "LM Studio"}, "", "lmstudio", None),
        ({"api_format": "gemini"}, "gemini-3.1-flash-lite", "gemini", "google"),
        ({"api_format": "codex"}, "gpt-6-luna", "codex", None),
        ({"api_base": "https://api.x.ai/v1/"}, "", "xai", "x-ai"),
        ({"api_base": "https://api.x.ai.example.com/v1"}, "", "openai-compatible", None),
        ({"api_base": "https://api.x.ai@example.com/v1"}, "", "openai-compatible", None),
        ({"api_base": "https://mine.openai.azure.com"}, "", "azure", "azure"),
        ({"api_base": "http://192.168.1.9:11434"}, "", "ollama", None),
        ({"api_base": "https://example.com:8000/v1"}, "", "openai-compatible", None),
        ({"api_base": "https://example.com/v1", "model": "gpt-4o"}, "gpt-4o", "openai-compatible", "openai"),
    ],
)
def test_what_the_options_choose(options, model, route, prices):
    name, profile = describe(RouteOptions(**options))
    assert (name, profile.route, profile.price_provider) == (model, route, prices)


def test_an_openai_key_alone_means_openai_but_not_for_a_hub_id(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-1")
    assert describe(RouteOptions())[0] == "gpt-6-luna"
    assert describe(RouteOptions(model="HuggingFaceTB/SmolLM2-135M-Instruct"))[1].route == "embedded"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("http://localhost:11434", "http://localhost:11434/v1"),
        (" https://example.com/v1/chat/completions/ ", "https://example.com/v1"),
        ("https://api.deepseek.com/v1", "https://api.deepseek.com/v1"),
    ],
)
def test_addresses_as_users_paste_them(typed, meant):
    assert find_endpoint(RouteOptions(api_base=typed)).base_url == meant


@pytest.mark.parametrize("preset", VENDORS, ids=lambda preset: preset.name)
def test_a_vendor_gets_its_own_key_and_no_other(preset, monkeypatch):
    for other in PRESETS.values():
        monkeypatch.setenv(other.key_variable, f" key-of-{other.name}\n")
    endpoint = find_endpoint(RouteOptions(api_base=preset.base_url))
    assert endpoint.key() == f"key-of-{preset.name}"
    assert endpoint.is_sdk_home == (preset.name in ("openai", "anthropic"))
    monkeypatch.delenv(preset.key_variable)
    with pytest.raises(AccessError, match=preset.key_variable):
        endpoint.key()


@pytest.mark.parametrize(
    ("options", "vendor"),
    [
        ({"key": "sk-proj-1"}, "openai"),
        ({"key": "sk-aaaaT3BlbkFJaaaa", "model": "ft:gpt-4o:me::1"}, "openai"),
        ({"key": "sk-or-1", "model": "gpt-6-luna"}, "openrouter"),
        ({"key": "AQ.1", "model": "gemini-3.8-flash"}, "gemini"),
        ({"key": "sk-1", "model": "deepseek-flash"}, "deepseek"),
        ({"key": "anything", "provider": "openai"}, "openai"),
        ({"key": "AQ.1"}, None),
        ({"key": "sk-0123456789abcdef0123456789abcdef"}, None),
        ({"key": "sk-1", "model": "deepseek-v4-pro"}, None),
        ({"key": "sk-1", "model": "kimi-k3", "api_format": "openai"}, None),
        ({"key": "sk-1", "model": "claude-haiku-5-5"}, None),
        ({"key": "sk-1", "api_format": "anthropic"}, None),
        ({"key": "0123456789abcdef", "model": "gpt-6-luna"}, None),
    ],
)
def test_no_key_goes_to_a_vendor_on_a_guess(options, vendor):
    endpoint = find_endpoint(RouteOptions(**options))
    if vendor:
        assert (endpoint.preset.name, endpoint.key()) == (vendor, options["key"])
    else:
        with pytest.raises(InputError, match=r"`provider`.*`api_base`"):
            endpoint.key()


def test_openais_own_key_stays_away_from_other_hosts(monkeypatch):
    def key_for(address):
        return find_endpoint(RouteOptions(api_base=address)).key()

    monkeypatch.setenv("OPENAI_API_KEY", "sk-of-the-gateway")
    assert key_for("https://example.com/v1") == "sk-of-the-gateway"
    with pytest.raises(AccessError, match="DASHSCOPE_API_KEY"):
        key_for("https://ws-1.cn-beijing.maas.aliyuncs.com/compatible-mode/v1")
    monkeypatch.setenv("OPENAI_API_KEY", "sk-proj-1")
    with pytest.raises(InputError, match=r"not sent to example\.com.*`key`"):
        key_for("https://example.com/v1")
    monkeypatch.setenv("OPENAI_BASE_URL", "https://example.com/v1")
    assert key_for(None) == "sk-proj-1"


@pytest.mark.parametrize(
    ("model", "smallest", "has_flex"),
    [
        ("gpt-6-luna", 1024, True),
        ("claude-haiku-5-5", 512, False),
        ("claude-haiku-4-5", 4096, False),
        ("gemini-3.8-flash", 4096, True),
    ],
)
def test_what_a_forecast_needs_to_know(model, smallest, has_flex):
    profile = describe(RouteOptions(model=model))[1]
    assert (profile.smallest_cached, profile.has_flex) == (smallest, has_flex)


@pytest.mark.parametrize(("model", "variable"), [("gpt-6-luna", "OPENAI"), ("claude-haiku-5-5", "ANTHROPIC")])
def test_a_hosted_model_with_no_key_names_the_variable(model, variable):
    with pytest.raises(AccessError, match=f"{variable}_API_KEY"):
        open_route(RouteOptions(model=model))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"provider": "opnai"}, "opnai.*openai"),
        ({"provider": "azure"}, "`api_base`"),
        ({"provider": "groq", "api_base": "https://api.x.ai/v1"}, "belongs to xai"),
        ({"api_format": "soap"}, "`api_format`"),
        ({"api_format": "local", "provider": "groq"}, "`provider`"),
        ({"api_format": "codex", "temperature": 0.5}, "`temperature`"),
        ({"api_base": "localhost:11434"}, "`api_base`"),
        ({"api_base": "http://me:hunter22@host:port"}, "`api_base`"),
        ({"api_base": "http://[::1"}, "`api_base`"),
        ({"api_base": "http://a..b/v1"}, "`api_base`"),
        ({"proxy": "me:hunter22@host"}, "`proxy`"),
        ({"model": "meta/llama", "key": "hunter22"}, "`provider`"),
        ({"service_tier": "cheap"}, "flex or default"),
        ({"service_tier": "flex"}, "no cheaper flex"),
        ({"service_tier": "flex", "provider": "groq"}, "groq has no cheaper flex"),
        ({"service_tier": "flex", "api_format": "codex"}, "`service_tier`"),
        ({"service_tier": "flex", "extra_body": {"service_tier": "auto"}}, "different tiers"),
        ({"timeout": 0}, "`timeout`"),
        ({"timeout": float("nan")}, "`timeout`"),
        ({"temperature": -1}, "`temperature`"),
        ({"extra_body": {"stream": True}}, "stream"),
        ({"key": "hunter22，"}, "key.*position 9"),
        ({"key": "hunter22\u200b"}, "key.*invisible"),
        ({"key": "hunter22\nx"}, "key.*invisible"),
        ({"key": "sk-proj-1", "extra_headers": {"X-Key": "hunter22é"}}, "X-Key"),
        ({"key": "sk-proj-1", "extra_headers": {"X-Key: hunter22": ""}}, "`extra_headers`"),
    ],
)
def test_bad_options_name_the_cause_and_no_secret(options, cause):
    with pytest.raises(InputError, match=cause) as caught:
        open_route(RouteOptions(**options))
    assert "hunter22" not in str(caught.value) + repr(RouteOptions(**options))


@pytest.mark.parametrize(
    ("options", "advice"),
    [
        ({}, r"OPENAI_API_KEY.*`api_base`.*\.\[local\]"),
        ({"key": "sk-ant-1"}, r"\.\[anthropic\]"),
        ({"api_format": "codex"}, r"\.\[codex\]"),
    ],
)
def test_a_missing_extra_names_its_install_command(options, advice, monkeypatch):
    monkeypatch.setattr(choose, "find_spec", lambda name: None)
    with pytest.raises(InputError, match=advice):
        open_route(RouteOptions(**options))


def test_describing_and_opening_the_embedded_route_import_nothing_heavy():
    script = """
import sys
from translate.routes.choose import RouteOptions, describe, open_route
for api_format in ("openai", "anthropic", "codex", "local"):
    describe(RouteOptions(api_format=api_format))
open_route(RouteOptions())
print(*{"openai", "anthropic", "openai_codex", "torch", "httpx2", "genai_prices"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == []
