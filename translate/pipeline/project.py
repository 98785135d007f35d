"""A book, a target language and their store."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from translate.errors import InputError
from translate.formats import Document, Edition, Selection, read
from translate.languages import UNKNOWN, Language, find_language
from translate.pipeline.options import Output, StrPath
from translate.store import Store, locked, require_store, stores_of


@dataclass(frozen=True)
class Project:
    book: Document
    source: Language
    target: Language
    store: Store

    def build(self, output: Output) -> Path:
        """Write an edition, and remember it so that a correction can write it again."""
        units = self.store.units.translated()
        models = tuple(dict.fromkeys(unit.model for unit in units if unit.model))
        path = output_path(self.book, self.target, output)
        self.book.write({u.key: u.target or "" for u in units}, _edition(self.target, output, models), path)
        name = _from_folder_of(self.book, path)
        self.store.remember(
            outputs=self.store.recall("outputs", {}) | {name: asdict(output) | {"path": name}}
        )
        return path

    def rebuild(self) -> tuple[Path, ...]:
        """Write again every edition that is still where it was written, or else the default one."""
        known = [
            each | {"path": self.book.path.parent / each["path"]}
            for each in self.store.recall("outputs", {}).values()
        ]
        outputs = [
            Output(**each) for each in known if each["path"].suffix == ".epub" and each["path"].is_file()
        ]
        return tuple(map(self.build, outputs or [Output()]))


@contextmanager
def open_project(book: StrPath, language: str | None, *, to_write: bool = False) -> Iterator[Project]:
    """A book that has a store, cut as the last run cut it."""
    path = require_store(Path(book), language)
    with open_store(path, to_write=to_write) as store:
        selection = Selection(**{name: tuple(each) for name, each in store.recall("selection", {}).items()})
        project = Project(read(Path(book), selection), *languages_of(store), store)
        if to_write:
            store.units.sync(project.book.units)
        yield project


@contextmanager
def open_store(path: Path, *, to_write: bool = False) -> Iterator[Store]:
    if to_write:
        with locked(path), Store(path) as store:
            yield store
    else:
        with Store(path) as store:
            yield store


def languages_of(store: Store) -> tuple[Language, Language]:
    source, target = store.recall("source_language"), store.recall("language")
    if not target:
        raise InputError(f"The store {store.path} is empty. Translate the book first.")
    return UNKNOWN if source == UNKNOWN.tag else find_language(source), find_language(target)


def output_path(book: Document, target: Language, output: Output) -> Path:
    name = f"{book.path.stem}_{'bilingual' if output.bilingual else target.tag.lower()}.epub"
    if output.path is None:
        return book.path.parent / name
    path = Path(output.path)
    if path.suffix.lower() == ".epub":
        if stores_of(path) and path.resolve() != book.path.resolve():
            raise InputError(f"{path} is the source of another translation. Name another file with -o.")
        return path
    if not path.is_dir() and (path.suffix or path.exists()):
        raise InputError(f"Cannot write {path}: -o takes a name that ends in .epub, or a folder.")
    with suppress(OSError):  # Writing the book will name the cause.
        path.mkdir(exist_ok=True)
    return path / name


def check_outputs(books: Sequence[Document], target: Language, output: Output) -> None:
    """Find out before the first paid request that every book can be built."""
    paths = [output_path(book, target, output) for book in books]
    if (
        len({path.resolve() for path in [*paths, *(book.path for book in books)]}) < 2 * len(books)
        and len(books) > 1
    ):
        raise InputError("Each book of a series needs a file of its own. Give each once, and a folder to -o.")
    for book, path in zip(books, paths, strict=True):
        book.try_writing(_edition(target, output, ()), path)


def _edition(target: Language, output: Output, models: tuple[str, ...]) -> Edition:
    return Edition(target, output.bilingual, output.style, output.color, output.direction, models)


def _from_folder_of(book: Document, path: Path) -> str:
    """Relative where it can be, so that a folder that is moved or copied stays whole."""
    folder, path = book.path.parent.resolve(), path.resolve()
    return os.fspath(path.relative_to(folder) if path.is_relative_to(folder) else path)
