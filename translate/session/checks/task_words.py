"""The words in which a model speaks of its task. `task_words.toml` holds them, by language and kind."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import regex

WordKind = Literal["translate", "cannot", "no", "sorry", "help", "text", "rules", "lines"]
ANY_LANGUAGE = "*"

_SHARES_WORDS_WITH = {"nb": "no", "nn": "no", "ms": "id", "yue": "zh"}


def are_known(language: str) -> bool:
    return _SHARES_WORDS_WITH.get(language, language) in _table()


@cache
def task_words(kind: WordKind, language: str = ANY_LANGUAGE) -> regex.Pattern[str]:
    """A language's words of one kind, and the English ones, since a model may fall back on English."""
    own = _SHARES_WORDS_WITH.get(language, language)
    chosen = [words for code, words in _table().items() if language == ANY_LANGUAGE or code in (own, "en")]
    anywhere = [words[kind] for words in chosen if words.get("unspaced")]
    at_a_start = "|".join(words[kind] for words in chosen if not words.get("unspaced"))
    return regex.compile("|".join([*anywhere, rf"\b(?:{at_a_start})"]), regex.IGNORECASE)


def is_new(kind: WordKind, source: str, target: str) -> bool:
    """Whether the target has a word of this kind, in any language, and the source has none."""
    return bool(task_words(kind).search(target)) and not task_words(kind).search(source)


@cache
def _table() -> Mapping[str, Mapping[str, Any]]:
    return tomllib.loads(files(__package__).joinpath("task_words.toml").read_text("utf-8"))
