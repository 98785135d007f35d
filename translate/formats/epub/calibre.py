"""Kindle books and FB2, which Calibre turns into an EPUB."""

import re
import shutil
import subprocess
from contextlib import nullcontext
from functools import lru_cache
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from uuid import NAMESPACE_URL, uuid5

from translate.errors import BookError
from translate.formats import limits
from translate.formats.archive import archive_of, open_archive
from translate.formats.document import Document
from translate.formats.epub.package import ENCRYPTION, EPUB_ZIP
from translate.formats.epub.reading import read_archive
from translate.formats.selection import Selection
from translate.formats.xhtml.markup import EPUB

_ON_MACOS = "/Applications/calibre.app/Contents/MacOS"
_SECONDS = 600
_NEW_UUID = re.compile(rb'id="uuid_id"[^>]*>(?:uuid:)?([0-9a-f-]{36})')
_NEW_ID = re.compile(rb' id="\w+-([0-9a-f]{32})"')
_TIMESTAMP = re.compile(rb'(property="(?:calibre:timestamp|dcterms:modified)"[^>]*>)[^<]*')
_LOST_PREFIX = re.compile(
    rb'(<(?!ol|ul|input|button)\w+(?: [^<>]*?)?) type="(?!disc|circle|square)([\w :-]{3,})"'
)
_FB2_PARAGRAPH = re.compile(rb'<div( class="paragraph\d*"[^<>]*>(?:[^<]++|<(?!/?div\b))*+)</div>')


def read(path: Path, selection: Selection, stored_keys: frozenset[str]) -> Document:
    archive = archive_of(path, _converted(path, limits.read_file(path, limits.FILE_BYTES)))
    return read_archive(path, lambda: nullcontext(archive), selection, stored_keys)


@lru_cache(maxsize=1)
def _converted(path: Path, data: bytes) -> dict[str, bytes]:
    """The members of the EPUB. One command may read a book several times, and Calibre takes seconds."""
    program = shutil.which("ebook-convert") or shutil.which("ebook-convert", path=_ON_MACOS)
    if not program:
        raise BookError(
            f"{path} is read through Calibre's ebook-convert, which is not installed. "
            "Install Calibre, or convert the book to EPUB."
        )
    with TemporaryDirectory() as folder:
        source, output = Path(folder, f"book{path.suffix.lower()}"), Path(folder, "book.epub")
        source.write_bytes(data)
        command = [program, str(source), str(output), "--no-default-epub-cover", "--epub-version=3"]
        try:
            done = subprocess.run(command, capture_output=True, stdin=subprocess.DEVNULL, timeout=_SECONDS)
        except (OSError, subprocess.TimeoutExpired) as error:
            raise BookError(f"Calibre could not convert {path}: {error}.") from error
        said = done.stderr.decode(errors="replace").strip()
        if done.returncode or not output.is_file():
            if re.search(r"\bDRM", said):
                raise BookError(f"{path} is protected by DRM, so its text cannot be read.")
            cause = said.rpartition("\n")[2].rstrip(".") or "it gave no reason"
            raise BookError(f"Calibre could not convert {path}: {cause}.")
        with open_archive(output, EPUB_ZIP) as archive:
            members = {member: archive.start_of(member, archive.size(member)) for member in archive.members}
    pages = {name: page for name, page in members.items() if name.endswith("html")}
    if path.suffix.lower() == ".fb2":
        # Calibre writes each paragraph as a div, but only a `p` gets a twin for its translation.
        pages = {name: _FB2_PARAGRAPH.sub(rb"<p\1</p>", page) for name, page in pages.items()}
    members |= {name: _with_meanings(page) for name, page in pages.items()}
    return _without_chance(members, str(uuid5(NAMESPACE_URL, sha256(data).hexdigest())).encode())


def _with_meanings(page: bytes) -> bytes:
    """A Kindle book has `type="noteref"` where its EPUB had `epub:type`. Prefixed words are undeclared."""

    def restored(found: re.Match[bytes]) -> bytes:
        words = b" ".join(word for word in found[2].split() if b":" not in word)
        return found[1] + (b' epub:type="%s"' % words if words and b"epub:type" not in found[1] else b"")

    mended = _LOST_PREFIX.sub(restored, page)
    if mended == page or re.search(rb"<html[^>]*xmlns:epub=", page):
        return mended
    return mended.replace(b"<html", b'<html xmlns:epub="%s"' % EPUB.encode(), 1)


def _without_chance(members: dict[str, bytes], identifier: bytes) -> dict[str, bytes]:
    """Calibre writes the time and random ids, but a book must build to the same bytes every time."""
    texts = [member for member in members if member.endswith(("html", ".opf", ".ncx"))]
    if found := next(filter(None, (_NEW_ID.search(members[member]) for member in texts)), None):
        members |= {member: members[member].replace(found[1], b"kindle") for member in texts}
    listings = [member for member in members if member.endswith((".opf", ".ncx"))]
    found = _NEW_UUID.search(b"".join(members[member] for member in listings))
    for member in listings:
        text = _TIMESTAMP.sub(rb"\g<1>2000-01-01T00:00:00Z", members[member])
        # Obfuscated fonts are keyed to the identifier.
        members[member] = text.replace(found[1], identifier) if found and ENCRYPTION not in members else text
    return members
