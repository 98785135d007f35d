"""Closing a route from another thread ends its calls, and leaves nothing behind."""

import random
import socket
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.routes.stub import chat
from tests.simulator import Simulator, faults
from translate.routes.child import run_until_closed
from translate.routes.model import Closed, Message

HELLO = [Message("system", "Translate into Chinese."), Message("user", "[1] The harbour slept.")]
# Far below a stall's length and a request's deadline, and far above what closing takes.
PATIENCE = 60


def wait_until(condition):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def threads_but_the_servers():
    return {thread for thread in threading.enumerate() if "process_request" not in thread.name}


@pytest.fixture
def listener(stack):
    """A port that takes connections and says nothing."""
    listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
    listener.settimeout(PATIENCE)
    return listener


@pytest.mark.parametrize("kind", ["openai", "anthropic", "codex"])
def test_calls_in_flight_end_as_billed_and_no_thread_stays(kind, stack, options_for, connect):
    simulator = stack.enter_context(Simulator())
    options = options_for(kind, simulator, "sk-closing-0123456789")
    before = threads_but_the_servers()
    route = connect(**options)
    simulator.script(*[faults.stall()] * 3)
    with ThreadPoolExecutor(3) as pool:
        calls = [pool.submit(route.complete, HELLO, 50) for _ in range(3)]
        wait_until(lambda: len(simulator.requests) == 3)
        route.close()
        ends = [call.exception(PATIENCE) for call in calls]
    assert [(type(end), end.billed) for end in ends] == [(Closed, True)] * 3
    assert threads_but_the_servers() <= before


@pytest.mark.parametrize("kind", ["openai", "anthropic", "codex", "local"])
def test_a_closed_route_sends_nothing(kind, stack, options_for, connect):
    simulator = stack.enter_context(Simulator())
    route = connect(**options_for(kind, simulator, "sk-closing-0123456789"))
    route.close()
    assert route.profile().window is None
    with pytest.raises(Closed) as caught:
        route.complete(HELLO, 50)
    assert not caught.value.billed and not simulator.requests


@pytest.mark.parametrize("scheme", ["http", "https"])
def test_the_connection_is_closed_even_during_a_handshake(scheme, listener, connect):
    route = connect(api_base=f"{scheme}://127.0.0.1:{listener.getsockname()[1]}/v1", model="m")
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(route.complete, HELLO, 50)
        with listener.accept()[0] as connection:
            connection.settimeout(PATIENCE)
            heard = connection.recv(65536)
            while scheme == "http" and not heard.endswith(b"}"):
                heard += connection.recv(65536)
            route.close()
            assert isinstance(call.exception(PATIENCE), Closed)
            with suppress(ConnectionResetError):
                assert connection.recv(65536) == b""


def test_a_route_that_is_asking_for_its_models_name_is_closed_too(listener, connect):
    route = connect(api_base=f"http://127.0.0.1:{listener.getsockname()[1]}/v1")
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(route.complete, HELLO, 50)
        with listener.accept()[0]:
            route.close()
            assert isinstance(call.exception(PATIENCE), Closed)


def test_closing_at_any_moment_leaves_another_route_alone(serve, connect):
    server, chance = serve(lambda call: chat()), random.Random(1)
    other = connect(api_base=server.url, model="m")
    other.complete(HELLO, 50)
    before = threads_but_the_servers()

    def keep_asking(route):
        while True:
            route.complete(HELLO, 50)

    for _ in range(25):
        route = connect(api_base=server.url, model="m")
        with ThreadPoolExecutor(3) as pool:
            lanes = [pool.submit(keep_asking, route) for _ in range(3)]
            time.sleep(chance.uniform(0, 0.03))
            route.close()
            assert {type(lane.exception(PATIENCE)) for lane in lanes} == {Closed}
    assert other.complete(HELLO, 50).text == "[1] Bonjour"
    assert threads_but_the_servers() <= before


def test_a_child_process_is_ended(listener):
    script = f"import socket; socket.create_connection({listener.getsockname()}).recv(1)"
    closed = threading.Event()
    with ThreadPoolExecutor(1) as pool:
        call = pool.submit(run_until_closed, [sys.executable, "-c", script], closed)
        with listener.accept()[0] as connection:
            closed.set()
            assert isinstance(call.exception(PATIENCE), Closed)
            assert connection.recv(1) == b""
