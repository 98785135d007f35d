"""Word documents, with the markup that Word itself writes."""

import shutil
import subprocess

import docx
import pytest
from lxml import etree

from tests.formats.making import build, contents, cyrillic, sources, write_zip
from translate.errors import BookError
from translate.formats import read
from translate.markers import MARKER

W = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
NAMESPACES = {
    "w": W,
    "m": "http://schemas.openxmlformats.org/officeDocument/2006/math",
    "mc": "http://schemas.openxmlformats.org/markup-compatibility/2006",
    "v": "urn:schemas-microsoft-com:vml",
}
DECLARED = " ".join(f'xmlns:{prefix}="{uri}"' for prefix, uri in NAMESPACES.items())
TYPE = "application/vnd.openxmlformats-officedocument.wordprocessingml"
RELATION = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def run(text, looks=""):
    return f'<w:r><w:rPr>{looks}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(*parts, properties=""):
    return f"<w:p><w:pPr>{properties}</w:pPr>{''.join(parts)}</w:p>"


def field(code, shown):
    begin, separate, end = (
        f'<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>' for kind in ("begin", "separate", "end")
    )
    return f"{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{run(shown)}{end}"


def text_box(text):
    inside = f"<w:txbxContent>{paragraph(run(text))}</w:txbxContent>"
    shape = f"<w:pict><v:shape><v:textbox>{inside}</v:textbox></v:shape></w:pict>"
    branches = f'<mc:Choice Requires="v">{shape}</mc:Choice><mc:Fallback>{shape}</mc:Fallback>'
    return f"<w:r><mc:AlternateContent>{branches}</mc:AlternateContent></w:r>"


def write_docx(folder, body):
    path = folder / "a.docx"
    docx.Document().save(path)
    members = contents(path)
    note = f'<w:footnote w:id="2">{paragraph("<w:r><w:footnoteRef/></w:r>", run("A note."))}</w:footnote>'
    members["word/document.xml"] = f"<w:document {DECLARED}><w:body>{body}</w:body></w:document>"
    members["word/footnotes.xml"] = f"<w:footnotes {DECLARED}>{note}</w:footnotes>"
    for name, end, added in (
        (
            "[Content_Types].xml",
            "</Types>",
            f'<Override PartName="/word/footnotes.xml" ContentType="{TYPE}.footnotes+xml"/>',
        ),
        (
            "word/_rels/document.xml.rels",
            "</Relationships>",
            f'<Relationship Id="notes" Type="{RELATION}/footnotes" Target="footnotes.xml"/>',
        ),
    ):
        members[name] = members[name].decode().replace(end, added + end)
    return write_zip(path, members)


def query(path, expression):
    return etree.fromstring(contents(path)["word/document.xml"]).xpath(expression, namespaces=NAMESPACES)


NOTE = '<w:r><w:footnoteReference w:id="2"/></w:r>'
MARK = '<w:bookmarkStart w:id="1" w:name="here"/>', '<w:bookmarkEnd w:id="1"/>'
PARAGRAPHS = {
    "The harbour": paragraph(run("The harbour"), properties='<w:pStyle w:val="Heading1"/>'),
    "The tide <1>turned</1>.": paragraph(
        run("The ti"),
        '<w:proofErr w:type="spellStart"/>',
        MARK[0],
        run("de ", '<w:lang w:val="en-GB"/>'),
        MARK[1],
        run("tur", "<w:i/>"),
        run("ned", "<w:i/><w:noProof/>"),
        run("."),
        NOTE,
    ),
    "See <1>the chart</1> or <2>the log</2> on page <3/>.": paragraph(
        run("See "),
        f'<w:hyperlink w:anchor="here">{run("the chart", "<w:b/>")}</w:hyperlink>',
        run(" or "),
        field(' HYPERLINK "https://example.org" ', "the log"),
        run(" on page "),
        field(" PAGEREF here ", "4"),
        run("."),
    ),
    "Let <1/> grow.": paragraph(run("Let "), "<m:oMath><m:r><m:t>x</m:t></m:r></m:oMath>", run(" grow.")),
    "Deep": f"<w:tbl><w:tblPr/><w:tblGrid><w:gridCol/></w:tblGrid><w:tr><w:tc>{paragraph(run('Deep'))}"
    "</w:tc></w:tr></w:tbl>",
    "Look": paragraph(run("Look"), text_box("Boxed")),
}


@pytest.fixture
def manuscript(tmp_path):
    return write_docx(tmp_path, "".join(PARAGRAPHS.values()))


def test_split_runs_are_whole_words_and_every_part_is_read(manuscript):
    assert sources(manuscript) == [*PARAGRAPHS, "Boxed", "A note."]


@pytest.mark.parametrize("bilingual", [True, False])
@pytest.mark.parametrize("keeps_markers", [True, False])
def test_nothing_is_lost_or_wrongly_doubled(manuscript, bilingual, keeps_markers):
    def translate(text):
        return cyrillic(text if keeps_markers else MARKER.sub("", text))

    output = build(manuscript, translate, "ru", bilingual=bilingual)
    for once in ("footnoteReference", "bookmarkStart", "bookmarkEnd", "tc", "pStyle"):
        assert len(query(output, f"//w:{once}")) == 1
    assert query(output, "//w:fldChar/@w:fldCharType") == ["begin", "separate", "end"] * 2 * (1 + bilingual)
    assert len(query(output, "//m:oMath")) == len(query(output, "//w:hyperlink")) == 1 + bilingual
    assert query(output, "//w:txbxContent//w:t/text()") == (["Boxed"] * bilingual + [cyrillic("Boxed")]) * 2
    assert cyrillic("A note.") in contents(output)["word/footnotes.xml"].decode()
    assert (
        query(output, "//w:r[w:rPr/w:i][w:rPr/w:lang/@w:val='ru-RU']/w:t/text()")
        == [cyrillic("turned")] * keeps_markers
    )


def test_a_right_to_left_translation_runs_its_own_way(tmp_path):
    source = write_docx(tmp_path, paragraph(run("Sea"), properties='<w:keepNext/><w:jc w:val="both"/>'))
    output = build(source, {"Sea": "بحر"}, "ar")
    assert [
        etree.QName(each).localname for each in query(output, "//w:p[2]/w:pPr/* | //w:p[2]//w:rPr/*")
    ] == [
        *("keepNext", "bidi", "jc"),
        *("rtl", "lang"),
    ]
    assert not query(output, "//w:p[1]//w:bidi")


def test_tracked_changes_are_read_as_accepted(tmp_path):
    edits = f"<w:del><w:r><w:delText>old </w:delText></w:r></w:del><w:ins>{run('new ')}</w:ins>"
    body = paragraph(run("The "), edits, properties="<w:rPr><w:del/></w:rPr>") + paragraph(run("wall."))
    source = write_docx(tmp_path, body)
    assert sources(source)[0] == "The new wall."
    assert "tracked changes" in read(source).warnings[0]
    assert not query(build(source), "//w:del | //w:ins")


def test_a_locked_or_old_document_is_named(tmp_path):
    (tmp_path / "a.docx").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(600))
    with pytest.raises(BookError, match="password"):
        read(tmp_path / "a.docx")


@pytest.mark.skipif(not shutil.which("soffice"), reason="LibreOffice is not installed")
def test_libreoffice_opens_both_editions(manuscript, tmp_path):
    outputs = [build(manuscript, cyrillic, "ru", bilingual=bilingual) for bilingual in (True, False)]
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", "--convert-to", "txt:Text (encoded):UTF8", *outputs]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    for output in outputs:
        assert cyrillic("See the chart or the log") in output.with_suffix(".txt").read_text(encoding="utf-8")
