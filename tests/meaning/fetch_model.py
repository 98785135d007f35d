"""Download the second reader's model as a user's first run does, so that no test has to."""

from pathlib import Path

import pytest

from translate.languages import find_language
from translate.meaning.reader import MODEL, SecondReader


def model_folder():
    weights = pytest.importorskip("huggingface_hub").try_to_load_from_cache(MODEL, "model.safetensors")
    if not isinstance(weights, str):
        pytest.skip("The model is not in the Hugging Face cache: python -m tests.meaning.fetch_model")
    return str(Path(weights).parent)


if __name__ == "__main__":
    SecondReader(find_language("en"), find_language("fr")).load()
