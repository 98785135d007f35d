"""The made-up Chinese that the endpoint writes, and the names that it can spell in three ways."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from hashlib import blake2b
from itertools import count

import regex

from tests.simulator.tokens import count_tokens

CJK = r"\p{Han}\p{Hiragana}\p{Katakana}\p{Hangul}"
WORD = regex.compile(rf"[{CJK}]|[[\p{{L}}\p{{M}}]--[{CJK}]]+", regex.V1)
INSIDE_A_SENTENCE = regex.compile(r"(?<=[\p{Ll},;] )\p{Lu}\p{Ll}{2,}(?!\p{L})")
# The peer's markers hold letters, as in ⟦code1⟧. Ours hold none, so they pass like any punctuation.
PIECE = regex.compile(
    rf"""(?P<stays> ⟦[^⟦⟧\s]+⟧ | \d(?:[.,:\x20]?\d)* )
    | (?P<word> {WORD.pattern} )
    | (?<=\p{{L}}) ['’] (?=\p{{L}})
    | [\s,.;:?!]""",
    regex.V1 | regex.VERBOSE,
)
PUNCTUATION = dict(zip(",.;:?!", "，。；：？！", strict=True))
# Characters that a reader, a checker or a fault would take to mean something.
MEANINGFUL = "你您他她它我一二三四五六七八九十第章哈"


def digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(errors="replace"), digest_size=8).digest())


@cache
def _alphabets() -> tuple[str, str, str]:
    """Characters of one token each: for words, for a name's first character, and for its other two.

    The three share nothing, so a spelling cannot arise by chance or where two names meet.
    """
    common = (bytes([row, cell]).decode("gb2312") for row in range(0xB0, 0xD7) for cell in range(0xA1, 0xFF))
    characters = "".join(
        sorted((c for c in common if count_tokens(c) == 1 and c not in MEANINGFUL), key=digest)
    )
    return characters[160:], characters[:60], characters[60:160]


def _run(seed: str, alphabets: Iterable[str]) -> str:
    return "".join(alphabet[digest(f"{seed} {at}") % len(alphabet)] for at, alphabet in enumerate(alphabets))


@cache
def _word(word: str) -> str:
    """A character for every three letters, which gives about 1.5 tokens for one of English prose."""
    return _run(word.lower(), [_alphabets()[0]] * ((len(word) + 2) // 3))


def find_names(texts: Sequence[str]) -> list[str]:
    """Words of three letters or more, capitalised inside a sentence three times and never in lower case."""
    text = "\n".join(texts)
    words = set(WORD.findall(text))
    capitalised = Counter(INSIDE_A_SENTENCE.findall(text))
    return [word for word, times in capitalised.most_common() if times >= 3 and word.lower() not in words]


class Language:
    def __init__(self, names: Iterable[str]) -> None:
        _, first, other = _alphabets()
        self._spelling = re.compile(f"[{first}][{other}]{{2}}")
        self._name_of: dict[str, str] = {}
        self.spellings: dict[str, list[str]] = {}
        for name in names:
            candidates = (_run(f"{name} {attempt}", [first, other, other]) for attempt in count())
            unused = (spelling for spelling in candidates if spelling not in self._name_of)
            self.spellings[name] = []
            for _ in range(3):
                self.spellings[name].append(next(unused))
                self._name_of[self.spellings[name][-1]] = name

    def translate(self, text: str, render: Callable[[str], str] | None = None) -> str:
        """Put `text` into the language. A name gets what `render` says, or else its first spelling."""

        def piece(match: regex.Match[str]) -> str:
            word = match["word"]
            if word in self.spellings:
                return render(word) if render else self.spellings[word][0]
            return _word(word) if word else match["stays"] or PUNCTUATION.get(match[0], "")

        return PIECE.sub(piece, text)

    def names_in(self, source: str) -> list[str]:
        return [word for word in WORD.findall(source) if word in self.spellings]

    def spellings_in(self, target: str) -> list[tuple[str, str]]:
        """Each (name, spelling), in order."""
        return [(self._name_of[run], run) for run in self._spelling.findall(target) if run in self._name_of]

    def shape(self, target: str) -> str:
        """The text with every name in its first spelling."""

        def first(run: re.Match[str]) -> str:
            return self.spellings[self._name_of[run[0]]][0] if run[0] in self._name_of else run[0]

        return self._spelling.sub(first, target)
