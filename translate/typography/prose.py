"""A translation as bare prose to edit, with its markers and all that must stay as it is set aside."""

import re
from collections.abc import Iterable, Iterator, Sequence

from translate.markers import MARKER

HELD = "\ufffc"
"""Stands in the prose for an atom, an address, a measure or code. A line break stands as itself."""
SPACES = " \u00a0\u202f"
HAN = "\u3005-\u3007\u3400-\u9fff\uf900-\ufaff\U00020000-\U000323af"
CJK = f"{HAN}\u3041-\u30fa\u30fc-\u30ff"
"""The letters of Chinese and Japanese, as the inside of a character class."""

Edit = tuple[int, int, str]
"""Where a stretch of the prose starts and ends, and what takes its place."""

_CODE_ELEMENTS = {"code", "kbd", "pre", "samp", "tt", "var"}
_STAND_IN = re.compile(f"[{HELD}\n]")
# Each kind of literal has a quick sign, which spares most paragraphs the search.
_LITERALS = [
    (re.compile(sign), re.compile(literal, re.ASCII))
    for sign, literal in [
        ("`", r"`[^`\n]{1,200}`"),
        (r"://|www\.", r"(?:\b[a-z]{2,10}://|\bwww\.)[!#-&(-;=?-~]*[\w/]"),
        ("--", r"(?<![\w./+-])(?=[\w./@+-]*--)[\w.+-]*+[@/][\w./+-]{0,200}\.[a-z]{1,6}\b"),
        ("<", r"<[/!?]?[A-Za-z-][ -;=?-~]{0,200}>"),
        ("{", r"\{[ -z|~]{0,200}\}"),
        ("=", r"""(?<=[\w\]]) ?[!=]?=+ ?(?:"[ !#-~]{0,200}"|'[ -&(-~]{0,200}')"""),
        (r"\(", r"\b[A-Za-z_]\w*\([ -'*-~]{0,200}\)"),
        (r"\[", r"""(?<=\w)\[["'][ -Z^-~]{0,200}\]"""),
        ("&", r"&#?\w{1,10};"),
        (r"[:;]-?[()]", r"(?<![\w(])[:;]-?[()](?![^\s\"”»」])"),
        (r"""['′°] ?\d""", r"""\b\d+(?:° ?\d+['′]|['′](?= ?\d))(?: ?\d+(?:[.,]\d+)?(?:"|''|″)|\d+\b)?"""),
    ]
]
_ANY_SIGN = re.compile(r"[`<{=(\[&°′]|--|://|www\.|[:;]-?\)|' ?\d")


class Prose:
    def __init__(self, coded: str, names: Sequence[str]) -> None:
        """`names` says what each marker stands for, as `Unit.markers` does."""
        self._tags: list[tuple[int, str]] = []
        self._held: list[str] = []
        self.text = self._lift_markers(coded, names)
        if _ANY_SIGN.search(self.text):
            for sign, literal in _LITERALS:
                if sign.search(self.text):
                    self.hold(literal)

    def __str__(self) -> str:
        """The coded text again."""
        return self._restored(self.text, self._tags, self._held)

    def edit(self, edits: Iterable[Edit]) -> None:
        """Make edits that are in order, do not overlap, and touch nothing that is held."""
        parts: list[str] = []
        tags, moved = self._tags, 0
        position = growth = 0
        for start, end, new in edits:
            while moved < len(tags) and (tags[moved][0] < end or tags[moved][0] == start):
                at, tag = tags[moved]
                if at > start:
                    at = start if self.text[start:at].isspace() else start + len(new)
                tags[moved] = (at + growth, tag)
                moved += 1
            parts += [self.text[position:start], new]
            position = end
            growth += len(new) - (end - start)
        if parts:
            tags[moved:] = [(at + growth, tag) for at, tag in tags[moved:]]
            self.text = "".join(parts) + self.text[position:]

    def hold(self, pattern: re.Pattern[str]) -> None:
        """Set aside what matches, with any markers inside it."""
        old, held = iter(self._held), []
        tags, kept = self._tags[::-1], []
        edits, position = [], 0
        for match in pattern.finditer(self.text):
            start, end = match.span()
            held += [next(old) for _ in _STAND_IN.finditer(self.text, position, start)]
            inner = []
            while tags and tags[-1][0] < end:
                at, tag = tags.pop()
                if at > start:
                    inner.append((at - start, tag))
                else:
                    kept.append((at, tag))
            held.append(self._restored(match[0], inner, old))
            edits.append((start, end, HELD))
            position = end
        self._held = [*held, *old]
        self._tags = kept + tags[::-1]
        self.edit(edits)

    def _lift_markers(self, coded: str, names: Sequence[str]) -> str:
        parts: list[str] = []
        length = 0
        for piece, stand_in in _pieces(coded, names):
            if stand_in is None:
                self._held += _STAND_IN.findall(piece)
                stand_in = piece
            elif stand_in:
                self._held.append(piece)
            else:
                self._tags.append((length, piece))
            parts.append(stand_in)
            length += len(stand_in)
        return "".join(parts)

    @staticmethod
    def _restored(text: str, tags: Sequence[tuple[int, str]], held: Iterable[str]) -> str:
        parts, position = [], 0
        for at, tag in tags:
            parts += [text[position:at], tag]
            position = at
        originals = iter(held)
        return _STAND_IN.sub(lambda _: next(originals), "".join(parts) + text[position:])


def _pieces(coded: str, names: Sequence[str]) -> Iterator[tuple[str, str | None]]:
    """Each stretch with what stands for it in the prose: None for text, and nothing for an element's edge."""
    position = 0
    while marker := MARKER.search(coded, position):
        yield coded[position : marker.start()], None
        position = marker.end()
        number = int(marker["open"] or marker["atom"] or 0)
        name = names[number - 1] if 0 < number <= len(names) else ""
        closing = f"</{number}>"
        if marker["atom"]:
            yield marker[0], "\n" if name == "br" else HELD
        elif name in _CODE_ELEMENTS and (end := coded.find(closing, position)) >= 0:
            position = end + len(closing)
            yield coded[marker.start() : position], HELD
        else:
            yield marker[0], ""
    yield coded[position:], None
