"""Pairing sources with translations in books that any tool made."""

from html import escape

import pytest

from tests.formats import oddities
from tests.formats.making import build, cyrillic, members_of, page, write_book, write_zip
from translate.errors import BookError
from translate.formats.alignment import align

STORY = [
    ("The harbour was empty when Mira came.", "米拉来的时候港口空无一人。"),
    ("She waited.", "她等着。"),
    (
        "Nobody in the town had seen the boat since the first night of the storm.",
        "风暴的第一夜以后，镇上没有人见过那条船。",
    ),
    ("Mira went home.", "米拉回家了。"),
    ("In the morning the boat was there, and nobody was in it.", "早上船在那里，船上没有人。"),
]
SHAPES = [
    "<p>{}</p><p>{}</p>",
    '<ul><li id="a">{}</li><li>{}</li></ul>',
    "<table><tr><td>{}</td><td>{}</td></tr></table>",
    "{}<br/><span>{}</span><br/>",
    "<figure><figcaption>{}<span> {}</span></figcaption></figure>",
    '<p lang="en">{}</p><div lang="zh">{}</div>',
    '<p>{}<font class="notranslate some-translate-target-wrapper"><br/><font>{}</font></font></p>',
]


def texts(alignment):
    return [(pair.source, pair.target) for pair in alignment.pairs]


def tags(alignment):
    return [language and language.tag for language in (alignment.source_language, alignment.target_language)]


def paragraphs(lines):
    return "".join(f"<p>{escape(line)}</p>" for line in lines)


@pytest.fixture
def canterville(shared):
    rows = (shared / "parallel" / "canterville.en-fr.tsv").read_text(encoding="utf-8").splitlines()[1:]
    pairs = [tuple(" ".join(cell.split()) for cell in row.split("\t")[1:]) for row in rows]
    return [(source, target) for source, target in pairs if source and target and source != target]


@pytest.mark.parametrize("shape", SHAPES)
def test_a_bilingual_book_of_any_shape(shape, tmp_path):
    assert texts(align(write_book(tmp_path, "".join(shape.format(*pair) for pair in STORY)))) == STORY


@pytest.mark.parametrize(("bilingual", "with_source"), [(True, False), (True, True), (False, True)])
def test_our_own_editions(bilingual, with_source, tmp_path):
    source = oddities.epub2(tmp_path)
    output = build(source, cyrillic, "ru", bilingual=bilingual)
    alignment = align(source, output) if with_source else align(output)
    assert ("Winter came to Mira.", cyrillic("Winter came to Mira.")) in texts(alignment)
    assert all(cyrillic(pair.source) == pair.target for pair in alignment.pairs if "x = 1" not in pair.source)
    assert len(alignment.pairs) >= 25
    assert tags(alignment) == ["en", "ru"]
    assert (alignment.pairs[1].id, alignment.pairs[1].chapter) == ("a.xhtml:2", "The Harbour")


def test_untranslated_paragraphs_do_not_shift_two_languages_in_one_script(canterville, tmp_path):
    kept = [pair for number, pair in enumerate(canterville) if number % 7]
    lines = [line for number, pair in enumerate(canterville) for line in pair[: 2 if number % 7 else 1]]
    alignment = align(write_book(tmp_path, paragraphs(lines)))
    assert len(set(texts(alignment)) & set(kept)) >= 0.97 * max(len(kept), len(alignment.pairs))
    assert alignment.unaligned == pytest.approx(len(canterville) - len(kept), abs=5)


def test_a_book_of_which_only_the_start_is_bilingual(canterville, tmp_path):
    lines = [line for number, pair in enumerate(canterville) for line in pair[: 2 if number < 12 else 1]]
    source = write_book(tmp_path, paragraphs(lines), language="fr", metadata="<dc:language>en</dc:language>")
    alignment = align(source)
    assert len(set(texts(alignment)) ^ set(canterville[:12])) <= 4
    assert tags(alignment) == ["en", "fr"]


def test_two_books_cut_into_other_files_with_paragraphs_missing(canterville, tmp_path):
    kept = [pair for number, pair in enumerate(canterville) if number % 40 != 20]
    targets = [target for _, target in kept]
    files = {"x.xhtml": page(paragraphs(targets[:100])), "y.xhtml": page(paragraphs(targets[100:]))}
    translated = write_zip(tmp_path / "fr.epub", members_of(files, language="fr"))
    alignment = align(write_book(tmp_path, paragraphs(source for source, _ in canterville)), translated)
    assert len(set(texts(alignment)) & set(kept)) >= 0.95 * len(kept)
    assert alignment.unaligned == len(canterville) - len(kept)


def test_text_left_in_the_source_language_counts_as_unaligned(tmp_path):
    source = write_book(tmp_path, paragraphs(source for source, _ in STORY))
    alignment = align(source, build(source, dict(STORY[:2]), "zh-hans", bilingual=False))
    assert (texts(alignment), alignment.unaligned) == (STORY[:2], 3)


def test_a_book_in_one_language_is_refused(tmp_path):
    source = write_book(tmp_path, paragraphs(source for source, _ in STORY))
    with pytest.raises(BookError, match="does not look bilingual"):
        align(source)
    with pytest.raises(BookError, match="lines up"):
        align(source, source)
