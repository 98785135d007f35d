"""The largest book that is read. Each limit is far above any real one."""

from pathlib import Path

from translate.errors import BookError

MEGABYTE = 2**20

MEMBERS = 50_000
UNPACKED_BYTES = 2048 * MEGABYTE
ALL_PAGES_BYTES = 200 * MEGABYTE
PAGE_BYTES = 32 * MEGABYTE
PAGE_TAGS = 1_000_000
NESTING = 256  # libxml2's own limit
FILE_BYTES = 512 * MEGABYTE
PDF_PAGES = 20_000


def read_file(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1) if path.stat().st_size <= limit else None
    except OSError as error:
        raise BookError(f"Cannot read {path}: {error.strerror}.") from error
    if data is None or len(data) > limit:
        raise BookError(f"{path} is larger than the limit of {limit // MEGABYTE} MB.")
    return data
