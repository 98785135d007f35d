import io
import re
from dataclasses import replace

import pytest
from rich.cells import cell_len
from rich.console import Console

from glossary.findings import Remark, Report
from glossary.render.terminal import print_report
from glossary.render.wording import printable
from tests.glossary.reports import hostile_report, large_report, small_report


def printed(report, width=80):
    file = io.StringIO()
    print_report(report, Console(file=file, width=width, force_terminal=False))
    return file.getvalue()


@pytest.mark.parametrize(
    "pattern",
    [
        r"Mira +米拉 +9/14 +5 +蜜拉(?s:.*)Emperor +皇帝 +62/62",
        r"Kay +凯 +5/5 +7 +suspect",
        r"Zoë +\? +0/0 +2 undecided",
        r"蜜拉 5 times, began at seam 2 \(v50\)\s+v50\s+Mira waved 50 times.\s+蜜拉挥了50次手。",
        r"also in v80, v90",
        r"أرلا once, began inside a window\s+Chapter 2, v20",
        r"suspect: absent from seam 2 \(v50\) on",
        r"Mira Voss = 米拉·沃斯, against 蜜拉: the short name differs",
        r"你 to 您 at seam 1 \(v25\)\s+v26\s+Are you well\?\s+您好吗？",
        r"5 began at seams, 1 inside a window",
        r"3 of 103 units were not checked",
        r"check version 1, en to zh-Hans",
    ],
)
def test_it_says(pattern):
    assert re.search(pattern, printed(small_report()))


def test_it_says_what_stood_in_for_seams():
    assert "chapter breaks stand in" in printed(replace(small_report(), seam_kind="chapters"))


def test_a_report_without_names_is_its_totals():
    assert printed(Report((), 0)).startswith("0 names")


def test_a_long_sentence_is_cut_around_the_rival():
    mira = small_report().names[0]
    long = replace(mira.breaks[0], target="前 " * 900 + "前蜜拉后" + " 后" * 900)
    text = printed(Report((replace(mira, breaks=(long,)),), 100))
    assert "前蜜拉后" in text
    assert text.count("前") < 100


def test_six_hundred_names_take_a_line_each_and_fit_80_columns():
    lines = printed(large_report()).splitlines()
    assert [line.split()[0] for line in lines[2:602]] == [f"Name{number}" for number in range(600)]
    assert max(map(cell_len, lines)) <= 80


def test_hostile_text_stays_text():
    text = printed(hostile_report(), width=600)
    assert text.replace("\n", "").isprintable()
    assert text.count("[red]:smile:") == text.count("{{ 7*7 }}") > 10


def test_printable():
    assert printable("a\x1b[2J\rb\r\n\tمی\u200cروم\u202e") == "a\\x1b[2J\\rb\n\tمی\u200cروم\\u202e"


def test_honorifics_and_words_of_the_wrong_gender_are_quoted():
    report = replace(
        small_report(),
        honorifics=(Remark("千夏先輩", "前辈", "学姐", "v7", 7, "千夏先輩だ。", "是千夏学姐。", count=2),),
        gender_slips=(
            Remark("小鳥", "female", "his", "v9", 9, "小鳥は鞄を取った。", "Kotori took his bag."),
        ),
    )
    text = printed(report)
    assert re.search(r"千夏先輩: 前辈, then 学姐 ×2\s+v7\s+千夏先輩だ。\s+是千夏学姐。", text)
    assert re.search(r"小鳥 is female, but here has “his”\s+v9.*Kotori took his bag", text, re.DOTALL)
