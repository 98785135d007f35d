"""Where a book's stores are, and which run may translate into one."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from translate.errors import InputError, StoreBusy
from translate.formats.registry import FORMATS
from translate.languages import Language, find_language

_SUFFIX = ".seamline.db"


def store_path(book: Path, language: Language) -> Path:
    """The book's store for this language, or where it will be."""
    return find_store(book, language) or book.parent / f"{_prefix(book)}{language.tag.lower()}{_SUFFIX}"


def find_store(book: Path, language: Language) -> Path | None:
    named = ((path, language_in_name(path)) for path in stores_of(book).values())
    return next((path for path, its in named if its and its.is_same_as(language)), None)


def require_store(book: Path, language: str | None) -> Path:
    """The store to read. A language is needed only when the book has several."""
    stores = stores_of(book)
    if not stores:
        cause = (
            "has not been translated yet: there is no store beside it" if book.exists() else "does not exist"
        )
        raise InputError(f"{book} {cause}.")
    if language is None and len(stores) > 1:
        raise InputError(f"{book} has several translations. Choose one with `language`: {', '.join(stores)}.")
    path = find_store(book, find_language(language)) if language else next(iter(stores.values()))
    if path is None:
        raise InputError(f"{book} has no translation into {language}, only into {', '.join(stores)}.")
    return path


def stores_of(book: Path) -> dict[str, Path]:
    """By language tag. Not by glob, since a book's name may hold brackets."""
    prefix = _prefix(book)
    siblings = sorted(book.parent.iterdir()) if book.parent.is_dir() else []
    stores = [path for path in siblings if path.name.startswith(prefix) and path.name.endswith(_SUFFIX)]
    tagged = {path.name[len(prefix) : -len(_SUFFIX)]: path for path in stores}
    return {tag: path for tag, path in tagged.items() if tag and "." not in tag}


@contextmanager
def lease(path: Path) -> Iterator[None]:
    """Be the one run that translates into the store. People may still write. A killed process loses it."""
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


def language_in_name(store: Path) -> Language | None:
    try:
        return find_language(store.name.removesuffix(_SUFFIX).rpartition(".")[2])
    except InputError:
        return None


def names_its_stores(book: Path) -> bool:
    """Whether its stores hold its whole name, so that `book.srt` shares none with `book.epub`."""
    return book.suffix.lower() in FORMATS.keys() - {".epub"}


def _prefix(book: Path) -> str:
    return f"{book.name if names_its_stores(book) else book.stem}."
