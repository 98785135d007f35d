"""What the end of a line means in text that was wrapped for a page or a screen, and joining such lines."""

from collections import Counter
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import groupby, pairwise

import regex

from glossary.text.sentences import split_sentences

_NARROWEST, _WIDEST = 12, 160
"""In characters. Text whose lines are outside this was not wrapped."""
_LONG_LINE = 0.75
"""A line with this share of the width counts as reaching the margin, when the width is first measured."""
_FULL_LINE = 0.9
"""A line is full if the next word would take it past this share of the width."""
_LONGEST_VERSE = 60
_LONGEST_STANZA = 40

UNSPACED = regex.compile(r"[\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{Thai}\p{Lao}\p{Khmer}\u3000-\u303f！-｠]")
_CLOSED = regex.compile(r"""[\p{Sentence_Terminal}…」』】”»][\s"'’)）_*]*""", regex.REVERSE)
_PAUSE = regex.compile(r"[\p{Terminal_Punctuation}…]")
_SPEECH = regex.compile(r"""["'“‘„«»「『—–-]""")
_LIST_ITEM = regex.compile(r"\(?(?:\w|[ivx]+|\d+)[.)]\s|[•*-]\s")
_WORD = regex.compile(r"\p{L}+(?:-\p{L}+)*")
_BROKEN_WORD = regex.compile(r"(\p{L}+)[-‐\xad]", regex.REVERSE)


class LineEnd(Enum):
    WRAP = auto()
    """The line was full, and the paragraph goes on."""
    BREAK = auto()
    """The writer meant it, as in verse or an address."""
    PARAGRAPH = auto()


def ends_sentence(line: str, following: str) -> bool:
    """Whether a sentence ends between the two, as it does not between "said Capt." and "Voss"."""
    line = line.rstrip()
    if not line.endswith("."):
        return bool(_CLOSED.match(line))
    last_words = " ".join(line.split()[-3:])
    sentences = split_sentences(f"{last_words} {following.strip()[:20]}")
    return any("".join(sentences[:n]).rstrip() == last_words for n in range(1, len(sentences) + 1))


def line_ends(lines: Sequence[str]) -> list[LineEnd]:
    """What the end of each line means. Blank lines or indents may part paragraphs, or each be one line."""
    lines = [line.rstrip().expandtabs() for line in lines]
    width = wrapped_width(lines)
    blocks = [list(block) for _, block in groupby(lines, key=bool)]
    filled = [block for block in blocks if block[0]]
    # Where blank lines part the paragraphs, a sentence that ends with a full line does not end one.
    is_spaced = len(filled) > 1 and sum(map(len, filled)) < _LONGEST_STANZA * len(filled)
    ends: list[LineEnd] = []
    for block in blocks:
        if not block[0]:
            ends += [LineEnd.PARAGRAPH] * (len(block) - 1)
        elif _is_verse(block, width):
            ends += [LineEnd.BREAK] * (len(block) - 1)
        else:
            ends += [_line_end(line, following, width, is_spaced) for line, following in pairwise(block)]
        ends.append(LineEnd.PARAGRAPH)
    return ends


def wrapped_width(lines: Sequence[str]) -> int:
    """The width at which prose was wrapped, or 0 if the lines end where their writer meant them to."""
    lines = [line for line in lines if line.strip()]
    # A few lines run over, such as those with an address or a later correction.
    width = sorted(map(len, lines))[-1 - (len(lines) + 5) // 10] if lines else 0
    if not _NARROWEST <= width <= _WIDEST or not any(map(_CLOSED.match, lines)):
        return 0
    pairs = [(line, following.lstrip()) for line, following in pairwise(lines)]
    long = [(line, following) for line, following in pairs if len(line) >= _LONG_LINE * width]
    cut = [following for line, following in long if line[-1].isalnum() or line[-1] in "-‐\xad"]
    unfinished = sum(line[-1].isalnum() for line, _ in pairs)
    if len(cut) < max(2, len(long) / 2, unfinished * 2 / 3):
        return 0
    # Verse starts its lines with capitals, or else pauses at their ends more often than inside them.
    inner_pauses = sum(len(_PAUSE.findall(line[:-1])) for line, _ in long)
    capitals, small = (sum(is_case(line[0]) for line in cut) for is_case in (str.isupper, str.islower))
    is_prose = small >= capitals if small or capitals else inner_pauses > 0
    return width if is_prose and inner_pauses >= sum(bool(_PAUSE.match(line[-1])) for line, _ in long) else 0


def _is_verse(block: list[str], width: int) -> bool:
    if not 1 < len(block) <= _LONGEST_STANZA:
        return False
    pairs = list(pairwise(block))
    if width:
        is_short = 2 * sum(_is_full(*pair, width) for pair in pairs) < len(pairs)
    else:
        is_short = all(len(line) + 2 * len(UNSPACED.findall(line)) <= _LONGEST_VERSE for line in block)
    return is_short and 2 * sum(not _CLOSED.match(line) for line, _ in pairs) >= len(pairs)


def _line_end(line: str, following: str, width: int, is_spaced: bool) -> LineEnd:
    start = following.lstrip()
    if width and _is_full(line, following, width):
        is_indented = _indent(following) > _indent(line)
        is_speech = not is_spaced and bool(_SPEECH.match(start) or line[-1] in '"”’»」』')
        ends = (is_indented or is_speech or _LIST_ITEM.match(start)) and ends_sentence(line, following)
        return LineEnd.PARAGRAPH if ends else LineEnd.WRAP
    # A converter also cuts a paragraph where a printed page ended.
    is_cut = (
        (width or len(line) > _LONGEST_VERSE)
        and (line[-1].isalpha() or line[-1] in "-‐\xad,")
        and start[0].islower()
        and not _LIST_ITEM.match(start)
        and (width or _CLOSED.match(following))
    )
    return LineEnd.WRAP if is_cut else LineEnd.PARAGRAPH


def _is_full(line: str, following: str, width: int) -> bool:
    word = following.split(maxsplit=1)[0]
    return len(line) + 1 + (1 if UNSPACED.match(word) else len(word)) > _FULL_LINE * width


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip())


class LineJoiner:
    """Joins wrapped lines. The text's own words tell "re-/pairs" from "well-/known"."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    @cached_property
    def _words(self) -> Counter[str]:
        return Counter(word for line in self._lines for word in _WORD.findall(line.lower()))

    @cached_property
    def _breaks_words(self) -> bool:
        """False for a text that is wrapped only at spaces and at hyphens that its words have anyway."""
        halves = ((_BROKEN_WORD.match(a.rstrip()), _WORD.match(b.lstrip())) for a, b in pairwise(self._lines))
        pairs = [(head[1].lower(), tail[0].lower()) for head, tail in halves if head and tail]
        whole, hyphenated = (sum(mark.join(pair) in self._words for pair in pairs) for mark in ("", "-"))
        return 2 * whole >= hyphenated - 1

    def seam(self, line: str, following: str) -> tuple[bool, str]:
        """Whether the line loses its last character, a hyphen, and what then stands between the two."""
        line, following = line.rstrip(), following.lstrip()
        head, tail = _BROKEN_WORD.match(line), _WORD.match(following)
        if head and tail:
            return line[-1] == "\xad" or self._is_one_word(head[1].lower(), tail[0]), ""
        is_unspaced = UNSPACED.match(line[-1:]) or UNSPACED.match(following[:1])
        is_dash = (line.endswith("—") and not line.endswith(" —")) or line.endswith("--")
        is_dash = is_dash or (following[:1] == "—" and not following[1:2].isspace())
        return False, "" if is_unspaced or is_dash else " "

    def join(self, lines: Sequence[str]) -> str:
        parts = []
        for line, following in pairwise(lines):
            loses_hyphen, between = self.seam(line, following)
            parts += [line.strip()[:-1] if loses_hyphen else line.strip(), between]
        return "".join(parts) + lines[-1].strip()

    def _is_one_word(self, head: str, tail: str) -> bool:
        words = self._words
        whole, hyphenated = words[head + tail.lower()], words[f"{head}-{tail.lower()}"]
        if whole or hyphenated:
            return whole >= hyphenated
        # Each half is counted once for this very break.
        return self._breaks_words and tail[0].islower() and not (words[head] > 1 and words[tail] > 1)
