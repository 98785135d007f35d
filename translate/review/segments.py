"""What goes out to a reviewer, and what comes back."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass, field

_SPACES = re.compile(r"[ \t\n\r\v\f\x85\u2028\u2029]+")
_NOT_TEXT = re.compile(r"[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Segment:
    key: str
    member: str
    source: str
    target: str
    """Coded text, as the source is. Empty if the unit is untranslated."""
    markers: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    edited: bool = False


@dataclass(frozen=True)
class Refusal:
    """A row, or some formatting in it, that was not taken."""

    place: str
    """Where to look in the file: `row 12` or `line 340`."""
    key: str
    reason: str


@dataclass(frozen=True)
class Review:
    edits: dict[str, str]
    """The new coded text, by key. It may hold the markers of added italics and paragraph breaks."""
    unchanged: int
    refused: list[Refusal]
    left_out: list[Refusal] = field(default_factory=list)
    """Formatting that a book cannot take, in rows whose words were taken or are unchanged."""


@dataclass(frozen=True)
class Returned:
    """One row of a reviewed file, whatever its format."""

    place: str
    key: str
    source: str
    target: str
    digest: str
    """Of the target as it was exported. Empty if the reviewer's tool dropped it."""
    language: str
    damage: str = ""
    """Why an edit in this row cannot be trusted."""
    left_out: tuple[str, ...] = ()
    """The formatting that `target` could not carry, such as `bold`."""


def one_line(text: str) -> str:
    """The text as both formats can hold it. No-break spaces stay, since placing them is an edit."""
    return _SPACES.sub(" ", _NOT_TEXT.sub("", text)).strip(" ")


def digest(target: str) -> str:
    """Tells a row that was left alone from an edit, even when the stored translation has since changed."""
    return hashlib.sha256(unicodedata.normalize("NFC", one_line(target).strip()).encode()).hexdigest()[:12]
