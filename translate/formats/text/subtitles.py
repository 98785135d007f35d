"""SubRip and WebVTT. Only a cue's text is touched, so times, positions, styles and notes stay as typed."""

import html
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, groupby, pairwise
from pathlib import Path
from typing import IO

from lxml import etree

from translate.errors import BookError
from translate.formats import limits
from translate.formats.chapters import key_units
from translate.formats.document import Document, assemble
from translate.formats.edition import Edition
from translate.formats.output import UNWRITABLE
from translate.formats.selection import Selection
from translate.formats.text.files import SourceText, read_text
from translate.formats.wrapping import UNSPACED, LineJoiner, ends_sentence
from translate.formats.xhtml.inline import Close, Coded, Item, Kept, Open, Role, encode
from translate.formats.xhtml.markup import LETTER, Element, name_of
from translate.languages import Language
from translate.unit import Unit

_LONGEST_PAUSE = 2.0
"""Seconds between two cues of one sentence."""
_SCENE_PAUSE = 10.0
_MOST_CUES = 4
"""In one unit."""
_LINE_LENGTH, _UNSPACED_LINE_LENGTH = 42, 20

_TIME = r"(?:(\d{1,4}):)?(\d{1,2}):(\d{1,2})(?:[,.:](\d{1,3}))?"
_TIMING = re.compile(rf"^[ \t]*{_TIME}[ \t]*--?>[ \t]*{_TIME}.*\n?", re.MULTILINE)
_NEXT_NUMBER = re.compile(r"^[ \t\ufeff]*\d+[ \t]*\n\Z", re.MULTILINE)
_BLANK_LINE = re.compile(r"^[ \t]*\n", re.MULTILINE)
_PLACEMENT = re.compile(r"(?:\{\\[^{}]*\}|<v[ .][^<>]*>(?![^\0]*</?v[ .>]))*")
_TAG = re.compile(
    r"(<rt>.*?</rt>|</?(?:[biucvs]|font|lang|ruby)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\[^{}]*\})", re.I
)
_SPEAKER = re.compile(r"(?:</?[biu]>)*(?:[-–—]|>>|&gt;&gt;|<v[ .]|♪|[A-Z ]{2,20}:)")
# SubRip has no escapes. An invisible joiner keeps a player from taking these for markup.
_READS_AS_MARKUP = re.compile(r"(?<=<)(?=[/a-zA-Z])|(?<=\{)(?=\\|\w:)|(?<=\\)(?=[Nnh])|(?<=-)(?=>)")
_PAUSES = "，。、；：！？,.;:!?…」』”"


@dataclass(frozen=True, slots=True)
class _Cue:
    start: int
    end: int
    placement: str
    """The tags that open it and hold for all of it, such as `{\\an8}`."""
    text: str
    shown: float
    hidden: float

    @property
    def words(self) -> str:
        return _TAG.sub("", self.text).strip()


@dataclass(frozen=True, slots=True)
class _Sign:
    """A character or a tag that stands alone, with the styles that are open around it."""

    text: str
    styles: tuple[Element, ...] = ()
    is_tag: bool = False


def read(path: Path, selection: Selection, stored_keys: frozenset[str]) -> Document:
    source = read_text(path, selection.encoding)
    is_vtt = source.text.lstrip().startswith("WEBVTT")
    cues = list(_cues(source.text, is_vtt))
    if not cues:
        raise BookError(f"{path} has no cue: no line gives times, as 00:00:01,000 --> 00:00:02,500 does.")
    sentences = [(group, coded) for group in _sentences(cues) if (coded := _encode(group, is_vtt))]
    hidden = [0.0, *(group[-1].hidden for group, _ in sentences)]
    units = [
        Unit(
            "",
            "",
            coded.text,
            coded.names,
            "scene" if group[0].shown - before > _SCENE_PAUSE else "",
            is_speech=True,
        )
        for (group, coded), before in zip(sentences, hidden, strict=False)
    ]
    units = key_units(units, [0] * len(units))
    writer = _SubtitleWriter(
        source, is_vtt, {u.key: group for u, (group, _) in zip(units, sentences, strict=True)}
    )
    return replace(assemble(path, units, selection, {path.suffix.lower(): writer}), warnings=source.warnings)


def _cues(text: str, is_vtt: bool) -> Iterator[_Cue]:
    timings = list(_TIMING.finditer(text))
    for timing, stop in zip(timings, [*(each.start() for each in timings[1:]), len(text)], strict=False):
        body = text[timing.end() : stop]
        if is_vtt:
            body = _BLANK_LINE.split(body, maxsplit=1)[0]
        elif stop < len(text):
            body = _NEXT_NUMBER.sub("", body)
        start, body = timing.end() + len(body) - len(body.lstrip()), body.strip()
        placement = found[0] if (found := _PLACEMENT.match(body)) else ""
        times = _seconds(timing.groups()[:4]), _seconds(timing.groups()[4:])
        yield _Cue(start, start + len(body), placement, body.removeprefix(placement), *times)


def _seconds(parts: Sequence[str | None]) -> float:
    hours, minutes, seconds, fraction = (part or "0" for part in parts)
    return 3600 * int(hours) + 60 * int(minutes) + float(f"{seconds}.{fraction}")


def _sentences(cues: list[_Cue]) -> list[list[_Cue]]:
    groups = [[cues[0]]]
    for cue, following in pairwise(cues):
        if len(groups[-1]) < _MOST_CUES and _runs_on(cue, following):
            groups[-1].append(following)
        else:
            groups.append([following])
    return groups


def _runs_on(cue: _Cue, following: _Cue) -> bool:
    """Many subtitles have no full stops, so it takes a sign that the sentence goes on."""
    said, next_said = cue.words, following.words
    if not (LETTER.search(said) and LETTER.search(next_said)) or _SPEAKER.match(following.text):
        return False
    if not -1 < following.shown - cue.hidden <= _LONGEST_PAUSE or cue.placement != following.placement:
        return False
    if said.endswith(("...", "…")):
        return next_said.lstrip(".…")[:1].islower()
    is_open = next_said[0].islower() or (said[-1].isalpha() and ends_sentence(next_said, ""))
    return (is_open or said[-1] in ",，、،") and not ends_sentence(said, next_said)


def _encode(cues: Sequence[_Cue], is_vtt: bool) -> Coded | None:
    """One line for the model. A marker stands between two cues, and before another speaker's line."""
    items: list[Item] = []
    for cue in cues:
        items += [" ", Kept(etree.Element("cue"), Role.BREAK), " "] if items else []
        lines = list(filter(None, map(str.strip, cue.text.split("\n"))))
        joiner, text = LineJoiner(()), "".join(lines[:1])
        for line in lines[1:]:
            text += ("\n" if _SPEAKER.match(line) else joiner.seam(text, line)[1]) + line
        items += _items(text, is_vtt)
    return encode(items)


def _items(text: str, is_vtt: bool) -> Iterator[Item]:
    opened: list[Element] = []
    for at, part in enumerate(_TAG.split(text)):
        name = "".join(re.findall(r"^</?([a-z]+)", part.lower()))
        if at % 2 == 0:
            for number, line in enumerate(part.split("\n")):
                yield from [Kept(etree.Element("br"), Role.BREAK)] if number else []
                yield html.unescape(line) if is_vtt else line
        elif name in ("ruby", "rt") or part[1].isdigit():
            continue  # Readings and the times of single words belong to the source's words.
        elif name in ("", "v") or len(opened) >= limits.NESTING:
            yield Kept(_spelt("span", part), Role.ANCHOR)
        elif not part.startswith("</"):
            opened.append(_spelt(name if name in ("b", "i", "u") else "span", part, f"</{name}>"))
            yield Open(opened[-1])
        elif opened:
            yield Close(opened.pop())
    yield from map(Close, reversed(opened))


def _spelt(name: str, opening: str, closing: str = "") -> Element:
    return etree.Element(name, opening=UNWRITABLE.sub("", opening), closing=closing)


@dataclass(frozen=True)
class _SubtitleWriter:
    source: SourceText
    is_vtt: bool
    cues: dict[str, list[_Cue]]

    def __call__(self, translations: Mapping[str, str], edition: Edition, file: IO[bytes]) -> None:
        replacements = []
        for key, text in translations.items():
            cues = self.cues[key]
            coded = _encode(cues, self.is_vtt)
            if coded is None or text == coded.text:
                continue
            for cue, signs in zip(cues, _share_out(coded.decode(text), cues), strict=True):
                lines = "\n".join(map(self._spell, _lines(signs, edition.language)))
                before = f"{cue.text}\n" if edition.bilingual else ""
                replacements.append((cue.start, cue.end, cue.placement + before + lines))
        self.source.write(replacements, file)

    def _spell(self, line: list[_Sign]) -> str:
        """A style with no spelling of its own is a reviewer's italics."""
        parts = []
        styles: tuple[Element, ...] = ()
        for (now, is_tag), signs in groupby([*line, _Sign("")], key=lambda sign: (sign.styles, sign.is_tag)):
            kept = sum(a is b for a, b in zip(styles, now, strict=False))
            parts += [style.get("closing", "</i>") for style in reversed(styles[kept:])]
            parts += [style.get("opening", "<i>") for style in now[kept:]]
            text, styles = "".join(sign.text for sign in signs), now
            parts.append(text if is_tag else self._escape(text))
        return "".join(parts)

    def _escape(self, text: str) -> str:
        return html.escape(text, quote=False) if self.is_vtt else _READS_AS_MARKUP.sub("\u2060", text)


def _share_out(items: list[Item], cues: list[_Cue]) -> list[list[_Sign]]:
    """Each cue's part of a translation: as the reply marks them, or else in the source's proportions."""
    parts: list[list[_Sign]] = [[]]
    styles: tuple[Element, ...] = ()
    for item in items:
        if isinstance(item, Open | Close):
            styles = (*styles, item.element) if isinstance(item, Open) else styles[:-1]
        elif isinstance(node := item.node if isinstance(item, Kept) else item, str):
            parts[-1] += [_Sign(char, styles) for char in node]
        elif node.tag == "cue":
            parts.append([])
        else:
            parts[-1].append(
                _Sign("\n") if name_of(node) == "br" else _Sign(node.get("opening", ""), styles, True)
            )
    if all(map(_says_something, parts)):
        return parts
    signs = [sign for part in parts for sign in part]
    lengths = list(accumulate(len(cue.words) for cue in cues))
    places = [_place_to_cut(signs, len(signs) * length // lengths[-1]) for length in lengths[:-1]]
    parts = [signs[start:stop] for start, stop in pairwise([0, *sorted(places), len(signs)])]
    # Too few words to go round stay on the screen for all of the cues.
    return parts if all(map(_says_something, parts)) else [signs] * len(cues)


def _says_something(signs: list[_Sign]) -> bool:
    return any(not (sign.is_tag or sign.text.isspace()) for sign in signs)


def _place_to_cut(signs: list[_Sign], ideal: int) -> int:
    """After a space or a pause near the ideal place, or in a script without spaces at that place."""
    reach = max(len(signs) // 6, 2)

    def cost(at: int) -> int:
        before, after = signs[at - 1].text, signs[at].text
        if after in _PAUSES or (before.isascii() and after.isascii() and not before.isspace()):
            return 2 * len(signs)
        is_pause = signs[at - 2].text in _PAUSES if before.isspace() else before in _PAUSES
        penalty = 0 if is_pause else reach if before.isspace() or UNSPACED.match(before) else len(signs)
        return abs(at - ideal) + penalty

    best = min(range(1, len(signs)), key=cost, default=0)
    return best if best and cost(best) < len(signs) else 0


def _lines(signs: list[_Sign], language: Language) -> list[list[_Sign]]:
    """A line for each speaker, and one speaker's long line as two."""
    lines = [list(line) for is_end, line in groupby(signs, key=lambda sign: sign.text == "\n") if not is_end]
    lines = list(filter(None, map(_trimmed, lines)))
    if len(lines) == 1 and len(lines[0]) > (_LINE_LENGTH if language.space else _UNSPACED_LINE_LENGTH):
        at = _place_to_cut(lines[0], len(lines[0]) // 2)
        lines = list(filter(None, map(_trimmed, (lines[0][:at], lines[0][at:]))))
    return lines


def _trimmed(signs: list[_Sign]) -> list[_Sign]:
    filled = [at for at, sign in enumerate(signs) if not sign.text.isspace()]
    return signs[filled[0] : filled[-1] + 1] if filled else []
