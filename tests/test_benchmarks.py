"""The benchmarks' own instruments."""

import sys

import pytest

from benchmarks.process import ToolError, run
from benchmarks.tables import Target, Targets


def test_a_tool_is_charged_its_own_memory_and_not_ours(tmp_path):
    ballast = b"x" * 150_000_000
    _, small = run([sys.executable, "-c", "pass"], tmp_path)
    _, large = run([sys.executable, "-c", "b'x' * 100_000_000"], tmp_path)
    assert small.megabytes < 50
    assert 100 < large.megabytes < len(ballast) / 1e6


def test_a_tool_that_fails_gives_no_figures(tmp_path):
    with pytest.raises(ToolError, match="exited with 1:\nno such book"):
        run([sys.executable, "-c", "raise SystemExit('no such book')"], tmp_path)


def test_only_a_missed_must_fails():
    assert Targets([Target("cost", 1.28, 1.30, 1.25), Target("speed", 7, 6, 7.5, at_least=True)]).met
    assert not Targets([Target("cost", 1.31, 1.30)]).met
    assert not Targets([Target("speed", 5, 6, at_least=True)]).met
    assert "≤ 1.300 met | ≤ 1.250 MISSED" in str(Targets([Target("cost", 1.28, 1.30, 1.25)]))
