"""Names: the table, a person's changes to it, and what a change will do to the text."""

from collections.abc import Callable
from dataclasses import fields, replace
from pathlib import Path
from statistics import median
from typing import Annotated, Any, Literal
from unicodedata import combining, normalize

from fastapi import APIRouter, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, ConfigDict, Json, TypeAdapter

from glossary import Entry, read_glossary
from translate import EditConflict, Name, Search
from translate.web.pages.common import (
    TRANSLATION,
    Answer,
    Paging,
    TheTranslation,
    Translation,
    fragment,
    receive,
    screen,
)
from translate.web.reports import Slip
from translate.web.settings import Line
from translate.web.words import WordedError, _

router = APIRouter(prefix=f"{TRANSLATION}/names")

_A_PAGE = 50
_EXAMPLES = 5
_LONGEST_NAME = 60
_ORDERS: dict[str, Callable[[Name], Any]] = {
    "count": lambda name: -name.count,
    "source": lambda name: _folded(name.source),
    "rendering": lambda name: _folded(name.rendering or name.source),
    "standing": lambda name: name.standing == "approved",
}
_entries = TypeAdapter(list[Entry])


class Confirmation(BaseModel):
    confirmed: bool = False
    unsafe: Json[list[str]] = []
    asks_model: bool = False


class NameEdit(Confirmation):
    """What is not given stays as it was."""

    model_config = ConfigDict(str_strip_whitespace=True)

    was: Json[list[Entry]] = []
    source: Line = ""
    rendering: Line
    note: Line | None = None
    gender: Literal["", "female", "male"] | None = None
    kind: Literal["", "person", "place", "group", "term", "title"] | None = None
    forms: Line | None = None
    aliases: Line | None = None

    @property
    def entry(self) -> Entry:
        given = self.model_dump(
            include={"rendering", "note", "gender", "kind", "forms", "aliases"}, exclude_none=True
        )
        for name in given.keys() & {"forms", "aliases"}:
            given[name] = tuple(filter(None, map(_one_line, given[name].replace("｜", "|").split("|"))))
        given |= {name: _one_line(given[name]) for name in given.keys() & {"rendering", "note"}}
        return replace(self.was[0] if self.was else Entry(_one_line(self.source), ""), **given)


class Many(Confirmation):
    entries: Json[list[Entry]]


@router.get("")
def names(
    t: TheTranslation,
    q: str = "",
    show: Literal["", "open", "approved"] = "",
    sort: Literal["count", "source", "rendering", "standing"] = "count",
    start: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    table = t.project.names(quick=True)
    if any(not name.count for name in table.names):
        _count(t)
    chosen = sorted(_chosen(table.names, q, show), key=_ORDERS[sort])
    start = min(start, max(0, len(chosen) - 1) // _A_PAGE * _A_PAGE)
    return screen(
        "names",
        t,
        rows=[(name, _packed([_entry(name)])) for name in chosen[start : start + _A_PAGE]],
        total=len(table.names),
        approved=sum(name.standing == "approved" for name in table.names),
        unapproved=sum(name.standing == "proposed" for name in chosen),
        rivals={
            each.source: each.rival for each in table.conflicts if not each.reason.startswith("replaced")
        },
        paging=Paging(start, _A_PAGE, len(chosen)),
        query={"q": q, "show": show, "sort": sort},
    )


@router.get("/entry")
def entry(t: TheTranslation, source: str = "") -> Answer:
    name = next((name for name in t.project.names(quick=True).names if name.source == source), None)
    search = Search(source, match_case=True, whole_words=True) if name else None
    found = (
        t.site.worker.call(t.project.find, search, in_source=True, limit=_EXAMPLES).units if search else []
    )
    was = _packed([_entry(name)] if name else [])
    return {"dialog": fragment("dialogs/name.html", t=t, name=name, was=was, units=found)}


@router.post("/edit")
def edit(t: TheTranslation, form: NameEdit) -> Answer:
    new, was = form.entry, next(iter(form.was), None)
    if not new.source:
        raise WordedError(_("Give the name as the book writes it."), "source")
    if not form.confirmed and (was is None or was.renderings != new.renderings):
        hidden = form.model_dump(exclude={"was", *Confirmation.model_fields}, exclude_none=True)
        if asking := _ask(t, [new], "edit", hidden | {"was": _packed(form.was)}):
            return asking
    _check_model(t, form)
    try:
        swapped = t.site.worker.call(t.project.edit_name, new, was=was)
    except EditConflict:
        if was:
            raise
        raise WordedError(_("The table has that name already."), "source") from None
    return _done(t, form, swapped, _("Saved."))


@router.post("/approve")
def approve(t: TheTranslation, q: str = "", show: str = "") -> Answer:
    proposed = [
        _entry(name)
        for name in _chosen(t.project.names(quick=True).names, q, show)
        if name.standing == "proposed"
    ]
    t.site.worker.call(t.project.set_names, proposed)
    return {"say": _("{n} name is approved.|{n} names are approved.", n=len(proposed))}


@router.post("/allow")
def allow(t: TheTranslation, slip: Slip) -> Answer:
    """A spelling that the check took for a slip, such as a nickname."""
    was = next((_entry(each) for each in t.project.names(quick=True).names if each.source == slip.name), None)
    entry = was or Entry(slip.name, slip.expected)
    t.site.worker.call(t.project.edit_name, replace(entry, aliases=(*entry.aliases, slip.found)), was=was)
    return {"say": _("Saved.")}


@router.post("/remove")
def remove(t: TheTranslation, form: NameEdit) -> Answer:
    t.project.forget_names([entry.source for entry in form.was])
    undo = {"url": t.link("names/set"), "label": _("Undo"), "body": {"entries": _packed(form.was)}}
    return {"say": _("{name} is out of the table.", name=form.entry.source), "undo": undo}


@router.put("/import")
async def import_glossary(request: Request, t: TheTranslation, name: str) -> Answer:
    with t.site.shelf.scratch(name) as file:
        await receive(request, file)
        return await run_in_threadpool(_import, t, file)


@router.post("/set")
def set_many(t: TheTranslation, form: Many) -> Answer:
    _check_model(t, form)
    swapped = t.site.worker.call(t.project.set_names, form.entries)
    return _done(t, form, swapped, _("{n} name is approved.|{n} names are approved.", n=len(form.entries)))


def _import(t: Translation, file: Path) -> Answer:
    glossary = t.site.worker.call(read_glossary, file, t.tag)
    if not glossary.entries:
        raise WordedError(_("That file holds no names. A line of a glossary looks like this: Ahab = 亚哈"))
    if median(len(entry.source) for entry in glossary.entries) > _LONGEST_NAME:
        raise WordedError(
            _("That file holds sentences, not names. Corrections go in on the Download screen.")
        )
    hidden = {"entries": _packed(glossary.entries)}
    return _ask(t, glossary.entries, "set", hidden, glossary.problems) or {}


def _ask(
    t: Translation, entries: list[Entry], action: str, hidden: Answer, problems: Any = None
) -> Answer | None:
    """A dialog that shows what the change will do. One name that changes no text needs none."""
    preview = t.site.worker.call(t.project.preview_names, entries) if t.outline.done else None
    if action == "edit" and not (preview and (preview.rewrites or preview.unsafe or preview.edited)):
        return None
    return {
        "dialog": fragment(
            "dialogs/rename.html",
            t=t,
            entries=entries,
            action=action,
            hidden=hidden,
            problems=problems or [],
            preview=preview,
            estimate=t.estimate(preview.unsafe, "none") if preview and preview.unsafe else None,
        )
    }


def _check_model(t: Translation, form: Confirmation) -> None:
    """Before anything is changed, so that the same dialog can be sent again."""
    if form.asks_model and form.unsafe:
        t.ready_setup()


def _done(t: Translation, form: Confirmation, swapped: int, said: str) -> Answer:
    if form.asks_model and form.unsafe:
        t.start("rename", keys=tuple(form.unsafe))
    return {"say": _("{n} paragraph is changed.|{n} paragraphs are changed.", n=swapped) if swapped else said}


def _count(t: Translation) -> None:
    """In the background, since it reads the whole book. The page shows the counts when they come."""
    store, counting = t.project.store_path, t.site.counting
    if store not in counting or counting[store].done():
        counting[store] = t.site.worker.submit(t.project.count_names)


def _chosen(names: list[Name], query: str, show: str) -> list[Name]:
    wanted = _folded(query.strip())
    return [
        name
        for name in names
        if not show or (name.standing == "approved") == (show == "approved")
        if not wanted
        or wanted in _folded(" ".join([name.source, name.rendering or "", name.note, *name.forms]))
    ]


def _entry(name: Name) -> Entry:
    return Entry(**{field.name: getattr(name, field.name) for field in fields(Entry)})


def _packed(entries: list[Entry]) -> str:
    return _entries.dump_json(entries).decode()


def _folded(text: str) -> str:
    return "".join(letter for letter in normalize("NFKD", text.casefold()) if not combining(letter))


def _one_line(text: str) -> str:
    return " ".join(text.split())
