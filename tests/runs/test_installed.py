"""Seamline as users install it. SEAMLINE_INSTALLED lists `translate` programs in clean environments."""

import os
import subprocess

import pytest

PROGRAMS = list(filter(None, os.environ.get("SEAMLINE_INSTALLED", "").split(os.pathsep)))


def call(program, folder, *arguments):
    # With an empty cache and a dead proxy, any download would fail.
    offline = {"TIKTOKEN_CACHE_DIR": str(folder / "cache"), "HTTPS_PROXY": "http://127.0.0.1:0"}
    command = [program, *map(str, arguments)]
    return subprocess.run(command, cwd=folder, env=os.environ | offline, capture_output=True, text=True)


@pytest.mark.parametrize("program", PROGRAMS)
def test_the_main_job_runs_from_another_folder(program, desk, tmp_path):
    for arguments in (
        desk.arguments("--context-compact-at", 1500),
        ["report", desk.book, "--html", "report.html"],
        ["export", desk.book, "-o", "review.xlsx"],
        ["forecast", desk.book, "--language", "fr", "--model", "gpt-6-luna", "--plot", "curve.png"],
        ["--version"],
    ):
        done = call(program, tmp_path, *arguments)
        assert done.returncode == 0, done.stderr
    desk.assert_whole()


@pytest.mark.parametrize("program", PROGRAMS)
@pytest.mark.parametrize("extra", ["local", "anthropic", "codex"])
def test_a_missing_extra_names_its_install_command(program, extra, desk, tmp_path):
    route = desk.route if extra == "anthropic" else []
    done = call(program, tmp_path, desk.book, "--language", "fr", "--api_format", extra, *route)
    assert done.returncode == 2
    assert f"[{extra}]" in done.stderr
    assert len(done.stderr.splitlines()) == 1
