"""Coded text as a page shows it, with formatting and no markers; and an edit made fit to store."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from markupsafe import Markup, escape

from translate.web.words import _

_MARKER = re.compile(r"<(?P<closes>/)?(?P<number>[0-9]{1,6})(?P<atom>\s?/)?>")
_TOKEN = re.compile(rf"{_MARKER.pattern}|[^\W\u2e80-\ud7ff]+|.")
_AROUND = 65
_ITALIC, _NEW_PARAGRAPH = "999001", "999000"
_TAGS = {
    "em": "em i cite dfn var",
    "strong": "strong b",
    "s": "s strike del",
    "u": "u ins",
    "code": "code tt kbd samp",
    "sup": "sup",
    "sub": "sub",
    "small": "small",
}
_TAG_OF = {name: tag for tag, names in _TAGS.items() for name in names.split()}
_ATOMS = {
    "note": "a sup noteref annoref footnotereference endnotereference",
    "picture": "img image svg object",
    "break": "br cue tab ptab",
    "place": "span #comment pagenum linenum wbr fldchar instrtext bookmarkstart bookmarkend",
}
_ATOM_OF = {name: kind for kind, names in _ATOMS.items() for name in names.split()}


class Highlight(NamedTuple):
    """A stretch of the coded text to mark."""

    start: int
    end: int
    kind: str
    title: str = ""


def as_html(coded: str, markers: Sequence[str] = (), spans: Sequence[Highlight] = ()) -> Markup:
    """A model's markers may be ill nested, and the page's elements never are."""
    parts: list[str] = []
    opened: list[tuple[str, str]] = []
    at = 0
    for marker in _MARKER.finditer(coded):
        parts += _marked(coded, at, marker.start(), spans)
        at, number = marker.end(), marker["number"]
        if marker["atom"]:
            parts.append(_atom(number, _name(number, markers)))
        elif not marker["closes"]:
            opened.append((number, tag := _TAG_OF.get(_name(number, markers), "span")))
            parts.append(f'<{tag} data-marker="{number}">')
        while marker["closes"] and number in dict(opened):
            parts.append(f"</{opened.pop()[1]}>")
    parts += [*_marked(coded, at, len(coded), spans), *(f"</{tag}>" for _number, tag in reversed(opened))]
    return Markup("".join(parts))


def plain(coded: str) -> str:
    return " ".join(_MARKER.sub(lambda marker: " " * bool(marker["atom"]), coded).split())


def differences(old: str, new: str) -> tuple[list[Highlight], list[Highlight]]:
    """What the old text lost, and what the new one gained."""
    olds, news = ([*_TOKEN.finditer(text)] for text in (old, new))
    steps = SequenceMatcher(None, [t[0] for t in olds], [t[0] for t in news]).get_opcodes()
    changed = [places for step, *places in steps if step != "equal"]
    return (
        [Highlight(olds[a].start(), olds[b - 1].end(), "lost") for a, b, _c, _d in changed if a < b],
        [Highlight(news[c].start(), news[d - 1].end(), "gained") for _a, _b, c, d in changed if c < d],
    )


def with_word(text: str, word: str) -> Markup:
    """An excerpt of plain text, around the word's first place."""
    pattern = re.compile(re.escape(word), re.IGNORECASE)
    first, last = found.span() if (found := pattern.search(text)) else (0, 0)
    edges = [token.start() for token in _TOKEN.finditer(text)] + [len(text)]
    start = min(first, next(edge for edge in edges if edge >= first - _AROUND))
    end = max(last, next(edge for edge in reversed(edges) if edge <= last + _AROUND))
    excerpt = "…" * bool(start) + text[start:end].strip() + "…" * (end < len(text))
    spans = [Highlight(*each.span(), "found") for each in pattern.finditer(excerpt)]
    return Markup("".join(_marked(excerpt, 0, len(excerpt), spans)))


def as_change(old: str, new: str) -> Markup:
    """An excerpt around the first difference, with the old words struck out before the new."""
    olds, news = ([found[0] for found in _TOKEN.finditer(plain(text))] for text in (old, new))
    steps = SequenceMatcher(None, olds, news, autojunk=False).get_grouped_opcodes(_AROUND // 5)
    parts: list[str] = []
    for step, a, b, c, d in next(iter(steps), []):
        before, after = "".join(olds[a:b]), "".join(news[c:d])
        change = Markup('<mark class="lost">{}</mark><mark class="gained">{}</mark>').format(before, after)
        parts += ["…" * (a > 0 and not parts), before if step == "equal" else change]
    return Markup("").join([*parts, "…" * (bool(parts) and b < len(olds))])


def with_every_marker(edit: str, source: str, markers: Sequence[str]) -> str:
    """Editing splits, copies and deletes elements, and the book needs each of the source's just once.

    A second stretch of italics becomes the reader's own. What was deleted goes to the end, empty.
    """
    unused = {marker["number"]: marker for marker in _MARKER.finditer(source) if not marker["closes"]}
    opened: list[str] = []

    def mended(marker: re.Match[str]) -> str:
        number = marker["number"]
        if marker["closes"]:
            return f"</{closed}>" if opened and (closed := opened.pop()) else ""
        if number == _NEW_PARAGRAPH:
            return " " if any(opened) else marker[0]
        if number in unused and bool(unused[number]["atom"]) == bool(marker["atom"]):
            del unused[number]
        else:
            is_italic = _TAG_OF.get(_name(number, markers)) == "em" and not marker["atom"]
            number = _ITALIC if is_italic and _ITALIC not in opened else ""
        if not marker["atom"]:
            opened.append(number)
        return f"<{number}{'/' * bool(marker['atom'])}>" if number else ""

    text = _MARKER.sub(mended, re.sub(r"</([0-9]+)><\1>", "", edit)).replace(f"<{_ITALIC}></{_ITALIC}>", "")
    return text.rstrip() + "".join(m[0] if m["atom"] else f"<{n}></{n}>" for n, m in unused.items())


def _name(number: str, markers: Sequence[str]) -> str:
    """What the marker stands for in the book."""
    if number in (_ITALIC, _NEW_PARAGRAPH):
        return "em" if number == _ITALIC else "br"
    return markers[int(number) - 1].lower() if 0 < int(number) <= len(markers) else ""


def _atom(number: str, name: str) -> str:
    kind = "paragraph" if number == _NEW_PARAGRAPH else _ATOM_OF.get(name, "kept")
    label = {"note": _("note mark"), "picture": _("picture"), "kept": _("kept as it is")}.get(kind)
    said = f' role="img" aria-label="{escape(label)}" title="{escape(label)}"' if label else ""
    return f'<span class="atom {kind}" data-atom="{number}" contenteditable="false"{said}></span>'


def _marked(coded: str, start: int, end: int, spans: Sequence[Highlight]) -> Iterator[str]:
    for span in sorted(spans):
        first, last = max(start, span.start), min(end, span.end)
        if first < last:
            title = f' title="{escape(span.title)}"' if span.title else ""
            yield escape(coded[start:first])
            yield f'<mark class="{span.kind}"{title}>{escape(coded[first:last])}</mark>'
            start = last
    yield escape(coded[start:end])
