"""The row: one aligned unit, as plain text."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Row:
    id: str
    source: str
    target: str
    chapter: str = ""
