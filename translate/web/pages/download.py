"""Download: either edition at any time, and the files that go to a reviewer or to another tool."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import FileResponse

import translate
from translate import Output
from translate.web.pages.common import (
    TRANSLATION,
    Answer,
    TheTranslation,
    Translation,
    fragment,
    receive,
    screen,
)

router = APIRouter(prefix=TRANSLATION)

# A book may be a web page with scripts, which must never run under the app's address.
_ANY_FILE = "application/octet-stream"


@router.get("/download")
def download(t: TheTranslation) -> Response:
    return screen("download", t, suffixes=t.site.card(t.book).suffixes)


@router.get("/edition")
def edition(t: TheTranslation, bilingual: bool = False, suffix: str = "") -> Response:
    """It is written beside the book, where the command line writes it."""
    suffixes, path = t.site.card(t.book).suffixes, None
    if suffix and suffix not in suffixes:
        raise HTTPException(404)
    if suffix and suffix != suffixes[0]:
        path = t.book.path.with_name(f"{t.book.path.stem}{'_bilingual' * bilingual}_{t.tag}{suffix}")
    path = t.site.worker.call(
        translate.build_edition, t.book.path, t.tag, output=Output(bilingual=bilingual, path=path)
    )
    return FileResponse(path, filename=path.name, media_type=_ANY_FILE)


@router.get("/glossary")
def glossary(
    t: TheTranslation, suffix: Literal[".xlsx", ".csv", ".tsv", ".txt", ".json"] = ".xlsx"
) -> Response:
    return _file(t, f"names{suffix}", t.project.export_names)


@router.get("/review")
def review(t: TheTranslation, suffix: Literal[".xlsx", ".xlf"] = ".xlsx") -> Response:
    return _file(t, f"review{suffix}", t.project.export_review)


@router.get("/report.html")
def report_page(t: TheTranslation) -> Response:
    return _file(t, "report.html", _write_report, t.book.path, t.tag, t.outline.title)


@router.put("/review")
async def import_review(request: Request, t: TheTranslation, name: str) -> Answer:
    with t.site.shelf.scratch(name) as file:
        await receive(request, file)
        imported = await run_in_threadpool(t.site.worker.call, t.project.import_review, file)
    return {"dialog": fragment("dialogs/imported.html", t=t, imported=imported)}


def _file(t: Translation, ending: str, write: Callable[..., object], *more: object) -> Response:
    with t.site.shelf.scratch(f"{t.book.path.stem}_{t.tag}_{ending}") as file:
        t.site.worker.call(write, file, *more)
        headers = {"Content-Disposition": f"attachment; filename*=utf-8''{quote(file.name)}"}
        return Response(file.read_bytes(), headers=headers, media_type=_ANY_FILE)


def _write_report(path: Path, book: Path, language: str, title: str) -> None:
    translate.write_report(translate.report_book(book, language=language), path, title)
