"""A text file as users save it, and the same file with some stretches replaced."""

import codecs
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes

from translate.errors import BookError
from translate.formats import limits

_LINE_END = re.compile(r"\r\n?|\n")

Replacement = tuple[int, int, str]
"""The start and end of a stretch of `SourceText.text`, and what takes its place."""


@dataclass(frozen=True)
class SourceText:
    data: bytes
    text: str
    """With `\\n` for every line end, and no byte-order mark."""
    line_end: str
    warnings: list[str]

    def write(self, replacements: Iterable[Replacement], file: IO[bytes]) -> None:
        """In UTF-8, with its own line ends. With nothing to replace it writes the same bytes."""
        if not (replacements := sorted(replacements)):
            file.write(self.data)
            return
        if self.data.startswith(codecs.BOM_UTF8):
            file.write(codecs.BOM_UTF8)
        position, last = 0, len(self.text)
        for start, end, text in [*replacements, (last, last, "")]:
            file.write((self.text[position:start] + text).replace("\n", self.line_end).encode())
            position = end


def read_text(path: Path, encoding: str | None) -> SourceText:
    data = limits.read_file(path, limits.PAGE_BYTES)
    warnings = []
    if encoding:
        try:
            text = data.decode(encoding)
        except UnicodeError as error:
            raise BookError(f"{path} is not in the `encoding` given: {error}.") from error
    elif found := from_bytes(data).best():
        text = str(found)
        if not found.encoding.startswith(("utf", "ascii")):
            warnings.append(f"{path.name} was read as {found.encoding}. `encoding` overrules this.")
    else:
        raise BookError(f"{path} is not text, or is in an encoding that must be given with `encoding`.")
    if not any(map(str.isalpha, text)):
        raise BookError(f"{path} has no text to translate.")
    line_end = _LINE_END.search(text)
    text = _LINE_END.sub("\n", text.removeprefix("\ufeff"))
    return SourceText(data, text, line_end[0] if line_end else "\n", warnings)
