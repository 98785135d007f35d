"""Figures and targets, printed as Markdown tables that also read well in a terminal."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Table:
    header: Sequence[str]
    rows: Sequence[Sequence[object]]

    def __str__(self) -> str:
        header, *rows = [[str(cell) for cell in row] for row in (self.header, *self.rows)]
        widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
        rule = ["-" * width for width in widths]
        return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in (header, rule, *rows))


@dataclass(frozen=True)
class Target:
    """A figure and its bounds, which are upper bounds unless `at_least`."""

    measure: str
    value: float
    must: float
    aim: float | None = None
    style: str = ".3f"
    at_least: bool = False

    def reaches(self, bound: float) -> bool:
        return self.value >= bound if self.at_least else self.value <= bound

    def verdict(self, bound: float | None) -> str:
        if bound is None:
            return ""
        sign = "≥" if self.at_least else "≤"
        return f"{sign} {bound:{self.style}} {'met' if self.reaches(bound) else 'MISSED'}"


@dataclass(frozen=True)
class Targets:
    targets: Sequence[Target]

    @property
    def met(self) -> bool:
        return all(target.reaches(target.must) for target in self.targets)

    def __str__(self) -> str:
        rows = [
            [t.measure, f"{t.value:{t.style}}", t.verdict(t.must), t.verdict(t.aim)] for t in self.targets
        ]
        return str(Table(["Target", "Simulated", "Must", "Aim"], rows))
