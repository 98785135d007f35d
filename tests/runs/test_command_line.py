"""Mistakes, help, defaults from a file, and the peer's command lines."""

import os
import pty
import shutil
import subprocess
import sys

import pytest

from tests.runs.desk import KEY, ROOT, SALTMARSH, cli
from tests.simulator import Simulator


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (["--language", "Elvish tongue"], "Unknown language 'Elvish tongue'"),
        (["--language", "not-a-language"], "Unknown language"),
        (["--language", ""], "Unknown language"),
        (["--context-compact-at", "1499"], "at least 1500"),
        (["--context-compact-at", "8k"], "--context-compact-at"),
        (["--max-batch-units", "0"], "--max-batch-units"),
        (["--test_num", "-1"], "--test_num"),
        (["--parallel-workers", "0"], "--parallel-workers"),
        (["--max-cost", "nan"], "--max-cost"),
        (["--price-input", "1"], "--price-output"),
        (["--use_context", "sesion"], "sesion"),
        (["--glossary", "nowhere.txt"], "nowhere.txt"),
        (["--prompt", "nowhere.txt"], "nowhere.txt"),
        (["--only_filelist", "nowhere.xhtml"], "nowhere.xhtml"),
        (["-o", "no/such/folder/b.epub"], "Cannot write"),
        (["--extra_body", "{temperature"], "--extra_body"),
        (["--translation_color", "red}"], "colour"),
        (["--langauge", "fr"], "--language"),
        (["--translate-tags", "p"], "--exclude-translate-tags"),
        (["--retranslate", "a", "b", "c", "d"], "translate redo"),
        (["--batch_size=5"], "--max-batch-units"),
    ],
)
def test_a_mistake_gets_one_line_and_costs_nothing(desk, flags, cause):
    ran = desk.run(*flags, code=2)
    assert cause in ran.err
    assert len(ran.err.splitlines()) == 1
    assert desk.sim.requests == []
    assert list(desk.book.parent.iterdir()) == [desk.book]


@pytest.mark.parametrize(
    "command", [[], ["build"], ["report"], ["status"], ["names"], ["inspect"], ["fix"], ["forecast"]]
)
def test_a_wrong_path_is_named(command):
    ran = cli(*command, "nowhere.epub", *([] if command == ["inspect"] else ["--language", "fr"]))
    assert (ran.code, len(ran.err.splitlines())) == (2, 1)
    assert "nowhere.epub" in ran.err


def test_the_source_cannot_be_the_output(desk):
    assert "source" in desk.run("-o", desk.book, code=2).err
    assert desk.book.read_bytes() == SALTMARSH.read_bytes()


def test_a_book_already_in_the_target_language_gets_a_warning_and_goes_on(desk):
    assert "in English already" in desk.run("--language", "en", "--test").err


def test_help_is_grouped_and_loads_nothing_heavy():
    script = "import sys, atexit, translate.cli as c; atexit.register(lambda: print(*sys.modules)); c.main()"
    shown = subprocess.run(
        [sys.executable, "-c", script, "--help"], capture_output=True, text=True, check=True, cwd=ROOT
    ).stdout
    assert all(words in shown for words in ("report", "forecast", "--language", "Guard", "Edition"))
    assert not {"openai", "lxml", "tiktoken", "torch", "langcodes", "ebooklib"} & set(
        shown.splitlines()[-1].split()
    )
    assert cli("--version").out.startswith("seamline 0.")


@pytest.mark.parametrize(
    ("words", "expected"),
    [("rep", "report"), ("b.epub --single", "--single_translate"), ("report --ht", "--html")],
)
def test_the_shell_completes_commands_and_flags(words, expected):
    line = {
        "_TRANSLATE_COMPLETE": "complete_bash",
        "COMP_WORDS": f"translate {words}",
        "COMP_CWORD": str(len(words.split())),
    }
    done = subprocess.run(
        [sys.executable, "-m", "translate"], env=os.environ | line, capture_output=True, text=True, cwd=ROOT
    )
    assert done.stdout.split() == [expected]


def test_progress_is_a_bar_on_a_terminal_and_plain_lines_when_piped(open_desk):
    desk = open_desk(time_scale=0.04)
    screen, terminal = pty.openpty()
    command = [sys.executable, "-m", "translate", *map(str, desk.arguments())]
    with subprocess.Popen(
        command, stdout=terminal, stderr=terminal, env=os.environ | {"TERM": "xterm"}, cwd=ROOT
    ):
        shown = b""
        while b"Wrote" not in shown:
            shown += os.read(screen, 65536)
    os.close(screen)
    os.close(terminal)
    assert all(words in shown.decode() for words in ("━", "tokens", "seams", "left"))
    desk.store.unlink()
    piped = desk.run().out
    assert "16/66 units" in piped
    assert "\x1b" not in piped
    desk.store.unlink()
    assert "16/66 units" not in desk.run("--quiet").out


def test_inspect_lists_chapters_and_what_is_left_alone():
    chapters = cli("inspect", SALTMARSH, "--json").json()["chapters"]
    assert sum(chapter["units"] for chapter in chapters) == 66
    shown = cli(
        "inspect", SALTMARSH, "--exclude-translate-tags", "em", "--exclude_filelist", "chapter2.xhtml"
    ).out
    assert all(words in shown for words in ("The Moving Channel", "not chosen", "Left alone"))


@pytest.mark.parametrize("context", [["--use_context"], ["--use_context", "window"]])
def test_the_peers_command_line_works(desk, context):
    ran = cli(
        *(
            "--book_name",
            desk.book,
            "--api_key",
            KEY,
            "-m",
            "simulated",
            "--api_base",
            desk.sim.url,
            *context,
        ),
        *(
            "--api_format",
            "openai",
            "--source_lang",
            "en",
            "--temperature",
            0.3,
            "--no-thinking",
            "--quiet",
            "--test",
        ),
        *("--extra_body", '{"seed": 7}', "--extra_headers", '{"X-Title": "mine"}', "--glossary-auto", "on"),
    )
    assert ran.code == 0
    assert "runs a session" in ran.err
    (request,) = desk.sim.requests
    assert (request.body["temperature"], request.body["seed"], request.headers["x-title"]) == (0.3, 7, "mine")


def test_a_toml_file_names_the_model_once_and_its_key_goes_to_no_other_host(desk, tmp_path, monkeypatch):
    settings = f"""
        api_base = "{desk.sim.url}"
        model = "mine"
        key = "{KEY}"
        language = "fr"
        context-compact-at = 2500
    """
    (tmp_path / "seamline").mkdir()
    (tmp_path / "seamline" / "config.toml").write_text(
        settings + "extra_body = {seed = 7}", encoding="utf-8-sig"
    )
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert "--context-compact-at 2500" in cli(desk.book, "--test").out
    assert (desk.sim.requests[0].body["model"], desk.sim.requests[0].body["seed"]) == ("mine", 7)
    with Simulator() as other:
        assert (
            "--context-compact-at 3000"
            in cli(desk.book, "--api_base", other.url, "--context-compact-at", 3000).out
        )
    assert KEY not in str(other.requests[0].headers)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("modle = 'x'", "'modle'"),
        ("model = x", "line 1"),
        ("key = 'sk-1'", "provider"),
        ("test_num = 'many'", "--test_num"),
    ],
)
def test_a_faulty_toml_file_is_explained(desk, tmp_path, text, cause):
    (tmp_path / "mine.toml").write_text(text)
    assert cause in desk.run("--config", tmp_path / "mine.toml", code=2).err


def test_a_store_never_sends_a_key_to_a_host_that_it_names(desk):
    desk.run("--test", "--api_base", desk.sim.url.replace("://", "://user:secret-word@"))
    assert b"secret-word" not in desk.store.read_bytes()
    assert "Give --api_base again" in desk.command("redo", "--chapter", "chapter1.xhtml", code=2).err


def test_the_output_cannot_be_the_store_or_another_source_and_may_be_a_new_folder(desk, tmp_path):
    desk.run("--test")
    other = shutil.copyfile(desk.book, tmp_path / "other.epub")
    assert "ends in .epub" in desk.command("build", "-o", desk.store, code=2).err
    assert "source of another" in cli(other, *desk.arguments("-o", desk.book)[1:]).err
    desk.command("build", "-o", tmp_path / "new")
    assert (tmp_path / "new" / "saltmarsh_bilingual.epub").is_file()


def test_a_misspelt_command_is_not_taken_for_a_book():
    assert "reprot is neither a book nor a command" in cli("reprot", SALTMARSH).err


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1250", "Tłumacz żywym, współczesnym językiem. Zachowaj imiona bohaterów i nie skracaj zdań."),
        ("cp1253", "Μετάφρασε σε απλή γλώσσα και κράτησε τα ονόματα των ηρώων."),
        ("utf-16", "Be terse."),
    ],
)
def test_a_file_of_instructions_is_read_as_it_was_saved(desk, tmp_path, encoding, text):
    (path := tmp_path / "style.txt").write_bytes(f"{text}\r\n".encode(encoding))
    desk.run("--test", "--prompt", path)
    assert desk.sim.requests[0].holds(text)


def test_later_runs_keep_the_instructions_and_redo_the_models_limits_and_prices(desk):
    desk.run("--test", "--prompt", "Be terse.")
    desk.run("--context-window", 2048, "--price-input", 1, "--price-output", 4)
    spent = desk.status()["spend"]
    desk.command("redo", "--chapter", "chapter3.xhtml")
    assert all(request.holds("Be terse.") for request in desk.sim.requests)
    assert desk.status()["context_window"] == 2048
    assert desk.status()["spend"] > spent
    desk.command("redo", "--chapter", "chapter3.xhtml", "--prompt", "")
    assert not desk.sim.requests[-1].holds("Be terse.")


def test_ctrl_c_while_the_program_loads_gives_no_traceback(monkeypatch):
    class Loading:
        def __getattr__(self, name):
            raise KeyboardInterrupt

    monkeypatch.setitem(sys.modules, "translate.cli.app", Loading())
    ran = cli("--help")
    assert (ran.code, ran.err.startswith("translate: Interrupted.")) == (130, True)
