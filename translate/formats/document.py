"""A book of any format once it is read: plain data, with no tree and no open file."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import IO

from translate.errors import InputError
from translate.formats.edition import Edition
from translate.formats.output import UNWRITABLE, replacing, scratch_beside
from translate.formats.selection import choose_members
from translate.languages import Language
from translate.markers import plain
from translate.unit import Unit

Writer = Callable[[Mapping[str, str], Edition, IO[bytes]], None]
"""Writes an edition to an open file. Each translation that it is given has words, and a unit of the book."""


@dataclass(frozen=True, slots=True)
class Chapter:
    member: str
    """The file inside an EPUB. A format with no files inside makes up a name for each chapter."""
    title: str
    chosen: bool


@dataclass(frozen=True, slots=True)
class LeftAlone:
    member: str
    reason: str
    text: str


@dataclass(frozen=True)
class Document:
    path: Path
    title: str
    language: Language | None
    """What the file declares, which may be wrong: see `source_language`."""
    units: list[Unit] = field(repr=False)
    chapters: list[Chapter] = field(repr=False)
    writers: Mapping[str, Writer] = field(repr=False)
    """By the suffix of the output, the usual one first."""
    left_alone: list[LeftAlone] = field(default_factory=list, repr=False)
    readings: dict[str, str] = field(default_factory=dict, repr=False)
    """The ruby reading of each base text."""
    warnings: list[str] = field(default_factory=list)

    @property
    def suffixes(self) -> tuple[str, ...]:
        """What an edition's name may end in. The first is the default."""
        return tuple(self.writers)

    @property
    def share_left_alone(self) -> float:
        """The share of the book's letters that are in no unit, from 0 to 1. Ruby only repeats its base."""
        left = _letters(item.text for item in self.left_alone if item.reason != "ruby reading")
        return left / (left + _letters(unit.source for unit in self.units))

    def units_in(self, files: Iterable[str] = ()) -> list[Unit]:
        """The units of these files, or with none named every unit."""
        chosen = choose_members((chapter.member for chapter in self.chapters), files)
        units = [unit for unit in self.units if not chosen or unit.member in chosen]
        if not units:
            raise InputError(f"The chosen files leave no text of {self.path} to translate.")
        return units

    def write(self, translations: Mapping[str, str], edition: Edition, path: Path) -> None:
        """Write the edition, whole or not at all. A unit with no translation stays in the source language."""
        with replacing(path, self.path) as file:
            self._write(translations, edition, path, file)

    def try_writing(self, edition: Edition, path: Path) -> None:
        """Raise what `write` would, before anything is paid for. Nothing is left on the disk."""
        with scratch_beside(path, self.path) as file:
            self._write({unit.key: f"{unit.source}." for unit in self.units}, edition, path, file)

    def _write(self, translations: Mapping[str, str], edition: Edition, path: Path, file: IO[bytes]) -> None:
        writer = self.writers.get(path.suffix.lower())
        if writer is None:
            raise InputError(f"Cannot write {path}: its name must end in {' or '.join(self.suffixes)}.")
        texts = {unit.key: _writable(translations.get(unit.key, "")) for unit in self.units}
        edition = replace(edition, source_language=edition.source_language or self.language)
        writer({key: text for key, text in texts.items() if plain(text).strip()}, edition, file)


def _writable(text: str) -> str:
    return UNWRITABLE.sub(lambda char: " " if char[0].isspace() else "", text)


def _letters(texts: Iterable[str]) -> int:
    return sum(sum(map(str.isalpha, text)) for text in texts)
