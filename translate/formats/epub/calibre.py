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

_ON_MACOS = "/Applications/calibre.app/Contents/MacOS"
_SECONDS = 600
_NEW_UUID = re.compile(rb'(?<=id="uuid_id")[^>]*>([0-9a-f-]{36})')
_TIMESTAMP = re.compile(rb'<meta name="calibre:timestamp"[^>]*>')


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
        command = [program, str(source), str(output), "--no-default-epub-cover"]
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
    return _without_chance(members, str(uuid5(NAMESPACE_URL, sha256(data).hexdigest())).encode())


def _without_chance(members: dict[str, bytes], identifier: bytes) -> dict[str, bytes]:
    """Calibre writes the time and a random identifier, but a book must build to the same bytes every time."""
    listings = [member for member in members if member.endswith((".opf", ".ncx"))]
    found = _NEW_UUID.search(b"".join(members[member] for member in listings))
    for member in listings:
        text = _TIMESTAMP.sub(b"", members[member])
        # Obfuscated fonts are keyed to the identifier.
        members[member] = text.replace(found[1], identifier) if found and ENCRYPTION not in members else text
    return members
