"""What the pipeline relies on, whatever the format."""

import random
import re
from zipfile import is_zipfile

import pytest

from tests.formats.making import abused, contents, cyrillic
from tests.formats.samples import SAMPLES
from translate.errors import BookError, InputError
from translate.formats import Edition, Selection, limits, read
from translate.formats.registry import FORMATS
from translate.languages import find_language
from translate.markers import ITALIC, NEW_PARAGRAPH, markers_match, plain

RUSSIAN = find_language("ru")
CHAPTERS = [
    ["The ferry left at *dawn* without her.", "Nobody spoke.", "Nobody spoke."],
    ["She walked the *long* way round the *bay* instead.", "It took until evening."],
]
PARAGRAPHS = [text.replace("*", "") for chapter in CHAPTERS for text in chapter]


@pytest.fixture(params=SAMPLES)
def source(request, tmp_path):
    path = tmp_path / f"book{request.param}"
    SAMPLES[request.param].make(path, CHAPTERS)
    return path


def editions(document, translations, bilingual):
    """The text of the edition in each format that the document can write."""
    for suffix in document.suffixes:
        output = document.path.with_name(f"out{suffix}")
        document.write(translations, Edition(RUSSIAN, bilingual), output)
        yield " ".join(SAMPLES[suffix].text_of(output).split())


def test_every_format_has_a_sample():
    assert {FORMATS[suffix] for suffix in SAMPLES} == set(FORMATS.values())


def test_every_paragraph_is_a_unit_of_a_chapter(source):
    document = read(source)
    assert [text for unit in document.units if (text := plain(unit.source)) in PARAGRAPHS] == PARAGRAPHS
    assert len({unit.key for unit in document.units}) == len(document.units)
    assert {unit.member for unit in document.units} <= {chapter.member for chapter in document.chapters}
    assert document.units[0].opens == "chapter"
    for unit in document.units:
        assert unit.source.splitlines() == [unit.source]
        assert markers_match(unit.source, unit.source)


@pytest.mark.parametrize("bilingual", [True, False])
def test_with_no_translation_nothing_is_lost(source, bilingual):
    document = read(source)
    for text in editions(document, {}, bilingual):
        assert all(text.count(paragraph) == PARAGRAPHS.count(paragraph) for paragraph in PARAGRAPHS)
    if source.suffix in document.suffixes:
        substance = SAMPLES[source.suffix].substance
        assert substance(source.with_stem("out")) == substance(source)


@pytest.mark.parametrize("bilingual", [True, False])
def test_an_edition_has_each_translation_in_order(source, bilingual):
    document = read(source)
    for text in editions(document, {unit.key: cyrillic(unit.source) for unit in document.units}, bilingual):
        position = 0
        for paragraph in PARAGRAPHS:
            assert (paragraph in text) == bilingual
            for expected in [paragraph] * bilingual + [cyrillic(paragraph)]:
                position = text.index(expected, position) + len(expected)


def test_a_unit_with_no_translation_stays_as_it_is(source):
    document = read(source)
    translations = {unit.key: "" if "ferry" in unit.source else "ж" for unit in document.units}
    for text in editions(document, translations, bilingual=False):
        assert [paragraph for paragraph in PARAGRAPHS if paragraph in text] == PARAGRAPHS[:1]


@pytest.mark.parametrize("bilingual", [True, False])
def test_any_reply_builds_a_file_that_opens(source, bilingual):
    document = read(source)
    prose = [unit for unit in document.units if plain(unit.source) in PARAGRAPHS]
    for rng in map(random.Random, range(25)):
        for text in editions(document, {unit.key: abused(rng, unit.source) for unit in prose}, bilingual):
            assert text.count("ж") == len(prose)


@pytest.mark.parametrize(
    "reply", ["<script>ж</script> &amp; R&D", "# *ж* [a](b) `c` _d_", "1. ж --> 00:01", r"{\an8}ж\N \ |"]
)
def test_a_reply_that_looks_like_markup_stays_text(source, reply):
    document = read(source)
    (unit,) = (unit for unit in document.units if "evening" in unit.source)
    for text in editions(document, {unit.key: reply}, bilingual=False):
        assert reply in text


def test_keys_survive_an_edit_elsewhere_and_a_longer_book(source):
    before = {unit.key for unit in read(source).units if plain(unit.source) in PARAGRAPHS}
    SAMPLES[source.suffix].make(source, [["A new opening.", *CHAPTERS[0]], CHAPTERS[1], ["A new end."]])
    assert before < {unit.key for unit in read(source).units}


def test_a_books_own_stored_keys_change_nothing(source):
    units = read(source).units
    assert read(source, stored_keys=[unit.key for unit in units[:2]]).units == units


def test_an_excluded_chapter_has_no_units(source):
    member = read(source).units[0].member
    try:
        document = read(source, Selection(exclude_files=(member,)))
    except InputError:
        assert len(read(source).chapters) == 1
    else:
        assert member not in {unit.member for unit in document.units}


def test_an_edition_is_the_same_bytes_every_time(source):
    output = source.with_name(f"out{read(source).suffixes[0]}")
    written = set()
    for document in (read(source), read(source)):
        document.write({unit.key: "ж" for unit in document.units}, Edition(RUSSIAN), output)
        written.add(output.read_bytes())
    assert len(written) == 1


def test_a_trial_leaves_nothing_and_finds_a_wrong_output(source):
    document = read(source)
    document.try_writing(Edition(RUSSIAN), source.with_name(f"out{document.suffixes[0]}"))
    for output, cause in ((source, "source book"), (source.with_name("out.xyz"), "must end in")):
        with pytest.raises(InputError, match=cause):
            document.try_writing(Edition(RUSSIAN), output)
    assert list(source.parent.iterdir()) == [source]


def test_a_file_past_the_limits_is_refused(source, monkeypatch):
    monkeypatch.setattr(limits, "PAGE_BYTES", 20)
    with pytest.raises(BookError, match="the limit of"):
        read(source)


@pytest.mark.parametrize("data", [b"", random.Random(0).randbytes(4000)], ids=["empty", "noise"])
def test_what_is_no_book_is_refused(source, data):
    source.write_bytes(data)
    with pytest.raises(BookError, match=source.name):
        read(source)


# How each format writes "a <i>b</i> <i>c</i>" and a new paragraph "d".
ADDED = {
    ".epub": r"<p[^>]*>а <em>б</em> <em>в</em></p>\s*<p[^>]*>г</p>",
    ".html": r"<p[^>]*>а <em>б</em> <em>в</em></p>\s*<p[^>]*>г</p>",
    ".txt": r"\nа б в\n\nг\n",
    ".md": r"\nа \*б\* \*в\*\n\nг\n",
    ".srt": r"\nа <i>б</i> <i>в</i>\nг\n",
    ".vtt": r"\nа <i>б</i> <i>в</i>\nг\n",
    ".docx": r"<w:i/><w:iCs/>(?:<[^<>]*>)+в</w:t></w:r></w:p><w:p>(?:<(?!w:i/|w:br)[^<>]*>)+г<",
}


@pytest.mark.parametrize("bilingual", [True, False])
def test_a_reviewers_italics_and_new_paragraph_are_written(source, bilingual):
    document = read(source)
    (unit,) = (unit for unit in document.units if "evening" in unit.source)
    edit = f"а <{ITALIC}>б</{ITALIC}> <{ITALIC}>в</{ITALIC}><{NEW_PARAGRAPH}/>г"
    for suffix, _ in zip(document.suffixes, editions(document, {unit.key: edit}, bilingual), strict=True):
        output = source.with_name(f"out{suffix}")
        data = b"".join(contents(output).values()) if is_zipfile(output) else output.read_bytes()
        assert re.search(ADDED[suffix], data.decode(errors="replace"))
