"""Which parts of a book the user wants translated."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from urllib.parse import unquote

from translate.errors import InputError


@dataclass(frozen=True)
class Selection:
    only_files: tuple[str, ...] = ()
    exclude_files: tuple[str, ...] = ()
    exclude_tags: tuple[str, ...] = ()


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
