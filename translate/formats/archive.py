"""The files of a book, zipped or unpacked, and the writing of a new zip from them."""

import posixpath
import re
import shutil
import unicodedata
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import partial
from io import BytesIO, FileIO
from pathlib import Path
from typing import IO
from urllib.parse import quote, unquote
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from translate.errors import BookError
from translate.formats import limits

_ENCRYPTED_FLAG = 0x1
_UTF8_FLAG = 0x800
_ESCAPES = re.compile(r"^/|^[A-Za-z]:|(^|/)\.\.(/|$)")
_REMOTE = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:|//")
_ALREADY_PACKED = (
    ".jpg",
    ".jpeg",
    ".png",
    ".gif",
    ".webp",
    ".mp3",
    ".mp4",
    ".m4a",
    ".webm",
    ".woff",
    ".woff2",
)
_DAMAGE = (BadZipFile, zlib.error, EOFError, NotImplementedError)


@dataclass(frozen=True)
class _File:
    size: int
    open: Callable[[], IO[bytes]]


class Archive:
    """Members by name, within the limits."""

    def __init__(self, path: Path, files: dict[str, _File]) -> None:
        _check_limits(path, files)
        self.path = path
        self._files = files
        self._loosely = {_loose(member): member for member in self._files}

    @property
    def members(self) -> list[str]:
        return list(self._files)

    def size(self, member: str) -> int:
        return self._files[member].size

    def find(self, name: str) -> str | None:
        """The member that a book means by this name, though its case or its accents' form may differ."""
        if name in self._files:
            return name
        return self._loosely.get(_loose(name)) or self._loosely.get(_loose(quote(name)))

    def read(self, member: str) -> bytes:
        size = self.size(member)
        if size > limits.PAGE_BYTES:
            raise BookError(
                f"{member} is larger than the limit of {limits.PAGE_BYTES // limits.MEGABYTE} MB."
            )
        with self._open(member) as stream:
            return stream.read(size + 1)

    def start_of(self, member: str, size: int) -> bytes:
        with self._open(member) as stream:
            return stream.read(size)

    def copy(self, member: str, output: ZipFile) -> None:
        with self._open(member) as stream, output.open(_entry(member), "w") as copy:
            shutil.copyfileobj(stream, copy)

    @contextmanager
    def _open(self, member: str) -> Iterator[IO[bytes]]:
        try:
            with self._stream(member) as stream:
                yield stream
        except _DAMAGE as error:
            raise BookError(f"{self.path} is damaged: {member} cannot be unpacked ({error}).") from error

    def _stream(self, member: str) -> IO[bytes]:
        try:
            return self._files[member].open()
        except (OSError, ValueError) as error:
            raise BookError(f"Cannot read {member} in {self.path}: {error}.") from error


@dataclass(frozen=True)
class ZipFormat:
    name: str
    """With its article, for messages."""
    landmark: str
    """The member that every such file has."""


@contextmanager
def open_archive(path: Path, kind: ZipFormat) -> Iterator[Archive]:
    if path.is_dir():
        yield Archive(path, _folder_files(path, kind))
        return
    try:
        zipped = ZipFile(path)
    except OSError as error:
        raise BookError(f"Cannot read {path}: {error.strerror}.") from error
    except (*_DAMAGE, ValueError) as error:
        raise BookError(f"{path} is not {kind.name}: it is not a zip archive, or is cut short.") from error
    with zipped:
        files = _zipped_files(path, zipped)
        _check_limits(path, files)
        yield Archive(path, _beside_landmark(path, files, kind))


def archive_of(path: Path, members: Mapping[str, bytes | Callable[[], bytes]]) -> Archive:
    """Members that are held in memory, or made on demand."""

    def file(member: bytes | Callable[[], bytes]) -> _File:
        if isinstance(member, bytes):
            return _File(len(member), partial(BytesIO, member))
        return _File(0, lambda: BytesIO(member()))

    return Archive(path, {name: file(member) for name, member in members.items()})


def write_member(output: ZipFile, member: str, data: bytes) -> None:
    output.writestr(_entry(member), data)


def is_remote(href: str) -> bool:
    return bool(_REMOTE.match(href))


def resolve(base: str, href: str) -> tuple[str, str]:
    """The name and the fragment that a local href in the member `base` points to."""
    path, _, fragment = href.strip().partition("#")
    name = posixpath.normpath(posixpath.join(posixpath.dirname(base), unquote(path))) if path else base
    return name, unquote(fragment)


def href_to(base: str, member: str) -> str:
    return quote(posixpath.relpath(f"/{member}", f"/{posixpath.dirname(base)}"))


def _entry(member: str) -> ZipInfo:
    """An entry with a fixed date and mode, so that a book builds to the same bytes every time."""
    entry = ZipInfo(member)
    entry.create_system = 3
    entry.external_attr = 0o100644 << 16
    stored = member == "mimetype" or member.lower().endswith(_ALREADY_PACKED)
    entry.compress_type = ZIP_STORED if stored else ZIP_DEFLATED
    return entry


def _zipped_files(path: Path, zipped: ZipFile) -> dict[str, _File]:
    excerpts = zipped.infolist()
    if any(entry.flag_bits & _ENCRYPTED_FLAG for entry in excerpts):
        raise BookError(f"{path} is protected by a password.")
    # Python unpacks the other methods with no bound on memory.
    if any(entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for entry in excerpts):
        raise BookError(
            f"{path} is packed by a method that its format does not allow. Zip it again with deflate."
        )
    files = {_name(entry): _File(entry.file_size, partial(zipped.open, entry)) for entry in excerpts}
    return {name: file for name, file in files.items() if name and not name.endswith("/")}


def _name(entry: ZipInfo) -> str:
    name = entry.filename.replace("\\", "/").removeprefix("./")
    if not entry.flag_bits & _UTF8_FLAG:
        # EPUB names are UTF-8 whether or not the zip tool said so.
        with suppress(UnicodeError):
            return name.encode("cp437").decode()
    return name


def _folder_files(folder: Path, kind: ZipFormat) -> dict[str, _File]:
    if not (folder / kind.landmark).is_file():
        raise BookError(f"{folder} is a folder, and not {kind.name} unpacked: it has no {kind.landmark}.")
    files = {}
    for file in sorted(filter(Path.is_file, folder.rglob("*"))):
        if not file.resolve().is_relative_to(folder.resolve()):
            raise BookError(f"{file} is a link to a file outside the book.")
        files[file.relative_to(folder).as_posix()] = _File(file.stat().st_size, partial(FileIO, file))
    return files


def _check_limits(path: Path, files: dict[str, _File]) -> None:
    if len(files) > limits.MEMBERS:
        raise BookError(f"{path} holds more than the limit of {limits.MEMBERS:,} files.")
    if sum(file.size for file in files.values()) > limits.UNPACKED_BYTES:
        limit = limits.UNPACKED_BYTES // limits.MEGABYTE
        raise BookError(f"{path} unpacks to more than the limit of {limit:,} MB.")
    if escaping := next(filter(_ESCAPES.search, files), None):
        raise BookError(f"{path} holds a file whose name leads out of the archive: {escaping!r}.")


def _beside_landmark(path: Path, files: dict[str, _File], kind: ZipFormat) -> dict[str, _File]:
    """The book's own files. People zip the folder instead of its contents."""
    landmarks = [name for name in files if f"/{name}".endswith(f"/{kind.landmark}")]
    if not landmarks:
        raise BookError(f"{path} is a zip archive but not {kind.name}: it has no {kind.landmark}.")
    folder = min(landmarks, key=len).removesuffix(kind.landmark)
    return {name.removeprefix(folder): file for name, file in files.items() if name.startswith(folder)}


def _loose(name: str) -> str:
    return unicodedata.normalize("NFC", name).casefold()
