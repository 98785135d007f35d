"""Fetches a model's weights into the Hugging Face cache. It runs as a program, so that it can be stopped."""

import json
import logging
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from huggingface_hub import hf_hub_download, try_to_load_from_cache
from huggingface_hub.errors import EntryNotFoundError

from translate.routes.child import run_until_closed

_WHOLE, _INDEX = "model.safetensors", "model.safetensors.index.json"


def download_weights(name: str, closed: threading.Event) -> None:
    """A failure is not reported here. Loading the model meets it again, and names the cause."""
    if not _has_weights(lambda file: try_to_load_from_cache(name, file)):
        # With -P, a file in the working folder cannot stand in for a module.
        command = [sys.executable, "-P", "-m", __name__, name]
        run_until_closed(command, closed, shows_progress=sys.stderr.isatty())


def _has_weights(path_of: Callable[[str], object]) -> bool:
    """Looks up the one file of weights, or else the index and each shard that it lists."""
    if isinstance(path_of(_WHOLE), str):
        return True
    index = path_of(_INDEX)
    if not isinstance(index, str):
        return False
    shards = set(json.loads(Path(index).read_bytes())["weight_map"].values())
    return all(isinstance(path_of(shard), str) for shard in sorted(shards))


def _fetch(name: str, file: str) -> str | None:
    with suppress(EntryNotFoundError):
        return hf_hub_download(name, file)
    return None


if __name__ == "__main__":
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    with suppress(Exception, KeyboardInterrupt):
        _has_weights(lambda file: _fetch(sys.argv[1], file))
