"""Chapters as people count them: knowing a heading, numbering chapters, and reading `1-50,53`."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from translate.errors import InputError
from translate.unit import Unit, unit_key

PART = "part-"
"""Opens the made-up name of a chapter, in a format that has no files inside."""

_LONGEST_LABEL = 60
_LONGEST_HEADING = 120
_LONGEST_UNSPACED_HEADING = 40
_MOST_FRONT_MATTER = 0.25
"""Of the book's text. A "Chapter 1" that comes later than this opens a part, and not the story."""
_SHORTEST_CHAPTER = 1500
"""In bytes. With no other sign, the story starts at the first page this long."""

_CHAPTER = (
    "chapter|chapitre|kapitel|kapittel|cap[ií]tulo|capitolo|capitolul|hoofdstuk|rozdział|kapitola|fejezet|luku"
    "|bölüm|chương|bab|глава|розділ|κεφάλαιο|الفصل|فصل|פרק|अध्याय|บทที่|ตอนที่|episode|letter|canto|stave"
)
_DIVISION = "part|book|volume|act|partie|livre|tome|teil|buch|parte|libro|livro|часть|книга|том"
_SPELT = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen"
    "|seventeen|eighteen|nineteen|twenty"
)
_HAN_NUMBER = "[0-9〇零一二两兩三四五六七八九十百千]{1,8}"
_NUMBER = rf"\d{{1,5}}|(?-i:[IVXLC]{{1,9}})|(?:{_SPELT})(?!-)"
_TITLE_FOLLOWS = r"(?:\s*$|\s*[.:—–-]|\s+(?-i:[^a-zа-я\s]))"
_HEADING = re.compile(
    rf"(?:{_CHAPTER}|{_DIVISION})\s+(?:{_NUMBER}){_TITLE_FOLLOWS}"
    rf"|(?:{_CHAPTER})\s+[\w-]+(?:\s*[.:]?$|\s*[:—–])|\d{{1,4}}\.\s*(?:{_CHAPTER})\b"
    r"|(?:prolog(?:ue|o)?|pr[óo]logo|[eé]p[ií]log(?:ue|o)?|пролог|эпилог|preface|afterword)(?:\W*$|\s*[:—–])",
    re.IGNORECASE,
)
_UNSPACED_HEADING = re.compile(
    rf"[【\[]?(?:正文\s*)?(?:第\s*{_HAN_NUMBER}\s*(?:章|[回节節話话卷巻部篇幕集](?!\w))|제?\s*\d+\s*[화장권](?!\w)"
    r"|(?:序章|序言|楔子|引子|尾声|尾聲|终章|終章|后记|後記|番外\w?|プロローグ|エピローグ|프롤로그|에필로그)(?!\w))[^。]*$"
)
_NUMBERED = re.compile(
    rf"(?:{_CHAPTER})\s+({_NUMBER})\b|第\s*({_HAN_NUMBER})\s*[章回話话]|제\s*(\d{{1,5}})\s*[화장]"
    rf"|^(\d{{1,4}}|(?-i:[IVXLC]{{1,9}})|{_HAN_NUMBER})(?:$|[.、:화]\s*(?!\d)|\s)",
    re.IGNORECASE,
)
_FRONT_MATTER = re.compile(
    r"cover|title|copyright|licen[cs]e|imprint|colophon|contents|\btoc\b|dedication|acknowledg|preface"
    r"|foreword|about|praise|also by|gutenberg|目[录錄次]|版[权權]|奥付",
    re.IGNORECASE,
)
_RANGE = re.compile(r"(\d{1,6})(?:\s*([-–~])\s*(\d{1,6})?)?")


@dataclass(frozen=True, slots=True)
class Chapter:
    member: str
    """The file inside an EPUB. A format with no files inside makes up a name for each chapter."""
    title: str
    chosen: bool
    number: int | None = None
    """0 before the story starts, and None for contents, notes and metadata. Files may share a number."""


@dataclass(frozen=True, slots=True)
class StoryPart:
    """A file in the reading order, before it has a number."""

    chapter: Chapter
    size: int
    """The bytes of its text."""
    continues: bool = False
    """Whether it is the rest of the chapter before it."""


def is_heading(line: str) -> bool:
    """Whether a line of plain text opens a chapter or a part: Chapter 12, 第十二章, 제12화."""
    if len(line) > _LONGEST_HEADING:
        return False
    line = unicodedata.normalize("NFKC", line).strip()
    is_unspaced = len(line) <= _LONGEST_UNSPACED_HEADING and _UNSPACED_HEADING.match(line)
    return bool(is_unspaced or _HEADING.match(line))


def chapter_level(levels: Sequence[int]) -> int:
    """Of headings with these levels, the level down to which each opens a chapter. A lone h1 is a title."""
    counts = Counter(level for level in levels if level)
    return min((level for level, count in counts.items() if count > 1), default=min(counts, default=1))


def key_units(units: Sequence[Unit], levels: Sequence[int]) -> list[Unit]:
    """The units with keys. Those with no member are parted into chapters, by their levels as headings."""
    top = chapter_level(levels)
    seen = Counter[tuple[str, str]]()
    keyed: list[Unit] = []
    part, follows_heading = 0, False
    for unit, level in zip(units, levels, strict=True):
        opens = 0 < level <= top
        if not unit.member:
            part += not part or (opens and not follows_heading)
            follows_heading = opens
        member = unit.member or f"{PART}{part}"
        seen[member, unit.source] += 1
        key = unit_key(member, unit.source, seen[member, unit.source])
        is_first = not keyed or keyed[-1].member != member
        keyed.append(replace(unit, key=key, member=member, opens="chapter" if is_first else unit.opens))
    return keyed


def shortened(text: str) -> str:
    """Enough of a chapter's opening to know it by."""
    return text if len(text) <= _LONGEST_LABEL else f"{text[:_LONGEST_LABEL].rstrip()}…"


def number_chapters(parts: Sequence[StoryPart]) -> list[Chapter]:
    """By the numbers in their titles if these rise through the book, and else by counting."""
    own = [None if part.continues else _number_in(part.chapter.title) for part in parts]
    stated = [number for number in own if number is not None]
    start = _start_of_story(parts, own)
    trusts_titles = bool(stated) and own[start] == stated[0] and all(a < b for a, b in pairwise(stated))
    chapters, number = [], 0
    for at, part in enumerate(parts):
        if trusts_titles and (own[at] is not None or number < stated[-1]):
            number = own[at] or number  # An interlude goes with the chapter before it.
        elif at == start or (at > start and not part.continues):
            number += 1
        chapters.append(replace(part.chapter, number=number))
    return chapters


def _start_of_story(parts: Sequence[StoryPart], numbers: list[int | None]) -> int:
    before = [0, *accumulate(part.size for part in parts)]
    most = max(_MOST_FRONT_MATTER * before[-1], _SHORTEST_CHAPTER)
    early = [at for at in range(len(parts)) if before[at] <= most and parts[at].size]
    story = [
        at
        for at in early
        if not _FRONT_MATTER.search(f"{parts[at].chapter.title} {parts[at].chapter.member}")
    ]
    numbered = [at for at in early if numbers[at] is not None]
    long = [at for at in story if parts[at].size >= _SHORTEST_CHAPTER]
    return next(iter(numbered or long or story), 0)


def _number_in(title: str) -> int | None:
    found = _NUMBERED.search(unicodedata.normalize("NFKC", title))
    if not found:
        return None
    text = next(filter(None, found.groups())).lower()
    if text.isdecimal():
        return int(text)
    if text in (spelt := _SPELT.split("|")):
        return spelt.index(text) + 1
    if text.isascii():
        values = [{"i": 1, "v": 5, "x": 10, "l": 50, "c": 100}.get(letter, 0) for letter in text]
        return sum(-value if value < later else value for value, later in pairwise([*values, 0]))
    total = digits = 0
    for value in (int(unicodedata.numeric(char, 2)) for char in text):  # 两 has no value in older Unicode.
        total, digits = (total + (digits or 1) * value, 0) if value >= 10 else (total, digits * 10 + value)
    return total + digits


def choose_chapters(chapters: Sequence[Chapter], ranges: str) -> set[str]:
    """The members that `1-50,53` means. `51-` runs to the end."""
    chosen: set[str] = set()
    numbered = {chapter.member: chapter.number for chapter in chapters if chapter.number is not None}
    for text in filter(None, map(str.strip, re.split("[,，、;]", ranges))):
        found = _RANGE.fullmatch(text)
        if not found:
            raise InputError(f"`chapters` takes numbers and ranges, such as 1-50,53, and not {text!r}.")
        first = int(found[1])
        last = int(found[3]) if found[3] else max(numbered.values(), default=0) if found[2] else first
        members = {member for member, number in numbered.items() if first <= number <= last}
        if not members:
            raise InputError(f"The book has no chapter {text}. `translate inspect` gives their numbers.")
        chosen |= members
    return chosen
