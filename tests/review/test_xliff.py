import os
import subprocess
from pathlib import Path

import pytest
from lxml import etree

from tests.review.book import CURRENT, OPEN, PLAIN, SEGMENTS, WEPT, added
from translate.errors import InputError
from translate.review import Review, read_review, write_review

SOURCE = 'The <g id="1">Emperor</g> wept.<x id="2"/> Nobody spoke.'
EDITED = "<1>皇上</1>哭了。<2/>无人说话。"
TOOLKIT_EDIT = """
import sys
from translate.storage.xliff import xlifffile

store = xlifffile.parsefile(sys.argv[1])
marked, plain, untranslated = store.units[:3]
rich = marked.rich_target
for leaf in rich[0].flatten():
    leaf.sub = [part.replace("皇帝", "皇上").replace("没有人", "无人") for part in leaf.sub]
marked.rich_target = rich
plain.target = "狐狸 & 儿子"
plain.addnote("Checked.", origin="translator")
untranslated.target = "还没有。"
untranslated.markapproved()
store.save()
"""


def setting(name):
    return os.environ.get(name) or pytest.skip(f"{name} is not set")


@pytest.fixture
def exported(tmp_path):
    write_review(tmp_path / "review.xlf", SEGMENTS, "en", "zh-Hans")
    return tmp_path / "review.xlf"


@pytest.fixture
def read(tmp_path):
    def read(content, key=WEPT.key, prolog="", encoding="utf-8"):
        (tmp_path / "back.xlf").write_text(
            f'<?xml version="1.0" encoding="{encoding}"?>{prolog}'
            '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">'
            f'<file target-language="zh-CN"><body><group><trans-unit id="{key}">{content}</trans-unit>'
            "</group></body></file></xliff>",
            encoding,
        )
        return read_review(tmp_path / "back.xlf", CURRENT, "zh-Hans")

    return read


def test_markers_are_inline_codes_and_notes_are_notes(exported):
    text = exported.read_text("utf-8")
    assert '<source>The <g id="1" ctype="italic">Emperor</g> wept.<x id="2" ctype="lb"/> Nobody' in text
    assert f'<note from="seamline">{WEPT.notes[0]}</note>' in text


def test_it_is_valid_by_the_strict_schema(exported):
    """SEAMLINE_XLIFF_SCHEMA names OASIS's xliff-core-1.2-strict.xsd, with W3C's xml.xsd beside it."""
    path = Path(setting("SEAMLINE_XLIFF_SCHEMA"))
    schema = etree.parse(path)
    schema.find("{*}import").set("schemaLocation", path.with_name("xml.xsd").as_uri())
    assert etree.XMLSchema(schema).validate(etree.parse(exported))


def test_it_survives_an_edit_with_translate_toolkit(exported):
    subprocess.run([setting("SEAMLINE_TOOLKIT_PYTHON"), "-I", "-c", TOOLKIT_EDIT, exported], check=True)
    edits = {WEPT.key: EDITED, PLAIN.key: "狐狸 & 儿子", OPEN.key: "还没有。"}
    assert read_review(exported, CURRENT, "zh-Hans") == Review(edits, len(SEGMENTS) - 3, [])


@pytest.mark.parametrize(
    ("source", "target"),
    [
        (
            SOURCE,
            '<mrk mtype="seg"><g id="1">皇上</g>哭了。</mrk><x id="2"/><mrk mtype="seg">无人说话。</mrk>',
        ),
        (SOURCE, '<bpt id="1">&lt;em></bpt>皇上<ept id="1">&lt;/em></ept>哭了。<ph id="2">{}</ph>无人说话。'),
        (SOURCE, '<bx id="1" rid="r"/>皇上<ex id="9" rid="r"/>哭了。<x id="2"/>无人<!-- sic -->说话。'),
        (SOURCE, '\n  <g id="1">皇上</g>哭了。\n  <x id="2"/>\n  无人说话。\n'),
        (SOURCE, '<g id="1">皇<mrk mtype="x-sdl-deleted">帝</mrk>上</g>哭了。<x id="2"/>无人说话。'),
        (SOURCE, "&lt;1>皇上&lt;/1>哭了。&lt;2/>无人说话。"),
        (
            'The <ph id="p7"/>Emperor<ph id="p8"/> wept.<ph id="1"/> Nobody spoke.',
            '<ph id="p7"/>皇上<ph id="p8"/>哭了。<ph id="1"/>无人说话。',
        ),
    ],
)
def test_codes_as_cat_tools_rewrite_them(read, source, target):
    content = (
        f'<source>{source}</source><seg-source><mrk mtype="seg">{source}</mrk></seg-source>'
        f"<target>{target}</target><alt-trans><target>旧</target></alt-trans>"
    )
    assert read(content, encoding="utf-16") == Review({WEPT.key: EDITED}, 0, [])


@pytest.mark.parametrize("target", ['<g id="7">还没有</g>', '还没有<x id="7" ctype="image"/>'])
def test_a_code_that_stands_for_nothing_in_the_book_is_refused(read, target):
    (refusal,) = read(f"<source>Not yet.</source><target>{target}</target>", OPEN.key).refused
    assert "markers are broken" in refusal.reason


@pytest.mark.parametrize(
    ("typed", "taken"),
    [
        ('<g id="3" ctype="italic">无人</g>说话。', "[无人]说话。"),
        ('<g id="1" ctype="italic">无人</g>说话。', "[无人]说话。"),
        ('<g id="italic">无</g>人<g id="u9" ctype="x-em">说话</g>。', "[无]人[说话]。"),
        ('<bpt id="3">&lt;i></bpt>无人<ept id="3">&lt;/i></ept>说话。', "[无人]说话。"),
        ('<bx id="3" rid="r" ctype="italic"/>无人<ex id="4" rid="r"/>说话。', "[无人]说话。"),
        ("<i>无人</i>说话。", "[无人]说话。"),
        ("&lt;i>无人&lt;/i>说话。", "<i>无人</i>说话。"),
        ('无人。<x id="3" ctype="lb"/>说话。', "无人。¶说话。"),
        ("无人。<br/>说话。", "无人。¶说话。"),
        ("无人。\n说话。", "无人。¶说话。"),
        ('<g id="3" ctype="italic">无人\n\n说话</g>。', "[无人]¶[说话]。"),
        ('<mrk mtype="seg">无人。</mrk>\n<mrk mtype="seg">说话。</mrk>', "无人。说话。"),
    ],
)
def test_italics_and_paragraphs_may_be_added(read, typed, taken):
    review = read(f'<source>{SOURCE}</source><target><g id="1">皇上</g>哭了。<x id="2"/>{typed}</target>')
    assert review == Review({WEPT.key: added(f"<1>皇上</1>哭了。<2/>{taken}")}, 0, [])


def test_added_italics_nest_inside_the_sources_codes(read):
    target = '<g id="9" ctype="italic">啊<g id="1">皇上</g>哭<x id="2"/>了</g>。'
    review = read(f"<source>{SOURCE}</source><target>{target}</target>")
    assert review.edits == {WEPT.key: added("[啊]<1>[皇上]</1>[哭]<2/>[了]。")}


@pytest.mark.parametrize("code", ['<g id="bold">还</g>', '<g id="1" ctype="bold">还</g>', "<bold>还</bold>"])
def test_other_formatting_is_reported_and_the_words_are_taken(read, code):
    review = read(f"<source>Not yet.</source><target>{code}没有</target>", OPEN.key)
    assert review.edits == {OPEN.key: "还没有"}
    assert [each.reason for each in review.left_out] == ["a code for bold"]


@pytest.mark.parametrize("target", ["", '<target state="needs-translation">Not yet.</target>'])
def test_a_unit_left_untranslated_is_no_edit(read, target):
    assert read(f"<source>Not yet.</source>{target}", OPEN.key) == Review({}, 1, [])


def test_an_external_entity_is_not_read(read, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    prolog = f'<!DOCTYPE xliff [<!ENTITY it SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    with pytest.raises(InputError, match="uses the entity &it;"):
        read("<source>Not yet.</source><target>&it;</target>", OPEN.key, prolog)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('<xliff version="2.0"/>', "not XLIFF 1.2"),
        ("<html/>", "not XLIFF 1.2"),
        ('<xliff version="1.2"/>', "no units"),
        ("id,source,target", "neither an XLSX workbook nor"),
        ("<xliff>\0</xliff>", "well-formed XLIFF .*line 1"),
        ("", "neither an XLSX workbook nor"),
    ],
)
def test_other_files_are_errors(tmp_path, text, message):
    (tmp_path / "other.xlf").write_text(text)
    with pytest.raises(InputError, match=message):
        read_review(tmp_path / "other.xlf", CURRENT, "fr")
