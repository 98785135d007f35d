"""A book of any format once it is read: plain data, with no tree and no open file."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from pathlib import Path
from typing import IO

from translate.errors import BookError, InputError
from translate.formats.chapters import PART, Chapter, StoryPart, choose_chapters, number_chapters, shortened
from translate.formats.edition import Edition
from translate.formats.output import UNWRITABLE, replacing, scratch_beside
from translate.formats.selection import Selection, choose_members
from translate.languages import Language
from translate.markers import plain
from translate.unit import Unit

_SAMPLE_BYTES = 2500
_UNITS_TRIED = 20
_LINE_END = re.compile(r"[\n\r\x85\u2028\u2029]+")

Writer = Callable[[Mapping[str, str], Edition, IO[bytes]], None]
"""Writes an edition to an open file. Each translation that it is given has words, and a unit of the book."""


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

    def units_in(self, files: Iterable[str] = (), chapters: str = "") -> list[Unit]:
        """The units of these files and these chapters (`1-50,53`), or with neither every unit."""
        chosen = choose_members((chapter.member for chapter in self.chapters), files)
        chosen |= choose_chapters(self.chapters, chapters)
        units = [unit for unit in self.units if not chosen or unit.member in chosen]
        if not units:
            raise InputError(f"The chosen files leave no text of {self.path} to translate.")
        return units

    def sample(self) -> list[Unit]:
        """The first page or so of the story itself."""
        story = {chapter.member for chapter in self.chapters if chapter.number}
        units = [unit for unit in self.units if unit.member in story] or self.units
        before = accumulate((len(unit.source.encode()) for unit in units), initial=0)
        return [unit for unit, size in zip(units, before, strict=False) if size < _SAMPLE_BYTES]

    def write(self, translations: Mapping[str, str], edition: Edition, path: Path) -> None:
        """Write the edition, whole or not at all. A unit with no translation stays in the source language."""
        with replacing(path, self.path) as file:
            self._write(translations, edition, path, file)

    def try_writing(self, edition: Edition, path: Path) -> None:
        """Raise what `write` would, before anything is paid for. Nothing is left on the disk.

        Reading has already parsed every page, so a few units are enough to try the rest. They are the
        story's, since every page may repeat the book's title.
        """
        tried = self.sample()[:_UNITS_TRIED]
        with scratch_beside(path, self.path) as file:
            self._write({unit.key: f"{unit.source}." for unit in tried}, edition, path, file)

    def _write(self, translations: Mapping[str, str], edition: Edition, path: Path, file: IO[bytes]) -> None:
        writer = self.writers.get(path.suffix.lower())
        if writer is None:
            raise InputError(f"Cannot write {path}: its name must end in {' or '.join(self.suffixes)}.")
        texts = {unit.key: _writable(translations.get(unit.key, "")) for unit in self.units}
        edition = replace(edition, source_language=edition.source_language or self.language)
        writer({key: text for key, text in texts.items() if plain(text).strip()}, edition, file)


def assemble(
    path: Path,
    units: Sequence[Unit],
    selection: Selection,
    writers: Mapping[str, Writer],
    left_alone: Iterable[tuple[str, str]] = (),
) -> Document:
    """A book that is one file, from what `key_units` gave. `left_alone` holds reasons and texts."""
    if not units:
        raise BookError(f"{path} has no text to translate.")
    members: dict[str, list[Unit]] = {}
    for unit in units:
        members.setdefault(unit.member, []).append(unit)
    chosen = choose_members(members, selection.only_files) or set(members)
    chosen -= choose_members(members, selection.exclude_files)
    if not chosen:
        raise InputError(f"The chosen files and tags leave no text of {path} to translate.")
    chapters = {
        name: Chapter(name, shortened(plain(own[0].source)), name in chosen) for name, own in members.items()
    }
    story = [
        StoryPart(chapters[name], sum(len(unit.source.encode()) for unit in own))
        for name, own in members.items()
        if name.startswith(PART)
    ]
    return Document(
        path=path,
        title=path.stem,
        language=None,
        units=[unit for unit in units if unit.member in chosen],
        chapters=list((chapters | {each.member: each for each in number_chapters(story)}).values()),
        writers=writers,
        left_alone=[LeftAlone(path.name, reason, text) for reason, text in left_alone],
    )


def _writable(text: str) -> str:
    """One line, since in some formats a line's end is markup."""
    return _LINE_END.sub(" ", UNWRITABLE.sub(lambda char: " " if char[0].isspace() else "", text))


def _letters(texts: Iterable[str]) -> int:
    return sum(sum(map(str.isalpha, text)) for text in texts)
