"""The folder of books. Books and stores are the command line's own; `.seamline` holds the app's notes."""

import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self
from unicodedata import normalize

from pydantic import BaseModel, ValidationError

import translate
from translate import InputError
from translate.web.settings import Setup
from translate.web.words import WordedError, _

# What Windows forbids in a name, and the controls that reverse what follows them.
_NOT_IN_A_NAME = re.compile(r'[\x00-\x1f\x7f<>:"|?*\u202a-\u202e\u2066-\u2069]')
_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)
# This leaves room for the endings of a store and an edition.
_LONGEST_STEM = 160
_MOST_NAMESAKES = 100


@dataclass(frozen=True)
class Book:
    path: Path

    @property
    def id(self) -> str:
        return sha256(os.fsencode(self.path.name)).hexdigest()[:12]

    @property
    def url(self) -> str:
        return f"/books/{self.id}"


class Card(BaseModel):
    """What reading a book showed, which takes too long to do for each page."""

    stamp: tuple[int, int]
    title: str
    source_language: str
    paragraphs: int
    chapters: int
    sample: list[str]
    suffixes: tuple[str, ...]
    warnings: list[str]

    @classmethod
    def of(cls, path: Path) -> Self:
        stamp, found = stamp_of(path), translate.inspect_book(path)
        return cls(
            stamp=stamp,
            title=found.title,
            source_language=found.source_language.tag,
            paragraphs=sum(chapter.units for chapter in found.chapters),
            chapters=len({chapter.number for chapter in found.chapters if chapter.number}),
            sample=found.sample,
            suffixes=found.suffixes,
            warnings=found.warnings,
        )


class Records(BaseModel):
    cards: dict[str, Card] = {}
    """By the book's id."""
    setups: dict[str, Setup] = {}
    """By the translation's address."""
    last_setup: Setup | None = None
    last_language: str = ""
    in_keyring: set[str] = set()
    """The endpoints whose key is remembered."""


class Shelf:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.expanduser().resolve()
        self.lock = threading.RLock()
        self._own = self.folder / ".seamline"
        self._file = self._own / "shelf.json"
        try:
            self._own.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot keep a shelf in {self.folder}: {error.strerror}.") from error
        self.records()

    def books(self) -> list[Book]:
        with suppress(InputError):
            return [*map(Book, translate.books_in(self.folder))]
        return []

    def records(self) -> Records:
        try:
            return Records.model_validate_json(self._file.read_bytes()) if self._file.exists() else Records()
        except ValidationError:
            raise InputError(
                f"{self._file} is damaged. Delete it: only the set-up screens' choices are lost."
            ) from None

    @contextmanager
    def changing(self) -> Iterator[Records]:
        with self.lock:
            yield (records := self.records())
            draft = self._file.with_suffix(f".{os.getpid()}")
            draft.write_text(records.model_dump_json(), "utf-8")
            draft.replace(self._file)

    @contextmanager
    def scratch(self, name: str) -> Iterator[Path]:
        """A place for a file on its way in or out, under as much of this name as is safe."""
        given = Path(_NOT_IN_A_NAME.sub("_", normalize("NFC", re.split(r"[/\\]", name)[-1])).strip(". "))
        stem = (
            given.stem.encode(errors="replace")[:_LONGEST_STEM].decode(errors="ignore").lstrip("~$") or "book"
        )
        with TemporaryDirectory(dir=self._own) as folder:
            yield Path(folder, f"{'_' * bool(_DEVICE.fullmatch(stem))}{stem}{given.suffix[:12]}")

    def add(self, file: Path) -> Book:
        """Under a name that is free, and by which neither it nor another book is taken for an edition."""
        with self.lock:
            before = self.books()
            stems = {book.path.stem.casefold() for book in before}  # a.txt and a.pdf would share a_fr.epub.
            for number in range(1, _MOST_NAMESAKES):
                book = Book(
                    self.folder / (file.name if number == 1 else f"{file.stem} ({number}){file.suffix}")
                )
                if book.path.exists() or book.path.stem.casefold() in stems:
                    continue
                file.rename(book.path)
                if {*before, book} == set(self.books()):
                    return book
                book.path.rename(file)
        raise WordedError(_("Give the file another name, with the ending of its format, such as .epub."))

    def put_away(self, *paths: Path) -> Path:
        """Nothing is ever deleted. Returns the folder that they went to."""
        folder = self._own / "removed" / f"{time.strftime('%Y-%m-%d %H.%M.%S')} {time.time_ns() % 10**6}"
        folder.mkdir(parents=True)
        for path in paths:
            path.rename(folder / path.name)
        return folder

    def remove(self, book: Book) -> None:
        """With its stores, and with its editions, which would now pass for books."""
        with self.changing() as records:
            before = self.books()
            folder = self.put_away(
                book.path, *(p.store_path for p in translate.projects_of(book.path).values())
            )
            for edition in set(self.books()) - set(before):
                edition.path.rename(folder / edition.path.name)
            records.cards.pop(book.id, None)
            records.setups = {
                url: setup for url, setup in records.setups.items() if not url.startswith(book.url)
            }


def stamp_of(path: Path) -> tuple[int, int]:
    """It changes when the file does."""
    status = path.stat()
    return status.st_mtime_ns, status.st_size
