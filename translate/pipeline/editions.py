"""Writing editions from the store, and choosing where they go."""

import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from translate.engine.events import Listener
from translate.engine.run import Control
from translate.errors import InputError
from translate.formats import Document, Edition
from translate.languages import Language
from translate.pipeline.books import OpenBook, open_translated
from translate.pipeline.options import Output, StrPath
from translate.store import Store, find_store, require_store, stores_of
from translate.store.editions import WrittenEdition
from translate.store.facts import Imprint
from translate.typography import typeset


def build_edition(
    book: StrPath, language: str | None = None, *, output: Output = Output(), listener: Listener = Listener()
) -> Path:
    """Write either edition with no model call. `language` is needed only if the book has several stores."""
    control = Control.telling(listener)
    with open_translated(
        Path(book), require_store(Path(book), language), control, "write if possible"
    ) as opened:
        counts = opened.store.units.counts()
        if missing := counts["pending"] + counts["failed"]:
            total = missing + counts["done"]
            control.warn(f"{missing:,} of {total:,} units have no translation, and stay as they are.")
        if excluded := opened.file.selection.exclude_files:
            control.warn(f"the last run excluded {', '.join(excluded)}, and so does this edition.")
        return build(opened, output)


def build(book: OpenBook, output: Output) -> Path:
    """Write an edition, and remember it so that a correction can write it again."""
    store, document = book.store, book.document
    path = output_path(document, book.target, output)
    book.file.check_unchanged()
    imprint = _imprint(document, output, store.facts.get(Imprint))
    seen = None
    while seen != (seen := store.writes_by_people()):  # An edit may arrive while the file is being written.
        units = store.units.translated()
        models = tuple(dict.fromkeys(unit.model for unit in units if unit.model))
        edition = _edition(document, book.target, output, imprint)
        edition = replace(edition, models=models, source_language=book.source)
        texts = {unit.key: unit.target or "" for unit in units}
        if output.typography:
            edited = {unit.key for unit in units if unit.origin == "edited"}
            texts = typeset(document.units, texts, book.target, keep=edited)
        document.write(texts, edition, path)
    name, settings = _from_folder_of(document, path), asdict(output)
    for field in ("path", *asdict(imprint)):
        del settings[field]
    if imprint != (store.facts.get(Imprint) or Imprint()):
        store.facts.put(imprint)
    owner = os.fspath(document.path.resolve()) if Path(name).is_absolute() else document.path.name
    store.editions.add(WrittenEdition(name, owner, settings))
    return path


def rebuild(book: OpenBook) -> tuple[Path, ...]:
    """Write again every edition that is still where it was written, or else the default one."""
    outputs = []
    for edition in book.store.editions.all():
        output = Output(**edition.settings, path=book.document.path.parent / edition.path)
        if _is_another_books(edition, book) or _is_another_languages(
            book.document, book.target, edition.path
        ):
            book.store.editions.drop(edition.path)
            outputs.append(replace(output, path=None))
        elif (path := Path(output.path or "")).suffix.lower() in book.document.suffixes and path.is_file():
            outputs.append(output)
    return tuple(dict.fromkeys(build(book, output) for output in outputs or [Output()]))


def output_path(document: Document, target: Language, output: Output) -> Path:
    if output.path is None:
        return _default_path(document, target, output, document.path.parent)
    path = Path(output.path)
    if path.suffix.lower() in document.suffixes:
        if stores_of(path) and path.resolve() != document.path.resolve():
            raise InputError(f"{path} is the source of another translation. Name another file with `path`.")
        return path
    if not path.is_dir() and (path.suffix or path.exists()):
        endings = " or ".join(document.suffixes)
        raise InputError(f"Cannot write {path}: `path` takes a name that ends in {endings}, or a folder.")
    with suppress(OSError):  # Writing the book will name the cause.
        path.mkdir(exist_ok=True)
    return _default_path(document, target, output, path)


def check_outputs(documents: Sequence[Document], target: Language, output: Output) -> None:
    """Find out before the first paid request that every book can be built."""
    paths = [output_path(document, target, output) for document in documents]
    files = {path.resolve() for path in [*paths, *(document.path for document in documents)]}
    if len(documents) > 1 and len(files) < 2 * len(documents):
        raise InputError(
            "Each book of a series needs a file of its own. Give each once, and a folder to `path`."
        )
    if len(documents) > 1 and (output.title or output.identifier or output.cover):
        raise InputError(
            "`title`, `identifier` and `cover` are for one book. Give them to `translate build`."
        )
    for document, path in zip(documents, paths, strict=True):
        remembered = None
        if found := find_store(document.path, target):
            with Store(found) as store:
                remembered = store.facts.get(Imprint)
        document.try_writing(_edition(document, target, output, _imprint(document, output, remembered)), path)


def _imprint(document: Document, output: Output, remembered: Imprint | None) -> Imprint:
    given = {name: value for name in asdict(Imprint()) if (value := getattr(output, name)) is not None}
    if output.cover:
        given["cover"] = _from_folder_of(document, Path(output.cover))
    return replace(remembered or Imprint(), **given)


def _edition(document: Document, target: Language, output: Output, imprint: Imprint) -> Edition:
    cover = document.path.parent / imprint.cover if imprint.cover else None
    edition = Edition(target, output.bilingual, output.style, output.color, output.direction)
    metadata: dict[str, Any] = asdict(imprint) | {"cover": cover}
    return replace(edition, **metadata)


def _default_path(document: Document, target: Language, output: Output, folder: Path) -> Path:
    stem, tag, suffix = document.path.stem, target.tag.lower(), document.suffixes[0]
    if not output.bilingual:
        return folder / f"{stem}_{tag}{suffix}"
    usual, own = folder / f"{stem}_bilingual{suffix}", folder / f"{stem}_bilingual_{tag}{suffix}"
    is_taken = _is_another_languages(document, target, _from_folder_of(document, usual))
    return own if is_taken or own.exists() else usual


def _is_another_languages(document: Document, target: Language, name: str) -> bool:
    """Whether this is the usual name of a bilingual edition, and another language's store has written it."""
    if not (Path(name).stem.endswith("_bilingual") and (document.path.parent / name).exists()):
        return False
    for path in set(stores_of(document.path).values()) - {find_store(document.path, target)}:
        with suppress(InputError), Store(path) as other:
            if any(edition.path == name for edition in other.editions.all()):
                return True
    return False


def _is_another_books(edition: WrittenEdition, book: OpenBook) -> bool:
    """Whether the store was copied, and this edition is its original's."""
    path = book.document.path
    stem, _, ending = Path(edition.path).stem.rpartition("_")
    named_for = f"{stem}{path.suffix}" if ending in ("bilingual", book.target.tag.lower()) else ""
    owner = path.parent / (edition.book or named_for or path.name)
    return owner.exists() and not owner.samefile(path)


def _from_folder_of(document: Document, path: Path) -> str:
    folder, path = document.path.parent.resolve(), path.resolve()
    return os.fspath(path.relative_to(folder) if path.is_relative_to(folder) else path)
