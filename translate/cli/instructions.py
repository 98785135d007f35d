"""`--prompt`: text, a file, or a template that was written for bilingual_book_maker."""

import json
import re
from contextlib import suppress
from pathlib import Path

from glossary.errors import GlossaryError
from translate.errors import InputError
from translate.languages import find_language

_FILE_NAME = re.compile(r"\S+\.(?:txt|md|json)", re.IGNORECASE)
_TEXT_SLOT = re.compile(r"`*\{(?:text|crlf)\}`*")


def read_instructions(given: str, language: str | None) -> str:
    text = _read(Path(given)) if _names_a_file(given) else given
    with suppress(ValueError):
        if isinstance(sections := json.loads(text), dict):
            text = " ".join(str(section) for section in sections.values())
    name = find_language(language).name if language and "{language}" in text else "the target language"
    return _TEXT_SLOT.sub("", text).replace("{language}", name).strip()


def _names_a_file(given: str) -> bool:
    with suppress(OSError):  # A long text is no file name.
        return bool(_FILE_NAME.fullmatch(given)) or Path(given).is_file()
    return False


def _read(path: Path) -> str:
    from glossary.formats.files import MEGABYTE, decode, read_bytes

    try:
        return decode(read_bytes(path, MEGABYTE)).text
    except GlossaryError as error:
        raise InputError(f"--prompt: {error}") from error
