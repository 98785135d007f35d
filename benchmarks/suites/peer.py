"""Seamline beside bbook-maker on three books, with replies that take no time."""

from collections.abc import Iterator
from statistics import median

from benchmarks.bench import BOOKS, Bench
from benchmarks.result import Result
from benchmarks.tables import Table, Target, Targets

TURNS = 5
COST_BOUNDS = {"childrens-literature": (1.30, 1.25), "moby-dick": (1.30, 1.20), "epub30-spec": (2.20, 1.80)}


def measure(bench: Bench) -> Iterator[Table | Targets]:
    moby_dick = bench.book("moby-dick")
    turns = [
        (bench.seamline(moby_dick, turn=n).spent, bench.peer(moby_dick, turn=n).spent) for n in range(TURNS)
    ]
    theirs = {name: bench.peer(bench.book(name)) for name in BOOKS}
    ours = {name: bench.seamline(bench.book(name)) for name in BOOKS}
    for name in BOOKS:
        left, right = _figures(ours[name]), _figures(theirs[name])
        yield Table([name, "Seamline", "bbook-maker"], [[row, left[row], right[row]] for row in left])

    costs = [
        Target(f"{name}: cost over the floor", ours[name].cost_over_floor, *COST_BOUNDS[name])
        for name in BOOKS
    ]
    yield Table(
        ["moby-dick, CPU", *map(str, range(1, TURNS + 1))],
        [
            [tool, *(f"{turn[at].cpu:.1f} s" for turn in turns)]
            for at, tool in enumerate(["Seamline", "bbook-maker"])
        ],
    )
    cpu = Target(
        "moby-dick: CPU over the peer's, median", median(we.cpu / they.cpu for we, they in turns), 0.6, 0.35
    )
    we, they = turns[-1]
    memory = Target("moby-dick: peak memory over the peer's", we.megabytes / they.megabytes, 0.7, 0.4)
    yield Targets([*costs, cpu, memory])


def _figures(result: Result) -> dict[str, str]:
    return {
        "Cost over the floor": f"{result.cost_over_floor:.3f}",
        "Requests": f"{result.requests:,}",
        "Prompt tokens cached": f"{result.share_cached:.0%}",
        "Largest request": f"{result.largest_request:,}",
        "Names split": result.split_of_all,
        "Wall": f"{result.spent.wall:.1f} s",
        "CPU": f"{result.spent.cpu:.1f} s",
        "Peak memory": f"{result.spent.megabytes:.0f} MB",
    }
