"""A book's file to units, and translations back to a file. Knows no model.

`read` gives a `Document`, whatever the format. To add a format, see `registry.py`.
"""

from translate.formats.chapters import Chapter, choose_chapters
from translate.formats.document import Document, LeftAlone
from translate.formats.edition import Edition
from translate.formats.registry import books_in, read
from translate.formats.selection import Selection, choose_members
from translate.formats.source_language import source_language

__all__ = [
    "Chapter",
    "Document",
    "Edition",
    "LeftAlone",
    "Selection",
    "books_in",
    "choose_chapters",
    "choose_members",
    "read",
    "source_language",
]
