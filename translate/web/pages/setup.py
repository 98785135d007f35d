"""Set up: the language and the model, the price before anything is spent, and a sample."""

import time
from dataclasses import replace
from typing import Literal

from fastapi import APIRouter, Response
from fastapi.responses import RedirectResponse
from pydantic import Field

import translate
from translate import EditConflict, InputError, Language, Options, RouteOptions
from translate.web.pages.common import (
    TRANSLATION,
    Answer,
    Site,
    TheBook,
    TheSite,
    TheTranslation,
    Translation,
    digest,
    fragment,
    language_or_none,
    page,
)
from translate.web.settings import OWN_ROUTES, SERVICES, Amount, Line, Setup
from translate.web.shelf import Book
from translate.web.words import WordedError, _, language_name, spoken, warning

router = APIRouter()

_TAGS = "en zh-Hans zh-Hant ja ko es fr de pt pt-BR it ru uk pl cs nl sv da no fi el hu tr ar fa he hi vi id"
_OFFERED = _TAGS.split()
"""The languages in the list. Any other can be typed."""

Then = Literal["save", "sample", "names", "translate"]


class Form(Setup):
    language: Line = ""
    cap: Amount = None
    key: str = Field("", max_length=4000, repr=False)
    remember: bool = False
    saw: Line = ""
    """The version of the settings that the page showed."""
    then: Then = "save"

    @property
    def setup(self) -> Setup:
        unused = {"api_base": ""} if self.provider in OWN_ROUTES else {}
        source = {
            "source_language": self.source_language and _language(self.source_language, "source_language").tag
        }
        return Setup.model_validate(self.model_dump(include=set(Setup.model_fields)) | unused | source)

    @property
    def target(self) -> Language:
        if not self.language:
            raise WordedError(_("Choose the language to translate into."), "language")
        return _language(self.language, "language")

    def route_at(self, site: Site) -> RouteOptions:
        return self.setup.route(self.key or site.keys.get(self.setup), site.given)


@router.get("/books/{book_id}")
def open_book(book: TheBook) -> Response:
    tag = next(iter(translate.projects_of(book.path)), None)
    return RedirectResponse(f"{book.url}/{tag}/progress" if tag else f"{book.url}/setup")


@router.get("/books/{book_id}/setup")
def first_setup(site: TheSite, book: TheBook) -> Response:
    source = language_or_none(site.card(book).source_language)
    likely = filter(None, map(language_or_none, (site.shelf.records().last_language, spoken())))
    free = (
        each for each in likely if not (source and source.reads_as(each)) and not _existing(site, book, each)
    )
    return _page(site, book, None, site.first_setup(), next(free, None))


@router.get(f"{TRANSLATION}/setup")
def later_setup(t: TheTranslation) -> Response:
    return _page(t.site, t.book, t, t.setup, t.outline.target)


@router.post("/books/{book_id}/price")
def price(site: TheSite, book: TheBook, form: Form) -> Answer:
    try:
        shown = _forecast(site, book, form)
    except InputError as error:
        shown = fragment("parts/price.html", trouble=site.explain(error))
    return {"price": shown}


@router.post("/key")
def key_state(site: TheSite, form: Form) -> Answer:
    return {"key": site.keys.state(form.setup)}


@router.post("/key/forget")
def forget_key(site: TheSite, form: Form) -> Answer:
    site.keys.forget(form.setup)
    return {"key": site.keys.state(form.setup), "say": _("The key is forgotten.")}


@router.post("/key/test")
def try_key(site: TheSite, form: Form) -> Answer:
    route, service = form.route_at(site), SERVICES.get(form.provider)
    if not form.key and site.keys.state(form.setup) == "missing":
        raise WordedError(_("Enter the key first."), "key")
    models = site.models[form.setup.endpoint] = site.worker.call(translate.list_models, route)
    only = models[0] if len(models) == 1 else ""
    model = form.model or (service.default_model if service else "") or only
    if form.provider == "local":
        said = _("The model is downloaded when it is first needed, which takes several GB.")
    elif model:
        answered = site.worker.call(translate.try_model, replace(route, model=model))
        said = _("It works: {model} answered.", model=answered)
    else:
        said = _("Models that the service lists: {n}. Choose one, and test again.", n=len(models))
    return {"models": models, "model": model, "tested": said}


@router.post("/books/{book_id}/setup")
def save(site: TheSite, book: TheBook, form: Form) -> Answer:
    target, setup = form.target, form.setup
    t = _existing(site, book, target)
    options = _options(t, setup)
    if t and not form.saw.startswith(f"{t.tag} "):
        raise WordedError(
            _("The book has a translation into that language already. Open it from the shelf."), "language"
        )
    if t and form.saw != _version(t):
        raise EditConflict
    if form.then != "save" and not form.key and site.keys.state(setup) == "missing":
        raise WordedError(_("Enter the key first."), "key")
    _check_model(site, form, options)
    if t is None:
        project = site.worker.call(translate.prepare_project, book.path, target.tag, options=options)
        t = Translation(site, book, target.tag.lower(), project)
    is_kept = site.keys.keep(setup, form.key, remember=form.remember)
    t.project.set_cap(form.cap)
    with site.shelf.changing() as records:
        records.setups[t.url] = records.last_setup = setup
        records.last_language = target.tag
    site.saved_at[t.url] = time.time()
    t = replace(t)
    said = _("Saved.") if form.then == "save" else ""
    return {"go": _go_on(t, form.then), "say": said if is_kept else no_keyring()}


def no_keyring() -> str:
    return _(
        "This computer has no keyring that Seamline can use, so the key is kept only until Seamline stops."
    )


def _go_on(t: Translation, then: Then) -> str:
    """A run that is going takes the new settings up at once, as a lower cap must."""
    if then == "translate" or then == "names":
        t.start(then)
        return t.link("progress" if then == "translate" else "names")
    if t.activity.long_job:
        t.start(t.activity.long_job)
    if then == "save":
        return t.link("setup")
    sample = t.project.units_with(t.site.card(t.book).sample)
    is_again = all(unit.target for unit in sample)
    t.start("sample", keys=tuple(unit.key for unit in sample) if is_again else ())
    return f"{t.link('setup')}#sample"


def _check_model(site: Site, form: Form, options: Options) -> None:
    has_price = site.worker.call(translate.has_price, form.route_at(site), options=options)
    if form.cap is not None and not has_price:
        raise WordedError(
            _("A cap needs the model's price, which Seamline does not know. Enter it, or empty the cap."),
            "input",
            "output",
        )


def _forecast(site: Site, book: Book, form: Form) -> str:
    target = form.target
    t = _existing(site, book, target)
    route, options = replace(form.route_at(site), key=None), _options(t, form.setup)
    forecast = site.worker.call(
        translate.forecast_book, book.path, target.tag, route, options=options, curve=()
    )
    service = SERVICES.get(form.provider)
    is_free = form.provider in OWN_ROUTES or bool(service and not service.is_hosted)
    return fragment(
        "parts/price.html",
        trouble=None,
        forecast=forecast,
        is_free=is_free,
        form=form,
        spent=(t and t.outline.spend.cost) or 0,
    )


def _language(typed: str, field: str) -> Language:
    """The list shows each language under the name that the user's own language has for it."""
    listed = {language_name(tag).casefold(): tag for tag in _OFFERED}
    if found := language_or_none(listed.get(typed.casefold(), typed)):
        return found
    raise WordedError(
        _("Seamline does not know that language. Try its English name, or a tag such as fr."), field
    )


def _options(t: Translation | None, setup: Setup) -> Options:
    return setup.options(t.project.last_run()[1] if t else Options())


def _existing(site: Site, book: Book, language: Language) -> Translation | None:
    for tag, project in translate.projects_of(book.path).items():
        if translate.find_language(tag).is_same_as(language):
            return Translation(site, book, tag, project)
    return None


def _version(t: Translation) -> str:
    return f"{t.tag} {digest(t.setup, t.outline.cap)}"


def _page(site: Site, book: Book, t: Translation | None, setup: Setup, target: Language | None) -> Response:
    card = site.card(book)
    name = target and (language_name(target.tag) if target.tag in _OFFERED else target.tag)
    return page(
        "setup.html",
        t=t,
        screen="setup",
        book=book,
        card=card,
        warnings=[warning(each, site.shelf.folder) for each in card.warnings],
        setup=setup,
        language=name or "",
        offered=_OFFERED,
        services=SERVICES.values(),
        key=site.keys.state(setup),
        saw=_version(t) if t else "",
        sample=t.project.units_with(card.sample) if t else [],
    )
