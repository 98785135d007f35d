"""CPU and memory on a book ten times moby-dick in 2,000 files, and on 25 MB of formulas."""

from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.tables import Table, Target, Targets
from tests.epubs import make_epub, paragraphs
from tests.simulator import count_tokens

COPIES = 10
FILES = 2000


def measure(bench: Bench) -> Iterator[Table | Targets]:
    moby_dick = bench.book("moby-dick")
    books = [moby_dick, _ten_times(moby_dick, bench.scratch / "ten-times.epub"), bench.book("linear-algebra")]
    tokens = [sum(map(count_tokens, paragraphs(book, prose_only=True))) for book in books]
    spent = [bench.seamline(book).spent for book in books]
    yield Table(
        ["Book", "Tokens of prose", "CPU", "Peak memory"],
        [
            [book.stem, f"{size:,}", f"{run.cpu:.1f} s", f"{run.megabytes:.0f} MB"]
            for book, size, run in zip(books, tokens, spent, strict=True)
        ],
    )
    novel, long, formulas = spent
    slowdown = (long.cpu / tokens[1]) / (novel.cpu / tokens[0])
    yield Targets(
        [
            Target("ten-times: CPU a token, over moby-dick's", slowdown, 1.5, 1.0),
            Target("ten-times: peak memory, MB", long.megabytes, 600, style=".0f"),
            Target("linear-algebra: peak memory, MB", formulas.megabytes, 400, style=".0f"),
        ]
    )


def _ten_times(book: Path, path: Path) -> Path:
    """Every paragraph is numbered, or a tool that sends repeated text once would do a tenth of the work."""
    texts = [f"{number}. {text}" for number, text in enumerate(paragraphs(book) * COPIES, 1)]
    chapters = [texts[len(texts) * file // FILES : len(texts) * (file + 1) // FILES] for file in range(FILES)]
    return make_epub(path, chapters, title="Ten times over")
