"""A real llama-server, for tests that run on request."""

import os
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

import httpx2
import pytest


@contextmanager
def llama_server(window):
    """Yields the base URL. SEAMLINE_LLAMA_SERVER names the program and SEAMLINE_GGUF the model."""
    program, model = os.environ.get("SEAMLINE_LLAMA_SERVER"), os.environ.get("SEAMLINE_GGUF")
    if not (program and model):
        pytest.skip("SEAMLINE_LLAMA_SERVER and SEAMLINE_GGUF are not set")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = [
        program,
        "-m",
        model,
        "--host",
        "127.0.0.1",
        "--port",
        str(port),
        "-c",
        str(window),
        "-np",
        "1",
    ]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
        try:
            _wait_until_ready(process, f"http://127.0.0.1:{port}/health")
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            process.kill()


def _wait_until_ready(process, health):
    deadline = time.monotonic() + 120
    while process.poll() is None and time.monotonic() < deadline:
        with suppress(httpx2.TransportError):
            if httpx2.get(health, trust_env=False).status_code == 200:
                return
        time.sleep(0.2)
    pytest.fail(f"llama-server did not start: {process.args}")
