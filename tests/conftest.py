import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def shared():
    """The folder of real books and parallel texts, which are not ours to commit."""
    folder = os.environ.get("SEAMLINE_SHARED")
    if not folder:
        pytest.skip("SEAMLINE_SHARED is not set")
    return Path(folder)


@pytest.fixture(autouse=True)
def no_user_settings(monkeypatch, tmp_path_factory):
    """No test sees the user's keys, endpoints, proxies or defaults."""
    for name in list(os.environ):
        if name.upper().endswith(("_API_KEY", "_API_TOKEN", "_BASE_URL")) or name.startswith("OPENAI_"):
            monkeypatch.delenv(name)
    monkeypatch.delenv("SEAMLINE_SYSTEM_OVERHEAD_TOKENS", raising=False)
    monkeypatch.delenv("SEAMLINE_CONFIG", raising=False)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path_factory.mktemp("config")))
    monkeypatch.setenv("NO_PROXY", "127.0.0.1,localhost")
