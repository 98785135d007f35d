"""Who is answered, what an upload may be, and where a key may go."""

import os
import re
import signal
import socket
from pathlib import Path

import httpx2
import pytest

from tests.runs.desk import cli
from tests.simulator import Simulator, faults
from tests.web.served import KEY, Served, form
from translate.web.gate import Gate

INSTALLED = [Path(each) for each in os.environ.get("SEAMLINE_INSTALLED", "").split(os.pathsep) if each]


def test_it_prints_one_address_on_loopback(app):
    assert app.log.read_text().count("http") == 1
    assert app.origin.startswith("http://127.0.0.1:")


@pytest.mark.parametrize("path", ["/", "/pulse", "/static/app.js", "/nowhere", "/?token=", "/?token=é"])
def test_nothing_is_answered_without_the_token(app, path):
    assert httpx2.get(app.origin + path, trust_env=False).status_code == 403
    cookie = {"Cookie": f"seamline-{app.port}=x{app.token}"}
    assert httpx2.get(app.origin + path, headers=cookie, trust_env=False).status_code == 403


def test_the_token_leaves_a_cookie_that_scripts_and_other_sites_cannot_use(app):
    response = httpx2.get(app.address, headers={"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"})
    assert response.status_code == 200
    assert {"HttpOnly", "SameSite=Strict"} <= set(response.headers["set-cookie"].split("; "))
    assert app.token not in response.text
    assert "default-src 'self'" in response.headers["content-security-policy"]


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Host", "stranger.invalid:{port}"),
        ("Host", "127.0.0.1.stranger.invalid:{port}"),
        ("Host", "127.0.0.1:1"),
        ("Origin", "http://stranger.invalid"),
        ("Origin", "http://127.0.0.1:1"),
        ("Origin", "null"),
        ("Sec-Fetch-Site", "cross-site"),
        ("Sec-Fetch-Site", "same-site"),
    ],
)
def test_a_foreign_host_or_origin_is_refused_even_with_the_token(app, header, value):
    headers = {header: value.format(port=app.port)}
    assert app.http.get(app.address, headers=headers).status_code == 403
    assert app.http.post("/key", json={}, headers=headers).status_code == 403


@pytest.mark.parametrize(
    ("bound", "host", "is_own"),
    [
        ("0.0.0.0", "192.0.2.7:80", True),
        ("0.0.0.0", "stranger.invalid:80", False),
        ("127.0.0.1", "192.0.2.7:80", False),
        ("::1", "[::1]", True),
    ],
)
def test_on_every_interface_any_number_is_its_own_but_no_name(bound, host, is_own):
    assert Gate(None, "token", bound, 80).is_own(host) == is_own


def test_its_own_names_are_answered(app):
    own = {"Host": f"localhost:{app.port}", "Origin": f"http://localhost:{app.port}"}
    assert app.http.post("/key", json={}, headers=own).status_code == 200


@pytest.mark.parametrize(("path", "limit"), [("/books", 512), ("/key", 20)])
def test_too_large_a_body_is_refused_before_it_is_sent(app, path, limit):
    head = f"PUT {path}?token={app.token} HTTP/1.1\r\nHost: 127.0.0.1:{app.port}\r\n"
    with socket.create_connection(("127.0.0.1", app.port)) as connection:
        connection.sendall(f"{head}Content-Length: {limit * 2**20 + 1}\r\n\r\n".encode())
        assert connection.recv(100).startswith(b"HTTP/1.1 413")


@pytest.mark.parametrize(
    ("given", "shelved"),
    [
        ("../../up.txt", "up.txt"),
        ("C:\\Users\\me\\down.txt", "down.txt"),
        (".hidden.txt", "hidden.txt"),
        ("nul.txt", "_nul.txt"),
        ("a\u202e<b>.txt", "a__b_.txt"),
        ("report.txt", "report (2).txt"),
        ("长" * 200 + ".txt", "长" * 53 + ".txt"),
    ],
)
def test_a_file_lands_on_the_shelf_under_a_safe_name(app, given, shelved):
    book = app.add(given, b"It was a dark night, and the ferry was late.")
    assert (app.shelf / shelved).is_file()
    app.post(f"{book}/remove")
    assert [path.name for path in app.shelf.glob(f".seamline/removed/*/{shelved}")] == [shelved]


def test_two_books_never_share_the_name_of_an_edition(app):
    for name in ("tide.txt", "Tide.md", "tide_fr.txt"):
        app.add(name, b"It was a dark night, and the ferry was late.")
    assert {path.name for path in app.shelf.glob("?ide*")} == {"tide.txt", "Tide (2).md", "tide_fr (2).txt"}


@pytest.mark.parametrize(("name", "content"), [("a.epub", b"no zip"), ("a.txt", b""), ("a.exe", b"MZ\0\0")])
def test_a_file_that_is_no_book_leaves_nothing_behind(app, name, content):
    before = set(app.shelf.rglob("*"))
    response = app.upload(name, content)
    assert response.status_code == 400
    assert response.json()["trouble"]["detail"].count(name) >= 1
    assert str(app.shelf) not in response.text
    assert set(app.shelf.rglob("*")) == before


@pytest.mark.parametrize(
    ("wrong", "box"),
    [
        ({"language": "Elvish, old"}, "language"),
        ({"cap": "-1"}, "cap"),
        ({"cap": "nan"}, "cap"),
        ({"output": ""}, "input"),
        ({"cap": 1, "input": "", "output": ""}, "input"),
        ({"api_base": ""}, "api_base"),
        ({"api_base": "127.0.0.1"}, "api_base"),
        ({"api_base": f"http://me:{KEY}@127.0.0.1:1/v1"}, "api_base"),
        ({"chapters": "one"}, "chapters"),
        ({"key": KEY * 200}, "key"),
    ],
)
def test_a_wrong_setting_names_its_box_and_starts_nothing(app, new, sim, wrong, box):
    response = app.http.post(f"{new.book}/setup", json=form(sim, then="translate", **wrong))
    assert (response.status_code, response.json()["trouble"]["fields"][0]) == (400, box)
    assert KEY not in response.text
    assert (sim.all_requests, list(app.shelf.glob(f"{new.path.stem}.*.db"))) == ([], [])


def test_a_key_reaches_no_page_log_or_file(app, new, sim):
    sim.choose_fault = lambda request: faults.wrong_key if len(sim.requests) > 1 else None
    app.set_up(new.book, sim, "translate")
    pages = [
        app.wait(new.url),
        *(app.http.get(f"{new.url}/{each}").text for each in ("setup", "pulse", "names")),
    ]
    assert "wants a key, or another key" in pages[0]
    assert sim.requests[0].headers["authorization"] == f"Bearer {KEY}"
    files = [path.read_bytes() for path in app.shelf.parent.rglob("*") if path.is_file()]
    assert not any(KEY in page for page in pages)
    assert not any(KEY.encode() in file for file in files)


def test_the_command_lines_key_and_the_environments_go_to_no_other_address(tmp_path, sim):
    flags = ["--key", KEY, "--extra_headers", '{"X-Token": "of-the-first"}']
    with (
        Served(tmp_path, sim.url, *flags, OPENAI_API_KEY="from-the-environment") as app,
        Simulator() as other,
    ):
        for each in (sim, other):
            app.post("/key/test", **form(each, key=""))
        assert (sim.requests[0].headers["authorization"], sim.requests[0].headers["x-token"]) == (
            f"Bearer {KEY}",
            "of-the-first",
        )
        assert other.requests[0].headers["authorization"] == "Bearer no-key"
        assert "x-token" not in other.requests[0].headers
        app.process.send_signal(signal.SIGINT)
        assert app.process.wait() == 0
    assert "Traceback" not in app.log.read_text()


def test_a_taken_port_is_said_in_one_line(app, sim, tmp_path):
    ran = cli("serve", "--shelf", tmp_path, "--port", app.port, "--no-browser", "--api_base", sim.url)
    assert (ran.code, len(ran.err.splitlines())) == (2, 1)
    assert "--port" in ran.err


@pytest.mark.parametrize("flags", [["--key", KEY], ["--key", KEY, "--provider", "deepsek"]])
def test_a_key_whose_service_is_unclear_is_refused_at_the_start(app, tmp_path, flags):
    ran = cli("serve", "--shelf", tmp_path, "--port", app.port, "--no-browser", *flags)
    assert (ran.code, "provider" in ran.err, KEY in ran.text) == (2, True, False)


@pytest.mark.parametrize("program", INSTALLED)
def test_an_installed_copy_serves_every_screen_from_another_folder(program, tmp_path, original, sim):
    with Served(tmp_path, sim.url, program=[program.with_name("seamline")], PYTHONPATH="") as app:
        translation = app.set_up(app.add("gate.epub", original), sim, "translate")
        assert "Finished" in app.wait(translation)
        for screen in ("setup", "names", "read", "report", "download", "names/entry", "edition"):
            assert app.http.get(f"{translation}/{screen}").status_code == 200
        static = re.search(r"/static/\d+", app.http.get("/").text)[0]
        for file in ("app.css", "reader.js", "icon.svg"):
            assert app.http.get(f"{static}/{file}").status_code == 200
        assert "书架" in app.http.get("/", headers={"Accept-Language": "zh"}).text
