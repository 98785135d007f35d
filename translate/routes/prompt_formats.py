"""How to ask a model that only translates, and so cannot keep a conversation or numbered lines."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.resources import files
from typing import TYPE_CHECKING, NamedTuple

from translate.errors import InputError
from translate.languages import Language

if TYPE_CHECKING:
    from jinja2 import Template

CHAT = "chat"
"""The choice of none of them."""


class Term(NamedTuple):
    source: str
    rendering: str


@dataclass(frozen=True)
class PromptFormat:
    """A table of `prompt_formats.toml`, which describes the fields."""

    name: str
    models: str
    language: str
    sampling: Mapping[str, float]
    template: str

    def message(
        self,
        source: Language,
        target: Language,
        lines: Sequence[str],
        *,
        has_tags: bool,
        terms: Sequence[Term],
        style: str,
        background: Sequence[str],
    ) -> str:
        return self._template.render(
            source=source.name_in(self.language),
            target=target.name_in(self.language),
            lines=lines,
            has_tags=has_tags,
            terms=terms,
            style=style,
            background=background,
        ).strip()

    @cached_property
    def _template(self) -> "Template":
        from jinja2 import StrictUndefined, Template

        template: Template = Template(self.template, trim_blocks=True, undefined=StrictUndefined)
        return template


def find_prompt_format(chosen: str | None, model: str) -> PromptFormat | None:
    """The chosen one, or else that of the model's name. None for a chat model."""
    formats = _formats()
    if not (chosen := (chosen or "").strip().lower()):
        return next(
            (each for each in reversed(formats.values()) if re.search(each.models, model, re.I)), None
        )
    if chosen == CHAT:
        return None
    # The model's own name will do, as in Hy-MT2.
    if found := formats.get(chosen) or find_prompt_format(None, chosen):
        return found
    raise InputError(f"`prompt_format` must be one of {', '.join([CHAT, *formats])}, not {chosen!r}.")


@cache
def _formats() -> dict[str, PromptFormat]:
    rows = tomllib.loads(files(__package__).joinpath("prompt_formats.toml").read_text(encoding="utf-8"))
    return {name: PromptFormat(name, **rows.get(row.pop("like", ""), {}) | row) for name, row in rows.items()}
