"""What a caller may choose."""

from collections.abc import Sequence
from dataclasses import dataclass
from os import PathLike
from typing import TYPE_CHECKING, Literal

from translate.cost.prices import Prices
from translate.errors import InputError
from translate.session.settings import MOST_LANES, Settings, at_least

if TYPE_CHECKING:
    from glossary.table import Entry

StrPath = str | PathLike[str]

# With fewer, a minute would not hold one request of any use.
_LEAST_TPM = 1000


@dataclass(frozen=True, kw_only=True)
class Options(Settings):
    """What to translate, and how."""

    source_language: str | None = None
    glossary: "StrPath | Sequence[Entry] | None" = None
    """A file, or its entries."""
    only_files: tuple[str, ...] = ()
    exclude_files: tuple[str, ...] = ()
    exclude_tags: tuple[str, ...] = ()
    chapters: str = ""
    """By the numbers that an inspection gives, as in `1-50,53`."""
    code: Literal["auto", "translate", "keep"] = "auto"
    """What becomes of `pre` and `code`. By default prose is translated and listings are not."""
    encoding: str | None = None
    """That of a text file. By default the last run's, or else detected."""
    sample: bool = False
    """Only the first page or so of the story."""
    first_units: int | None = None
    lanes: int | Literal["auto"] = 1
    """How many conversations run side by side. `auto` takes as many as the endpoint bears."""
    rpm: float | None = None
    """The most requests a minute."""
    tpm: int | None = None
    """The most tokens a minute, in and out."""
    prices: Prices | None = None
    max_cost: float | None = None
    check_meaning: bool = False
    """Whether the second reader is one of the checks. It needs the extra `meaning`."""

    def __post_init__(self) -> None:
        super().__post_init__()
        at_least("first_units", self.first_units, 1)
        at_least("rpm", self.rpm, 0.1)
        at_least("tpm", self.tpm, _LEAST_TPM)
        at_least("max_cost", self.max_cost, 0)
        if any(isinstance(each, str) for each in (self.only_files, self.exclude_files, self.exclude_tags)):
            raise TypeError("only_files, exclude_files and exclude_tags each take a tuple of names.")
        if self.sample and (self.chapters or self.only_files):
            raise InputError("`sample` chooses its own page. Leave out `chapters` and `only_files`.")
        if self.lanes != "auto":
            self._check_lanes(self.lanes)

    @staticmethod
    def _check_lanes(lanes: object) -> None:
        if not isinstance(lanes, int):
            raise InputError(f"`lanes` is a whole number or auto, not {lanes!r}.")
        at_least("lanes", lanes, 1)
        if lanes > MOST_LANES:
            raise InputError(f"`lanes` must be at most {MOST_LANES}, not {lanes}.")


@dataclass(frozen=True, kw_only=True)
class Output:
    """Which edition to write, and where. By default it goes beside the book."""

    bilingual: bool = True
    path: StrPath | None = None
    style: str = ""
    color: str = ""
    direction: Literal["auto", "ltr", "rtl", "vertical"] = "auto"
    typography: bool = True
    """Whether punctuation is set as the target language sets it. The store keeps what the model wrote."""
    title: str | None = None
    """The store remembers this and the next four. None keeps what it has, and "" empties that."""
    translator: str | None = None
    identifier: str | None = None
    cover: StrPath | None = None
    credit: str | None = None
    """In place of the note that a machine translated the book."""
