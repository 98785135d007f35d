"""How long the web app's screens take to open in Chromium, on a book of 100,000 paragraphs with a run going.

The book has 2,000 names. Nine tenths of it are translated first, and the run on the rest is never kept
waiting by the endpoint for long, so that it competes for the processor and the store.
"""

import os
import random
import re
import shutil
import time
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import median
from typing import NamedTuple
from urllib.parse import urlencode

from playwright.sync_api import Page, sync_playwright

import translate
from benchmarks.bench import LANGUAGE, MODEL, Bench
from benchmarks.process import ToolError
from benchmarks.tables import Table, Target, Targets
from glossary import Entry
from tests.epubs import make_epub, paragraphs
from tests.simulator import Simulator
from tests.web.served import OFFLINE, Served
from translate.session.records import Exchange, NameChanges, Outcome, Step
from translate.store import Store
from translate.unit import Unit

CHAPTERS, A_CHAPTER, NAMES = 1000, 100, 2000
TRANSLATED, A_REQUEST = 900, 16
TIMES = 15
TIME_SCALE = 0.01


class Opening(NamedTuple):
    """In seconds. The first is by the browser's clock, from the start of the navigation to its load event."""

    wall: float
    server_cpu: float
    browser_cpu: float


def measure(bench: Bench) -> Iterator[Table | Targets]:
    if not (chromium := shutil.which("chromium")):
        raise ToolError("This suite needs chromium.")
    (shelf := bench.scratch / "web" / "shelf").mkdir(parents=True)
    book = _long_book(bench.book("moby-dick"), shelf / "long.epub")
    with Simulator(book, time_scale=TIME_SCALE, model=MODEL) as simulator:
        project = _mostly_translated(book, simulator)
        with Served(shelf.parent, simulator.url, "--model", MODEL) as app, sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path=chromium, args=OFFLINE).new_page()
            url = _resume(page, app, simulator)
            opened = {
                screen: [_open(page, app, f"{url}/{path}") for path in paths]
                for screen, paths in _screens(project).items()
            }
            if "gauge going" not in page.content():
                raise ToolError("The run ended before the last page was opened.")
            facts = {
                "Paragraphs": f"{project.outline().total:,}",
                "Names": f"{len(project.names(quick=True).names):,}",
                "Requests meanwhile": len(simulator.requests),
                "Cores": len(os.sched_getaffinity(0)),
                "Load average": f"{os.getloadavg()[0]:.1f}",
            }
    yield Table(list(facts), [list(facts.values())])
    yield Table(
        ["Screen", "Median", "Median CPU of the server", "Median CPU of the browser"],
        [
            [screen, *(f"{median(kind):.2f} s" for kind in zip(*each, strict=True))]
            for screen, each in opened.items()
        ],
    )
    yield Targets(
        [
            Target(f"{screen}: slowest of {TIMES}, s", max(one.wall for one in each), 1, style=".2f")
            for screen, each in opened.items()
        ]
    )


def _resume(page: Page, app: Served, simulator: Simulator) -> str:
    """Returns the translation's address, once its run is sending requests."""
    page.set_default_timeout(0)
    page.goto(app.address)
    url = page.get_by_role("link", name="Read").get_attribute("href").removesuffix("/read")
    page.route("**/price", lambda route: route.abort())  # The forecast would only lengthen the wait.
    page.goto(f"{app.origin}{url}/setup")
    page.get_by_role("button", name="Save and resume").click()
    page.wait_for_url("**/progress")
    page.unroute_all()
    while not simulator.requests and page.locator(".gauge.going").count():
        time.sleep(1)
    return url


def _screens(project: translate.Project) -> dict[str, list[str]]:
    chapters = random.Random(0).sample(project.outline().chapters[:TRANSLATED], TIMES)
    return {
        "a chapter": [f"read?{urlencode({'chapter': chapter.member})}" for chapter in chapters],
        "the names": [f"names?start={100 * n}" for n in range(TIMES)],
    }


def _open(page: Page, app: Served, path: str) -> Opening:
    session = page.context.browser.new_browser_cdp_session()

    def cpu() -> tuple[float, float]:
        ticks = Path(f"/proc/{app.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        browser = session.send("SystemInfo.getProcessInfo")["processInfo"]
        return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK"), sum(each["cpuTime"] for each in browser)

    before = cpu()
    if not page.goto(app.origin + path).ok:
        raise ToolError(f"{path} did not open.")
    spent = [late - early for early, late in zip(before, cpu(), strict=True)]
    return Opening(
        page.evaluate("performance.getEntriesByType('navigation')[0].loadEventStart") / 1000, *spent
    )


def _long_book(novel: Path, path: Path) -> Path:
    """Each paragraph is twenty words of the novel and two made-up names."""
    chance, words = random.Random(0), re.findall(r"\b[a-z]+\b", " ".join(paragraphs(novel)))
    syllables = [a + b for a, b in product("bdkmrstvz", "aeiou")]
    names = chance.sample([f"{''.join(each).title()}x" for each in product(syllables, repeat=3)], NAMES)

    def paragraph() -> str:
        at, (one, other) = chance.randrange(len(words) - 20), chance.sample(names, 2)
        return f"Then, {one} {' '.join(words[at : at + 10])}, {other} {' '.join(words[at + 10 : at + 20])}."

    return make_epub(path, [[paragraph() for _ in range(A_CHAPTER)] for _ in range(CHAPTERS)])


def _mostly_translated(book: Path, simulator: Simulator) -> translate.Project:
    """Written straight into the store, as a run's requests would be, since the run would take long."""
    project, names = translate.prepare_project(book, LANGUAGE), simulator.spellings
    entries = [Entry(name, spellings[0], origin="asked") for name, spellings in names.items()]
    with Store(project.store_path, "write") as store:
        store.record(Step(names=NameChanges(entries)))
        units = store.units.in_book()[: TRANSLATED * A_CHAPTER]
        for start in range(0, len(units), A_REQUEST):
            outcomes = [
                Outcome(Unit(each.key, each.member, each.source), simulator.translate(each.source))
                for each in units[start : start + A_REQUEST]
            ]
            asked, raw = (
                "\n".join(texts) for texts in zip(*((o.unit.source, o.target) for o in outcomes), strict=True)
            )
            store.record(Step(Exchange("group", "", MODEL, asked, 0, raw=raw, cost=0.001), outcomes=outcomes))
    return project
