"""The name table: every name with its rendering."""

from dataclasses import dataclass
from typing import Literal

Origin = Literal["glossary", "handoff", "asked", "learned"]


@dataclass(frozen=True, slots=True)
class Entry:
    source: str
    rendering: str
    note: str = ""
    origin: Origin = "glossary"
    forms: tuple[str, ...] = ()
    """Other forms of the source, as in Мира|Миры."""
    aliases: tuple[str, ...] = ()
    """Other accepted renderings."""


@dataclass(frozen=True, slots=True)
class Conflict:
    source: str
    rendering: str
    """The rendering that stands."""
    rival: str
    reason: str
