"""Both editions of two books: nothing lost, nothing newly invalid, nothing left untranslated."""

import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.bench import PROSE_BOOKS, Bench
from benchmarks.tables import Target, Targets
from tests.epubs import epubcheck_errors, losses, paragraphs


def measure(bench: Bench) -> Iterator[Targets]:
    for name in PROSE_BOOKS:
        book = bench.book(name)
        known_errors = epubcheck_errors(book)
        single = bench.seamline(book, "--single_translate").output
        targets = []
        for output in (bench.seamline(book).output, single):
            new_errors = epubcheck_errors(output) - known_errors
            targets += [
                Target(f"{output.name}: ids, links and images lost", len(losses(book, output)), 0, style="d"),
                Target(f"{output.name}: new EPUBCheck errors", new_errors.total(), 0, style="d"),
            ]
        left = _latin_letters(single) / _latin_letters(book)
        yield Targets([*targets, Target(f"{single.name}: Latin letters left", left, 0.005, style=".2%")])


def _latin_letters(book: Path) -> int:
    return len(re.findall("[A-Za-z]", "".join(paragraphs(book, prose_only=True))))
