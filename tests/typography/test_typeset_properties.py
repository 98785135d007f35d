"""What holds of any book, on seeded ones."""

import random
import re
import tomllib
from importlib.resources import files

import pytest

from translate.languages import find_language
from translate.markers import MARKER
from translate.typography import typeset
from translate.typography.conventions import conventions_of
from translate.unit import Unit

TAGS = list(tomllib.loads((files("translate.typography") / "languages.toml").read_text("utf-8")))
NAMES = ("em", "br", "tt", "img")
SCRAPS = [
    *"\"\"''“”‘’„‚«»‹›「」『』《》()（）[]{}.,;:!?。，、！？：；-–—―…`=<>&°\n\u00a0\u3000\ufffc",
    *[" "] * 12,
    *["...", "--", "<1>", "</1>", "<2/>", "<3>", "</3>", "<4/>", "<9/>", "https://a.b/c", "5'10\"", "7"],
    *["boat", "tis", "boys", "Да", "船", "他说", "です", "ー", "가", "نعم", "x"],
]
PAIRS = ['""', "“”", "«»", "„“", "「」", "''", "‘’"]


def set_book(texts, tag):
    units = [Unit(str(n), "one", "Source.", NAMES) for n in range(len(texts))]
    return list(typeset(units, {str(n): text for n, text in enumerate(texts)}, find_language(tag)).values())


def substance(text):
    return re.findall(rf"{MARKER.pattern}|(\w|\ufffc|\n)", text)


@pytest.mark.parametrize("tag", TAGS)
def test_no_letter_or_marker_is_lost_or_moved_whatever_the_text(tag):
    chance = random.Random(tag)
    texts = ["".join(chance.choices(SCRAPS, k=chance.randint(0, 25))) for _ in range(200)]
    seen = set_book(texts, tag)
    assert seen != texts
    assert list(map(substance, seen)) == list(map(substance, texts))


def speech(chance, words, space, depth=0):
    """A quotation in any marks, and the depth of each mark in it."""
    opener, closer = chance.choice(PAIRS[5:] if depth % 2 else PAIRS[:5])
    parts, depths = [chance.choice(words)], [depth]
    for _ in range(chance.randint(0, 3)):
        if depth < 2 and chance.random() < 0.3:
            inner, within = speech(chance, words, space, depth + 1)
            parts.append(inner)
            depths += within
        parts.append(chance.choice(words) + chance.choice(["", "", ",", "...", " -", "，", ";", "<4/>"]))
    parts.append(chance.choice(words) + chance.choice(["", ".", "!", "?!", "...", "--", "。"]))
    return opener + space.join(parts) + closer, [*depths, depth]


@pytest.mark.parametrize("tag", [tag for tag in TAGS if tag != "ko"])
def test_speech_in_any_marks_is_nested_in_one_style_and_stays_so(tag):
    chance, language = random.Random(tag), find_language(tag)
    words = ["船来了", "<1>灯</1>", "好"] if not language.space else ["boat", "<1>lamp</1>", "Mira", "tide"]
    speeches = [speech(chance, words, language.space) for _ in range(150)]
    seen = set_book([language.space.join([text, words[0]]) for text, _ in speeches], tag)
    style = conventions_of(language).quotes[0]
    for text, (_, depths) in zip(seen, speeches, strict=True):
        opened, expected = set(), ""
        for depth in depths:
            expected += style[depth % 2 * 2 + (depth in opened)]
            opened ^= {depth}
        assert "".join(char for char in text if char in "".join(PAIRS) + style) == expected, text
    assert set_book(seen, tag) == seen
