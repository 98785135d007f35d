"""What a caller may choose, and what a run tells it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Literal

from glossary.findings import Report
from translate.cost.meter import Spend
from translate.cost.prices import Prices
from translate.errors import InputError
from translate.session.settings import Settings, at_least

StrPath = str | PathLike[str]

_MOST_LANES = 64


@dataclass(frozen=True, kw_only=True)
class Options(Settings):
    """What to translate, and how."""

    source_language: str | None = None
    glossary: StrPath | None = None
    only_files: tuple[str, ...] = ()
    exclude_files: tuple[str, ...] = ()
    exclude_tags: tuple[str, ...] = ()
    first_units: int | None = None
    lanes: int = 1
    prices: Prices | None = None
    max_cost: float | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        at_least("--test_num", self.first_units, 1)
        at_least("--parallel-workers", self.lanes, 1)
        at_least("--max-cost", self.max_cost, 0)
        if any(isinstance(each, str) for each in (self.only_files, self.exclude_files, self.exclude_tags)):
            raise TypeError("only_files, exclude_files and exclude_tags each take a tuple of names.")
        if self.lanes > _MOST_LANES:
            raise InputError(f"--parallel-workers must be at most {_MOST_LANES}, not {self.lanes}.")


@dataclass(frozen=True, kw_only=True)
class Output:
    """Which edition to write, and where. By default it goes beside the book."""

    bilingual: bool = True
    path: StrPath | None = None
    style: str = ""
    color: str = ""
    direction: Literal["auto", "ltr", "rtl", "vertical"] = "auto"


@dataclass(frozen=True, kw_only=True)
class Progress:
    """Units count those that were asked for, with what earlier runs did. `spend` is this run's."""

    book: Path
    done: int
    failed: int
    total: int
    share: float
    """How much of the text is finished, from 0 to 1."""
    seams: int
    spend: Spend


@dataclass(frozen=True, kw_only=True)
class Listener:
    """Both are called from the lanes' threads."""

    on_progress: Callable[[Progress], None] = lambda progress: None
    on_notice: Callable[[str], None] = lambda message: None


@dataclass(frozen=True, kw_only=True)
class Result:
    book: Path
    outputs: tuple[Path, ...]
    progress: Progress
    failed: dict[str, str] = field(default_factory=dict)
    """Why each failed unit failed, by key."""
    flawed: dict[str, str] = field(default_factory=dict)
    """The units that were accepted with a flaw, such as lost markup."""
    report: Report
