"""The real model that the embedded route's tests drive. `scripts/test` fetches it, so that no test has to."""

import os
from contextlib import closing
from pathlib import Path

import pytest

from translate.errors import SeamlineError
from translate.routes.choose import open_route
from translate.routes.model import Message
from translate.routes.options import RouteOptions

NAME = "HuggingFaceTB/SmolLM2-135M-Instruct"
FETCH_ERROR = "SEAMLINE_FETCH_ERROR"


def fetch():
    """Download it as a user's first run does. Returns what went wrong, or nothing."""
    try:
        with closing(open_route(RouteOptions(api_format="local", model=NAME))) as route:
            route.complete([Message("user", "Hello")], 1)
    except SeamlineError as error:
        return str(error)
    return ""


def folder():
    """Where it was downloaded to. Without it the test fails, since a skip would hide an untested route."""
    from huggingface_hub import try_to_load_from_cache

    weights = try_to_load_from_cache(NAME, "model.safetensors")
    if not isinstance(weights, str):
        cause = os.environ.get(FETCH_ERROR) or "Fetch it with: python -m tests.routes.small_model"
        pytest.fail(f"This test needs {NAME}, which is not in the Hugging Face cache. {cause}", pytrace=False)
    return str(Path(weights).parent)


if __name__ == "__main__":
    print(fetch())
