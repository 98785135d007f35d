"""The app as a user starts it, in a process of its own."""

import os
import re
import subprocess
import sys
import time
from pathlib import Path

import httpx2

ROOT = Path(__file__).parents[2]
KEY = "sk-test-0123456789abcdef"
PATIENCE = 90
OFFLINE = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]
NO_KEYRING = "keyring.backends.fail.Keyring"


def until(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.1)
    return result


class Served:
    """It sees none of the user's keys, defaults or keyring. `api_base` is the mock that it offers first."""

    def __init__(self, home, api_base, *flags, program=(sys.executable, "-m", "translate"), **environment):
        self.shelf, self.log = home / "shelf", home / "log.txt"
        self._command = [
            *program,
            "serve",
            "--shelf",
            self.shelf,
            "--no-browser",
            "--api_base",
            api_base,
            *flags,
        ]
        kept = {
            name: value for name, value in os.environ.items() if name.startswith(("PATH", "PYTHON", "SYSTEM"))
        }
        self._environment = kept | {"HOME": str(home), "PYTHON_KEYRING_BACKEND": NO_KEYRING, **environment}
        self._folder = ROOT if program[0] == sys.executable else home
        self.port = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        self.process.wait()

    def start(self):
        """On the same port as before, if it has run."""
        with self.log.open("w") as log:
            command = [*self._command, "--port", str(self.port)]
            self.process = subprocess.Popen(
                command, stdout=log, stderr=log, cwd=self._folder, env=self._environment
            )
        until(lambda: "token=" in self.log.read_text() or self.process.poll() is not None)
        found = re.search(r"(http://\S+:(\d+))/\?token=(\S+)", self.log.read_text())
        assert found, self.log.read_text()
        self.address, self.origin, self.port, self.token = found[0], found[1], int(found[2]), found[3]
        self.http = httpx2.Client(base_url=self.origin, timeout=PATIENCE, trust_env=False)
        self.http.get(self.address)
        return self

    def kill(self):
        self.http.close()
        self.process.kill()
        self.process.wait()

    def upload(self, name, content, **query):
        content = content.read_bytes() if isinstance(content, Path) else content
        return self.http.put("/books", params={"name": name, **query}, content=content)

    def add(self, name, content):
        """The book's address."""
        answer = self.upload(name, content).json()
        assert "go" in answer, answer
        return answer["go"].removesuffix("/setup")

    def post(self, path, **fields):
        response = self.http.post(path, json=fields)
        assert response.status_code == 200, response.text
        return response.json()

    def set_up(self, book, simulator, then="save", language="zh-Hans", **more):
        """The translation's address."""
        self.post(f"{book}/setup", **form(simulator, language=language, then=then, **more))
        return f"{book}/{language.lower()}"

    def wait(self, translation):
        """Until nothing runs. Returns the progress page."""
        return until(
            lambda: "gauge going" not in (page := self.http.get(f"{translation}/progress").text) and page
        )


def form(simulator, **more):
    model = {"provider": "custom", "api_base": simulator.url, "model": "simulated", "key": KEY}
    return {"language": "zh-Hans", **model, "input": 1, "output": 4, **more}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def row(page, words):
    """The reader's paragraph whose source has these words."""
    return page.locator("article", has=page.locator(".source", has_text=re.compile(rf"{words.strip()}\b")))
