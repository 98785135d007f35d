"""From raw entries, which every format yields, to entries."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, replace

from glossary.table import Entry

_FIELDS = {
    "source": "source src srt sourceterm sourcetext term name original from 原文 原词 术语",
    "target": "target dst tgt targetterm targettext translation translated translatedterm rendering to "
    "译文 譯文 訳文 訳語 译名 翻译",
    "gender": "gender sex 性别",
    "category": "category type 类别",
    "note": "note notes info comment comments description remark remarks 备注 備註 備考 描述",
    "language": "tgtlng tgtlang targetlng targetlang targetlanguage",
}
LABELS = {label: field for field, labels in _FIELDS.items() for label in labels.split()}

_LONGEST_NAME = 500
_NOT_TEXT = re.compile(r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_ESCAPED = re.compile(r"\\([\\|#/=＝>→⇒+*@`{\[-])")
_ALTERNATIVE = re.compile(r"(?:\\.?|[^\\|])+")


@dataclass(frozen=True, slots=True)
class Problem:
    line: int
    """From 1. In a workbook, the row."""
    text: str
    reason: str


@dataclass(frozen=True)
class Glossary:
    entries: list[Entry]
    problems: list[Problem]


@dataclass(frozen=True, slots=True)
class RawEntry:
    """An entry as the file spells it: source and target may list alternatives, between bars."""

    line: int
    text: str
    source: str = ""
    target: str = ""
    note: str = ""
    gender: str = ""
    category: str = ""
    language: str = ""

    def problem(self, reason: str) -> Problem:
        return Problem(self.line, self.text.strip(), reason)


def tidy(text: str) -> str:
    """One line, without the colour codes and control characters that pasted text brings along."""
    return unicodedata.normalize("NFC", " ".join(_NOT_TEXT.sub("", text).split()))


def collect(found: Iterable[RawEntry | Problem], language: str) -> Glossary:
    """The entries for this target language. Of two that contradict each other, the first stands."""
    entries: dict[str, Entry] = {}
    lines: dict[str, int] = {}
    problems: list[Problem] = []
    foreign: list[RawEntry] = []
    for raw in found:
        if isinstance(raw, Problem):
            problems.append(raw)
        elif reason := _fault(raw, language):
            problems.append(raw.problem(reason))
        elif not _serves(raw, language):
            foreign.append(raw)
        else:
            entry = _entry(raw)
            first = entries.setdefault(entry.source, entry)
            line = lines.setdefault(entry.source, raw.line)
            if first.rendering == entry.rendering:
                entries[entry.source] = _merged(first, entry)
            else:
                problems.append(raw.problem(f"contradicts line {line}, whose {first.rendering} stands"))
    if foreign and not entries:
        problems.append(foreign[0].problem(f"no entry is for {language}; this is for {foreign[0].language}"))
    if not entries and not problems:
        problems.append(Problem(1, "", "the file holds no entries"))
    return Glossary(list(entries.values()), problems)


def _fault(raw: RawEntry, language: str) -> str:
    if max(len(raw.source), len(raw.target)) > _LONGEST_NAME:
        return f"longer than {_LONGEST_NAME} characters, which no name is"
    if not _alternatives(raw.source):
        return "the source is empty"
    try:
        _serves(raw, language)
    except LookupError:
        return f"unknown language {raw.language.strip()!r}"
    return ""


def _serves(raw: RawEntry, language: str) -> bool:
    if not language or not raw.language.strip():
        return True
    from glossary.formats.languages import same_language

    return same_language(raw.language, language)


def _entry(raw: RawEntry) -> Entry:
    source, *forms = _alternatives(raw.source)
    rendering, *aliases = _alternatives(raw.target) or [source]
    gender = "" if raw.gender.strip().lower() == "unknown" else raw.gender
    note = ", ".join(filter(None, map(tidy, (gender, raw.category, raw.note))))
    return Entry(source, rendering, note, forms=tuple(forms), aliases=tuple(aliases))


def _alternatives(text: str) -> list[str]:
    parts = (_ESCAPED.sub(r"\1", part.strip()) for part in _ALTERNATIVE.findall(tidy(text)))
    return list(dict.fromkeys(filter(None, parts)))


def _merged(first: Entry, again: Entry) -> Entry:
    return replace(
        first,
        note=first.note or again.note,
        forms=tuple(dict.fromkeys(first.forms + again.forms)),
        aliases=tuple(dict.fromkeys(first.aliases + again.aliases)),
    )
