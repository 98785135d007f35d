"""Bytes in and out: bounded reading, decoding, and writing a file whole or not at all."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from glossary.errors import GlossaryError

MEGABYTE = 1 << 20

_UNICODE = ["utf_8", "utf_16", "utf_32"]
# What Windows saves as "ANSI" for readers of each language. A list of names is too short to tell pages apart.
# English needs no page of its own.
_READERS = {
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "cp950": "zh-hant zh-tw zh-hk",
    "cp1250": "pl cs sk hu sl hr ro",
    "cp1251": "ru uk be bg mk",
    "cp1252": "fr de es it pt nl sv da no nb fi",
    "cp1253": "el",
    "cp1254": "tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lv lt",
    "gb18030": "zh",
}
_CODE_PAGE_OF = {tag: page for page, tags in _READERS.items() for tag in tags.split()}
# A glossary holds both languages. A CJK page has Latin letters too, but no Latin page has CJK.
_CJK_PAGES, _LATIN_PAGES = ("cp932", "cp949", "cp950", "gb18030"), ("cp1250", "cp1252", "cp1254", "cp1257")
_CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)


@dataclass(frozen=True)
class Decoded:
    text: str
    guess: str
    """The code page that was chosen, if the file is not Unicode."""


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise GlossaryError(f"Cannot read {path}: {error.strerror}.") from error
    if len(data) > limit:
        raise GlossaryError(f"{path} is larger than the limit of {limit // MEGABYTE} MB.")
    return data


def decode(data: bytes, *languages: str) -> Decoded:
    """The text with Unix line ends, less the code fence that comes along when it is copied from a chat."""
    from charset_normalizer import from_bytes

    page = _code_page(languages)
    pages = [page] if page else list(_READERS)
    # Names are full of rare letters, so no reading is ruled out as too messy, least of all UTF-8.
    readings = from_bytes(data, cp_isolation=[*_UNICODE, *pages], threshold=100, preemptive_behaviour=False)
    best = next((each for each in readings if each.encoding == "utf_8"), readings.best())
    if best is None:
        raise GlossaryError("its encoding is unknown. Save it as UTF-8.")
    text = str(best).replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
    return Decoded(_CODE_FENCE.sub("", text), "" if best.encoding in _UNICODE else best.encoding)


def _code_page(languages: Iterable[str]) -> str | None:
    """The page of the first language, unless only a later one's can write them both."""
    pages = (
        _CODE_PAGE_OF.get(tag) or _CODE_PAGE_OF.get(tag.partition("-")[0])
        for tag in map(str.lower, languages)
    )
    return max(
        filter(None, pages), key=lambda page: (page in _CJK_PAGES, page not in _LATIN_PAGES), default=None
    )


def write_whole(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        partial.write_bytes(data)
        partial.replace(path)
    except OSError as error:
        raise GlossaryError(f"Cannot write {path}: {error.strerror}.") from error
    finally:
        if partial.exists():
            partial.unlink()
