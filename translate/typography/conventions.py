"""One language's punctuation, as `languages.toml` gives it."""

import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.resources import files
from typing import Any

from translate.languages import Language


@dataclass(frozen=True)
class Conventions:
    quotes: Sequence[str]
    """The styles that its books use, the usual one first. Each is the outer pair, then the inner."""
    titles: str = ""
    """Brackets that mark a title, and so are not changed into quotation marks."""
    singles_stand_alone: bool = False
    """Whether single marks have a use of their own outside any other quotation."""
    elisions: Sequence[str] = ()
    """Words that begin with an apostrophe: 'tis."""
    endings_before_apostrophe: Sequence[str] = ()
    """How the words end that may end in an apostrophe: boys'."""
    dash: str = ""
    """A break in a sentence, with its spaces. Without one, dashes are left alone."""
    speech_dash: str = ""
    """What opens a line of dialogue that has no quotation marks, with its space."""
    ellipsis: str = "…"
    full_width: bool = False
    """Whether words stand unspaced, between full-width punctuation."""
    marks: Mapping[str, str] = field(default_factory=dict)
    """Its own marks for ASCII's. Unless `full_width`, they are used after a letter of `script`."""
    script: str = ""
    space_before: Mapping[str, str] = field(default_factory=dict)
    space_in_guillemets: str = ""


def conventions_of(language: Language) -> Conventions | None:
    tables = _tables()
    if language.code not in tables:
        return None
    facts = dict(tables[language.code])
    for subtag in (language.script, *language.tag.split("-")[1:]):
        facts |= tables.get(f"{language.code}-{subtag}", {})
    return Conventions(**facts)


@cache
def _tables() -> dict[str, Any]:
    return tomllib.loads((files(__package__) / "languages.toml").read_text("utf-8"))
