"""A book beside its store: opens the two together, and makes sure that they belong together."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

from pydantic import TypeAdapter

from translate.engine.run import Control
from translate.errors import InputError
from translate.formats import Document, Selection, read
from translate.languages import Language
from translate.markers import plain
from translate.session.checks.flaws import Flaw
from translate.store import Store, StoredUnit, find_store, lease, store_path
from translate.store.connection import Access
from translate.store.facts import BookFacts
from translate.unit import Unit

# A revised paragraph is at least this like its old self.
_STILL_THE_PARAGRAPH = 0.6
# Two texts are one book if this share of either is found in the other. Many books share a licence.
_SAME_BOOK = 0.5
_SAMPLES = 60
_EXCERPT = 16


@dataclass(frozen=True)
class Source:
    """A book as it was read."""

    document: Document
    selection: Selection
    stored_keys: Sequence[str] = field(repr=False)
    stamp: Sequence[tuple[int, int]] = field(repr=False)

    def check_unchanged(self) -> None:
        """An edition is made from the file, so it must still be the one that was translated."""
        path = self.document.path
        if (
            _stamp(path) != self.stamp
            and read(path, self.selection, stored_keys=self.stored_keys).units != self.document.units
        ):
            raise InputError(
                f"{path} was changed during the run, so no edition was written. What was translated is "
                "stored: the same command pays only for what is new."
            )


@dataclass(frozen=True)
class OpenBook:
    file: Source
    source: Language
    target: Language
    store: Store

    @property
    def document(self) -> Document:
        return self.file.document


def read_source(path: Path, selection: Selection, target: Language) -> Source:
    """Cut so that what its store has translated keeps its keys."""
    keys: list[str] = []
    if found := find_store(path, target):
        with Store(found) as store:
            keys = store.units.translated_keys()
            if not selection.encoding and (facts := store.facts.get(BookFacts)):
                selection = replace(selection, encoding=facts.selection.get("encoding"))
    return _read(path, selection, keys)


@contextmanager
def open_to_translate(
    file: Source, source: Language, target: Language, control: Control
) -> Iterator[OpenBook]:
    """Take the lease, and make the store hold the book as it now is."""
    document, path = file.document, store_path(file.document.path, target)
    with lease(path), Store(path, "write") as store:
        if store.facts.get(BookFacts):
            _check_same_book(store, file)
        _sync(store, document, control)
        chapters = {chapter.member: chapter.title for chapter in document.chapters}
        store.facts.put(BookFacts(target.tag, source.tag, document.title, chapters, asdict(file.selection)))
        yield OpenBook(file, source, target, store)


@contextmanager
def open_translated(
    book: Path, path: Path, control: Control, access: Access = "write", *, with_lease: bool = False
) -> Iterator[OpenBook]:
    """A book that has a store at `path`, cut as the last run cut it."""
    with ExitStack() as held:
        if with_lease:
            held.enter_context(lease(path))
        store = held.enter_context(Store(path, access))
        selection = TypeAdapter(Selection).validate_python(store.book().selection)
        file = _read(book, selection, store.units.translated_keys())
        _check_same_book(store, file)
        _sync(store, file.document, control)
        yield OpenBook(file, *store.languages(), store)


def _read(path: Path, selection: Selection, keys: Sequence[str]) -> Source:
    stamp = _stamp(path)
    return Source(read(path, selection, stored_keys=keys), selection, keys, stamp)


def _stamp(path: Path) -> list[tuple[int, int]]:
    files = sorted(path.rglob("*")) if path.is_dir() else [path]
    return [(each.stat().st_size, each.stat().st_mtime_ns) for each in files if each.is_file()]


def _check_same_book(store: Store, file: Source) -> None:
    """Else the other book's names and summaries would go into this one."""
    facts, document, stored = store.book(), file.document, set(file.stored_keys)
    same_outline = (facts.title, list(facts.chapters)) == (
        document.title,
        [c.member for c in document.chapters],
    )
    cut_otherwise = same_outline and TypeAdapter(Selection).validate_python(facts.selection) != file.selection
    if cut_otherwise or sum(unit.key in stored for unit in document.units) >= _SAME_BOOK * len(stored):
        return
    old, new = ([plain(unit.source) for unit in each] for each in (store.units.in_book(), document.units))
    if max(_share_found(old, new), _share_found(new, old)) < _SAME_BOOK:
        raise InputError(
            f"{store.path} belongs to another book ({facts.title}): little of its text is in "
            f"{document.path.name}. Rename the book, or move that store away."
        )


def _share_found(texts: Sequence[str], others: Sequence[str]) -> float:
    """By excerpts, since a corrected or newly converted book has few paragraphs exactly as they were."""
    whole, samples = " ".join(others), texts[:: len(texts) // _SAMPLES + 1]
    found = (text for text in samples if text[:_EXCERPT] in whole or text[-_EXCERPT:] in whole)
    return sum(map(len, found)) / max(1, sum(map(len, samples)))


def _sync(store: Store, document: Document, control: Control) -> None:
    """A person's edit follows its paragraph when the author revises that, and is listed."""
    before, sources = set(store.units.keys_in_book()), {unit.source for unit in document.units}
    members = {unit.member for unit in document.units}
    stranded = [
        unit for unit in store.units.edited() if unit.source not in sources and unit.member in members
    ]
    store.units.sync(document.units)
    new = [unit for unit in document.units if unit.key not in before] if stranded else []
    for edited in stranded:
        if heir := _heir(edited, new):
            new.remove(heir)
            store.units.edit({heir.key: edited.target or ""}, flaw=Flaw.STALE_EDIT.value)
        else:
            control.warn(
                f"The edited paragraph {edited.key} is no longer in the book. The store keeps the edit."
            )


def _heir(edited: StoredUnit, new: Sequence[Unit]) -> Unit | None:
    nearby = [unit for unit in new if unit.member == edited.member] or new
    by_source = {unit.source: unit for unit in reversed(nearby)}
    nearest = max(by_source, key=lambda source: _likeness(source, edited.source), default="")
    return by_source[nearest] if _likeness(nearest, edited.source) >= _STILL_THE_PARAGRAPH else None


def _likeness(one: str, other: str) -> float:
    """The share of their runs of three letters that they have in common."""
    ones, others = ({text[at : at + 3] for at in range(len(text))} for text in (one, other))
    return 2 * len(ones & others) / max(1, len(ones) + len(others))
