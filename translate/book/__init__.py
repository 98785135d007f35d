"""EPUB to units and back. Knows no model."""

from translate.book.alignment import Alignment, Pair, align
from translate.book.building import build_book, trial_build
from translate.book.edition import Edition
from translate.book.model import Book, Chapter, LeftAlone
from translate.book.reading import read_book
from translate.book.selection import Selection, choose_members

__all__ = [
    "Alignment",
    "Book",
    "Chapter",
    "Edition",
    "LeftAlone",
    "Pair",
    "Selection",
    "align",
    "build_book",
    "choose_members",
    "read_book",
    "trial_build",
]
