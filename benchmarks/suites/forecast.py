"""The forecast of a whole book's cost against the endpoint's bill for it."""

from collections.abc import Iterator

from benchmarks.bench import BOOKS, LANGUAGE, MODEL, Bench, ask
from benchmarks.tables import Table, Target, Targets


def measure(bench: Bench) -> Iterator[Table | Targets]:
    rows, targets = [], []
    for name in BOOKS:
        book = bench.book(name)
        bill = bench.seamline(book)
        begun = bench.seamline(book, "--test", "--test_num", "300").output.with_name(book.name)
        rows.append([name, "billed", bill.requests, f"{bill.cost:,.0f}", ""])
        for moment, copy, must, aim in [
            ("before any request", bench.copy(book), 0.20, 0.10),
            ("after 300 units", begun, 0.06, 0.03),
        ]:
            forecast, _ = ask("forecast", copy, "--language", LANGUAGE, "--model", MODEL)
            error = forecast["cost"] / bill.cost - 1
            rows.append([name, moment, forecast["requests"], f"{forecast['cost']:,.0f}", f"{error:+.1%}"])
            targets.append(Target(f"{name}: error {moment}", abs(error), must, aim, ".1%"))
    yield Table(["Book", "Figure", "Requests", "Cost", "Error"], rows)
    yield Targets(targets)
