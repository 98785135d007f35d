"""Quotation marks in WMT24's fiction before and after typesetting, and the time for a long book.

It needs SEAMLINE_WMT24, as `replay` does. Each strong system's translation of each pair is one book.
"""

import os
import time
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import cycle, islice
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.suites.replay import PAIRS, STRONG, read_pair
from benchmarks.tables import Table, Target, Targets
from translate.languages import find_language
from translate.typography import typeset
from translate.unit import Unit

OPENERS = tuple("\"'“”„‘‚«»「『")
DASHES = tuple("-–—")
LONG_BOOK = 100_000


def measure(bench: Bench) -> Iterator[Table | Targets]:
    if not (folder := os.environ.get("SEAMLINE_WMT24")):
        yield Table(["Skipped"], [["SEAMLINE_WMT24 is not set"]])
        return
    texts = {pair: read_pair(Path(folder), pair) for pair in PAIRS if pair.startswith("en")}
    counts = {
        pair: sum((_tally(systems[name], pair[3:]) for name in STRONG if name in systems), Counter())
        for pair, systems in texts.items()
    }
    total = counts["All"] = sum(counts.values(), Counter())
    changes = {"odd": "In other marks than their book's", "dash": "With a dash", "straight": 'Marks " left'}
    yield Table(
        ["Pair", "Speeches", *changes.values()],
        [
            [pair, n["speeches", "before"], *(f"{n[key, 'before']} → {n[key, 'after']}" for key in changes)]
            for pair, n in counts.items()
        ],
    )
    yield Table(
        ["Language", "Paragraphs", "Characters", "CPU"],
        [_timed(texts[pair]["GPT-4"], pair[3:]) for pair in ("en-ja", "en-ru")],
    )
    yield Targets(
        [
            Target("Rows whose letters changed", total["letters"], 0, style="d"),
            Target("Rows that a second pass changed", total["unsettled"], 0, style="d"),
        ]
    )


def _book(rows: list[tuple[str, str]]) -> tuple[list[Unit], dict[str, str]]:
    units = [Unit(str(at), "book", source) for at, (source, _) in enumerate(rows)]
    return units, {str(at): target for at, (_, target) in enumerate(rows)}


def _tally(rows: Mapping[str, str], code: str) -> Counter:
    """A speech is a row whose source opens with a quotation mark."""
    (units, before), language = _book(list(rows.items())), find_language(code)
    after = typeset(units, before, language)
    again = typeset(units, after, language)
    counts = Counter(
        letters=sum(_letters(before[key]) != _letters(after[key]) for key in before),
        unsettled=sum(again[key] != after[key] for key in before),
    )
    for when, texts in {"before": before, "after": after}.items():
        speeches = [texts[unit.key] for unit in units if unit.source.startswith(OPENERS)]
        marks = Counter(text[0] for text in speeches if text.startswith(OPENERS))
        counts["speeches", when] = len(speeches)
        counts["odd", when] = marks.total() - max(marks.values(), default=0)
        counts["dash", when] = sum(text.startswith(DASHES) for text in speeches)
        counts["straight", when] = sum(text.count('"') for text in texts.values())
    return counts


def _letters(text: str) -> list[str]:
    return [char for char in text if char.isalnum()]


def _timed(rows: Mapping[str, str], code: str) -> list[str]:
    units, texts = _book(list(islice(cycle(rows.items()), LONG_BOOK)))
    start = time.process_time()
    typeset(units, texts, find_language(code))
    seconds = time.process_time() - start
    return [code, f"{len(units):,}", f"{sum(map(len, texts.values())):,}", f"{seconds:.1f} s"]
