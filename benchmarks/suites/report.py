"""Seamline's report on the peer's output, against the names that the endpoint really split.

An entry of the report is right if any of its words is a split name, so "Captain Ahab" finds Ahab.
"""

import re
from collections.abc import Iterator, Sequence

from benchmarks.bench import PROSE_BOOKS, Bench, ask
from benchmarks.tables import Table, Target, Targets


def measure(bench: Bench) -> Iterator[Table | Targets]:
    rows, cpu = [], {}
    for name in PROSE_BOOKS:
        theirs = bench.peer(bench.book(name))
        report, spent = ask("report", bench.copy(theirs.output))
        cpu[name] = spent.cpu
        broken = [entry["source"] for entry in report["names"] if entry["breaks"]]
        doubted = [entry["source"] for entry in report["names"] if entry["breaks"] or entry["suspect"]]
        rows.append([name, "broken", *_precision_and_recall(broken, theirs.split_names)])
        rows.append([name, "broken or suspect", *_precision_and_recall(doubted, theirs.split_names)])
    yield Table(["Book", "Flagged as", "Precision", "Recall"], rows)

    book = bench.book("moby-dick")
    _, from_store = ask("report", bench.seamline(book).output.with_name(book.name))
    peer_cpu = bench.peer(book).spent.cpu
    yield Targets(
        [
            Target(
                "moby-dick, the peer's output: CPU over the peer's run", cpu["moby-dick"] / peer_cpu, 0.25
            ),
            Target("moby-dick, our store: CPU over the peer's run", from_store.cpu / peer_cpu, 0.25),
        ]
    )


def _precision_and_recall(flagged: Sequence[str], split: Sequence[str]) -> tuple[str, str]:
    hits = [set(re.findall(r"\w+", entry)).intersection(split) for entry in flagged]
    return _share(sum(map(bool, hits)), len(flagged)), _share(len(set().union(*hits)), len(split))


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%} ({part} of {whole})" if whole else "none"
