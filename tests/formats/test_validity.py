"""Whole books, checked by EPUBCheck."""

import os
import random
import re
import shutil

import pytest

from tests.epubs import epubcheck_errors, losses, paragraphs
from tests.formats import oddities
from tests.formats.making import build, contents, cyrillic
from translate.formats import read
from translate.markers import MARKER

BOOKS = [
    "childrens-literature",
    "epub30-spec",
    "georgia-pls-ssml",
    "kusamakura-japanese-vertical-writing",
    "linear-algebra",
    "moby-dick",
    "regime-anticancer-arabic",
    "wasteland-otf-obf",
]
slow = pytest.mark.skipif(not os.environ.get("SEAMLINE_SLOW"), reason="SEAMLINE_SLOW is not set")


def scrambled(text):
    """A translation with its markers in any order."""
    markers = [marker[0] for marker in MARKER.finditer(text)]
    random.Random(text).shuffle(markers)
    return MARKER.sub(lambda _: markers.pop(), cyrillic(text))


def assert_only_text_changed(source, output):
    editable = {chapter.member for chapter in read(source).chapters}
    before, after = contents(source), contents(output)
    changed = {name for name in before if before[name] != after[name]}
    assert {name for name in changed - editable if not name.endswith(".opf")} == set()


@pytest.mark.parametrize("make", [oddities.epub3, oddities.epub2, oddities.untidy_epub2])
def test_odd_books_gain_no_error_in_either_edition(make, tmp_path):
    source = make(tmp_path)
    known = epubcheck_errors(source)
    assert bool(known) == (make is oddities.untidy_epub2)
    for bilingual in (True, False):
        output = build(source, scrambled, "ar", bilingual=bilingual, models=("a <model>",), color="teal")
        assert not epubcheck_errors(output) - known
        assert_only_text_changed(source, output)


@pytest.mark.parametrize("bilingual", [True, False])
def test_an_odd_book_loses_nothing_when_every_marker_is_dropped(bilingual, tmp_path):
    source = oddities.epub3(tmp_path)
    assert (
        losses(source, build(source, lambda text: MARKER.sub("", cyrillic(text)), bilingual=bilingual)) == []
    )


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[] if "waste" in name else slow) for name in BOOKS]
)
def test_real_books_gain_no_error_in_either_edition(name, shared, tmp_path):
    source = shutil.copyfile(shared / "books" / f"{name}.epub", tmp_path / "book.epub")
    known = epubcheck_errors(source)
    for bilingual in (True, False):
        output = build(source, cyrillic, "ru", bilingual=bilingual)
        assert not epubcheck_errors(output) - known
        assert losses(source, output) == []
        assert_only_text_changed(source, output)


@pytest.mark.parametrize("name", ["childrens-literature", "moby-dick", "epub30-spec", "georgia-pls-ssml"])
def test_no_prose_stays_in_the_source_language(name, shared, tmp_path):
    def latin_letters(path):
        prose = re.sub(r"http\S+", "", " ".join(paragraphs(path, prose_only=True)))
        return len(re.findall("[A-Za-z]", prose))

    source = shutil.copyfile(shared / "books" / f"{name}.epub", tmp_path / "book.epub")
    assert latin_letters(build(source, cyrillic, "ru", bilingual=False)) < 0.001 * latin_letters(source)


@pytest.mark.parametrize("name", ["wasteland-otf-obf", "kusamakura-japanese-vertical-writing"])
def test_with_no_translation_every_member_is_unchanged(name, shared, tmp_path):
    source = shutil.copyfile(shared / "books" / f"{name}.epub", tmp_path / "book.epub")
    files = {name: data for name, data in contents(source).items() if not name.endswith("/")}
    assert contents(build(source, {})) == files
