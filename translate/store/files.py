"""Where a book's stores are, and who may write to one."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.resources import files
from pathlib import Path

from filelock import FileLock, Timeout

from translate.errors import InputError, StoreBusy
from translate.languages import Language, find_language

FORMAT = 1
_APPLICATION = int.from_bytes(b"Seam")
_SUFFIX = ".seamline.db"


def store_path(book: Path, language: Language) -> Path:
    """The book's store for this language, or where it will be."""
    return find_store(book, language) or book.parent / f"{book.stem}.{language.tag.lower()}{_SUFFIX}"


def find_store(book: Path, language: Language) -> Path | None:
    return next((path for tag, path in stores_of(book).items() if _means(tag, language)), None)


def require_store(book: Path, language: str | None) -> Path:
    """The store to read. A language is needed only when the book has several."""
    stores = stores_of(book)
    if not stores:
        cause = (
            "has not been translated yet: there is no store beside it" if book.exists() else "does not exist"
        )
        raise InputError(f"{book} {cause}.")
    if language is None and len(stores) > 1:
        raise InputError(f"{book} has several translations. Choose one with --language: {', '.join(stores)}.")
    path = find_store(book, find_language(language)) if language else next(iter(stores.values()))
    if path is None:
        raise InputError(f"{book} has no translation into {language}, only into {', '.join(stores)}.")
    return path


def stores_of(book: Path) -> dict[str, Path]:
    """By language tag. Not by glob, since a book's name may hold brackets."""
    prefix = f"{book.stem}."
    siblings = sorted(book.parent.iterdir()) if book.parent.is_dir() else []
    stores = [path for path in siblings if path.name.startswith(prefix) and path.name.endswith(_SUFFIX)]
    tagged = {path.name[len(prefix) : -len(_SUFFIX)]: path for path in stores}
    return {tag: path for tag, path in tagged.items() if tag and "." not in tag}


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Be the store's one writer. The system frees the lock of a process that is killed."""
    lock_path = path.with_name(f"{path.name}.lock")
    lock = FileLock(lock_path)
    try:
        lock.acquire(timeout=0)
    except Timeout:
        raise StoreBusy(
            f"Another run is writing to {path}. Wait for it, or watch it with `translate status`."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot keep a store in {path.parent}: {error.strerror}.") from error
    try:
        yield
    finally:
        with suppress(OSError):
            lock_path.unlink()
        lock.release()


def connect(path: Path) -> sqlite3.Connection:
    """Open a store, and give a new one its tables. Lanes share the connection, one at a time."""
    db = sqlite3.connect(path, timeout=60, check_same_thread=False)
    db.row_factory = sqlite3.Row
    if not db.execute("SELECT 1 FROM sqlite_master").fetchone():
        schema = files(__package__).joinpath("schema.sql").read_text(encoding="utf-8")
        db.executescript(
            f"BEGIN; {schema} PRAGMA application_id = {_APPLICATION}; PRAGMA user_version = {FORMAT}; COMMIT;"
        )
    application, version = db.execute("SELECT * FROM pragma_application_id, pragma_user_version").fetchone()
    if application != _APPLICATION or version > FORMAT:
        db.close()
        cause = (
            "was written by a later release. Upgrade Seamline"
            if application == _APPLICATION
            else "is not a store"
        )
        raise InputError(f"{path} {cause}.")
    return db


def _means(tag: str, language: Language) -> bool:
    try:
        return find_language(tag).is_same_as(language)
    except InputError:
        return False
