"""Pairing each block of a book with its translation, whichever tool made it."""

from translate.formats.alignment.books import Alignment, Pair, align

__all__ = ["Alignment", "Pair", "align"]
