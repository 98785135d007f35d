"""Which book to make from the translations."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, get_args

from translate.errors import InputError
from translate.formats.output import UNWRITABLE
from translate.languages import Language

Direction = Literal["auto", "ltr", "rtl", "vertical"]

_COLOR = re.compile(
    r"#(?:[0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})|[a-z]+|[a-z]+\([\w\s.,%/+-]+\)", re.IGNORECASE
)
# Words, numbers, quoted names and one level of brackets: nothing that ends a rule or opens a comment.
_PLAIN = r"[\w .,%#+/!-]"
_DECLARATION = re.compile(rf"""([a-zA-Z-]+) *: *(?:{_PLAIN}|"{_PLAIN}*"|'{_PLAIN}*'|\({_PLAIN}*\))+""")
_FORBIDDEN = re.compile(r"url *\(|^(?:direction|unicode-bidi)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Edition:
    language: Language
    bilingual: bool = True
    style: str = ""
    """CSS declarations for the translated blocks of a bilingual book."""
    color: str = ""
    direction: Direction = "auto"
    models: tuple[str, ...] = ()
    source_language: Language | None = None
    """What the source text is tagged as. By default, what the book declares."""
    title: str = ""
    """In place of the model's translation of the title."""
    translator: str = ""
    identifier: str = ""
    cover: Path | None = None
    credit: str | None = None
    """The note that a machine translated the book. None gives the usual one, and "" none."""

    def __post_init__(self) -> None:
        if self.direction not in get_args(Direction):
            raise InputError(f"Unknown direction {self.direction!r}. Use auto, ltr, rtl or vertical.")
        for name in ("title", "identifier"):
            if UNWRITABLE.search(getattr(self, name)) or getattr(self, name).isspace():
                raise InputError(f"`{name}` must be printable text.")
        if self.color and not _COLOR.fullmatch(self.color.strip()):
            raise InputError(f"{self.color!r} is not a CSS colour, such as teal or #1e90ff.")
        for declaration in self.declarations:
            if _FORBIDDEN.search(declaration):
                raise InputError(
                    f"The translation's style may not load a file or set direction: {declaration!r}."
                )
            if not _DECLARATION.fullmatch(declaration):
                raise InputError(f"{declaration!r} is not a CSS declaration, such as 'font-style: italic'.")

    @property
    def credits(self) -> list[str]:
        """Who and what translated the book."""
        models = f" with {', '.join(self.models)}" if self.models else ""
        note = f"Machine-translated by Seamline{models}" if self.credit is None else self.credit
        return [UNWRITABLE.sub("", text) for text in (self.translator, note) if text.strip()]

    @property
    def declarations(self) -> list[str]:
        """The user's style and colour, one CSS declaration each."""
        parts = [*self.style.split(";"), f"color: {self.color}" if self.color else ""]
        return [" ".join(part.split()) for part in parts if part.strip()]
