"""Which language a book is in."""

from glossary.text.languages import language_of
from translate.formats.document import Document
from translate.languages import UNKNOWN, Language, find_language
from translate.markers import plain

_SAMPLED_UNITS = 200


def source_language(document: Document, chosen: str | None = None) -> tuple[Language, list[str]]:
    """The user's word, else the book's, else what the text shows; and any warning about it."""
    if chosen and chosen.lower() != "auto":
        return find_language(chosen), []
    units, declared = document.units, document.language
    tag = language_of([plain(unit.source) for unit in units[:: len(units) // _SAMPLED_UNITS + 1]])
    found = find_language(tag) if tag else None
    # Editors write "en" into every book they make.
    if found and (declared is None or (declared.code == "en" and found.code != "en")):
        return found, []
    return declared or UNKNOWN, []
