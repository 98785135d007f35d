"""Eight lanes against one on moby-dick, with replies at twenty times their speed.

One lane waits for each reply in turn, so its waiting is added up instead of sat through. Seamline's own
work is not sped up, so it weighs twenty times what it would against a real model.
"""

from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.tables import Table, Target, Targets

TIME_SCALE = 0.05


def measure(bench: Bench) -> Iterator[Table | Targets]:
    book = bench.book("moby-dick")
    one = bench.seamline(book)
    eight = bench.seamline(book, "--parallel-workers", "8", time_scale=TIME_SCALE)
    waiting = one.model_seconds * TIME_SCALE
    whole = (one.spent.wall + waiting) / eight.spent.wall
    talking = (one.conversation_seconds + waiting) / eight.conversation_seconds
    yield Table(
        ["Lanes", "Wall", "Cost over the floor", "Requests", "Names split"],
        [
            [lanes, f"{wall:.1f} s", f"{result.cost_over_floor:.3f}", result.requests, result.split_of_all]
            for lanes, result, wall in [(1, one, one.spent.wall + waiting), (8, eight, eight.spent.wall)]
        ],
    )
    yield Targets(
        [
            Target("Times as fast, the whole command", whole, 6, 7.5, ".2f", at_least=True),
            Target("Times as fast, first request to last reply", talking, 6, 7.5, ".2f", at_least=True),
            Target("Cost over the floor", eight.cost_over_floor, 1.40),
            Target("Names split", eight.share_split, 0.01, style=".1%"),
        ]
    )
