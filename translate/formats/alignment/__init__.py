"""Pairing each block of a book with its translation, whichever tool made it."""

from translate.formats.alignment.books import AlignedBook, Pair, align

__all__ = ["AlignedBook", "Pair", "align"]
