"""A user's desk: one book, a simulated endpoint that knows it, and the command line."""

import io
import json
import shutil
import subprocess
import sys
import threading
import zipfile
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path

import pytest

import translate
from tests.epubs import paragraphs
from tests.simulator import faults
from translate.cli import main

ROOT = Path(__file__).parents[2]
SALTMARSH = ROOT / "samples" / "saltmarsh.epub"
KEY = "sk-test-0123456789abcdef"


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def text(self):
        return self.out + self.err

    def json(self):
        return json.loads(self.out)


def cli(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as stop:
        main([str(argument) for argument in arguments])
    return Ran(stop.value.code, out.getvalue(), err.getvalue())


def copy_of(book, folder):
    return Path(shutil.copyfile(book, folder / book.name))


def extends(later, earlier):
    return later.messages[: len(earlier.messages)] == earlier.messages


class Gate:
    def __init__(self):
        self.arrived, self.opened = threading.Event(), threading.Event()

    def hold(self):
        self.arrived.set()
        self.opened.wait(120)

    def reached(self):
        assert self.arrived.wait(120)


class Desk:
    def __init__(self, book, sim):
        self.book, self.sim = book, sim
        self.output = book.with_name(f"{book.stem}_zh-hans.epub")
        self.store = book.with_name(f"{book.stem}.zh-hans.seamline.db")
        self.route = ["--api_base", sim.url, "--model", "simulated", "--key", KEY]

    def arguments(self, *flags):
        return [self.book, "--language", "zh-hans", "--single_translate", *self.route, *flags]

    def run(self, *flags, code=0):
        ran = cli(*self.arguments(*flags))
        assert ran.code == code, ran.text
        return ran

    def start(self, *flags, **popen):
        """The same run as a process, which a test may kill."""
        command = [sys.executable, "-m", "translate", *map(str, self.arguments(*flags))]
        return subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, cwd=ROOT, **popen
        )

    def begin(self, listener=None, **options):
        """The same run through the library, which returns its handle at once."""
        route = translate.RouteOptions(model="simulated", api_base=self.sim.url, key=KEY)
        options, output = translate.Options(**options), translate.Output(bilingual=False)
        return translate.start_translation(
            self.book,
            "zh-hans",
            route,
            options=options,
            output=output,
            listener=listener or translate.Listener(),
        )

    @contextmanager
    def held_at(self, number):
        """The reply to the nth request for prose waits until the block ends."""
        gate = Gate()
        self.sim.choose_fault = lambda request: gate.hold() if len(self.sim.requests) == number else None
        try:
            yield gate
        finally:
            gate.opened.set()

    def command(self, name, *flags, code=0):
        ran = cli(name, self.book, *flags)
        assert ran.code == code, ran.text
        return ran

    def status(self):
        return self.command("status", "--json").json()

    def sent(self, since=0):
        return [unit for request in self.sim.requests[since:] for unit in request.units]

    def wrong_paragraphs(self):
        """The sources whose place in the output does not hold their honest translation."""
        pairs = zip(paragraphs(self.book), paragraphs(self.output), strict=True)
        return [
            source
            for source, target in pairs
            if "".join(self.sim.shape(target).split()) != "".join(self.sim.translate(source).split())
        ]

    def traces(self):
        with zipfile.ZipFile(self.output) as archive:
            pages = (name for name in archive.namelist() if name.endswith(("html", "ncx", "opf")))
            return faults.traces_in("".join(archive.read(name).decode() for name in pages))

    def assert_whole(self):
        assert self.wrong_paragraphs() == []
        assert self.traces() == []
        assert self.sim.split_names(self.output) == {}
