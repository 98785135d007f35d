"""Read and proofread: a chapter beside its source, and what can be done to a paragraph."""

import re
from collections import defaultdict
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, HTTPException, Query, Response
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

from translate import EditConflict, NameMarks, Rewrite, StoredUnit, UnitPage
from translate.web.markup import Highlight, plain, with_every_marker
from translate.web.pages.common import (
    TRANSLATION,
    Answer,
    Paging,
    TheTranslation,
    Translation,
    fragment,
    screen,
)
from translate.web.reports import Slip
from translate.web.settings import Line
from translate.web.words import WordedError, _

router = APIRouter(prefix=TRANSLATION)

_A_PAGE = 200
_LONGEST_PARAGRAPH = 200_000

Scope = Literal["paragraph", "chapter", "listed"]


@dataclass
class ReaderRow:
    unit: StoredUnit
    source_marks: list[Highlight]
    target_marks: list[Highlight]
    breaks: list[Slip]


class Seen(BaseModel):
    key: str
    was: str


class ParagraphEdit(Seen):
    text: str = Field(max_length=_LONGEST_PARAGRAPH)
    is_stored_text: bool = False
    """Whether it is an earlier translation, or an edit sent again, whose markers are to stay as they are."""


class Again(BaseModel):
    scope: Scope = "paragraph"
    key: str = ""
    hint: Annotated[str, Field(max_length=2000)] = ""
    model: Line = ""


@router.get("/read")
def read(
    t: TheTranslation, chapter: str = "", at: str = "", start: Annotated[int, Query(ge=0)] = 0
) -> Response:
    shown = _page(t, chapter, at, start)
    chapters, breaks = t.outline.chapters, _breaks(t)
    number = [each.member for each in chapters].index(shown.units[0].member)
    marks = t.project.names_in(shown.units)
    return screen(
        "read",
        t,
        rows=[_row(unit, marks[unit.key], breaks.get(unit.key, [])) for unit in shown.units],
        number=number,
        at=at,
        paging=Paging(shown.start, _A_PAGE, shown.total),
        to_check=len(breaks.keys() | {unit.key for unit in t.project.listed()}),
    )


@router.get("/next")
def next_to_check(t: TheTranslation, position: int, back: bool = False) -> Answer:
    """The listed paragraphs and the breaks, in reading order and round again."""
    units = t.project.units_with([*_breaks(t), *(unit.key for unit in t.project.listed())])
    if not units:
        return {"say": _("Nothing is left to check.")}
    places = [unit.position or 0 for unit in units]
    at = (
        sum(place < position for place in places) - 1 if back else sum(place <= position for place in places)
    ) % len(units)
    said = _("{n} of {total} to check", n=at + 1, total=len(units))
    return {"key": units[at].key, "url": t.link("read", at=units[at].key), "place": said}


@router.post("/edit", response_model=None)
def edit(t: TheTranslation, form: ParagraphEdit) -> Answer | Response:
    unit = _unit(t, form.key)
    if not plain(form.text):
        raise WordedError(_("A translation cannot be empty."))
    text = form.text if form.is_stored_text else with_every_marker(form.text, unit.source, unit.markers)
    try:
        t.project.edit(form.key, text, was=form.was)
    except EditConflict:
        dialog = fragment("dialogs/conflict.html", t=t, unit=_unit(t, form.key), mine=text, form=form)
        return JSONResponse({"dialog": dialog}, 409)
    return {"say": _("Saved.")}


@router.post("/accept")
def accept(t: TheTranslation, form: Seen) -> Answer:
    t.project.accept(form.key, was=form.was)
    return {}


@router.post("/respell")
def respell(t: TheTranslation, slip: Slip) -> Answer:
    old = new = _unit(t, slip.key).target or ""
    for span in reversed(_places_of(slip, old)):
        new = new[: span.start] + slip.expected + new[span.end :]
    if new == old or not t.project.rewrite([Rewrite(slip.key, old, new)]):
        raise WordedError(_("That spelling cannot be swapped here. Edit the paragraph instead."))
    return {"say": _("Saved.")}


@router.get("/history")
def history(t: TheTranslation, key: str) -> Answer:
    return {
        "dialog": fragment("dialogs/history.html", t=t, unit=_unit(t, key), revisions=t.project.history(key))
    }


@router.get("/again")
def ask_again(t: TheTranslation, scope: Scope = "paragraph", key: str = "") -> Answer:
    units = _units_in(t, scope, key)
    estimate = t.estimate([unit.key for unit in units], "session")
    return {
        "dialog": fragment("dialogs/again.html", t=t, scope=scope, key=key, units=units, estimate=estimate)
    }


@router.post("/again")
def again(t: TheTranslation, form: Again) -> Answer:
    keys = tuple(unit.key for unit in _units_in(t, form.scope, form.key))
    t.start("again", keys=keys, hint=form.hint.strip(), model=form.model.strip())
    return {}


def _units_in(t: Translation, scope: Scope, key: str) -> list[StoredUnit]:
    """Only a paragraph that is asked for by itself loses a person's edit."""
    if scope == "paragraph":
        return [_unit(t, key)]
    units = t.project.listed() if scope == "listed" else t.project.units(key, limit=t.outline.total).units
    if units := [unit for unit in units if unit.origin != "edited"]:
        return units
    raise WordedError(_("There is nothing here that you have not edited yourself."))


def _page(t: Translation, chapter: str, at: str, start: int) -> UnitPage:
    """By default the page where the story starts, if that is known."""
    card = t.site.shelf.records().cards.get(t.book.id)
    wanted = [at] if at else card.sample[:1] if card and not chapter else []
    if found := t.project.units_with(wanted):
        return t.project.page_with(found[0].key, limit=_A_PAGE)
    if chapter not in (each.member for each in t.outline.chapters):
        chapter, start = t.outline.chapters[0].member, 0
    shown = t.project.units(chapter, start=start, limit=_A_PAGE)
    return shown if shown.units else t.project.units(chapter, limit=_A_PAGE)


def _breaks(t: Translation) -> dict[str, list[Slip]]:
    """By key. The check may be older than the text, so a break that has been mended is left out here."""
    slips = t.check.findings.breaks if t.check.findings else []
    texts = {unit.key: unit.target or "" for unit in t.project.units_with(slip.key for slip in slips)}
    breaks = defaultdict(list)
    for slip in slips:
        if slip.found in plain(texts.get(slip.key, "")):
            breaks[slip.key].append(slip)
    return breaks


def _places_of(slip: Slip, coded: str) -> list[Highlight]:
    """雅各 is no slip where it is a part of 雅各布."""
    right, wrong = (
        [Highlight(*found.span(), "rival") for found in re.finditer(re.escape(spelling), coded)]
        for spelling in (slip.expected, slip.found)
    )
    return _outside(wrong, right) if slip.found in slip.expected else wrong


def _outside(spans: list[Highlight], taken: list[Highlight]) -> list[Highlight]:
    return [span for span in spans if not any(t.start < span.end and span.start < t.end for t in taken)]


def _row(unit: StoredUnit, names: NameMarks, breaks: list[Slip]) -> ReaderRow:
    source, target = (
        [
            Highlight(start, end, "name", f"{entry.source} → {entry.renderings[0]}")
            for start, end, entry in marks
        ]
        for marks in (names.source, names.target)
    )
    rivals = [span for slip in breaks for span in _places_of(slip, unit.target or "")]
    return ReaderRow(unit, source, rivals + _outside(target, rivals), breaks)


def _unit(t: Translation, key: str) -> StoredUnit:
    if found := t.project.units_with([key]):
        return found[0]
    raise HTTPException(404)
