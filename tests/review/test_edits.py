"""What holds for both formats."""

import random
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.review.book import (
    CURRENT,
    DROPPED,
    OPEN,
    PLAIN,
    SEGMENTS,
    SLANTED,
    STYLED,
    WEPT,
    added,
    current_with,
)
from translate.errors import InputError
from translate.markers import open_elements, without_added
from translate.review import Review, Segment, read_review, write_review
from translate.review.formatting import Span, on_one_line, with_italics


@pytest.fixture(params=["review.xlf", "review.XLSX"])
def path(request, tmp_path):
    return tmp_path / request.param


@pytest.fixture
def review_of(path, monkeypatch):
    """The review of a file in which the segment's target was changed to each of these texts."""

    def review_of(segment, *targets, **changes):
        with monkeypatch.context() as patch:
            for module in ("sheet", "xliff"):
                patch.setattr(f"translate.review.{module}.digest", lambda target: "exported")
            write_review(
                path, [replace(segment, target=each, **changes) for each in targets], "en", "zh-Hans"
            )
        return read_review(path, CURRENT, "zh-Hans")

    return review_of


def test_a_file_left_alone_holds_no_edit(path):
    write_review(path, SEGMENTS, "en", "zh-Hans")
    assert read_review(path, CURRENT, "zh-Hans") == Review({}, len(SEGMENTS), [])


def test_a_row_left_alone_does_not_undo_a_later_fix(path):
    write_review(path, SEGMENTS, "en", "zh-Hans")
    assert read_review(path, current_with(PLAIN, target="改过了"), "zh-Hans") == Review({}, len(SEGMENTS), [])


@pytest.mark.parametrize(
    ("segment", "target"),
    [
        (WEPT, "没人说话。<2/><1>皇上</1>哭了。"),
        (OPEN, "还没有。"),
        (OPEN, added("还[没有]。¶[明天]吧")),
        (OPEN, "<r><t>还</t></r> <i>没有</i>"),
        (STYLED, "不 <1>行</1>。走 吧。"),
        (SLANTED, "各位"),
        (DROPPED, "赤门<2/>"),
        (DROPPED, "<1>赤</1>门<2/>"),
        (PLAIN, PLAIN.target.replace(" ", "\xa0")),
    ],
)
def test_an_edit_is_taken(review_of, segment, target):
    assert review_of(segment, target) == Review({segment.key: target}, 0, [])


@pytest.mark.parametrize("target", ["", "\u3000", "<1></1><2/>"])
def test_an_emptied_target_deletes_nothing(review_of, target):
    assert review_of(WEPT, target) == Review({}, 1, [])


@pytest.mark.parametrize(
    ("target", "changes", "reason"),
    [
        ("皇上哭了。<2/>", {}, "missing <1> </1>"),
        ("<1>皇上</1><2/><2/>", {}, "extra <2/>"),
        ("</1>皇上<1><2/>", {}, "out of order"),
        ("<1>皇上</1><2/>", {"source": "The <1>King</1> wept.<2/>"}, "source differs"),
        ("<1>皇上</1><2/>", {"key": "one.xhtml#old.1"}, "source has changed"),
    ],
)
def test_a_row_that_cannot_be_taken_is_listed(review_of, target, changes, reason):
    review = review_of(WEPT, target, **changes)
    (refusal,) = review.refused
    assert review.edits == {}
    assert refusal.place in ("row 2", "line 5")
    assert reason in refusal.reason


def test_a_copied_row_counts_once_unless_the_copies_disagree(review_of):
    assert review_of(PLAIN, PLAIN.target, "甲", "甲") == Review({PLAIN.key: "甲"}, 1, [])
    review = review_of(PLAIN, "甲", "乙")
    assert (review.edits, len(review.refused)) == ({}, 2)


@pytest.mark.parametrize(("exported", "imported"), [("fr", "de"), ("zh-Hant", "zh-Hans"), ("pt-PT", "pt-BR")])
def test_a_file_for_another_language_is_an_error(path, exported, imported):
    write_review(path, SEGMENTS, "en", exported)
    with pytest.raises(InputError, match=f"into '{exported}', not {imported}"):
        read_review(path, CURRENT, imported)


def test_a_failed_export_leaves_the_earlier_file(path, monkeypatch):
    def fill_the_disk(self, data):
        self.write_text("half")
        raise OSError(28, "No space left on device")

    path.write_text("a week of work")
    monkeypatch.setattr("pathlib.Path.write_bytes", fill_the_disk)
    with pytest.raises(InputError, match="No space left"):
        write_review(path, SEGMENTS, "en", "fr")
    assert [each.read_text() for each in path.parent.iterdir()] == ["a week of work"]


def test_a_full_disk_gets_one_line_though_temporary_files_are_on_it(path):
    script = """
import resource, sys
from translate.errors import InputError
from translate.review import Segment, write_review
resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))
try:
    write_review(sys.argv[1], [Segment(str(n), "m", "word " * 50, "") for n in range(200)], "en", "fr")
except InputError as error:
    print(error)
"""
    ran = subprocess.run([sys.executable, "-B", "-c", script, path], capture_output=True, text=True)
    assert (ran.stdout, ran.stderr) == (f"Cannot write {path}: File too large.\n", "")
    assert list(path.parent.iterdir()) == []


def test_whatever_a_reviewer_adds_comes_back_unchanged_from_the_next_export(path):
    chance = random.Random(5)
    words = ["mot", "字", " ", "\xa0", ". ", "。", "\n", "\n\n", "<", ">", "&", "<i>", "=1", "<2/>"]
    segments = {}
    for key in map(str, range(300)):
        spans = [Span(chance.choice(words), chance.random() < 0.5) for _ in range(8)]
        spans.insert(chance.randrange(8), Span("<1>"))
        target = on_one_line(with_italics([*spans, Span("fin</1>", True)]), " ")[0]
        assert open_elements(target) == []
        segments[key] = Segment(key, "m", without_added(target), target)
    write_review(path, segments.values(), "en", "fr")
    assert read_review(path, segments, "fr") == Review({}, len(segments), [])


def test_wrong_paths(tmp_path):
    with pytest.raises(InputError, match=r"\.xlf, \.xliff or \.xlsx"):
        write_review(tmp_path / "review.csv", SEGMENTS, "en", "fr")
    with pytest.raises(InputError, match="No such file"):
        read_review(tmp_path / "review.xlf", CURRENT, "fr")


def test_a_file_cut_short_or_past_the_limit_is_an_error(path, monkeypatch):
    write_review(path, SEGMENTS, "en", "fr")
    path.write_bytes(path.read_bytes()[:-200])
    with pytest.raises(InputError, match=f"Cannot import .*{path.name}"):
        read_review(path, CURRENT, "fr")
    monkeypatch.setattr("translate.review.exchange._LIMIT", 100)
    with pytest.raises(InputError, match="larger than the limit"):
        read_review(path, CURRENT, "fr")
