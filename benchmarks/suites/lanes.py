"""Eight lanes and `auto` against one on moby-dick, with replies at four times their speed.

The endpoint serves 24 requests at once and refuses more. One lane waits for each reply in turn, so its
waiting is added up instead of sat through. Seamline's own work is not sped up, so it weighs four times
what it would against a real model.
"""

from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.tables import Table, Target, Targets

TIME_SCALE = 0.25
AT_ONCE = 24


def measure(bench: Bench) -> Iterator[Table | Targets]:
    book = bench.book("moby-dick")
    one = bench.seamline(book)
    auto, eight = (
        bench.seamline(book, "--parallel-workers", lanes, time_scale=TIME_SCALE, at_once=AT_ONCE)
        for lanes in ("auto", "8")
    )
    # Its CPU time, since its wall time holds the endpoint's own work, which the waiting includes.
    alone = one.spent.cpu + one.model_seconds * TIME_SCALE
    runs = [("1", one, alone), ("8", eight, eight.spent.wall), ("auto", auto, auto.spent.wall)]
    yield Table(
        ["Lanes", "Wall", "Cost over the floor", "Requests", "Refused", "Names split"],
        [
            [
                lanes,
                f"{wall:.1f} s",
                f"{run.cost_over_floor:.3f}",
                run.requests,
                run.refused,
                run.split_of_all,
            ]
            for lanes, run, wall in runs
        ],
    )
    yield Targets(
        [
            Target(
                "8: times as fast, the whole command", alone / eight.spent.wall, 6, 7.5, ".2f", at_least=True
            ),
            Target("8: cost over the floor", eight.cost_over_floor, 1.40),
            Target("8: names split", len(eight.split_names), 0, style="d"),
            Target(
                "auto: times as fast, the whole command",
                alone / auto.spent.wall,
                16,
                21,
                ".2f",
                at_least=True,
            ),
            Target("auto: cost over the floor", auto.cost_over_floor, 1.35),
            Target("auto: names split", len(auto.split_names), 0, style="d"),
        ]
    )
