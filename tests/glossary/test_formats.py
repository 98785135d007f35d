import datetime
import zipfile

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from glossary.errors import GlossaryError
from glossary.formats import read_glossary, write_glossary
from glossary.formats.files import decode
from glossary.table import Entry

MIRA = Entry("Mira", "米拉", "pilot")
ORLA = Entry("Orla", "奥拉")
CSV = "source,target,note\nMira,米拉,pilot\nOrla,奥拉,\n"
EXTENSIONS = [".txt", ".tsv", ".csv", ".json", ".xlsx"]


@pytest.fixture
def read(tmp_path):
    def read(content, language="", encoding="utf-8"):
        path = tmp_path / "names.txt"
        if isinstance(content, dict):
            book = openpyxl.Workbook()
            for title, rows in content.items():
                sheet = book.create_sheet(title)
                for row in rows:
                    sheet.append(row)
            book.save(path)
        else:
            path.write_bytes(content if isinstance(content, bytes) else content.encode(encoding))
        return read_glossary(path, language)

    return read


@pytest.mark.parametrize(
    "content",
    [
        "# cast\nMira → 米拉 # pilot\n// more\nOrla -> 奥拉",
        "Mira->米拉#pilot\r\n\r\nOrla=>奥拉\r\n",
        "Mira = 米拉 | pilot\rOrla ＝ 奥拉",
        "```text\n- Mira = 米拉 | pilot\n- Orla = 奥拉\n```",
        "Mira\t米拉\tpilot\nOrla\t奥拉\n",
        "Mira\t米拉\tpilot\nOrla -> 奥拉\n",
        "Mira\t->\t米拉\t// pilot\nOrla\t->\t奥拉\n",
        "Mira,米拉,pilot\nOrla,奥拉\n",
        "English;Chinese;\nMira;米拉;pilot\nOrla;奥拉;\n",
        "English,Translation,Note\nMira,米拉,pilot\nOrla,奥拉,\n",
        CSV,
        "sep=;\n" + CSV.replace(",", ";") + ";;\n",
        "My names,,\n,,\n" + CSV,
        'Info , "Target (zh)", SOURCE,count\n"pilot", "米拉", Mira ,3\n\n,奥拉,Orla,1\n',
        "原文\t译文\t备注\nMira\t米拉\tpilot\nOrla\t奥拉\n",
        CSV + CSV,
        '[{"src": "Mira", "dst": "米拉", "info": "pilot"}, {"srt": "Orla", "dst": "奥拉", "info": null}]',
        '{"name": "Cast", "terms": [{"source": "Mira", "target": "米拉", "category": "pilot"},'
        ' {"source": "Orla", "target": "奥拉", "gender": "unknown"}]}',
        '{"Mira": {"dst": "米拉", "info": "pilot"}, "Orla": "奥拉"}',
        '[["Mira", "米拉", "pilot"], ["Orla", "奥拉"]]',
        {"Cast": [["Cast"], [], ["dst", "src", "info"], ["米拉", "Mira", "pilot"], [], ["奥拉", "Orla"]]},
        {"Cast": [[None, "Mira", "米拉", "pilot"], [None, "Orla", "奥拉"]]},
        {"A": [["src", "dst", "info"], ["Mira", "米拉", "pilot"]], "B": [["src", "dst"], ["Orla", "奥拉"]]},
    ],
)
def test_every_format_gives_the_same_entries(read, content):
    glossary = read(content)
    assert (glossary.entries, glossary.problems) == ([MIRA, ORLA], [])


@pytest.mark.parametrize(
    ("content", "entries"),
    [
        (
            "Voss, Mira\n沃斯\n\n\nOrla\n奥拉\n\nNASA\n",
            [Entry("Voss, Mira", "沃斯"), ORLA, Entry("NASA", "NASA")],
        ),
        ("Orla\n奥拉", [ORLA]),
        ("Voss, Mira -> Восс, Мира", [Entry("Voss, Mira", "Восс, Мира")]),
        ("NASA ->", [Entry("NASA", "NASA")]),
        ("NASA\t\n", [Entry("NASA", "NASA")]),
        ('{"NASA": "", "007": 7}', [Entry("NASA", "NASA"), Entry("007", "7")]),
        ("C# -> C# # a language", [Entry("C#", "C#", "a language")]),
        ("[Boss] -> 首领", [Entry("[Boss]", "首领")]),
        ("E = mc2 -> 质能方程", [Entry("E = mc2", "质能方程")]),
        ("Mira = 米拉 | pilot -> captain", [Entry("Mira", "米拉", "pilot -> captain")]),
        ("Mira\t米拉\tage = 9", [Entry("Mira", "米拉", "age = 9")]),
        ("English,英语\nOrla,奥拉", [Entry("English", "英语"), ORLA]),
        ("Li,Yi\nOrla,奥拉", [Entry("Li", "Yi"), ORLA]),
        ("Zoe\u0308 -> \x1b[1m佐伊\x1b[0m\0", [Entry("Zoë", "佐伊")]),
        ("ÀÉÎ = ÅÄÖ", [Entry("ÀÉÎ", "ÅÄÖ")]),
        ('"Red\t红\nOrla\t奥拉\nJack"\t杰克', [Entry('"Red', "红"), ORLA, Entry('Jack"', "杰克")]),
        ('source,target,note\nMira,米拉,"a pilot,\nyoung"', [Entry("Mira", "米拉", "a pilot, young")]),
        (
            "source,target,category,gender\nМира|Миры,Mira|Myra,character,female",
            [Entry("Мира", "Mira", "female, character", forms=("Миры",), aliases=("Myra",))],
        ),
        ({"Cast": [["src", "dst"], [1984, 1984.0]]}, [Entry("1984", "1984")]),
        ("Snow\xa0Queen -> 雪后", [Entry("Snow Queen", "雪后")]),
        ('// cast\n{"Orla": "奥拉"}', [ORLA]),
    ],
)
def test_entries(read, content, entries):
    glossary = read(content)
    assert (glossary.entries, glossary.problems) == (entries, [])


@pytest.mark.parametrize(
    ("content", "line", "reason"),
    [
        ("Orla -> 奥拉\n\nMira 米拉", 3, "expected a pair"),
        ("Orla -> 奥拉\n-> 米拉", 2, "source is empty"),
        ("Orla -> 奥拉\nOrla -> 奥拉\nOrla -> 欧拉", 3, "contradicts line 1, whose 奥拉 stands"),
        ('{"Orla": "奥拉",\n"Orla": "欧拉"}', 2, "contradicts line 1"),
        ("My names\t\n\t\nOrla\t奥拉", 1, "title"),
        ("Orla\t奥拉\nMira 米拉", 2, "two columns"),
        ("source,target\nOrla,奥拉\nVoss, Mira,沃斯", 3, "more cells"),
        ("Mira,米拉\nsource,target\nOrla,奥拉", 1, "above the header"),
        ('[\n{"src": "Orla", "dst": "奥拉"},\n{"src": "Mira"}]', 3, '"dst"'),
        ('{"Orla": "奥拉",\n\n"Mira": true}', 3, "target is not text"),
        ("source,target,tgt_lng\nOrla,奥拉,\nMira,米拉,??", 3, "unknown language"),
        ("Orla -> 奥拉\n" + "long " * 200 + "-> 长", 2, "longer than"),
        ({"Cast": [["Orla", "奥拉"], [datetime.date(2020, 5, 4), "五四"]]}, 2, "made a date"),
        ({"Cast": [["Orla", "奥拉"], ["-san", "#NAME?"]]}, 2, "formula"),
        ({"Read me": [["Hello"]], "Cast": [["src", "dst"], ["Orla", "奥拉"]]}, 1, "sheet has no header"),
    ],
)
def test_a_line_that_gives_no_entry_is_reported(read, content, line, reason):
    glossary = read(content, "zh-Hans")
    (problem,) = glossary.problems
    assert glossary.entries == [ORLA]
    assert problem.line == line
    assert reason in problem.reason


@pytest.mark.parametrize("content", ["", "source,target\n", "[]", {"Cast": []}])
def test_an_empty_glossary_says_so(read, content):
    assert [problem.reason for problem in read(content).problems] == ["the file holds no entries"]


def test_a_group_of_three_lines_is_reported(read):
    glossary = read("Orla\n奥拉\n\nMira\n米拉\nKay\n\nNASA")
    assert [problem.line for problem in glossary.problems] == [4, 5, 6]


@pytest.mark.parametrize(
    ("language", "rendering"),
    [("zh-Hans", "米拉"), ("zh-Hant", "蜜拉"), ("pt-BR", "Mirá"), ("pt-PT", "Mirà"), ("ru", "Мира")],
)
def test_rows_for_other_languages_are_left_out(read, language, rendering):
    rows = "Mira,米拉,zh-CN\nMira,蜜拉,zh_TW\nMira,Mirá,pt-br\nMira,Mirà,PT-PT\nMira,Мира,Russian"
    glossary = read(f"source,target,tgt_lng\n{rows}", language)
    assert (glossary.entries, glossary.problems) == ([Entry("Mira", rendering)], [])


def test_a_glossary_wholly_for_another_language_says_so(read):
    (problem,) = read("source,target,tgt_lng\nMira,米拉,zh", "fr").problems
    assert "no entry is for fr" in problem.reason


@pytest.mark.parametrize(
    ("encoding", "language", "rendering"),
    [
        ("utf-8-sig", "", "米拉"),
        ("utf-16", "", "米拉"),
        ("gbk", "zh-Hans", "米拉"),
        ("big5", "zh-Hant", "蜜拉"),
        ("cp932", "ja", "ミラ"),
        ("cp932", "en", "ゲルダとカイ"),
        ("cp949", "ko", "미라"),
        ("cp1251", "ru", "Мира"),
        ("cp1252", "es", "Señora Pérez"),
        ("cp1250", "pl", "Król Żółty"),
        ("cp1256", "ar", "ميرا"),
    ],
)
def test_encodings(read, encoding, language, rendering):
    assert read(f"source,target\r\nMira,{rendering}\r\n", language, encoding).entries == [
        Entry("Mira", rendering)
    ]


@pytest.mark.parametrize(
    ("encoding", "source", "target", "entry"),
    [
        ("cp932", "ja", "fr", Entry("那美", "Nami")),
        ("gbk", "zh-Hans", "ru", Entry("罗德", "Род")),
        ("gbk", "ja", "zh-Hans", Entry("ゲルダ", "格尔达")),
        ("cp1251", "ru", "de", Entry("Мира", "Mira")),
        ("cp1250", "pl", "en", Entry("Żółw", "Turtle")),
        ("cp1252", "pl", "es", Entry("Mira", "Señora")),
    ],
)
def test_the_code_page_is_the_one_that_can_write_both_languages(tmp_path, encoding, source, target, entry):
    (path := tmp_path / "names.txt").write_bytes(f"{entry.source} = {entry.rendering}".encode(encoding))
    assert read_glossary(path, target, source_language=source).entries == [entry]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Tłumacz żywym, współczesnym językiem. Zachowaj imiona bohaterów i nie skracaj zdań."),
        ("cp1253", "Μετάφρασε σε απλή γλώσσα και κράτησε τα ονόματα των ηρώων."),
        ("cp1251", "Переводи простым языком и сохраняй имена героев."),
        ("gbk", "请用简洁的现代汉语翻译，保留人物的名字。"),
    ],
)
def test_prose_in_a_code_page_needs_no_language(encoding, text):
    assert decode(text.encode(encoding)).text == text


def test_a_guessed_code_page_is_shown_with_a_line_to_check(read):
    (problem,) = read("NASA = NASA\nOrla = Орла", "", "cp1251").problems
    assert problem.line == 2
    assert "UTF-8" in problem.reason


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[\n{"src": "Mira" "dst": "米拉"}]', "line 2 is not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("target,gender\n米拉,female", "no column named source"),
        (b"PK\x03\x04 cut short", "not an XLSX workbook"),
        (b"\xd0\xcf\x11\xe0 an old workbook", "Save it as .xlsx"),
        (b"\x7fELF" + bytes(64), "not text"),
        (b"a" * (21 << 20), "limit of 20 MB"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_file_that_cannot_be_read_names_itself_and_the_cause(read, content, message):
    with pytest.raises(GlossaryError, match=rf"names\.txt.*{message}"):
        read(content)


def test_a_workbook_that_unpacks_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr("glossary.formats.workbook._UNPACKED_LIMIT", 1 << 20)
    with zipfile.ZipFile(tmp_path / "big.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", bytes(2 << 20))
    with pytest.raises(GlossaryError, match="limit of 1 MB"):
        read_glossary(tmp_path / "big.xlsx")


def test_missing_files_and_unknown_extensions(tmp_path):
    with pytest.raises(GlossaryError, match="No such file"):
        read_glossary(tmp_path / "none.csv")
    with pytest.raises(GlossaryError, match="No such file"):
        write_glossary(tmp_path / "none" / "names.csv", [MIRA])
    with pytest.raises(GlossaryError, match=r"\.xlsx"):
        write_glossary(tmp_path / "names.doc", [MIRA])
    assert list(tmp_path.iterdir()) == []


SIGNS = [*"ab米|\\#=＝→>-+@'\",;/[{*` ", "->", "//", "```", "sep=", "#N/A"]
names = st.lists(st.sampled_from(SIGNS), min_size=1, max_size=5).map(lambda s: " ".join("".join(s).split()))
alternatives = st.lists(names.filter(bool), min_size=1, max_size=3, unique=True)
entries = st.builds(
    lambda sources, targets, note: Entry(
        sources[0], targets[0], note, forms=tuple(sources[1:]), aliases=tuple(targets[1:])
    ),
    alternatives,
    alternatives,
    names,
)


@pytest.mark.parametrize("extension", EXTENSIONS)
@settings(derandomize=True, max_examples=60, deadline=None, database=None)
@given(written=st.lists(entries, min_size=1, max_size=4, unique_by=lambda entry: entry.source))
def test_what_is_written_reads_back_the_same(tmp_path_factory, extension, written):
    path = tmp_path_factory.getbasetemp() / f"names{extension}"
    write_glossary(path, written)
    glossary = read_glossary(path)
    assert (glossary.entries, glossary.problems) == (written, [])


def test_a_formula_stays_text(tmp_path):
    hostile = [Entry("=1+1", "@SUM(A1)", "-2+3")]
    write_glossary(tmp_path / "names.csv", hostile)
    write_glossary(tmp_path / "names.xlsx", hostile)
    assert (tmp_path / "names.csv").read_text("utf-8").splitlines()[1] == "'=1+1,'@SUM(A1),'-2+3"
    cells = openpyxl.load_workbook(tmp_path / "names.xlsx").active[2]
    assert [(cell.value, cell.data_type) for cell in cells] == [
        ("=1+1", "s"),
        ("@SUM(A1)", "s"),
        ("-2+3", "s"),
    ]
