"""The embedding model. Only this module imports the extra `meaning`."""

import logging
import sys
import threading
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from translate.errors import AccessError
from translate.meaning.vectors import LAYERS, Vectors

# The model was trained on 128 tokens, two of them its own. A longer sentence is read in parts.
_LONGEST_PART = 126
_BATCH_TOKENS = 1024


class Encoder:
    def __init__(self, name: str) -> None:
        transformers.logging.set_verbosity_error()
        logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
        if not sys.stderr.isatty():
            transformers.logging.disable_progress_bar()
        folder = Path(name).expanduser()
        source = str(folder) if folder.is_dir() else name
        try:
            self._model = transformers.AutoModel.from_pretrained(source, trust_remote_code=False)
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        # The hub, the tokenizer and the weights' reader each have errors of their own, with no common base.
        except Exception as error:
            advice = (
                "Check the folder" if folder.is_dir() else "Its first use downloads 470 MB: check the network"
            )
            cause = str(error).strip().partition("\n")[0]
            raise AccessError(f"Cannot load the second reader's model, {name}. {advice}. {cause}") from None
        self._lock = threading.Lock()

    def encode(self, sentences: Sequence[str]) -> list[Vectors]:
        """For each sentence, its tokens' vectors: by layer, then by token."""
        if not sentences:
            return []
        with self._lock:
            tokens = self._tokenizer(list(sentences), add_special_tokens=False)["input_ids"]
            parts = [list(_parts(each or [self._tokenizer.unk_token_id])) for each in tokens]
            vectors: dict[tuple[int, ...], Vectors] = {}
            for batch in _batches({part for each in parts for part in each}):
                vectors.update(zip(batch, self._read(batch), strict=True))
        return [np.concatenate([vectors[part] for part in each], axis=1) for each in parts]

    def _read(self, batch: Sequence[tuple[int, ...]]) -> list[Vectors]:
        tokenizer = self._tokenizer
        framed = [[tokenizer.cls_token_id, *part, tokenizer.sep_token_id] for part in batch]
        inputs = tokenizer.pad({"input_ids": framed}, return_tensors="pt")
        with torch.inference_mode():
            states: Any = self._model(**inputs, output_hidden_states=True).hidden_states
        layers = torch.stack([states[layer] for layer in LAYERS], dim=1).float().numpy()
        return [each[:, 1 : len(part) + 1] for each, part in zip(layers, batch, strict=True)]


def _parts(tokens: Sequence[int]) -> Iterator[tuple[int, ...]]:
    count = -(-len(tokens) // _LONGEST_PART)
    for part in range(count):
        yield tuple(tokens[len(tokens) * part // count : len(tokens) * (part + 1) // count])


def _batches(parts: set[tuple[int, ...]]) -> Iterator[list[tuple[int, ...]]]:
    """Parts of about one length go together, so that little of the work is on padding."""
    batch: list[tuple[int, ...]] = []
    for part in sorted(parts, key=lambda part: (len(part), part)):
        if (len(batch) + 1) * (len(part) + 2) > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(part)
    yield batch
