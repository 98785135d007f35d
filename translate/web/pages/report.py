"""The report: the map of names, where a break leads to its paragraph."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from translate.web.pages.common import TRANSLATION, Answer, Paging, TheTranslation, fragment, screen
from translate.web.reports import COLUMNS

router = APIRouter(prefix=TRANSLATION)

_A_PAGE = 100


@router.get("/report")
def report(
    t: TheTranslation, q: str = "", broken: bool = False, start: Annotated[int, Query(ge=0)] = 0
) -> Response:
    check = t.check
    findings = check.findings
    tracks = [
        track
        for track in sorted(findings.tracks if findings else [], key=lambda track: not track.breaks)
        if q.strip().casefold() in f"{track.source} {track.rendering}".casefold()
        if not broken or track.breaks or track.is_suspect
    ]
    return screen(
        "report",
        t,
        findings=findings,
        trouble=check.error and t.site.explain(check.error),
        tracks=tracks[start : start + _A_PAGE],
        columns=COLUMNS,
        paging=Paging(start, _A_PAGE, len(tracks)),
        query={"q": q, "broken": broken},
    )


@router.get("/mend")
def ask_to_mend(t: TheTranslation) -> Answer:
    keys = list({each.key for each in t.check.findings.breaks} if t.check.findings else ())
    return {"dialog": fragment("dialogs/mend.html", t=t, count=len(keys), estimate=t.estimate(keys, "none"))}


@router.post("/mend")
def mend(t: TheTranslation) -> Answer:
    t.start("mend")
    return {}
