"""The first release of Seamline, installed from this checkout's history. It borrows today's libraries."""

import subprocess
import sys
from pathlib import Path

from benchmarks.bbook_maker import CACHE
from benchmarks.process import ROOT, ToolError

COMMIT = "9e7729a"
_LIBRARIES_SINCE_DROPPED = ["tenacity"]


def folder() -> Path:
    """To put on PYTHONPATH."""
    target = CACHE / f"seamline-{COMMIT}"
    if not target.exists():
        wanted = [f"git+{ROOT.as_uri()}@{COMMIT}", *_LIBRARIES_SINCE_DROPPED]
        if subprocess.run(
            [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", target, *wanted]
        ).returncode:
            raise ToolError(f"The release {COMMIT} could not be installed.")
    return target
