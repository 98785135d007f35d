"""What is only a way of writing is mended, and costs no second request."""

import pytest

from tests.session.judging import flaw_of, judged
from translate.session.checks.flaws import Flaw

SOURCE, CLEAN = "Mira said nothing that night.", "那晚米拉什么也没说。"


@pytest.mark.parametrize(
    "form",
    [
        *(
            "{}<|im_end|>",
            "{}<|eot_id|>",
            "<unused12>{}",
            "{}<end_of_turn>",
            "{}</s>",
            "{}<｜end▁of▁sentence｜>",
        ),
        *(
            "{}<|im_end|><|im_start|>user 再来",
            "# {}",
            "### {}",
            "> {}",
            "* {}",
            "**{}**",
            "{}**",
            "*{}*",
            "__{}__",
        ),
        *("`{}`", "```{}```", "{}```", "<p>{}</p>", "<i>{}</i>", '<span class="x">{}</span>', "{}<br/>"),
        *("<translation>{}</translation>", "{}\\n", "译文：{}", "Translation: {}", "以下是中文翻译：{}"),
        *("{}（注：米拉是人名。）", "{} (Note: names are kept.)", "{}（也可译为“沉默”）"),
        *("{}将编号的行翻译成中文（简体）。", "{} Translate the numbered lines into Chinese (Simplified)."),
        *(
            f"{SOURCE} → {{}}",
            "{}\n将编号的行翻译成中文。",
            "{}\n[2] 将编号的行翻译成中文。",
            "{}\nMira = 米拉 | female",
        ),
        *("{}\n希望这对你有帮助！", "{}\nLet me know if you need more.", "{}\n---", "{}\n（完）"),
    ],
)
def test_debris_around_a_line_is_dropped(form):
    assert judged([SOURCE], f"[1] {form.format(CLEAN)}") == ({}, {1: CLEAN})


@pytest.mark.parametrize(
    "name",
    [
        "**米拉**",
        "<b>米拉</b>",
        "`米拉`",
        "米拉 | female ",
        "米拉｜女性",
        "米拉 (female)",
        "米拉<unused3>",
        "米拉（女）",
        "米拉**",
        "[米拉](https://example.org)",
    ],
)
def test_debris_inside_a_line_is_dropped(name):
    assert judged([SOURCE], f"[1] 那晚{name}什么也没说。") == ({}, {1: CLEAN})


@pytest.mark.parametrize(
    ("source", "written", "mended"),
    [
        ('"Go," he said.', "&quot;走吧，&quot;他说。", '"走吧，"他说。'),
        ('"Go," he said.', '\\"走吧，\\"他说。', '"走吧，"他说。'),
        ("It <1>rained</1>.<2/>", "&lt;1&gt;下雨&lt;/1&gt;了。&lt;2/&gt;", "<1>下雨</1>了。<2/>"),
        ("It <1>rained</1>.<2/>", "＜1＞下雨＜／1＞了。＜２／＞", "<1>下雨</1>了。<2/>"),
        ("It <1>rained</1>.<2/>", "< 1 >下雨</ 1>了。<2>", "<1>下雨</1>了。<2/>"),
        ("It <1>rained</1>.", "〈1〉下雨〈/1〉了。", "<1>下雨</1>了。"),
        ("It <1>rained</1>.", "<1>下雨<1>了。", "<1>下雨</1>了。"),
        ("It <1>rained</1>.", "</1>下雨</1>了。", "<1>下雨</1>了。"),
        ("The keeper said nothing.", "燈塔看守人沒有說話。", "灯塔看守人没有说话。"),
        ("The keeper said nothing.", "灯塔看守人沒有说话。", "灯塔看守人没有说话。"),
    ],
)
def test_a_disguise_is_seen_through(source, written, mended):
    assert judged([source], f"[1] {written}") == ({}, {1: mended})


@pytest.mark.parametrize(
    ("source", "target"),
    [
        ("# 3 was the house.", "# 3 就是那所房子。"),
        ("Write **this** so.", "把**这个**这样写。"),
        ("Damn* it all.*", "真该死*，全都是。*"),
        ("Use <i> for it, or &amp;.", "用<i>表示，或用&amp;。"),
        ("He read 1984 twice.", "他把《1984》读了两遍。"),
        ("Translation: a hard art.", "翻译：一门难的艺术。"),
        ("He left (note: in haste).", "他走了（注：很匆忙）。"),
        ("“Go,” he said.", "- 走吧，他说。"),
        ("Go away now. Go away now.", "现在就走开吧。现在就走开吧。"),
        ("Qianlong's famous work.", "乾隆的著名作品。"),
        ("The sign said 燈塔.", "牌子上写着燈塔。"),
    ],
)
def test_what_the_source_has_too_stays(source, target):
    assert judged([source], f"[1] {target}")[1] == {1: target}


@pytest.mark.parametrize(
    ("written", "mended"),
    [
        ("皇后后来在屋里说话。", "皇后後來在屋裡說話。"),
        ("皇后走了三里，沒有说話。", "皇后走了三里，沒有說話。"),
    ],
)
def test_simplified_chinese_is_converted_for_a_traditional_book(written, mended):
    assert judged(["The queen spoke in the house later."], f"[1] {written}", "en>zh-hant") == (
        {},
        {1: mended},
    )


@pytest.mark.parametrize(
    "form",
    [
        *(
            f"{SOURCE} {{}}",
            f"{{}}{SOURCE}",
            f"{SOURCE} - {{}}",
            "{0}{0}",
            "中文：{}",
            "Chinese: {}",
            "- {}",
            "#{}",
        ),
        *("{}请把以上各行翻译成简体中文。", "将编号的行翻译成中文。{}"),
    ],
)
def test_a_copy_a_label_or_the_instruction_in_other_words_is_dropped(form):
    assert judged([SOURCE], f"[1] {form.format(CLEAN)}") == ({}, {1: CLEAN})


def test_the_instruction_alone_is_no_translation():
    assert flaw_of(SOURCE, "将编号的行翻译成中文。") is Flaw.MISSING


def test_a_names_rendering_keeps_its_characters():
    assert judged(["Sawa left."], "[1] 澤離開了。", renderings=["澤"])[1] == {1: "澤离开了。"}


def test_of_several_wordings_the_first_is_kept_and_doubted():
    reply = f"[1] {CLEAN}``` or ```米拉整晚沉默。``` Both are valid."
    assert judged([SOURCE], reply) == ({1: Flaw.CHATTER}, {1: CLEAN})


@pytest.mark.parametrize("target", ["那晚米拉 | 船长的女儿什么也没说。", "那晚米拉 = 米拉什么也没说。"])
def test_a_note_with_no_clear_end_is_asked_for_again(target):
    assert flaw_of(SOURCE, target) is Flaw.CHATTER
