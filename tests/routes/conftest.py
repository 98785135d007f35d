import os
from contextlib import ExitStack, closing

import pytest

from tests.routes import namespace
from tests.routes.fronts import anthropic_front, responses_front
from tests.routes.small_model import folder as small_model_folder
from tests.routes.stub import stub
from translate.routes.choose import open_route
from translate.routes.options import RouteOptions

CODEX_CONFIG = """
model_provider = "mock"
[model_providers.mock]
name = "mock"
base_url = "{url}"
wire_api = "responses"
env_key = "CODEX_API_KEY"
request_max_retries = 0
stream_max_retries = 0
"""


def pytest_collection_modifyitems(config, items):
    """Tests of the Codex binary run only inside a namespace, where `test_namespace.py` sends them."""
    if not namespace.is_inside():
        held_back = [item for item in items if runs_codex(item)]
        config.hook.pytest_deselected(items=held_back)
        items[:] = [item for item in items if not runs_codex(item)]


def runs_codex(item):
    parameters = getattr(getattr(item, "callspec", None), "params", {})
    return item.path.parent.name == "routes" and (
        item.path.name == "test_codex.py" or parameters.get("kind") == "codex"
    )


@pytest.fixture(autouse=True)
def no_anthropic_settings(monkeypatch):
    for name in [name for name in os.environ if name.startswith("ANTHROPIC_")]:
        monkeypatch.delenv(name)


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def serve(stack):
    """Starts a stub that lasts as long as the test."""
    return lambda answer: stack.enter_context(stub(answer))


@pytest.fixture
def connect(stack):
    """Opens a route that lasts as long as the test."""
    return lambda **options: stack.enter_context(closing(open_route(RouteOptions(**options))))


@pytest.fixture(scope="session")
def small_model():
    return small_model_folder()


@pytest.fixture
def codex_home(tmp_path, monkeypatch):
    """Points the Codex binary at a server, and returns its folder of settings."""
    assert namespace.is_inside()

    def point_at(server, key="codex-key-0123456789", more=""):
        home = tmp_path / "codex"
        home.mkdir()
        (home / "config.toml").write_text(CODEX_CONFIG.format(url=server.url) + more)
        monkeypatch.setenv("CODEX_HOME", str(home))
        monkeypatch.setenv("CODEX_API_KEY", key)
        return home

    return point_at


@pytest.fixture
def options_for(stack, request):
    """The options that take a kind of route to the simulator. The embedded one has a real model instead."""

    def options_for(kind, simulator, key):
        if kind == "local":
            return {"model": request.getfixturevalue("small_model")}
        if kind == "codex":
            request.getfixturevalue("codex_home")(stack.enter_context(responses_front(simulator)), key)
            return {"api_format": kind}
        server = stack.enter_context(anthropic_front(simulator)) if kind == "anthropic" else simulator
        return {"api_format": kind, "api_base": server.url, "model": "simulated", "key": key}

    return options_for
