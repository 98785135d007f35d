"""Names that the output spells in more than one way, by the endpoint's own spellings."""

import random
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from benchmarks.bench import LANGUAGE, MODEL, PROSE_BOOKS, SEAMLINE, Bench, flags_for
from benchmarks.process import run
from benchmarks.tables import Table, Target, Targets
from tests.epubs import paragraphs
from tests.simulator import Simulator
from tests.simulator.answers import Answer

WINDOWS = {8192: [], 2500: ["--context-compact-at", "2500"], 1500: ["--context-compact-at", "1500"]}
NAMES_LISTED = 8
# About a third of the lines hold a name.
SLIPPING_SHARE_OF_NAMED = 0.3
# No stand-in word has it, so each one in the output is a slip.
WRONG_CHARACTER = "丝"


def measure(bench: Bench) -> Iterator[Table | Targets]:
    rows, targets = [], []
    for name in PROSE_BOOKS:
        for window, flags in WINDOWS.items():
            result, label = bench.seamline(bench.book(name), *flags), f"{name} at {window}"
            listed = ", ".join(result.split_names[:NAMES_LISTED])
            rows.append(
                [label, f"{result.cost_over_floor:.3f}", result.requests, result.split_of_all, listed]
            )
            targets += [
                Target(f"{label}: names split", result.share_split, 0.01, 0, ".1%"),
                Target(f"{label}: largest request", result.largest_request, window, style=","),
            ]
    yield Table(["Run", "Cost over the floor", "Requests", "Names split", "Such as"], rows)
    yield Targets(targets)
    yield from _with_slips(bench.copy(bench.book("moby-dick")))


def _with_slips(book: Path) -> Iterator[Table | Targets]:
    """About a tenth of the lines that the model writes have one character of one name wrong."""
    rng, lines, slips = random.Random(0), 0, 0

    def slip(text: str) -> str:
        nonlocal lines, slips
        lines += 1
        names = [each[0] for each in simulator.spellings.values() if each[0] in text]
        if not names or rng.random() >= SLIPPING_SHARE_OF_NAMED:
            return text
        slips += 1
        name = rng.choice(names)
        at = rng.randrange(len(name))
        return text.replace(name, name[:at] + WRONG_CHARACTER + name[at + 1 :], 1)

    def slipping(answer: Answer) -> Answer:
        return replace(answer, lines=[(number, slip(text)) for number, text in answer.lines])

    with Simulator(book, model=MODEL) as simulator:
        simulator.choose_fault = lambda _: slipping
        endpoint = flags_for(simulator.url)
        run([*SEAMLINE, book, "--language", LANGUAGE, *endpoint], book.parent)
    left = "".join(paragraphs(book.with_stem(f"{book.stem}_bilingual"))).count(WRONG_CHARACTER)
    proposing = sum(request.cost for request in simulator.name_requests) / simulator.floor()
    yield Table(["Run", "Lines", "Slips"], [[f"{book.stem}, misspelt", lines, slips]])
    yield Targets(
        [
            Target("slips in the book", left, 0, style=".0f"),
            Target("cost over the floor, with slips", simulator.cost() / simulator.floor(), 1.4),
            Target("proposing the names, over the floor", proposing, 0.03, style=".1%"),
        ]
    )
