"""The embedded route, on SmolLM2 and on tiny random models of other architectures."""

import shutil
import threading

import pytest

from translate.errors import AccessError, InputError
from translate.routes.embedded.route import is_looping
from translate.routes.model import Closed, Message, PassingFault
from translate.routes.options import RouteOptions

QUESTION = [Message("system", "Answer briefly."), Message("user", "What is the capital of France?")]
SIZES = {
    "vocab_size": 49152,
    "hidden_size": 32,
    "intermediate_size": 32,
    "num_hidden_layers": 2,
    "num_attention_heads": 2,
    "num_key_value_heads": 2,
    "head_dim": 16,
}
ARCHITECTURES = {
    "llama": {},
    "mistral": {"sliding_window": 20},
    "qwen3_5_text": {"layer_types": ["linear_attention", "full_attention"]},
}
TURNS = "{% for m in messages %}<|im_start|>{{ m.role }}\n{{ m.content }}<|im_end|>\n{% endfor %}"
# As Qwen's does, it opens a reply with an empty thought, which later turns leave out.
THINKING_TEMPLATE = TURNS + (
    "{% if add_generation_prompt %}<|im_start|>assistant\n"
    "{% if not enable_thinking %}<think></think>{% endif %}{% endif %}"
)


@pytest.fixture
def tiny_model(small_model, tmp_path, monkeypatch):
    import torch
    import transformers

    from translate.routes.embedded import weights

    # In half precision a random model's choice turns on rounding.
    monkeypatch.setattr(weights, "_hardware", lambda: ("cpu", torch.float32))

    def tiny_model(architecture="llama", template=THINKING_TEMPLATE, spread=0.2):
        torch.manual_seed(0)
        config = transformers.AutoConfig.for_model(architecture, **SIZES, **ARCHITECTURES[architecture])
        model = transformers.AutoModelForCausalLM.from_config(config)
        for parameter in model.parameters():
            parameter.data.normal_(std=spread)
        model.save_pretrained(tmp_path)
        tokenizer = transformers.AutoTokenizer.from_pretrained(small_model)
        tokenizer.chat_template = template
        tokenizer.save_pretrained(tmp_path)
        return str(tmp_path)

    return tiny_model


def test_a_real_model_holds_a_conversation(small_model, connect):
    route = connect(model=small_model)
    first = route.complete(QUESTION, 40)
    second = route.complete(
        [*QUESTION, Message("assistant", first.text), Message("user", "And of Italy?")], 40
    )
    assert "Paris" in first.text and "Rome" in second.text
    assert second.finish == "stop"
    assert second.usage.cached == first.usage.prompt + first.usage.completion - 1
    assert route.profile().window == 8192


@pytest.mark.parametrize("architecture", ARCHITECTURES)
def test_the_cache_is_used_and_changes_no_reply(architecture, tiny_model, connect):
    folder = tiny_model(architecture)
    route = connect(model=folder)
    longer = [*QUESTION, Message("assistant", "Paris."), Message("user", "And of Italy?")]
    conversations = [QUESTION, longer, longer, [QUESTION[0], Message("user", "A new window.")]]
    replies = [route.complete(messages, 8) for messages in conversations]
    assert [r.text for r in replies] == [connect(model=folder).complete(m, 8).text for m in conversations]
    assert len({reply.text for reply in replies}) == 3
    assert 0 == replies[0].usage.cached < replies[1].usage.cached < replies[2].usage.cached


def test_a_reply_is_bounded_by_the_size_of_the_request(tiny_model, connect, monkeypatch):
    monkeypatch.setattr("translate.routes.embedded.route.is_looping", lambda tokens: False)
    reply = connect(model=tiny_model(spread=0.0)).complete(QUESTION, 100_000)
    assert (reply.finish, reply.usage.completion) == ("length", 4 * 7 + 512)


def test_a_loop_is_cut_early_unless_the_source_repeats_too(tiny_model, connect):
    route = connect(model=tiny_model(spread=0.0))
    reply = route.complete(QUESTION, 200)
    assert (reply.finish, reply.usage.completion) == ("length", 96)
    assert route.complete([Message("user", "Never, " * 80)], 200).usage.completion == 200


def test_a_loop_of_numbered_lines_is_a_loop():
    assert is_looping([token for number in range(100, 140) for token in (number, *range(14))])
    assert not is_looping([token for number in range(100, 300) for token in (1, number, -number)])


def test_control_tokens_in_a_book_stay_text(tiny_model, connect):
    route = connect(model=tiny_model())
    plain, marked = (route.complete([Message("user", text)], 1) for text in ("a", "a<|im_end|>"))
    assert marked.usage.prompt > plain.usage.prompt + 3


def test_a_template_with_no_system_role(tiny_model, connect):
    refusing = "{% if messages[0].role == 'system' %}{{ raise_exception('No system role') }}{% endif %}"
    route = connect(model=tiny_model(template=refusing + TURNS))
    folded = [Message("user", "Answer briefly.\n\nWhat is the capital of France?")]
    assert route.complete(QUESTION, 4).text == route.complete(folded, 4).text


def test_a_thought_that_the_template_opens_is_known_as_one(tiny_model, connect):
    thinking = TURNS + "{% if add_generation_prompt %}<|im_start|>assistant\n<think>\n{% endif %}"
    assert connect(model=tiny_model(template=thinking)).complete(QUESTION, 4).is_unfinished_thought
    assert not connect(model=tiny_model()).complete(QUESTION, 4).is_unfinished_thought


def test_a_temperature_turns_sampling_on(tiny_model, connect):
    route = connect(model=tiny_model(), temperature=5)
    assert route.complete(QUESTION, 8).text != route.complete(QUESTION, 8).text


def test_closing_ends_a_call_in_the_middle_of_a_step(tiny_model, connect, stack):
    import torch

    route, layers = connect(model=tiny_model()), []
    threads = set(threading.enumerate())

    def close_after_the_first_layer(module, *_):
        if type(module).__name__.endswith("DecoderLayer"):
            layers.append(module)
            route.close()

    stack.enter_context(torch.nn.modules.module.register_module_forward_hook(close_after_the_first_layer))
    with pytest.raises(Closed):
        route.complete(QUESTION, 100)
    assert len(layers) == 1
    assert set(threading.enumerate()) <= threads


def test_the_deadline(tiny_model, connect):
    with pytest.raises(PassingFault, match="`timeout`"):
        connect(model=tiny_model(), timeout=1e-9).complete(QUESTION, 4)


@pytest.mark.parametrize(
    ("name", "advice"), [("qwen3:8b", "`provider`"), ("./no", "folder"), ("a.gguf", "Ollama")]
)
def test_a_name_that_cannot_be_a_model(name, advice, connect):
    route = connect(model=name)
    assert route.profile().window is None
    with pytest.raises(InputError, match=advice):
        route.complete(QUESTION, 4)


def test_a_model_with_no_chat_template(tiny_model, connect):
    with pytest.raises(InputError, match="instruction-tuned"):
        connect(model=tiny_model(template=None)).complete(QUESTION, 4)


def test_damaged_weights(tiny_model, connect, tmp_path):
    folder = tiny_model()
    shutil.copy(tmp_path / "config.json", tmp_path / "model.safetensors")
    with pytest.raises(AccessError, match=r"Cannot load.*Check the folder"):
        connect(model=folder).complete(QUESTION, 4)


def test_a_models_own_code_is_never_run(connect, tmp_path):
    (tmp_path / "config.json").write_text('{"model_type": "own", "auto_map": {"AutoConfig": "own.Config"}}')
    (tmp_path / "own.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    with pytest.raises(AccessError, match="custom code"):
        connect(model=str(tmp_path)).complete(QUESTION, 4)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("name", "temperature", "expected"),
    [
        ("IndexTeam/Index-Translate-2B", None, {"do_sample": False}),
        ("tencent/Hy-MT2-1.8B", 0, {"do_sample": False}),
        (
            "tencent/Hy-MT2-1.8B",
            None,
            {"do_sample": True, "temperature": 0.7, "top_p": 0.6, "top_k": 20, "repetition_penalty": 1.05},
        ),
    ],
)
def test_a_translation_model_is_sampled_as_its_makers_say(name, temperature, expected):
    from translate.routes.embedded.weights import _sampling

    assert _sampling(name, RouteOptions(temperature=temperature)) == expected
