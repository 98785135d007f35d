"""The second reader: a small local model that compares each translation with its source."""

from translate.meaning.doubt import Doubt
from translate.meaning.reader import SecondReader

__all__ = ["Doubt", "SecondReader"]
