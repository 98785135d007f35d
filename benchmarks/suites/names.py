"""Names that the output spells in more than one way, by the endpoint's own spellings."""

from collections.abc import Iterator

from benchmarks.bench import PROSE_BOOKS, Bench
from benchmarks.tables import Table, Target, Targets

WINDOWS = {8192: [], 2500: ["--context-compact-at", "2500"], 1500: ["--context-compact-at", "1500"]}
NAMES_LISTED = 8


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
