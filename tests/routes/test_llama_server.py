import pytest

from tests.routes.llama import llama_server
from translate.routes.model import Message, Overflow

QUESTION = [Message("system", "Answer briefly."), Message("user", "What is the capital of France?")]


@pytest.mark.parametrize("provider", ["llama-server", None])
def test_window_cache_and_overflow_on_the_real_server(provider, connect):
    with llama_server(2048) as url:
        route = connect(provider=provider, api_base=url)
        assert route.profile().window == 2048
        first = route.complete(QUESTION, 16)
        second = route.complete(
            [*QUESTION, Message("assistant", first.text), Message("user", "And Italy?")], 16
        )
        assert "Paris" in first.text
        assert second.usage.cached >= first.usage.prompt
        with pytest.raises(Overflow) as caught:
            route.complete([Message("user", "rope " * 3000)], 4096)
        assert caught.value.window == 2048
