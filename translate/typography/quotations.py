"""What each quotation mark of a book does: open, close, or stand for an apostrophe."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from translate.typography.conventions import Conventions
from translate.typography.prose import CJK, HELD, SPACES
from translate.unit import Unit

Role = Literal["opens", "closes", "apostrophe", ""]
Certainty = Literal["sure", "doubtful", ""]

SINGLE = "'‘’‚"
_FAMILIES = [SINGLE, '"“”„‟＂〝〞〟', "«»", "‹›", "「」", "『』", "《》"]
_FAMILY = {char: family for family in _FAMILIES for char in family}
QUOTATION_MARK = re.compile(f"[{''.join(_FAMILIES)}]")
_ONLY_OPEN = "„‚‟〝「『《"
_ONLY_CLOSE = "〞〟」』》"
_MOSTLY_OPEN = "“‘«‹"
_MOSTLY_CLOSE = "”’»›"
_MOSTLY_INNER = (SINGLE, "‹›", "『』")
_PAIRS = {"“”", "«»", "‹›"}

# Chinese, Japanese, Korean and Thai put a letter right after a closing mark, and have no apostrophe.
_LETTER = re.compile(f"[^\\W_{CJK}\uac00-\ud7af\u0e00-\u0e7f]|[\u0300-\u036f\u0900-\u0963]")
_BEFORE_OPENING = f"{SPACES}\n\u3000([（¿¡"
_AFTER_CLOSING = re.compile(r"""['"’”“»]{0,3}(?:$|[\s)\],;:!?）。，、；：！？।،؟]|\.(?!\.| \.))""")
# An elided article: l'"homme", d'« eux ».
_BEFORE_QUOTATION = re.compile(r"""(?<=[a-zA-Z])['’](?:["“]|«\s?)\w""")
_DASHES = "-–—"
_WORD = re.compile(r"\w+")
_DECADE = re.compile(r"\d0s")
# A quotation that has not closed within this many paragraphs has lost its closing mark.
_LONGEST_SPEECH = 60
# Deeper than this, opening marks are being used for something else.
_DEEPEST = 8


@dataclass(slots=True, eq=False)
class Mark:
    paragraph: int
    at: int
    char: str
    role: Role
    """At first what its neighbours suggest, if anything. In the end a mark with none stays as it is."""
    doubtful: bool = False
    """It may close, or else end a word or a measure: boys', 6"."""
    closer_ahead: Certainty = ""
    """Whether a later mark of its family closes what nothing in between has opened."""
    outer: "Mark | None" = None
    """For one that opens, the quotation around it."""
    partner: "Mark | None" = None
    depth: int = 0

    @property
    def family(self) -> str:
        return _FAMILY[self.char]


def read_marks(book: Iterable[tuple[Unit, str]], conventions: Conventions) -> list[list[Mark]]:
    """The marks of each unit's prose, paired and with their depths. Speech may run over paragraphs."""
    pairing = _Pairing(conventions)
    paragraphs = [pairing.read(unit, text) for unit, text in book]
    for marks in paragraphs:
        for mark in marks:
            mark.depth = _depth(mark, pairing.run_on)
    return paragraphs


def _depth(mark: Mark, run_on: set[int]) -> int:
    if mark.role == "closes" and mark.partner:
        return mark.partner.depth
    outer = mark.outer
    while outer and not _holds(outer, mark, run_on):
        outer = outer.outer
    return outer.depth + 1 if outer else 0


def _holds(outer: Mark, mark: Mark, run_on: set[int]) -> bool:
    """Whether the mark is within the other. In `"Go, he said. "Now."` the first only lacks its end."""
    if outer.partner:
        return True
    if outer.paragraph != mark.paragraph:
        return mark.family in _MOSTLY_INNER and outer.family not in _MOSTLY_INNER
    return outer.family != mark.family or mark.paragraph in run_on


def _first_look(paragraph: int, text: str, at: int, conventions: Conventions) -> Mark:
    char, before, after = text[at], text[at - 1 : at], text[at + 1 : at + 2]
    if char in "'‘’" and _LETTER.match(before) and _LETTER.match(after):
        return Mark(paragraph, at, char, "apostrophe")
    if _BEFORE_QUOTATION.match(text, at):
        return Mark(paragraph, at, char, "apostrophe")
    if at and _BEFORE_QUOTATION.match(text, at - 1):
        return Mark(paragraph, at, char, "opens")
    mark = Mark(paragraph, at, char, _leaning(text, at, conventions))
    if mark.role == "opens" and char in "'‘’" and _begins_elision(text, at, conventions):
        mark.role = "apostrophe"
    elif mark.role != "opens" and char in "\"”'’" and before.isdigit():
        mark.doubtful = True
    elif mark.role == "closes" and char in "'’":
        mark.doubtful = text.endswith(tuple(conventions.endings_before_apostrophe), 0, at)
    return mark


def _leaning(text: str, at: int, conventions: Conventions) -> Role:
    char = text[at]
    if char in _ONLY_OPEN:
        return "opens"
    if char in _ONLY_CLOSE:
        return "closes"
    start, end = at, at + 1
    if conventions.full_width and char not in SINGLE:
        # Here a space is a slip, and tells nothing.
        while start and text[start - 1] in SPACES:
            start -= 1
        while end < len(text) and text[end] in SPACES:
            end += 1
    if not start or text[start - 1] == "\n":
        return "opens"
    if end == len(text) or text[end] == "\n":
        return "closes"
    free_before, free_after = text[start - 1] in _BEFORE_OPENING, bool(_AFTER_CLOSING.match(text, end))
    if free_before != free_after:
        return "opens" if free_before else "closes"
    return "" if free_before else _leaning_between(text[start - 1], text[end], conventions)


def _leaning_between(before: str, after: str, conventions: Conventions) -> Role:
    """With no space on either side, a mark belongs to the word that it touches: `said—"Go`, `sou'-wester`."""
    if _LETTER.match(before) and after == HELD:
        return "closes"
    if not conventions.full_width:
        if before in _DASHES and after.isalnum():
            return "opens"
        if after in _DASHES and before not in _DASHES and before not in _FAMILY:
            return "closes"
    return "opens" if before in ":：" else ""


def _begins_elision(text: str, at: int, conventions: Conventions) -> bool:
    word = _WORD.match(text, at + 1)
    if not word or not _LETTER.match(word[0]):
        return False
    if word[0].lower() in conventions.elisions:
        # The 'cause' is quoted, but rock 'n' roll is not.
        return len(word[0]) == 1 or not text.startswith(("'", "’"), word.end())
    is_no_opener = text[at] == "’" and all(style[2] != "’" for style in conventions.quotes)
    return is_no_opener or bool(_DECADE.fullmatch(word[0]))


def _look_ahead(marks: list[Mark]) -> None:
    unclaimed: defaultdict[str, list[Certainty]] = defaultdict(list)
    for mark in reversed(marks):
        closers = unclaimed[mark.family]
        mark.closer_ahead = closers[-1] if closers else ""
        if mark.role == "opens" or (not mark.role and mark.char in _MOSTLY_OPEN):
            del closers[-1:]
        elif mark.doubtful or (not mark.role and mark.char not in _MOSTLY_CLOSE):
            closers[:] = closers or ["doubtful"]
        elif mark.role != "apostrophe":
            closers.append("sure")


class _Pairing:
    """Reads paragraphs in order, and carries what each leaves open into the next."""

    def __init__(self, conventions: Conventions) -> None:
        self.run_on: set[int] = set()
        """The paragraphs whose source, too, leaves a quotation open."""
        self._conventions = conventions
        self._open: list[Mark] = []
        self._paragraph = -1
        self._member = ""
        self._text = ""

    def read(self, unit: Unit, text: str) -> list[Mark]:
        self._paragraph += 1
        if unit.opens or unit.member != self._member:
            self._open.clear()
        self._open = [mark for mark in self._open if self._paragraph - mark.paragraph <= _LONGEST_SPEECH]
        self._member, self._text = unit.member, text
        marks = [
            _first_look(self._paragraph, text, found.start(), self._conventions)
            for found in QUOTATION_MARK.finditer(text)
            if not (found[0] in "《》" and found[0] in self._conventions.titles)
        ]
        _look_ahead(marks)
        for mark in marks:
            if mark.role != "apostrophe":
                mark.role = self._role(mark)
            if mark.role == "opens":
                self._push(mark)
            elif mark.role == "closes":
                self._pop(mark)
        if self._open and self._is_here(self._open[-1]) and _leaves_open(unit.source):
            self.run_on.add(self._paragraph)
        return marks

    def _is_here(self, mark: Mark) -> bool:
        return mark.paragraph == self._paragraph

    def _role(self, mark: Mark) -> Role:
        top = self._open[-1] if self._open and self._is_here(self._open[-1]) else None
        if top and top.char + mark.char in _PAIRS and not mark.doubtful:
            return "closes"
        role = mark.role or self._by_order(mark, top)
        if role == "opens":
            # What is never closed and begins no sentence is a clipped word: 'e, '08.
            after = self._text[mark.at + 1 : mark.at + 2]
            is_clipped = mark.char in "'‘’" and not mark.closer_ahead and (after.islower() or after.isdigit())
            return "apostrophe" if is_clipped else role
        awaiting = [opener for opener in self._open if opener.family == mark.family]
        if mark.doubtful:
            here = sum(map(self._is_here, awaiting))
            is_last = bool(awaiting) and mark.at + 1 == len(self._text)
            if not is_last and (not here or (here == 1 and mark.closer_ahead == "sure")):
                return "" if self._text[mark.at - 1].isdigit() else "apostrophe"
        if mark.family == SINGLE and not awaiting:
            return "apostrophe" if mark.char in "'’" else ""
        return role

    def _by_order(self, mark: Mark, top: Mark | None) -> Role:
        """The role of a mark whose neighbours do not tell, as in `他说"好"就走了` or `« oui »`."""
        if top and top.at == mark.at - 1:
            return "opens"
        if top and top.family == mark.family and (top.char != mark.char or mark.char not in _MOSTLY_OPEN):
            return "closes"
        if mark.char in _MOSTLY_OPEN:
            return "opens"
        if mark.char in _MOSTLY_CLOSE or (mark.doubtful and not mark.closer_ahead):
            return "closes"
        return "closes" if self._open and not mark.closer_ahead else "opens"

    def _push(self, mark: Mark) -> None:
        families = [opener.family for opener in self._open]
        if (not mark.at or self._text[mark.at - 1] == "\n") and mark.family in families:
            # Each paragraph or stanza of a long speech may open it again.
            del self._open[families.index(mark.family) :]
        elif families[-1:] == [mark.family]:
            top = self._open[-1]
            if not self._is_here(top) and top.paragraph not in self.run_on:
                self._open.pop()
        if len(self._open) == _DEEPEST:
            self._open.clear()
        mark.outer = self._open[-1] if self._open else None
        self._open.append(mark)

    def _pop(self, mark: Mark) -> None:
        """Close the nearest quotation of the mark's family, or else, as in `«yes"`, the nearest of any."""
        here = [opener for opener in self._open if self._is_here(opener)]
        alike = [opener for opener in self._open if opener.family == mark.family]
        if alike and not self._is_here(alike[-1]) and here and here[-1].family != SINGLE != mark.family:
            alike = []
        if self._open:
            opener = (alike or self._open)[-1]
            opener.partner, mark.partner = mark, opener
            del self._open[self._open.index(opener) :]


def _leaves_open(source: str) -> bool:
    return sum(mark not in SINGLE for mark in QUOTATION_MARK.findall(source)) % 2 == 1
