"""The runs that suites ask for. Each works on its own copy of the book, and none is made twice."""

import json
import shutil
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks import bbook_maker
from benchmarks.process import Spent, run
from benchmarks.result import Result
from tests.simulator import Simulator

SEAMLINE = [sys.executable, "-m", "translate"]
LANGUAGE = "zh-hans"
MODEL = "simulated"
PROSE_BOOKS = ["childrens-literature", "moby-dick"]
BOOKS = [*PROSE_BOOKS, "epub30-spec"]


class Bench:
    def __init__(self, books: Path, scratch: Path, *, rerun_peer: bool) -> None:
        self.scratch = scratch
        self._books = books
        self.rerun_peer = rerun_peer
        self._results: dict[tuple[object, ...], Result] = {}

    def book(self, name: str) -> Path:
        return self._books / f"{name}.epub"

    def copy(self, book: Path) -> Path:
        """The book alone in a new folder, since both tools keep their state beside it."""
        return shutil.copyfile(book, Path(tempfile.mkdtemp(dir=self.scratch), book.name))

    def seamline(
        self, book: Path, *flags: str, time_scale: float = 0.0, at_once: int | None = None, turn: int = 0
    ) -> Result:
        """Another `turn` is another run of the same, for a median."""
        key = ("seamline", book, flags, time_scale, at_once, turn)
        if key not in self._results:
            self._results[key] = _translate(self.copy(book), flags, time_scale, at_once)
        return self._results[key]

    def peer(self, book: Path, *, turn: int | None = None) -> Result:
        """A `turn` is always run afresh, since a time is compared only with those taken beside it."""
        key = ("peer", book, turn)
        if key not in self._results:
            rerun = self.rerun_peer or turn is not None
            self._results[key] = bbook_maker.translate(self.copy(book), rerun=rerun)
        return self._results[key]


def ask(command: str, book: Path, *flags: str) -> tuple[Any, Spent]:
    """The JSON that one of Seamline's commands prints, and what the command spent."""
    printed, spent = run([*SEAMLINE, command, book, *flags, "--json"], book.parent)
    return json.loads(printed), spent


def flags_for(url: str) -> list[str]:
    """What sends a command to an endpoint of the benchmark's own."""
    return ["--api_base", url, "--model", MODEL, "--key", "none"]


def _translate(book: Path, flags: tuple[str, ...], time_scale: float, at_once: int | None) -> Result:
    with Simulator(book, time_scale=time_scale, model=MODEL, at_once=at_once) as simulator:
        endpoint = flags_for(simulator.url)
        _, spent = run([*SEAMLINE, book, "--language", LANGUAGE, *endpoint, *flags], book.parent)
    edition = LANGUAGE if "--single_translate" in flags else "bilingual"
    return Result.of(simulator, book.with_stem(f"{book.stem}_{edition}"), spent)
