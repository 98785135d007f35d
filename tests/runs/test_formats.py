"""Whole runs on books that are not EPUBs, and the flags that choose chapters and describe an edition."""

import pytest

import translate
from tests.formats.making import contents
from tests.formats.samples import SAMPLES
from tests.runs.desk import cli

CHAPTERS = [
    ["The ferry left at *dawn* without her.", "Nobody on the quay said a word."],
    ["She walked the long way round the bay.", "It took her until evening.", "Nobody had waited up."],
]


@pytest.fixture
def run(desk):
    return lambda *arguments: cli(*arguments, *desk.route)


def book(folder, name, chapters=CHAPTERS):
    SAMPLES[(folder / name).suffix].make(folder / name, chapters)
    return folder / name


@pytest.mark.parametrize("suffix", [".txt", ".md", ".html", ".srt", ".docx", ".pdf"])
def test_each_format_runs_to_an_edition(suffix, run, tmp_path):
    source = book(tmp_path, f"a{suffix}")
    assert run(source, "--language", "zh-hans", "--single_translate").code == 0
    written = ".epub" if suffix == ".pdf" else suffix
    text = SAMPLES[written].text_of(tmp_path / f"a_zh-hans{written}")
    assert not any(word in text for word in ("ferry", "quay", "walked", "evening", "waited"))
    assert cli("status", source, "--json").json()["units"]["pending"] == 0


def test_a_serial_pays_only_for_the_chapters_that_are_asked_for_or_new(run, desk, tmp_path):
    source = book(tmp_path, "a.txt")
    assert [each["number"] for each in cli("inspect", source, "--json").json()["chapters"]] == [1, 2]
    assert run(source, "--language", "zh-hans", "--chapters", "2").code == 0
    assert "ferry" not in str(desk.sent())
    assert run(source).code == 0
    book(tmp_path, "a.txt", [*CHAPTERS, ["The boat came back on the third day."]])
    assert run(source).code == 0
    assert run("redo", source, "--chapters", "1").code == 0
    project = translate.Project(source)
    assert [len(project.history(unit.key)) for unit in project.units().units][3:] == [0] * 6
    requests = [unit.request for unit in project.units().units]
    assert max(requests[3:7]) < min(requests[7:]) < min(requests[:3])


def test_a_folder_is_a_series(run, tmp_path):
    (folder := tmp_path / "tides").mkdir()
    book(folder, "2.txt", CHAPTERS[:1]), book(folder, "10.txt", CHAPTERS[1:])
    for _ in range(2):
        assert run(folder, "--language", "zh-hans").code == 0
        assert {path.stem for path in folder.glob("*.txt")} == {"2", "10", "2_bilingual", "10_bilingual"}
    assert "one book" in run(folder, "--title", "潮").text


def test_the_store_remembers_an_editions_metadata_and_the_encoding(run, tmp_path):
    source = tmp_path / "a.txt"
    source.write_text("Le gardien éteignit la lampe.", encoding="mac_roman")
    given = ("--encoding", "mac_roman", "--title", "潮", "--translator", "林", "--credit", "")
    assert run(source, "--language", "zh-hans", "--sample", *given).code == 0
    assert run(source, "-o", tmp_path / "out.epub", "--translator", "").code == 0
    members = contents(tmp_path / "out.epub")
    assert "<dc:title>潮<" in members["book.opf"].decode()
    assert b"contributor" not in members["book.opf"]
    assert "éteignit" in members["part-1.xhtml"].decode()
