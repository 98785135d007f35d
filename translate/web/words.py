"""The screens' words, in the browser's language. English stands in the code, and is the key to the rest."""

import os
import re
import tomllib
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path

import langcodes

from glossary import GlossaryError
from translate import AccessError, EditConflict, InputError, Paused, SeamlineError, StoreBusy, worded

_SPOKEN = {"en": "en", "zh": "zh-Hans"}
_language = ContextVar("language", default="en")
_SENTENCE_GAP = re.compile(r"(?<=[.?!]) (?=[A-Z`])")
_FOR_A_TERMINAL = re.compile(r"`translate |same command|resume then")


def speak(accept_language: str) -> None:
    """A browser lists its languages in order of liking."""
    wanted = re.findall(r"(?:^|,)\s*([a-z]+)", accept_language.lower())
    _language.set(next((_SPOKEN[code] for code in wanted if code in _SPOKEN), "en"))


def spoken() -> str:
    return _language.get()


def phrase(text: str, n: object = None) -> str:
    """English gives a singular and a plural as `one|many`."""
    forms = catalogue(spoken()).get(text, text).split("|")
    return forms[0] if n == 1 else forms[-1]


def _(text: str, /, **fields: object) -> str:
    return phrase(text, fields.get("n")).format(**with_commas(fields))


def with_commas(fields: dict[str, object]) -> dict[str, object]:
    return {name: f"{value:,}" if isinstance(value, int) else value for name, value in fields.items()}


@cache
def catalogue(language: str) -> dict[str, str]:
    return (
        {}
        if language == "en"
        else tomllib.loads(files(__package__).joinpath(f"{language}.toml").read_text("utf-8"))
    )


def money(dollars: float | None) -> str:
    if dollars is None:
        return _("price unknown")
    return f"${dollars:,.{4 if 0 < dollars < 0.01 else 3 if 0 < dollars < 0.1 else 2}f}"


def duration(seconds: float) -> str:
    minutes = round(seconds / 60)
    if seconds < 55:
        return _("{n} s", n=max(1, round(seconds)))
    return (
        _("{n} min", n=minutes)
        if minutes < 90
        else _("{hours} h {n} min", hours=minutes // 60, n=minutes % 60)
    )


def language_name(tag: str, in_language: str = "") -> str:
    return _language_name(tag, in_language or spoken())


@cache
def _language_name(tag: str, in_language: str) -> str:
    name = langcodes.Language.get(tag).display_name(in_language)
    return name[:1].upper() + name[1:]


def labels() -> dict[str, str]:
    """The box that sets each field, of the library's options or of a form."""
    return {
        "api_base": _("Address"),
        "cap": _("Spending cap"),
        "chapters": _("Chapters"),
        "context_window": _("The model's memory, in tokens"),
        "encoding": _("Encoding"),
        "input": _("Input price"),
        "instructions": _("Instructions"),
        "key": _("Key"),
        "lanes": _("Speed"),
        "language": _("Translate into"),
        "max_cost": _("Spending cap"),
        "model": _("Model"),
        "output": _("Output price"),
        "provider": _("Service"),
        "rpm": _("Most requests a minute"),
        "service_tier": _("Half price, slower"),
        "source_language": _("The book is in"),
        "temperature": _("Temperature"),
        "thinking": _("Let the model think"),
    }


def in_plain_words(message: str) -> str:
    return re.sub(r"\bunit(s?)\b", r"paragraph\1", message).replace("inline markup", "formatting")


def flaw(reason: str) -> str:
    """Why a paragraph is listed. After a colon come the book's own words."""
    kind, colon, rest = reason.partition(":")
    said = phrase(in_plain_words(kind))
    return said[:1].upper() + said[1:] + colon + rest


def plainly(message: str, shelf: Path) -> str:
    """A message of the library, without what only a user of the command line could follow."""
    sentences = [each for each in _SENTENCE_GAP.split(message) if not _FOR_A_TERMINAL.search(each)]
    text = re.sub(
        rf"{re.escape(f'{shelf}{os.sep}')}(\.seamline.tmp\w+.)?", "", " ".join(sentences) or message
    )
    return worded(in_plain_words(text), {field: f"“{label}”" for field, label in labels().items()})


def warning(message: str, shelf: Path) -> str:
    """Most are rare, and stay in English. That of a text file in a legacy code page is an everyday one."""
    if found := re.search(r"was read as (\S+)\. `encoding`", message):
        return _(
            "The file was read as {encoding}. If its text looks wrong, set “Encoding”.", encoding=found[1]
        )
    return plainly(message, shelf)


class WordedError(InputError):
    """One that the app itself raises, already in the user's words."""

    def __init__(self, message: str, *fields: str) -> None:
        super().__init__(message)
        self._fields = list(fields)

    @property
    def fields(self) -> list[str]:
        return self._fields


@dataclass(frozen=True)
class Trouble:
    message: str
    """What happened and what to do, in the user's language."""
    detail: str
    """The library's or the service's own words, which are English."""
    fields: list[str]


def explain(error: BaseException, shelf: Path) -> Trouble:
    fields = error.fields if isinstance(error, SeamlineError) else []
    if isinstance(error, WordedError):
        return Trouble(str(error), "", fields)
    if isinstance(error, Paused) and "max_cost" in fields:
        return Trouble(_("The spending cap is reached. Raise it to go on; nothing is lost."), "", ["cap"])
    if isinstance(error, EditConflict):
        return Trouble(
            _("This was changed elsewhere in the meantime, so nothing was saved. Look again."), "", []
        )
    if isinstance(error, StoreBusy):
        return Trouble(_("Another program is translating this book. Wait for it to end, or stop it."), "", [])
    return Trouble(_advice(error, fields), plainly(str(error), shelf), fields)


def _advice(error: BaseException, fields: list[str]) -> str:
    match error:
        case AccessError() if "key" in fields:
            return _("The service wants a key, or another key. Check it, and enter it again.")
        case AccessError():
            return _(
                "The service would not answer. Check its address, the model's name and your credit there."
            )
        case Paused():
            return _("The service keeps failing. Nothing is lost: resume later, or choose another model.")
        case InputError() if fields:
            return _("A setting needs changing.")
        case SeamlineError() | GlossaryError():
            return _("That could not be done.")
        case OSError():
            return _(
                "A file could not be read or written. Check the shelf's folder, and the room on its disk."
            )
    return _("Something went wrong in Seamline. What was translated is safe; try again.")
