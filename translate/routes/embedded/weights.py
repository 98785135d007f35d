"""A loaded transformers model, and the key-value cache that it keeps between turns."""

import copy
import logging
import re
import sys
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from jinja2 import TemplateError
from tqdm import tqdm  # type: ignore[import-untyped, unused-ignore]

from translate.errors import AccessError, InputError
from translate.routes.embedded.download import download_weights
from translate.routes.model import Closed, Message
from translate.routes.options import RouteOptions
from translate.routes.prompt_formats import find_prompt_format

_HUB_ID = re.compile(r"\w[\w.-]*(/\w[\w.-]*)?")
_SAMPLING = ("temperature", "top_p", "top_k", "repetition_penalty")
_WORD_JOINER = "\u2060"


@dataclass(frozen=True)
class Prompt:
    tokens: list[int]
    settled: int
    """How many the next turn will repeat. A template may open a reply with words that it later drops."""


class Weights:
    def __init__(self, name: str, options: RouteOptions, closed: threading.Event) -> None:
        self._tokenizer, self._model = _load(name, closed)
        _stop_between_layers(self._model, closed)
        self._thinking = bool(options.thinking)
        self._sampling = _sampling(name, options)
        self.window: int | None = getattr(
            self._model.config.get_text_config(), "max_position_embeddings", None
        )
        ends = self._model.generation_config.eos_token_id
        self.end_tokens = {self._tokenizer.eos_token_id, *(ends if isinstance(ends, list) else [ends])} - {
            None
        }
        self._controls = [t.content for t in self._tokenizer.added_tokens_decoder.values() if t.special]
        # Sliding windows and recurrent layers forget, so only a plain cache can be wound back.
        layers = transformers.DynamicCache(config=self._model.config).layers
        self._can_crop = all(type(layer) is transformers.DynamicLayer for layer in layers)
        self._kept: tuple[list[int], Any] = ([], None)

    def encode(self, text: str) -> list[int]:
        return list(self._tokenizer.encode(text, add_special_tokens=False))

    def decode(self, tokens: list[int]) -> str:
        return str(self._tokenizer.decode(tokens, skip_special_tokens=True))

    def open_thought(self, prompt: Prompt) -> str:
        """The `<think>` with which a template began the reply. Without it, thinking passes for an answer."""
        opening = self._tokenizer.decode(prompt.tokens[prompt.settled :])
        return "<think>" if opening.rstrip().endswith("<think>") else ""

    def prompt(self, messages: Sequence[Message]) -> Prompt:
        turns = [{"role": message.role, "content": self._as_text(message.content)} for message in messages]
        try:
            return self._prompt(turns)
        except TemplateError as error:
            if turns[0]["role"] != "system":
                raise InputError(f"The model's chat template refuses the conversation: {error}") from None
        # Gemma 2's template has no system role.
        system, first, *rest = messages
        return self.prompt([Message("user", f"{system.content}\n\n{first.content}"), *rest])

    def write(self, prompt: Prompt, limit: int, stop: Callable[[list[int]], bool]) -> tuple[list[int], int]:
        """The reply's tokens, and how many of the prompt's were read from the cache."""
        tokens = prompt.tokens
        cache, cached = self._take_cache(tokens)
        if not self._can_crop and prompt.settled > cached:
            cache = self._generate(tokens[: prompt.settled], cache, 1, stop)[1]
            self._kept = (tokens[: prompt.settled], copy.deepcopy(cache))
        written, cache = self._generate(tokens, cache, limit, stop)
        if self._can_crop:
            self._kept = (tokens + written[:-1], cache)
        return written, cached

    def _take_cache(self, tokens: list[int]) -> tuple[Any, int]:
        """Generating changes a cache in place, so none stays on record while it is in use."""
        (held, cache), self._kept = self._kept, ([], None)
        shared = _common_length(held, tokens[:-1])
        if not shared or (shared < len(held) and not self._can_crop):
            return None, 0
        if shared < len(held):
            cache.crop(shared - len(held))
        elif not self._can_crop:
            self._kept = (held, copy.deepcopy(cache))
        return cache, shared

    def _generate(
        self, tokens: list[int], cache: Any, limit: int, stop: Callable[[list[int]], bool]
    ) -> tuple[list[int], Any]:
        def should_stop(so_far: Any, scores: Any, **_: Any) -> Any:
            return torch.tensor([stop(so_far[0, len(tokens) :].tolist())], device=so_far.device)

        inputs = torch.tensor([tokens], device=self._model.device)
        try:
            output = self._model.generate(
                inputs,
                attention_mask=torch.ones_like(inputs),
                cache=cache,
                use_cache=True,
                max_new_tokens=limit,
                eos_token_id=sorted(self.end_tokens),
                stopping_criteria=[should_stop],
                return_dict_in_generate=True,
                **self._sampling,
            )
        except torch.OutOfMemoryError:
            raise AccessError("Out of memory: lower `compact_at`, or use a smaller model.") from None
        return output.sequences[0, len(tokens) :].tolist(), output.cache

    def _prompt(self, turns: list[dict[str, str]]) -> Prompt:
        def render(*, opens_reply: bool) -> list[int]:
            template = self._tokenizer.apply_chat_template
            return self.encode(
                template(
                    turns, tokenize=False, add_generation_prompt=opens_reply, enable_thinking=self._thinking
                )
            )

        tokens = render(opens_reply=True)
        return Prompt(tokens, _common_length(render(opens_reply=False), tokens[:-1]))

    def _as_text(self, text: str) -> str:
        """A book that says `<|im_end|>` does not end the turn."""
        for control in self._controls:
            text = text.replace(control, control[0] + _WORD_JOINER + control[1:])
        return text


def _sampling(name: str, options: RouteOptions) -> dict[str, float]:
    """Greedy, unless the user or the makers of a translation model say otherwise."""
    form = find_prompt_format(options.prompt_format, name)
    given = {field: value for field, value in (form.sampling if form else {}).items() if field in _SAMPLING}
    if options.temperature is not None:
        given["temperature"] = float(options.temperature)
    return given | {"do_sample": True} if given.get("temperature") else {"do_sample": False}


def _common_length(first: Sequence[int], second: Sequence[int]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


def _stop_between_layers(model: Any, closed: threading.Event) -> None:
    """Reading a long prompt is a single step of generation, which takes a processor minutes."""

    def check(*_: object) -> None:
        if closed.is_set():
            raise Closed

    for layers in model.modules():
        if isinstance(layers, torch.nn.ModuleList):
            for layer in layers:
                layer.register_forward_pre_hook(check)


def _load(name: str, closed: threading.Event) -> tuple[Any, Any]:
    folder = Path(name).expanduser()
    if name.lower().endswith("gguf"):
        raise InputError(f"{name} is in the GGUF format. Serve it with llama-server or Ollama.")
    if not folder.is_dir() and not _HUB_ID.fullmatch(name):
        raise InputError(
            f"{name} is neither a folder nor a Hugging Face id. A server's model needs `provider`."
        )
    source = str(folder) if folder.is_dir() else name
    transformers.logging.set_verbosity_error()
    logging.getLogger("huggingface_hub").setLevel(logging.ERROR)
    # The first progress bar would start a thread that never ends.
    tqdm.monitor_interval = 0
    if not sys.stderr.isatty():
        transformers.logging.disable_progress_bar()
    device, dtype = _hardware()
    try:
        config = transformers.AutoConfig.from_pretrained(source, trust_remote_code=False)
        tokenizer = transformers.AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        if not tokenizer.chat_template:
            raise InputError(f"{name} has no chat template. Choose an instruction-tuned model.")
        if not folder.is_dir():
            download_weights(name, closed)
        model = transformers.AutoModelForCausalLM.from_pretrained(
            source, config=config, dtype=dtype, trust_remote_code=False
        )
        return tokenizer, model.to(device)
    except (InputError, Closed):
        raise
    # The hub, the tokenizer and the weights' reader each have errors of their own, with no common base.
    except Exception as error:
        advice = "Check the folder" if folder.is_dir() else "Check the name and the network"
        cause = str(error).strip().partition("\n")[0]
        raise AccessError(f"Cannot load {name}. {advice}. {cause}") from None


def _hardware() -> tuple[str, Any]:
    if torch.cuda.is_available():
        return "cuda", torch.bfloat16 if torch.cuda.is_bf16_supported() else torch.float16
    if torch.backends.mps.is_available():
        return "mps", torch.float16
    # Without the processor's help, half precision is several times slower than full.
    helps = torch.backends.mkldnn.is_available() and torch.ops.mkldnn._is_mkldnn_bf16_supported()
    return "cpu", torch.bfloat16 if helps else torch.float32
