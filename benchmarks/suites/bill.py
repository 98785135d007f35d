"""The bill for moby-dick at gpt-6-luna's list tariff, cache writes included, and on its flex tier."""

from collections.abc import Iterator

from benchmarks.bench import Bench
from benchmarks.tables import Table, Target, Targets
from tests.simulator.tokens import LUNA

# With the provider named, the endpoint is sent the cache marks that OpenAI would be.
AS_OPENAI = ("--provider", "openai", "--model", LUNA)


def measure(bench: Bench) -> Iterator[Table | Targets]:
    book = bench.book("moby-dick")
    theirs, listed = bench.peer(book), bench.seamline(book, *AS_OPENAI)
    flex = bench.seamline(book, *AS_OPENAI, "--service-tier", "flex")
    runs = {
        "bbook-maker": theirs,
        "Seamline, on a host that takes no cache marks": bench.seamline(book),
        "Seamline": listed,
        "Seamline on flex": flex,
    }
    yield Table(
        ["Run", "Bill", "Tokens written to the cache"],
        [[name, f"${each.dollars:.4f}", f"{each.written:,}"] for name, each in runs.items()],
    )
    yield Targets(
        [
            Target("The bill over the peer's", listed.dollars / theirs.dollars, 0.55, 0.48),
            Target("On flex, over the list price", flex.dollars / listed.dollars, 0.5),
        ]
    )
