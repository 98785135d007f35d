"""Progress: how far the book is, and pausing and resuming it."""

import time
from typing import Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from translate import ChapterProgress
from translate.web.jobs import Ending
from translate.web.pages.common import TRANSLATION, Answer, TheTranslation, Translation, chapter_title, screen
from translate.web.pages.setup import no_keyring
from translate.web.settings import Amount
from translate.web.words import _, plainly, warning

router = APIRouter(prefix=TRANSLATION)

_MOST_SQUARES = 200


class Start(BaseModel):
    job: Literal["translate", "names"] = "translate"
    key: str = Field("", max_length=4000, repr=False)
    remember: bool = False
    cap: Amount = None


class Pause(BaseModel):
    now: bool = False


@router.get("/progress")
def progress(t: TheTranslation) -> Response:
    activity, folder = t.activity, t.site.shelf.folder
    return screen(
        "progress",
        t,
        chapters=_squares(t.outline.chapters),
        key=t.site.keys.state(t.setup),
        listed=sum(unit.target is not None for unit in t.project.listed()),
        warnings=[warning(each, folder) for each in activity.warnings],
        reason=activity.waiting and plainly(activity.waiting.reason, folder),
    )


@router.get("/pulse")
def pulse(t: TheTranslation, since: float = 0, checks: bool = False) -> Answer:
    """What an open page asks every second or so. With `checks`, it also waits for the check of names."""
    endings = [ending for ending in t.activity.endings if ending.at > since]
    return {
        "version": t.version(with_check=checks),
        "since": max((ending.at for ending in endings), default=since or time.time()),
        "news": [_news(t, ending) for ending in endings],
    }


@router.post("/start")
def start(t: TheTranslation, form: Start) -> Answer:
    is_kept = not form.key or t.site.keys.keep(t.setup, form.key.strip(), remember=form.remember)
    if "cap" in form.model_fields_set:
        t.project.set_cap(form.cap)
    if t.known_setup is None:
        return {"go": t.link("setup"), "say": _("Choose a model in the set-up first.")}
    if t.site.keys.state(t.setup) == "missing":
        return {"go": t.link("progress"), "say": _("Enter the key first.")}
    t.start(form.job)
    return {
        "go": t.link("progress" if form.job == "translate" else "names"),
        "say": "" if is_kept else no_keyring(),
    }


@router.post("/pause")
def pause(t: TheTranslation, form: Pause) -> Answer:
    t.site.worker.pause(t.project.store_path, now=form.now)
    return {}


def _squares(chapters: list[ChapterProgress]) -> list[ChapterProgress]:
    """In a very long book, several chapters share one."""
    size, squares = -(-len(chapters) // _MOST_SQUARES), []
    for start in range(0, len(chapters), size):
        group = chapters[start : start + size]
        title = chapter_title(group[0], start + 1) + " …" * (len(group) > 1)
        counts = (sum(getattr(each, name) for each in group) for name in ("total", "done", "failed"))
        squares.append(ChapterProgress(group[0].member, title, *counts))
    return squares


def _news(t: Translation, ending: Ending) -> Answer:
    if ending.error:
        return {"trouble": vars(t.site.explain(ending.error))}
    done = {
        "translate": _("The translation is finished."),
        "names": _("The names are ready."),
        "sample": _("The sample is ready."),
    }
    changed = _(
        "{n} paragraph has a new translation.|{n} paragraphs have a new translation.", n=ending.changed
    )
    return {
        "say": done.get(ending.job)
        or (changed if ending.changed else _("The model gave nothing better, so the text stays."))
    }
