"""The test command's own download, when the hub has no model to give."""

import os
import subprocess
import sys
from pathlib import Path

from tests.routes.small_model import FETCH_ERROR, NAME
from tests.routes.stub import Sent

ROOT = Path(__file__).parents[2]


def test_without_the_model_only_the_tests_that_need_it_fail_and_say_why(serve, tmp_path):
    hub = serve(lambda call: Sent("", 404, {"X-Error-Code": "RepoNotFound"}))
    environment = {**os.environ, "HF_ENDPOINT": hub.root, "HF_HOME": str(tmp_path), "HF_HUB_OFFLINE": "0"}
    environment.pop("HF_HUB_CACHE", None)

    def python(*arguments):
        command = [sys.executable, "-m", *arguments]
        return subprocess.run(command, env=environment, cwd=ROOT, capture_output=True, text=True)

    fetched = python("tests.routes.small_model")
    assert fetched.stdout.startswith(f"Cannot load {NAME}. Check the name")
    assert (fetched.returncode, fetched.stdout.count("\n"), fetched.stderr) == (0, 1, "")
    assert hub.calls

    environment[FETCH_ERROR] = fetched.stdout.strip()
    chosen = "holds_a_conversation or numbered_lines_is_a_loop"
    ran = python("pytest", "-q", "tests/routes/test_embedded.py", "-k", chosen)
    assert ran.returncode == 1
    assert "1 passed" in ran.stdout and "1 error" in ran.stdout
    assert environment[FETCH_ERROR] in ran.stdout
