"""Which parts of a book the user wants translated."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, get_args
from urllib.parse import unquote

from translate.errors import InputError

CodeChoice = Literal["auto", "translate", "keep"]


@dataclass(frozen=True)
class Selection:
    only_files: tuple[str, ...] = ()
    exclude_files: tuple[str, ...] = ()
    exclude_tags: tuple[str, ...] = ()
    code: CodeChoice = "auto"
    """What becomes of `pre` and `code`. By default prose is translated and listings are not."""
    encoding: str | None = None
    """That of a text file. By default it is detected."""

    def __post_init__(self) -> None:
        if self.code not in get_args(CodeChoice):
            raise InputError(f"`code` must be auto, translate or keep, not {self.code!r}.")
        try:
            "a".encode(self.encoding or "utf-8")
        except (LookupError, ValueError):
            raise InputError(
                f"Unknown `encoding` {self.encoding!r}. Give one such as utf-8, gb18030 or cp1252."
            ) from None

    @property
    def excluded_tags(self) -> frozenset[str]:
        """Local names in lower case, however they were typed."""
        return frozenset(tag.strip(" <>/").rpartition(":")[2].lower() for tag in self.exclude_tags)


def choose_members(members: Iterable[str], names: Iterable[str]) -> set[str]:
    """The members that these names mean: each a full path, a manifest href or a bare file name."""
    by_ending: dict[str, set[str]] = {}
    for member in members:
        parts = _normal(member).split("/")
        for start in range(len(parts)):
            by_ending.setdefault("/".join(parts[start:]), set()).add(member)
    chosen: set[str] = set()
    for name in filter(None, map(str.strip, names)):
        found = by_ending.get(_normal(name)) or by_ending.get(_normal(unquote(name)))
        if not found:
            raise InputError(f"The book has no chapter file named {name!r}. `translate inspect` lists them.")
        chosen |= found
    return chosen


def _normal(name: str) -> str:
    parts = unicodedata.normalize("NFC", name).replace("\\", "/").split("/")
    return "/".join(part for part in parts if part not in ("", ".", ".."))
