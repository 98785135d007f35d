"""What the second reader says of a pair."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["stray", "omission", "addition"]


@dataclass(frozen=True, slots=True)
class Doubt:
    index: int
    """The pair's place among those given."""
    kind: Kind
    sentence: str
    """The source's that is missing, the translation's that is added, or the first of a stray."""
    score: float
    """From 0.5, barely doubted, to 1. It orders doubts, and is no probability."""
