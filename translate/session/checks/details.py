"""Holds small things against the source: markers, numbers, the marks of speech, and debris."""

import re
import unicodedata

import regex

from translate.markers import MARKER, markers_in, markers_match
from translate.session.checks.flaws import Flaw
from translate.session.checks.norms import Norms, ReplyLine
from translate.session.checks.speech import has_marks_of_speech, is_speech

_DIGITS = re.compile(r"\d+")
_GROUPED = re.compile(r"\d+(?:(?:[,.'’٬，\s](?=\d{3}(?!\d))|[.,:：٫h])\d+)*")
_LIST_NUMBER = re.compile(r"\(?(\d{1,3})[.)、．](?!\d)")
_IDEOGRAPHIC_NUMERAL = re.compile("[〇零一二两兩三四五六七八九十百千万萬]")
_SENTENCE_IN_SPEECH = regex.compile(
    r"[\p{Sentence_Terminal},…]\s?[\p{Pi}\p{Pf}\"'」』]|[\p{Pf}\"」』][.,]|^\p{Pd}.*[.!?…]$"
)
# A number with fewer digits is often spelt out.
_NEVER_SPELT_OUT = 3
# The bar is a full stop in these scripts, as some type it.
_BAR_IS_A_STOP = {"Deva", "Beng", "Guru", "Orya"}
_LEFT_OVER = re.compile(r"```|<[|｜]|[|｜]>")


def lost_markers(line: ReplyLine, norms: Norms) -> Flaw | None:
    source = line.piece.text
    return None if markers_match(source, without_invented_markers(source, line.coded)) else Flaw.MARKERS


def changed_a_number(line: ReplyLine, norms: Norms) -> Flaw | None:
    """False alarms: a measure or a date that was converted. A number may be spelt out or regrouped."""
    if not _DIGITS.search(line.source):
        return None
    before, after = _numbers(line.source), _numbers(line.target)
    lost = [forms for forms in before if not any(forms & others for others in after)]
    gained = [forms for forms in after if not any(forms & others for others in before)]
    if not lost:
        return None
    in_ideographs = _IDEOGRAPHIC_NUMERAL.search(line.target)
    if _LIST_NUMBER.match(line.source) and before[0] in lost:
        return None if in_ideographs and in_ideographs.start() < 2 else Flaw.NUMBER
    sizes = {max(map(len, forms)) for forms in lost}
    is_replaced = any(max(map(len, forms)) in sizes for forms in gained)
    is_dropped = any(len(each.strip("0")) >= _NEVER_SPELT_OUT for forms in lost for each in forms) and (
        gained or not in_ideographs
    )
    return Flaw.NUMBER if is_replaced or is_dropped else None


def lost_quotes(line: ReplyLine, norms: Norms) -> Flaw | None:
    """Any language's marks will do, and so will a dash."""
    is_spoken = is_speech(line.source) and _SENTENCE_IN_SPEECH.search(line.source)
    return Flaw.QUOTES if is_spoken and not has_marks_of_speech(line.target) else None


def has_debris(line: ReplyLine, norms: Norms) -> Flaw | None:
    """What could not be dropped, since it is not clear where it ends: a name's note, the instruction."""
    signs = "=＝" if norms.target.script in _BAR_IS_A_STOP else "=＝|｜"
    # Japanese joins a foreign name's parts with ＝, and so a sign counts only with a space beside it.
    has_sign = any(f" {sign}" in line.target for sign in signs) and not any(
        each in line.source for each in signs
    )
    is_debris = has_sign or (_LEFT_OVER.search(line.target) and not _LEFT_OVER.search(line.source))
    return Flaw.CHATTER if is_debris else None


def without_invented_markers(source: str, target: str) -> str:
    """The target less any marker that the source lacks, which would stand for nothing."""
    if "<" not in target:
        return target
    known = markers_in(source)
    markers = MARKER.sub(lambda m: m[0].replace(" ", "") if m[0].replace(" ", "") in known else "", target)
    return markers.strip()


def _numbers(text: str) -> list[set[str]]:
    """Each number, as the digits by which it may be known: 25,000 is also 2.5万, and 5:30 is also 17 h 30."""
    found = []
    for number in _GROUPED.findall(text):
        parts = ["".join(str(unicodedata.decimal(digit)) for digit in run) for run in _DIGITS.findall(number)]
        forms = {"".join(parts).strip("0") or "0", *(part.lstrip("0") for part in parts if part.strip("0"))}
        if len(parts[0]) == 2 and 12 < int(parts[0]) < 24:
            forms.add(str(int(parts[0]) - 12))
        found.append(forms)
    return found
