"""`translate study` on three books: cost, seams and breaks at each window size and group budget."""

import json
from collections.abc import Iterator

from benchmarks.bench import BOOKS, LANGUAGE, MODEL, SEAMLINE, Bench, flags_for
from benchmarks.process import run
from benchmarks.tables import Table, Targets
from tests.epubs import paragraphs
from tests.simulator import Simulator


def measure(bench: Bench) -> Iterator[Table | Targets]:
    books, saved = [bench.book(name) for name in BOOKS], bench.scratch / "study.json"
    floors = {book.stem: Simulator(book).floor() for book in books}
    texts = [text for book in books for text in paragraphs(book, prose_only=True)]
    with Simulator(texts=texts, model=MODEL) as simulator:
        endpoint = flags_for(simulator.url)
        run(
            [*SEAMLINE, "study", *books, "--language", LANGUAGE, *endpoint, "--spend", "-o", saved],
            bench.scratch,
        )
    yield Table(
        ["Book", "Window", "Group", "Requests", "Seams", "Cost over the floor", "Breaks", "Register shifts"],
        [
            [
                *(row[name] for name in ("book", "compact_at", "group_tokens", "requests", "seams")),
                f"{row['cost'] / floors[row['book']]:.2f}",
                f"{row['breaks']} of {row['judged']:,}",
                row["register_shifts"],
            ]
            for row in json.loads(saved.read_bytes())["findings"]
        ],
    )
