"""What every screen needs: the server's state, the book that an address names, and templates."""

import time
from concurrent.futures import Future
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from pathlib import Path
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

import anyio
from fastapi import Depends, HTTPException, Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

import translate
from translate import ChapterProgress, InputError, Outline, Project, Rewrite, RouteOptions, Spend, StoredUnit
from translate.web import words
from translate.web.gate import STATIC
from translate.web.jobs import Job, Kind
from translate.web.keys import Keys
from translate.web.markup import as_change, as_html, differences, plain, with_word
from translate.web.reports import Check, LatestChecks
from translate.web.settings import Setup, check_given
from translate.web.shelf import Book, Card, Shelf, stamp_of
from translate.web.words import Trouble, WordedError, _
from translate.web.worker import Worker

TRANSLATION = "/books/{book_id}/{tag}"

_LATEST_TITLE = 8

Answer = dict[str, Any]


class Site:
    def __init__(self, folder: Path, given: RouteOptions) -> None:
        check_given(given)
        self.given = given
        self.shelf = Shelf(folder)
        self.keys = Keys(self.shelf, given)
        self.worker = Worker()
        self.checks = LatestChecks(self.worker)
        self.counting: dict[Path, Future[None]] = {}
        self.saved_at: dict[str, float] = {}
        self.models: dict[str, list[str]] = {}
        """What each endpoint listed when it was last tested."""
        self.way_back: dict[str, list[Rewrite]] = {}
        """What undoes each translation's latest replacement."""

    def card(self, book: Book) -> Card:
        card = self.shelf.records().cards.get(book.id)
        if card is None or card.stamp != stamp_of(book.path):
            card = self.worker.call(Card.of, book.path)
            with self.shelf.changing() as records:
                records.cards[book.id] = card
        return card

    def first_setup(self) -> Setup:
        """The command line's model if it named one, and else the one that was chosen last."""
        given, last = self.given, self.shelf.records().last_setup
        is_named = given.provider or given.api_base or given.api_format or given.model
        first = Setup.of(given)
        is_same = last and last.endpoint == first.endpoint and first.model in ("", last.model)
        return last.for_another_book() if last and (is_same or not is_named) else first

    def explain(self, error: BaseException) -> Trouble:
        return words.explain(error, self.shelf.folder)


@dataclass
class Translation:
    """One book in one language, for the length of a request."""

    site: Site
    book: Book
    tag: str
    project: Project

    def __post_init__(self) -> None:
        # Before anything is read, so that a page is never older than its version says.
        self._stamp = stamp_of(self.project.store_path)
        self.activity = self.site.worker.activity(self.project.store_path)

    @cached_property
    def url(self) -> str:
        return f"{self.book.url}/{self.tag}"

    def link(self, screen: str, **query: object) -> str:
        given = urlencode({name: value for name, value in query.items() if value})
        return f"{self.url}/{screen}{'?' * bool(given)}{given}"

    @cached_property
    def outline(self) -> Outline:
        return self.project.outline()

    @cached_property
    def check(self) -> Check:
        return self.site.checks.latest(self.project, self.tag)

    def version(self, *, with_check: bool = False) -> str:
        """It changes whenever a page of this translation may have."""
        return digest(self._stamp, self.activity, with_check and self.check.stamp)

    @cached_property
    def known_setup(self) -> Setup | None:
        """None if the command line began it with a model that the store does not tell."""
        route, options = self.project.last_run()
        return self.site.shelf.records().setups.get(self.url) or (Setup.of(route, options) if route else None)

    @property
    def setup(self) -> Setup:
        if self.known_setup:
            return self.known_setup
        kept = Setup.of(RouteOptions(), self.project.last_run()[1])
        own = kept.model_dump(include={"instructions", "source_language", "encoding", "name_script"})
        return self.site.first_setup().model_copy(update=own)

    @property
    def trouble(self) -> Trouble | None:
        """Why the last run stopped, unless another has been started or the set-up changed since."""
        endings, saved = self.activity.endings, self.site.saved_at.get(self.url, 0)
        error = endings[-1].error if endings and endings[-1].at > saved and not self.activity.job else None
        return self.site.explain(error) if error else None

    def ready_setup(self) -> Setup:
        if self.known_setup is None:
            raise WordedError(_("Choose a model in the set-up first."))
        if self.site.keys.state(self.known_setup) == "missing":
            raise WordedError(_("The key is missing. Enter it in the set-up."), "key")
        return self.known_setup

    def start(self, kind: Kind, *, model: str = "", **particulars: Any) -> None:
        setup, site = self.ready_setup(), self.site
        route = setup.route(site.keys.get(setup), site.given)
        options = setup.options(self.project.last_run()[1])
        if model and model != route.model:
            route, options = (
                replace(route, model=model, prompt_format=None),
                replace(options, context_window=None),
            )
        cap = self.project.outline().cap
        site.worker.start(
            Job(kind, self.project, self.tag, route, options, cap, thorough=setup.thorough, **particulars)
        )

    def estimate(self, keys: list[str], context: Literal["session", "none"]) -> Spend:
        route, options = self.setup.route(None, self.site.given), self.setup.options()
        return self.site.worker.call(
            self.project.estimate, keys, route, options=replace(options, context=context)
        )


def _site(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(_site)]


def book_with(site: TheSite, book_id: str) -> Book:
    """An address never holds a path, so it can name nothing that is not on the shelf."""
    if book := next((book for book in site.shelf.books() if book.id == book_id), None):
        return book
    raise HTTPException(404)


TheBook = Annotated[Book, Depends(book_with)]


def _translation(site: TheSite, book: TheBook, tag: str) -> Translation:
    if project := translate.projects_of(book.path).get(tag):
        return Translation(site, book, tag, project)
    raise HTTPException(404)


TheTranslation = Annotated[Translation, Depends(_translation)]


async def receive(request: Request, path: Path) -> None:
    """The gate has held the body to its limit."""
    async with await anyio.open_file(path, "wb") as file:
        async for chunk in request.stream():
            await file.write(chunk)


def digest(*things: object) -> str:
    return sha256(repr(things).encode(errors="replace")).hexdigest()[:12]


def fragment(template: str, /, **values: object) -> str:
    # A file's name may hold bytes that are no text.
    return _templates.get_template(template).render(values).encode(errors="replace").decode()


def page(template: str, status: int = 200, /, **values: object) -> HTMLResponse:
    now = time.time()
    return HTMLResponse(fragment(template, now=now, **{"t": None} | values), status)


def screen(name: str, t: Translation, /, **values: object) -> HTMLResponse:
    return page(f"{name}.html", t=t, screen=name, **values)


@dataclass(frozen=True)
class Paging:
    start: int
    size: int
    total: int

    @property
    def end(self) -> int:
        return min(self.total, self.start + self.size)


def language_or_none(tag: str) -> translate.Language | None:
    try:
        return translate.find_language(tag)
    except InputError:
        return None


def chapter_title(chapter: ChapterProgress, number: int) -> str:
    return chapter.title or _("Part {n}", n=number)


def _is_title(unit: StoredUnit, chapter: ChapterProgress, place: int) -> bool:
    """The store does not say which units are headings. In the contents, a title may be cut short."""
    text, title = plain(unit.source).casefold(), chapter.title.casefold()
    return place < _LATEST_TITLE and (text == title or (place == 0 and text in title))


def _said(text: str, /, **fields: object) -> Markup:
    return escape(words.phrase(text, fields.get("n"))).format(**words.with_commas(fields))


_templates = Environment(
    loader=PackageLoader("translate.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
_templates.globals.update(
    _=_said,
    as_change=as_change,
    as_html=as_html,
    chapter_title=chapter_title,
    digest=digest,
    is_title=_is_title,
    with_word=with_word,
    differences=differences,
    duration=words.duration,
    flaw=words.flaw,
    labels=words.labels,
    language_name=words.language_name,
    money=words.money,
    plain=plain,
    spoken=words.spoken,
    static=STATIC,
)
_templates.filters.update(figure="{:,}".format, bdi=Markup("<bdi>{}</bdi>").format)
