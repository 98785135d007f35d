"""Ruby glosses the source's letters, so a translation drops it. A name's reading is still worth knowing."""

from collections.abc import Iterator

from translate.formats.markup import LETTER, RUBY_NOTES, Element, name_of, text_of
from translate.formats.pieces import Kept, Piece, Role, anchor_for

_LONGEST_NAME = 6


def remains_of_note(note: Element) -> Iterator[Piece]:
    """The ids and pictures inside an `rt` or `rp`."""
    for element in note.iter("{*}*"):
        yield from [Kept(element, Role.ASIDE)] if name_of(element) == "img" else anchor_for(element)


def readings_of(ruby: Element) -> Iterator[tuple[str, str]]:
    """Its base and reading, and also those of the word that it ends: books often gloss letter by letter."""
    base = reading = ""
    for _ in range(_LONGEST_NAME):
        base = _base(ruby) + base
        reading = "".join(text_of(note).strip() for note in ruby.iter("{*}rt")) + reading
        if base and LETTER.search(reading):
            yield base, reading
        previous = ruby.getprevious()
        if previous is None or previous.tail or name_of(previous) != "ruby":
            return
        ruby = previous


def _base(ruby: Element) -> str:
    parts = [ruby.text or ""]
    for child in ruby:
        parts += ["" if name_of(child) in RUBY_NOTES else text_of(child), child.tail or ""]
    return "".join(part.strip() for part in parts)
