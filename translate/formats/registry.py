"""The formats that are read.

A format is a module with `read(path, selection, stored_keys) -> Document`, an entry in `FORMATS`, and a
sample in `tests/formats/samples.py`, which puts it under the contract suite.
"""

import re
from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from zipfile import is_zipfile

from translate.errors import BookError
from translate.formats.document import Document
from translate.formats.selection import Selection

# By suffix. A module is imported on first use, so that no book waits for another format's library.
FORMATS = {
    ".epub": "epub.reading",
    ".txt": "text.plain",
    ".md": "text.markdown.reading",
    ".markdown": "text.markdown.reading",
    ".html": "web_page",
    ".htm": "web_page",
    ".xhtml": "web_page",
    ".srt": "text.subtitles",
    ".vtt": "text.subtitles",
    ".docx": "docx.reading",
    ".pdf": "pdf.reading",
    ".mobi": "epub.calibre",
    ".azw": "epub.calibre",
    ".azw3": "epub.calibre",
    ".fb2": "epub.calibre",
}

_TEXT_SUFFIXES = (".txt", ".md", ".markdown", ".html", ".htm", ".xhtml", ".srt", ".vtt", ".fb2")
_SNIFFED_BYTES = 8192
# Two letters, or a tag with a script or region: "two" and "end" are languages too.
_TAG = r"(?:(?!ii|iv|ix|xi)[a-z]{2}|yue|fil|[a-z]{2,3}(?:-[a-z0-9]{2,8})+)"
_NO_BOOK = re.compile(r"\.|~\$|(?:readme|licen[cs]e|glossary|names|prompt|report)\.", re.IGNORECASE)
_EDITION = re.compile(rf"(.+?)_(?:bilingual|{_TAG}|{_TAG}_bilingual|bilingual_{_TAG})")


def read(path: Path, selection: Selection = Selection(), *, stored_keys: Iterable[str] = ()) -> Document:
    """The book at `path`, as units.

    `stored_keys` are the units that already have a translation. Where an earlier release cut their text
    in another way, it is cut that way again, so that the translation stands.
    """
    suffix = path.suffix.lower() if path.is_file() else ".epub"
    try:
        if suffix not in FORMATS and not is_zipfile(path):
            raise BookError(f"{path} is in no format that Seamline reads: {', '.join(FORMATS)}.")
        module = import_module(f"{__package__}.{FORMATS.get(suffix, FORMATS['.epub'])}")
        document: Document = module.read(path, selection, frozenset(stored_keys))
    except BookError as error:
        if guess := _what_it_seems(path):
            raise BookError(f"{error} {guess}") from error
        raise
    return document


def _what_it_seems(path: Path) -> str:
    import filetype
    from charset_normalizer import is_binary

    try:
        with path.open("rb") as file:
            start = file.read(_SNIFFED_BYTES)
    except OSError:
        return ""
    kind = filetype.guess(start)
    if kind is None:
        is_text = start.strip() and path.suffix.lower() not in _TEXT_SUFFIXES and not is_binary(start)
        return "It seems to be text: if so, end its name in .txt, .md or .html." if is_text else ""
    suffix = f".{kind.extension}"
    if suffix in (path.suffix.lower(), ".zip") and path.suffix.lower() in FORMATS:
        return ""
    advice = f": end its name in {suffix}" if suffix in FORMATS else ""
    return f"It seems to be a file of type {kind.extension.upper()} ({kind.mime}){advice}."


def books_in(path: Path) -> list[Path]:
    """A folder's books in natural order, less the editions made from them. Anything else is one book."""
    if not path.is_dir() or _is_unpacked_epub(path):
        return [path]
    found = [
        each
        for each in path.iterdir()
        if not _NO_BOOK.match(each.name)
        and (_is_unpacked_epub(each) or (each.is_file() and each.suffix.lower() in FORMATS))
    ]
    stems = {each.stem for each in found}
    books = [each for each in found if not ((made := _EDITION.fullmatch(each.stem)) and made[1] in stems)]
    if not books:
        raise BookError(f"{path} is a folder with no book in it, and not an unpacked EPUB.")
    return sorted(books, key=_natural_order)


def _is_unpacked_epub(path: Path) -> bool:
    return (path / "META-INF" / "container.xml").is_file()


def _natural_order(path: Path) -> list[str | int]:
    return [int(part) if at % 2 else part for at, part in enumerate(re.split(r"(\d+)", path.stem.casefold()))]
