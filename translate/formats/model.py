"""A book once it is read: plain data, with no tree and no open file."""

from dataclasses import dataclass, field
from pathlib import Path

from translate.formats.echoes import Echo
from translate.formats.package import Package
from translate.languages import Language
from translate.unit import Unit


@dataclass(frozen=True, slots=True)
class Chapter:
    member: str
    title: str
    chosen: bool


@dataclass(frozen=True, slots=True)
class LeftAlone:
    member: str
    reason: str
    text: str


@dataclass(frozen=True)
class Plan:
    """What building needs to know about the whole book while it holds one page."""

    package: Package
    other_renditions: list[Package]
    exclude_tags: tuple[str, ...]
    echoes: dict[str, Echo]
    dead_links: dict[str, set[str]]
    """By member, the hrefs that lead nowhere."""
    has_columns: bool
    """Whether its text is set vertically."""


@dataclass(frozen=True)
class Book:
    path: Path
    title: str
    language: Language | None
    units: list[Unit] = field(repr=False)
    chapters: list[Chapter] = field(repr=False)
    left_alone: list[LeftAlone] = field(repr=False)
    readings: dict[str, str] = field(repr=False)
    """The ruby reading of each base text."""
    warnings: list[str]
    plan: Plan = field(repr=False)
    """For `build_book` alone."""
