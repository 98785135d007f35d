"""Find and replace, through the whole book."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from translate import Rewrite, Search, StoredUnit
from translate.web.markup import Highlight
from translate.web.pages.common import (
    TRANSLATION,
    Answer,
    Paging,
    TheTranslation,
    chapter_title,
    digest,
    screen,
)
from translate.web.settings import Line
from translate.web.words import WordedError, _

router = APIRouter(prefix=TRANSLATION)

_A_PAGE = 50


class Find(BaseModel):
    q: Line = ""
    by: Line = ""
    match_case: bool = False
    whole_words: bool = False
    in_source: bool = False
    start: int = Field(0, ge=0)
    only: str = ""
    """The key of the one paragraph to replace in."""

    @property
    def search(self) -> Search:
        return Search(self.q, self.match_case, self.whole_words)


@router.get("/find")
def find(t: TheTranslation, form: Annotated[Find, Query()]) -> Response:
    found = (
        t.project.find(form.search, in_source=form.in_source, start=form.start, limit=_A_PAGE)
        if form.q
        else None
    )
    rows, total = ([(unit, *_shown(unit, form)) for unit in found.units], found.total) if found else ([], 0)
    titles = {each.member: chapter_title(each, number) for number, each in enumerate(t.outline.chapters, 1)}
    query = form.model_dump(exclude={"start", "only"})
    return screen(
        "find", t, form=form, rows=rows, titles=titles, paging=Paging(form.start, _A_PAGE, total), query=query
    )


@router.post("/replace")
def replace(t: TheTranslation, form: Find) -> Answer:
    if not form.q or form.in_source:
        raise WordedError(_("Say what to find in the translation."), "q")
    changed = t.project.replace(form.search, form.by, keys=[form.only] if form.only else None)
    t.site.way_back[t.url] = back = [Rewrite(each.key, each.new, each.old) for each in changed]
    undo = {"url": t.link("undo", of=digest(back)), "label": _("Undo"), "body": {}} if changed else None
    return {"say": _("{n} paragraph is changed.|{n} paragraphs are changed.", n=len(changed)), "undo": undo}


@router.post("/undo")
def undo(t: TheTranslation, of: str) -> Answer:
    if digest(back := t.site.way_back.get(t.url, [])) != of:
        raise WordedError(
            _("Only the latest replacement can be undone. Each paragraph's history has the rest.")
        )
    restored = t.project.rewrite(back)
    return {"say": _("{n} paragraph is as it was.|{n} paragraphs are as they were.", n=restored)}


def _shown(unit: StoredUnit, form: Find) -> tuple[list[Highlight], str]:
    """What to mark, and the translation with each replacement written in after its match."""
    text = unit.source if form.in_source else unit.target or ""
    places, spans, by = form.search.spans(text), [], "" if form.in_source else form.by
    for before, (start, end) in enumerate(places):
        start, end = start + before * len(by), end + before * len(by)
        spans += [Highlight(start, end, "lost" if by else "found"), Highlight(end, end + len(by), "gained")]
        text = text[:end] + by + text[end:]
    return spans, text if by else ""
