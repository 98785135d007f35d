"""`--prompt`: text, a file, or a template that was written for bilingual_book_maker."""

import json
import re
from contextlib import suppress
from pathlib import Path

import translate

_FILE_NAME = re.compile(r"\S+\.(?:txt|md|json)", re.IGNORECASE)
# It comes along when instructions are copied from a chat.
_CODE_FENCE = re.compile(r"^```\w*[ \t]*$", re.MULTILINE)
_LARGEST_FILE = 1_000_000
_TEXT_SLOT = re.compile(r"`*\{(?:text|crlf)\}`*")


def read_instructions(given: str, language: str | None) -> str:
    text = _read(Path(given)) if _names_a_file(given) else given
    with suppress(ValueError):
        if isinstance(sections := json.loads(text), dict):
            text = " ".join(str(section) for section in sections.values())
    name = (
        translate.find_language(language).name if language and "{language}" in text else "the target language"
    )
    return _TEXT_SLOT.sub("", text).replace("{language}", name).strip()


def _names_a_file(given: str) -> bool:
    with suppress(OSError):  # A long text is no file name.
        return bool(_FILE_NAME.fullmatch(given)) or Path(given).is_file()
    return False


def _read(path: Path) -> str:
    from charset_normalizer import from_path

    try:
        if not path.is_file() or path.stat().st_size > _LARGEST_FILE:
            raise translate.InputError(f"--prompt: {path} is not a file of at most 1 MB.")
        text = from_path(path).best()
    except OSError as error:
        raise translate.InputError(f"--prompt: Cannot read {path}: {error.strerror}.") from error
    if text is None:
        raise translate.InputError(f"--prompt: {path} is not text.")
    return _CODE_FENCE.sub("", str(text).replace("\r", ""))
