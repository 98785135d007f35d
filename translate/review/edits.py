"""Which returned rows are edits, which were left alone, and which cannot be taken."""

import unicodedata
from collections.abc import Mapping, Sequence

from glossary.formats.languages import same_language
from translate.errors import InputError
from translate.languages import find_language
from translate.markers import markers_in, markers_match, open_elements, plain, without_added
from translate.review.formatting import PARAGRAPH, on_one_line
from translate.review.segments import Refusal, Returned, Review, Segment, digest, one_line

# A spreadsheet's autocorrect may curl a source's quotes, which changes no word.
_STRAIGHT = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "…": "..."})


def find_edits(rows: Sequence[Returned], current: Mapping[str, Segment], target_language: str) -> Review:
    if not rows:
        raise InputError("it holds no units.")
    for language in {row.language for row in rows} - {""}:
        _check_language(language, target_language)
    space = find_language(target_language).space
    proposals: dict[str, list[tuple[Returned, str]]] = {}
    unchanged = 0
    refused, left_out = [], []
    for row in rows:
        text, breaks_left_out = on_one_line(row.target, space)
        if reason := _unmatched(row, current.get(row.key)):
            refused.append(Refusal(row.place, row.key, reason))
            continue
        if _is_left_alone(row, text, current[row.key]):
            unchanged += 1
        elif reason := row.damage or _broken_markers(text, current[row.key]):
            refused.append(Refusal(row.place, row.key, reason))
            continue
        else:
            proposals.setdefault(row.key, []).append((row, text))
        left_out += [
            Refusal(row.place, row.key, what) for what in dict.fromkeys((*row.left_out, *breaks_left_out))
        ]
    edits = {}
    for key, versions in proposals.items():
        if len({text for _, text in versions}) == 1:
            edits[key] = versions[0][1]
        else:
            reason = f"edited in different ways in {' and '.join(row.place for row, _ in versions[:3])}"
            refused += [Refusal(row.place, key, reason) for row, _ in versions]
    return Review(edits, unchanged, refused, left_out)


def _check_language(language: str, target_language: str) -> None:
    try:
        serves = same_language(language, target_language)
    except LookupError:
        serves = False
    if not serves:
        raise InputError(f"it is a translation into {language!r}, not {target_language}.")


def _unmatched(row: Returned, segment: Segment | None) -> str:
    if not row.key:
        return "it has no id"
    if segment is None:
        return "its source has changed since the export, or it is from another book"
    # A reviewer may delete the source column; the key vouches for the source then.
    if row.source.strip() and _letters(row.source) != _letters(segment.source):
        return "its source differs from the book's"
    return ""


def _letters(text: str) -> str:
    return unicodedata.normalize("NFC", "".join(plain(one_line(text)).split())).translate(_STRAIGHT)


def _is_left_alone(row: Returned, text: str, segment: Segment) -> bool:
    """An emptied target counts: no edit may delete a paragraph."""
    emptied = not text.strip() or (not plain(text).strip() and bool(plain(segment.source).strip()))
    # A tool may wrap a line at a space, which in a script without spaces is lost when the lines are joined.
    readings = [text] if text.count(PARAGRAPH) > row.target.count(PARAGRAPH) else [text, row.target]
    return emptied or not {row.digest, digest(segment.target)}.isdisjoint(map(digest, readings))


def _broken_markers(text: str, segment: Segment) -> str:
    # A translation may be stored without some of its markers, and mending a word in it breaks nothing.
    allowed = filter(None, (segment.source, without_added(segment.target)))
    if open_elements(text) == [] and any(markers_match(each, without_added(text)) for each in allowed):
        return ""
    wanted, found = markers_in(segment.source), markers_in(without_added(text))
    faults = [
        f"{fault} {' '.join(markers)}"
        for fault, markers in (("missing", wanted - found), ("extra", found - wanted))
        if markers
    ]
    return f"its markers are broken: {'; '.join(faults) or 'they overlap or are out of order'}"
