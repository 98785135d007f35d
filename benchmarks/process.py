"""Run a tool as a process of its own, so that neither the simulator nor the benchmark counts against it."""

import os
import shlex
import subprocess
import sys
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).parents[1]
LAUNCHER = Path(__file__).with_name("launcher.py")


class ToolError(Exception):
    """A tool could not be installed, or did not finish its work."""


@dataclass(frozen=True)
class Spent:
    wall: float
    cpu: float
    megabytes: float


def run(
    command: Sequence[str | Path], folder: Path, settings: Mapping[str, str] | None = None
) -> tuple[str, Spent]:
    """What the command printed and spent. It sees none of the user's keys, proxies or settings.

    Without `settings` it imports Seamline from this checkout, whatever is installed.
    """
    settings = {"PYTHONPATH": str(ROOT)} if settings is None else settings
    result = folder / "spent.txt"
    process = subprocess.run(
        [sys.executable, "-I", "-S", LAUNCHER, result, *command],
        cwd=folder,
        env={"PATH": os.defpath, "HOME": str(folder), "PYTHONUTF8": "1", **settings},
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
    )
    if process.returncode:
        raise ToolError(f"{command[0]} could not be started:\n{process.stderr}")
    exit_code, wall, cpu, peak_bytes = map(float, result.read_text().split())
    if exit_code:
        last_words = process.stdout[-1000:] + process.stderr[-2000:]
        raise ToolError(f"{shlex.join(map(str, command))} exited with {exit_code:.0f}:\n{last_words}")
    return process.stdout, Spent(wall, cpu, peak_bytes / 1e6)
