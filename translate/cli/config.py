"""Defaults from a TOML file, so that a model is named once."""

import json
import os
import tomllib
from pathlib import Path
from typing import Any

from typer.core import TyperCommand

from translate import InputError
from translate.cli.help import Command
from translate.cli.peer import adapt_peer_flags

_ENDPOINT = {"provider", "api_base", "api_format"}
_OF_THE_ENDPOINT = _ENDPOINT | {"model", "key", "extra_body", "extra_headers", "context_window", "overhead"}
_OF_THE_ENDPOINT |= {"price_input", "price_output", "price_cached", "price_cache_write", "rpm", "tpm"}
_OF_THE_ENDPOINT |= {"prompt_format"}


class Configured(Command):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if ctx.resilient_parsing:
            return super().parse_args(ctx, args)
        args = adapt_peer_flags(args)
        typed, _, _ = self.make_parser(ctx).parse_args(list(args))
        if "help" not in typed:
            defaults = read_config(typed.get("config"), ctx.parent.command.commands["run"])
            # The file's key and model belong to the file's endpoint, and go to no other.
            moved = _names_another_endpoint(typed, defaults)
            ctx.default_map = {
                name: value for name, value in defaults.items() if not (moved and name in _OF_THE_ENDPOINT)
            }
        return super().parse_args(ctx, args)


def _names_another_endpoint(typed: dict[str, Any], defaults: dict[str, object]) -> bool:
    """`--api_format openai` or `anthropic` says only how to speak to the file's address."""
    own_format = typed.get("api_format") in ("openai", "anthropic") and "api_base" in defaults
    named = _ENDPOINT & typed.keys() - ({"api_format"} if own_format else set())
    return any(typed[name].rstrip("/") != str(defaults.get(name, "")).rstrip("/") for name in named)


def default_path() -> Path:
    return Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config", "seamline", "config.toml")


def read_config(named: str | None, command: TyperCommand) -> dict[str, object]:
    """By parameter name. The file's keys are the command's flags."""
    named = named or os.environ.get("SEAMLINE_CONFIG")
    path = Path(named) if named else default_path()
    if not named and not path.exists():
        return {}
    try:
        settings = tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from error
    except UnicodeError as error:
        raise InputError(f"{path} is not UTF-8, as TOML must be. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{path} is not valid TOML: {error}. Text goes in straight quotes.") from error
    names = {
        _plain(flag): str(each.name) for each in command.params for flag in each.opts if flag.startswith("--")
    }
    if unknown := [key for key in settings if _plain(key) not in names]:
        raise InputError(f"{path} sets {unknown[0]!r}, which is no flag of `translate`.")
    defaults = {names[_plain(key)]: _as_typed(value) for key, value in settings.items()}
    if "key" in defaults and not defaults.keys() & {"provider", "api_base"}:
        raise InputError(f"{path} holds a key, so it must also name the key's provider or api_base.")
    return defaults


def _plain(flag: str) -> str:
    return flag.lstrip("-").replace("-", "_").lower()


def _as_typed(value: object) -> object:
    if isinstance(value, dict):
        return json.dumps(value, default=str)
    if isinstance(value, list):
        return ",".join(map(str, value))
    return value if isinstance(value, bool) else str(value)
