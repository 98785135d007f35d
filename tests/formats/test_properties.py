"""Seeded properties over generated pages and replies."""

import random
import re
from collections import Counter
from itertools import count

import pytest

from tests.formats.making import TRANSLATED, abused, build, page, tree, write_book
from translate.formats import read
from translate.markers import MARKER, markers_match

BLOCKS = ["p", "div", "h2", "li", "td", "blockquote", "figcaption", "pre", "x-block"]
INLINE = [
    "em",
    "span",
    "b",
    "a href='#i1'",
    "sup",
    "code",
    "ruby",
    "rt",
    "span translate='no'",
    "object",
    "x-y",
]
EMPTY = ["br", "br", "hr", "img src='m.gif' alt=''", "a", "span epub:type='pagebreak'"]
NOISE = [
    "",
    "",
    " ",
    " ",
    ". ",
    "\n",
    "\u2028",
    "&lt;1&gt;",
    "[handoff]",
    "&amp;",
    "<!-- c -->",
    "12",
    "\xad",
]
WORD = re.compile(r"w\d+w")
SEEDS = range(40)


def generated(rng):
    """A page in which every word and every id is unique."""
    numbers = count(1)

    def markup(depth):
        parts = []
        for _ in range(rng.randint(1, 5)):
            tag = rng.choice(rng.choice([BLOCKS, INLINE, INLINE, EMPTY]))
            opening = f"{tag} id='i{next(numbers)}'" if rng.random() < 0.5 else tag
            if depth == 0 or rng.random() < 0.4:
                parts.append(f"w{next(numbers)}w")
            elif tag in EMPTY:
                parts.append(f"<{opening}/>")
            else:
                parts.append(f"<{opening}>{markup(depth - 1)}</{tag.split()[0]}>")
            parts.append(rng.choice(NOISE))
        return "".join(parts)

    return "<p>w0w</p>" + "".join(f"<div>{markup(4)}</div>" for _ in range(4))


def words_found(book):
    found = [MARKER.sub("", unit.source) for unit in book.units] + [item.text for item in book.left_alone]
    return Counter(WORD.findall(" ".join(found)))


@pytest.mark.parametrize("seed", SEEDS)
def test_each_run_of_text_is_in_one_unit_or_left_alone(seed, tmp_path):
    markup = generated(random.Random(seed))
    book = read(write_book(tmp_path, markup))
    assert words_found(book) == Counter(WORD.findall(markup))
    for unit in book.units:
        assert unit.source.splitlines() == [unit.source]
        assert markers_match(unit.source, unit.source)
        numbers = [int(marker["open"] or marker["atom"] or 0) for marker in MARKER.finditer(unit.source)]
        assert list(filter(None, numbers)) == list(range(1, len(unit.markers) + 1))


@pytest.mark.parametrize("seed", SEEDS)
def test_any_reply_builds_a_page_with_every_atom_and_id(seed, tmp_path):
    rng = random.Random(seed)
    source = write_book(tmp_path, {"a.xhtml": page(generated(rng))})
    before, units = tree(source), read(source).units
    for bilingual in (True, False):
        after = tree(build(source, lambda text: abused(rng, text), bilingual=bilingual))
        assert Counter(after.xpath("//@id")) == Counter(before.xpath("//@id"))
        assert len(after.xpath("//img")) == len(before.xpath("//img"))
        assert after.xpath("string(//body)").count("ж") == len(units)
        for query in ("//code", "//*[@translate]", "//a[@href]", "//br"):
            assert len(after.xpath(query)) >= len(before.xpath(f"{query}[not(ancestor::rt)]"))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_bilingual_page_keeps_its_source_text(seed, tmp_path):
    source = write_book(tmp_path, generated(random.Random(seed)))
    kept = tree(build(source)).xpath(f"//body//text()[not(ancestor::*[{TRANSLATED}])]")
    assert "".join("".join(kept).split()) == "".join(tree(source).xpath("string(//body)").split())


@pytest.mark.parametrize("seed", SEEDS)
def test_a_translation_comes_after_its_source(seed, tmp_path):
    text = tree(build(write_book(tmp_path, generated(random.Random(seed))))).xpath("string(//body)")
    for translated in re.finditer(r"W\d+W", text):
        assert 0 <= text.replace("\xad", "").find(translated[0].lower()) < translated.start()


@pytest.mark.parametrize("seed", SEEDS)
def test_a_page_with_unclosed_tags_loses_no_word(seed, tmp_path):
    rng = random.Random(seed)
    markup = re.sub(r"</\w+>|/(?=>)", lambda part: rng.choice([part[0], part[0], ""]), generated(rng))
    book = read(write_book(tmp_path, markup))
    assert words_found(book) == Counter(WORD.findall(markup))
