"""For each format, a way to make a small book and a way to open one that shares no code with the product."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tests import epubs
from tests.formats.making import contents


@dataclass(frozen=True)
class Sample:
    make: Callable[[Path, list[list[str]]], object]
    """Writes chapters of plain paragraphs. A word between stars gets emphasis, if the format has any."""
    text_of: Callable[[Path], str]
    """What a reader sees. It raises if the file would not open."""
    substance: Callable[[Path], object] = Path.read_bytes
    """What must be the same after a file is read and written with no translation."""


def emphasised(text, opening, closing):
    return "".join(f"{opening}{part}{closing}" if n % 2 else part for n, part in enumerate(text.split("*")))


def html_of(paragraphs):
    return "".join(f"<p>{emphasised(text, '<em>', '</em>')}</p>" for text in paragraphs)


def make_epub(path, chapters):
    epubs.make_epub(path, {f"c{n}.xhtml": html_of(texts) for n, texts in enumerate(chapters)})


def epub_text(path):
    epubs.inventory(path)
    return "\n".join(epubs.paragraphs(path))


SAMPLES = {
    ".epub": Sample(make_epub, epub_text, contents),
}
