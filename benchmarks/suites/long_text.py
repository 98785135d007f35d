"""A whole run on a Chinese TXT of one million characters, and on one of three million."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks import web_novel
from benchmarks.bench import SEAMLINE, Bench, flags_for
from benchmarks.process import Spent, run
from benchmarks.tables import Table, Target, Targets

SHORT, LONG = 1_000_000, 3_000_000
CHARACTERS_A_NAME = 1500


def measure(bench: Bench) -> Iterator[Table | Targets]:
    spent = {size: _translate(bench, size) for size in (SHORT, LONG)}
    yield Table(
        ["Characters", "CPU", "Peak memory"],
        [[f"{size:,}", f"{each.cpu:.1f} s", f"{each.megabytes:.0f} MB"] for size, each in spent.items()],
    )
    slowdown = (spent[LONG].cpu / LONG) / (spent[SHORT].cpu / SHORT)
    yield Targets(
        [
            Target("Peak memory, MB", spent[LONG].megabytes, 500, style=".0f"),
            Target("CPU a character, over the shorter book's", slowdown, 1.5, 1.0),
        ]
    )


def _translate(bench: Bench, size: int) -> Spent:
    novel = web_novel.WebNovel(size, size // CHARACTERS_A_NAME, 0)
    book = novel.write_text(Path(tempfile.mkdtemp(dir=bench.scratch)))
    with web_novel.IntoEnglish(novel, bench.book("moby-dick")) as simulator:
        endpoint = flags_for(simulator.url)
        return run([*SEAMLINE, book, "--language", "en", *endpoint], book.parent)[1]
