import re
import sys
from pathlib import Path

import pytest

from tests.routes import namespace


def test_the_real_binary_passes_its_tests_with_no_network():
    if not namespace.can_be_made():
        pytest.skip("no network namespace can be made here")
    folder = str(Path(__file__).parent)
    result = namespace.run_inside(sys.executable, "-m", "pytest", "-q", folder, "-k", "codex", "-rs")
    assert result.returncode == 0, result.stdout + result.stderr
    assert re.search(r"\d+ passed", result.stdout)
    assert "skipped" not in result.stdout
