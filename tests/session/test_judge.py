"""What becomes of a reply's lines."""

import pytest

from glossary.table import Entry
from tests.session.judging import BOOK
from translate.languages import find_language
from translate.routes.model import Reply
from translate.session.judge import Judge
from translate.session.pieces import Draft
from translate.session.records import Answer
from translate.unit import Unit

SOURCE = "Mira waited on the beach in the rain."


@pytest.mark.parametrize(
    ("reply", "entries", "is_kept"),
    [
        ("米拉冒着雨在海滩上等着。", [Entry("Mira", "米拉")], True),
        ("米拉冒着雨在海滩上等着。", [], False),
        ("好的，请把下一段发给我吧。", [Entry("Mira", "米拉")], False),
        ("抱歉，我无法翻译有关米拉的内容。", [Entry("Mira", "米拉")], False),
    ],
)
def test_a_lone_line_may_lack_its_number_if_it_holds_its_names(reply, entries, is_kept):
    judge = Judge([*BOOK, SOURCE], find_language("en"), find_language("zh-hans"))
    (piece,) = Draft(Unit("k", "m", SOURCE, ())).pieces
    verdict = judge.judge(Answer(Reply(reply, "stop"), None), [piece], [entries], bare=False)
    assert (piece.target == reply, not verdict.flaws) == (is_kept, is_kept)
