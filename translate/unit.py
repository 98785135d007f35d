"""The unit: what the book hands to the session, and what the store keeps."""

import hashlib
from dataclasses import dataclass
from typing import Literal

Opening = Literal["chapter", "scene", ""]


@dataclass(frozen=True, slots=True)
class Unit:
    """One block of text, its inline markup lifted out as markers."""

    key: str
    member: str
    source: str
    markers: tuple[str, ...] = ()
    """What marker n stands for, at index n - 1: a tag's local name, or `#text` for lifted book text."""
    opens: Opening = ""
    hints: tuple[str, ...] = ()
    """What the model should know and not translate, such as a ruby reading. No part of the key."""
    is_speech: bool = False
    """Whether it is spoken though it has no quotation marks, as a subtitle is. Speech is never reused."""


def unit_key(member: str, source: str, occurrence: int) -> str:
    """A key that survives edits elsewhere. `occurrence` counts this source in this member, from 1."""
    digest = hashlib.sha256(source.encode()).hexdigest()[:12]
    return f"{member}#{digest}.{occurrence}"


def member_of(key: str) -> str:
    return key.rpartition("#")[0]
