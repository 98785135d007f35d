"""The shelf: every book, a new one, and a new version of one."""

import filecmp
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

import translate
from translate import InputError, SeamlineError
from translate.web.gate import LARGEST_BOOK, MEGABYTE
from translate.web.pages.common import (
    Answer,
    Site,
    TheBook,
    TheSite,
    Translation,
    book_with,
    digest,
    fragment,
    page,
    receive,
)
from translate.web.shelf import Book, Card
from translate.web.words import Trouble, WordedError, _

router = APIRouter()


class Upload(BaseModel):
    name: str
    replaces: str = ""
    """A book's id, as is the next."""
    dropped_on: str = ""
    is_new: bool = False


@dataclass
class Shelved:
    book: Book
    title: str
    translations: list[Translation]
    troubles: list[Trouble]


@router.get("/")
def shelf(site: TheSite) -> Response:
    cards, books = site.shelf.records().cards, []
    for book in site.shelf.books():
        shelved = Shelved(book, cards[book.id].title if book.id in cards else book.path.stem, [], [])
        for each in _translations(site, book):
            try:
                shelved.title = each.outline.title
                shelved.translations.append(each)
            except InputError as error:
                shelved.troubles.append(site.explain(error))
        books.append(shelved)
    books.sort(key=lambda each: -max(path.stat().st_mtime for path in _files(each)))
    return page("shelf.html", books=books, folder=site.shelf.folder, limit=LARGEST_BOOK // MEGABYTE)


@router.get("/pulse")
def pulse(site: TheSite) -> Answer:
    books = site.shelf.books()
    return {
        "version": digest(books, [each.version() for book in books for each in _translations(site, book)])
    }


@router.put("/books")
async def upload(request: Request, site: TheSite, wish: Annotated[Upload, Query()]) -> Answer:
    with site.shelf.scratch(wish.name) as file:
        await receive(request, file)
        return await run_in_threadpool(_shelve, site, file, wish)


@router.get("/books/{book_id}/remove")
def ask_to_remove(book: TheBook) -> Answer:
    return {"dialog": fragment("dialogs/remove_book.html", book=book)}


@router.post("/books/{book_id}/remove")
def remove(site: TheSite, book: TheBook) -> Answer:
    _require_idle(site, book)
    site.shelf.remove(book)
    return {"say": _("The book is off the shelf.")}


def _shelve(site: Site, file: Path, wish: Upload) -> Answer:
    if wish.replaces:
        return _renew(site, book_with(site, wish.replaces), file)
    like = book_with(site, wish.dropped_on) if wish.dropped_on else Book(site.shelf.folder / file.name)
    if not wish.is_new and like in site.shelf.books() and like.path.suffix.lower() == file.suffix.lower():
        if filecmp.cmp(file, like.path, shallow=False):
            return {"go": like.url, "say": _("That book is on the shelf already.")}
        return {"dialog": fragment("dialogs/new_version.html", book=like)}
    card = site.worker.call(Card.of, file)
    book = site.shelf.add(file)
    with site.shelf.changing() as records:
        records.cards[book.id] = card.model_copy(
            update={"title": book.path.stem} if card.title == file.stem else {}
        )
    return {"go": f"{book.url}/setup"}


def _renew(site: Site, book: Book, file: Path) -> Answer:
    """The old file is put away, and comes back if the stores will not take the new one."""
    if file.suffix.lower() != book.path.suffix.lower():
        raise WordedError(
            _("A new version must be in the same format as the book: {suffix}.", suffix=book.path.suffix)
        )
    _require_idle(site, book)
    site.worker.call(Card.of, file)  # It must be readable before the old one is touched.
    old = site.shelf.put_away(book.path) / book.path.name
    file.rename(book.path)
    try:
        translations = _prepare(site, book)
    except SeamlineError as error:
        old.replace(book.path)
        _prepare(site, book)
        raise WordedError(
            _("That seems to be another book, so nothing was changed. Add it as a book of its own.")
        ) from error
    if not translations:
        return {"go": f"{book.url}/setup"}
    outline = translations[0].outline
    said = _(
        "The new version is in. Paragraphs left to translate: {n}.",
        n=outline.total - outline.done,
    )
    return {"go": translations[0].link("progress"), "say": said}


def _prepare(site: Site, book: Book) -> list[Translation]:
    translations = _translations(site, book)
    for each in translations:
        site.worker.call(translate.prepare_project, book.path, each.tag, options=each.project.last_run()[1])
    return translations


def _require_idle(site: Site, book: Book) -> None:
    if any(each.activity.job for each in _translations(site, book)):
        raise WordedError(_("This book is being translated. Pause it first."))


def _translations(site: Site, book: Book) -> list[Translation]:
    return [Translation(site, book, *each) for each in translate.projects_of(book.path).items()]


def _files(shelved: Shelved) -> list[Path]:
    return [shelved.book.path, *(each.project.store_path for each in shelved.translations)]
