import pytest

from samples.build import SAMPLES, build
from tests.epubs import epubcheck_errors


@pytest.mark.parametrize("story", ["lantern", "saltmarsh"])
def test_a_sample_is_valid_and_built_from_its_source(story, tmp_path):
    book = build(SAMPLES / f"{story}.md", tmp_path)
    assert book.read_bytes() == (SAMPLES / book.name).read_bytes()
    assert not epubcheck_errors(book)
