"""EPUB to units and back. Knows no model."""

from translate.formats.alignment import Alignment, Pair, align
from translate.formats.building import build_book, trial_build
from translate.formats.edition import Edition
from translate.formats.model import Book, Chapter, LeftAlone
from translate.formats.reading import read_book
from translate.formats.selection import Selection, choose_members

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
