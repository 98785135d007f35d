"""One server, one endpoint and one browser serve all these tests. Each test has a book of its own."""

import shutil
import threading
from contextlib import contextmanager
from itertools import count

import pytest

import translate
from tests.epubs import make_epub
from tests.simulator import Simulator
from tests.web.served import KEY, OFFLINE, PATIENCE, Served, until

HOSTILE = "<img src=x onerror=alert(1)>"
DAYS = "".join(
    f"<p>On day {n} the keeper and Mira counted the boats of Varrow for Tom.</p>" for n in range(1, 21)
)
PAGES = {
    "gate.xhtml": "<h1>Chapter 1. The Gate</h1>"
    "<p>Then Mira saw the <em>white</em> whale<a href='sea.xhtml#note'>1</a> and ran to the gate.</p>"
    "<p>The sign said &lt;img src=x onerror=alert(1)&gt; in chalk.</p><script>alert(2)</script>" + DAYS,
    "sea.xhtml": "<h1>Chapter 2. The Sea</h1><p id='note'>A whale is no fish, said Tom to Mira.</p>"
    + DAYS.replace("day", "night"),
}
_numbers = count(1)


class Copy:
    """A copy of the book on the shelf."""

    def __init__(self, app, path):
        self.app, self.path = app, path
        self.book = app.upload(path.name, path).json()["go"]
        self.url = f"{self.book}/zh-hans"

    @property
    def project(self):
        return translate.Project(self.path)

    def unit(self, words):
        return self.project.find(translate.Search(words), in_source=True).units[0]

    def open(self, page, screen):
        page.goto(f"{self.app.origin}{self.url}/{screen}")
        return page


@pytest.fixture(scope="package")
def original(tmp_path_factory):
    return make_epub(tmp_path_factory.mktemp("original") / "gate.epub", PAGES, title="The Sea Gate")


@pytest.fixture(scope="package")
def endpoint(original):
    with Simulator(original) as endpoint:
        yield endpoint


@pytest.fixture
def sim(endpoint):
    """The endpoint with no faults, and no requests yet."""
    endpoint.choose_for_all(None)
    for requests in (endpoint.all_requests, endpoint.requests, endpoint.name_requests):
        requests.clear()
    return endpoint


@pytest.fixture
def held(sim):
    """While the block lasts, the reply to the first request that holds these words waits."""

    @contextmanager
    def held(words):
        arrived, opened = threading.Event(), threading.Event()

        def hold(request):
            if any(words in unit for unit in request.units) and not arrived.is_set():
                arrived.set()
                opened.wait(PATIENCE)

        sim.choose_fault = hold
        try:
            yield lambda: until(arrived.is_set)
        finally:
            opened.set()

    return held


@pytest.fixture(scope="package")
def app(tmp_path_factory, endpoint):
    with Served(tmp_path_factory.mktemp("home"), endpoint.url) as app:
        yield app
    assert "Traceback" not in app.log.read_text()


@pytest.fixture(scope="package")
def finished_store(original, endpoint):
    """The library's work, which the app is to go on with."""
    endpoint.choose_for_all(None)
    route = translate.RouteOptions("simulated", api_base=endpoint.url, key=KEY)
    translate.translate_book(
        original, "zh-hans", route, options=translate.Options(prices=translate.Prices(1, 4))
    )
    return translate.Project(original).store_path


@pytest.fixture
def new(app, original, sim):
    copy = Copy(app, shutil.copyfile(original, app.shelf / f"book {next(_numbers)}.epub"))
    yield copy
    for path in app.shelf.glob(f"{copy.path.stem}[._]*"):
        path.unlink(missing_ok=True)


@pytest.fixture
def finished(finished_store, new):
    shutil.copyfile(finished_store, new.path.with_suffix(".zh-hans.seamline.db"))
    return new


@pytest.fixture(scope="package")
def browser():
    chromium = shutil.which("chromium") or pytest.skip("Chromium is not installed")
    api = pytest.importorskip("playwright.sync_api")
    api.expect.set_options(timeout=1000 * PATIENCE)
    with api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=OFFLINE)
        yield browser
        browser.close()


@pytest.fixture
def open_tab(browser, app):
    """The test fails if a page's script does, if a book's script runs, or if a page asks another host."""
    contexts, faults = [], []

    def open_tab(server=app, **device):
        contexts.append(context := browser.new_context(**{"locale": "en-US", **device}))
        context.set_default_timeout(1000 * PATIENCE)
        context.request.get(server.address)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        page.on("request", lambda request: server.origin not in request.url and faults.append(request.url))
        return page

    yield open_tab
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_tab):
    return open_tab()
