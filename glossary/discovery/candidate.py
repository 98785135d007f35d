"""A word or phrase of the source that may be a name."""

import math
from dataclasses import dataclass

from glossary.traits import Kind

_CHARACTERS_PER_MENTION = 100_000


@dataclass(frozen=True, slots=True)
class Candidate:
    source: str
    count: int
    reading: str = ""
    doubtful: bool = False
    """Worth asking a model about, but not a line of the report without an entry."""
    certain: bool = False
    """Beyond doubt: where there are capitals, one word that never lacks its own, thrice inside a sentence."""
    kind: Kind = ""
    """A guess, and empty where the text gives no sign."""
    forms: tuple[str, ...] = ()
    """Its other forms in the text: Павла beside Павел, 영식이 beside 영식."""
    family: str = ""
    """The full name of which this is one form, as Mira Voss is for Mira. Set by `find_names`."""
    samples: tuple[str, ...] = ()
    """Short passages that show who or what it is, the best first. Set by `find_names`."""


def fewest_mentions(size: int) -> int:
    """For a candidate with weak evidence, in a text of so many characters. A long one repeats by chance."""
    return 3 + round(math.sqrt(size / _CHARACTERS_PER_MENTION))
