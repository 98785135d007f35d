"""Released formats, left by part runs on the short sample, and stores that are wrong, copied or read-only."""

import shutil
import sqlite3
from contextlib import closing

import pytest

import translate
from tests.epubs import make_epub, paragraphs
from tests.runs.desk import ROOT, SALTMARSH, cli
from translate.store import Store
from translate.store.connection import FORMAT

LANTERN = SALTMARSH.with_name("lantern.epub")


def with_store(desk, version):
    with closing(sqlite3.connect(desk.store)) as db:
        db.executescript((ROOT / "tests" / "stores" / f"format-{version}.sql").read_text(encoding="utf-8"))
    return desk


@pytest.fixture
def first_format(open_desk):
    return with_store(open_desk(LANTERN), 1)


@pytest.mark.parametrize("version", range(1, FORMAT + 1))
def test_a_released_store_opens_whole_and_resumes(open_desk, version):
    desk = with_store(open_desk(LANTERN), version)
    status = desk.status()
    assert status["units"] == {"done": 6, "failed": 0, "pending": 2}
    assert status["seams"] >= 1
    assert "哈" * 60 in desk.command("show", status["receipts"][0]["handle"]).out
    desk.run()
    assert desk.sent() == paragraphs(desk.book)[6:]
    assert desk.sim.requests[0].holds("Karsby = 卡斯比 | village")
    assert paragraphs(desk.output)[0] == "灯笼"
    assert desk.sim.split_names(desk.output) == {}


def outline(path):
    with closing(sqlite3.connect(path)) as db:
        parts = db.execute("SELECT type, name FROM sqlite_master ORDER BY name").fetchall()
        return [(kind, name, db.execute(f"PRAGMA table_info({name})").fetchall()) for kind, name in parts]


def test_a_migrated_store_has_the_tables_of_a_new_one_and_loses_no_row(first_format, tmp_path):
    kept = (
        "units",
        "revisions",
        "drafts",
        "windows",
        "turns",
        "texts",
        "conflicts",
        "dismissed",
        "names",
        "requests",
    )

    def rows():
        with closing(sqlite3.connect(first_format.store)) as db:
            return {table: db.execute(f"SELECT * FROM {table}").fetchall() for table in kept}

    before = rows()
    with Store(first_format.store, "write"), Store(tmp_path / "new.db", "write"):
        assert outline(first_format.store) == outline(tmp_path / "new.db")
    for table, after in rows().items():
        assert [new[: len(old)] for new, old in zip(after, before[table], strict=True)] == before[table]


def test_reading_leaves_an_earlier_format_as_it_is(first_format, tmp_path):
    before = first_format.store.read_bytes()
    for command in (["status"], ["report"], ["names"], ["listed"], ["export", "-o", tmp_path / "r.xlf"]):
        first_format.command(*command)
    assert first_format.store.read_bytes() == before


@pytest.mark.parametrize("key", ["outputs", "gauge", "chapters"])
def test_a_migration_that_fails_changes_nothing_and_says_so_in_one_line(first_format, key):
    with closing(sqlite3.connect(first_format.store)) as db, db:
        assert db.execute("UPDATE meta SET value = '{broken' WHERE key = ?", [key]).rowcount
    before = first_format.store.read_bytes()
    for ran in (
        first_format.run(code=2),
        first_format.command("build", code=2),
        first_format.command("status", code=2),
    ):
        (line,) = ran.err.splitlines()
        assert first_format.store.name in line
    assert first_format.store.read_bytes() == before


@pytest.mark.parametrize("record", ["{broken", '{"language": 7}'])
def test_a_damaged_record_is_one_line(desk, record):
    desk.run("--test")
    with closing(sqlite3.connect(desk.store)) as db, db:
        db.execute("UPDATE facts SET record = ? WHERE kind = 'book'", [record])
    assert desk.command("status", code=2).err.count("\n") == 1


@pytest.mark.parametrize("migrated", [False, True])
def test_a_store_that_cannot_be_written_is_read_and_built(first_format, tmp_path, monkeypatch, migrated):
    if migrated:
        first_format.command("build")
    before, connect = first_format.store.read_bytes(), sqlite3.connect

    def read_only(path, **options):  # File modes would not stop root.
        return connect(path if path == ":memory:" else f"{path.as_uri()}?mode=ro", uri=True, **options)

    monkeypatch.setattr(sqlite3, "connect", read_only)
    first_format.command("build", "--single_translate", "-o", tmp_path / "copy.epub")
    assert paragraphs(tmp_path / "copy.epub")[0] == "灯笼"
    assert first_format.status()["units"]["done"] == 6
    assert "readonly" in first_format.command("names", "--set", "Karsby=卡", code=2).err
    assert first_format.store.read_bytes() == before


def test_a_store_renamed_for_another_language_is_refused(desk):
    desk.run("--test")
    desk.store.rename(desk.book.with_name("saltmarsh.fr.seamline.db"))
    for ran in (desk.run("--language", "fr", code=2), desk.command("build", code=2)):
        assert "named for French, but holds a translation into Chinese" in ran.err


def test_another_book_under_the_same_name_is_refused_but_a_corrected_one_is_not(desk):
    desk.run()
    texts, before = paragraphs(desk.book), desk.store.read_bytes()
    shutil.copyfile(LANTERN, desk.book)
    for ran in (desk.run(code=2), desk.command("build", code=2)):
        assert "belongs to another book" in ran.err
    assert desk.store.read_bytes() == before
    make_epub(desk.book, [[text.replace(",", ";") for text in texts]], title="A New Title")
    desk.run()


def test_a_source_replaced_during_a_run_gives_no_edition(desk):
    with desk.held_at(2) as go_on:
        run = desk.begin()
        go_on.reached()
        shutil.copyfile(LANTERN, desk.book)
    with pytest.raises(translate.InputError, match="changed during the run"):
        run.wait()
    assert not desk.output.exists()


@pytest.mark.parametrize("output", ["saltmarsh_zh-hans.epub", "mine.epub"])
def test_a_copied_store_writes_beside_its_copy(desk, tmp_path, output):
    desk.run("-o", tmp_path / output)
    before = (tmp_path / output).read_bytes()
    shutil.copyfile(desk.book, tmp_path / "copy.epub")
    shutil.copyfile(desk.store, tmp_path / "copy.zh-hans.seamline.db")
    assert cli("names", tmp_path / "copy.epub", "--set", "Odile=奥迪尔").code == 0
    assert (tmp_path / output).read_bytes() == before
    assert "奥迪尔" in "".join(paragraphs(tmp_path / "copy_zh-hans.epub"))


def test_a_second_languages_bilingual_edition_does_not_replace_the_first(desk):
    desk.run("--test", "--bilingual")
    first = desk.book.with_name("saltmarsh_bilingual.epub")
    before = first.read_bytes()
    for _ in range(2):
        assert (
            "saltmarsh_bilingual_zh-hant.epub"
            in desk.run("--test", "--bilingual", "--language", "zh-hant").out
        )
    assert first.read_bytes() == before
    assert str(first) in desk.command("build", "--language", "zh-hans").out


@pytest.mark.parametrize("command", ["run", "build"])
def test_an_edit_whose_source_changes_is_kept_and_listed(open_desk, tmp_path, command):
    texts = [
        "The keeper climbed the stair and lit the lamp.",
        "Nobody came that night.",
        "It rained until dawn.",
    ]
    desk = open_desk(make_epub(tmp_path / "b.epub", [texts]))
    desk.run()
    project, paid = translate.Project(desk.book), len(desk.sim.requests)
    project.edit(project.units().units[0].key, "看守人登梯点灯。")
    make_epub(desk.book, [[texts[0].replace("stair", "stairs"), *texts[1:]]])
    desk.run() if command == "run" else desk.command("build", "--single_translate")
    assert paragraphs(desk.output)[0] == "看守人登梯点灯。"
    assert [unit.flaw for unit in project.listed()] == ["its source has changed since it was edited"]
    assert len(desk.sim.requests) == paid
    make_epub(desk.book, [texts[1:]])
    assert "no longer in the book" in desk.run().err
