"""Each served route translates the long sample across seams, through its real client."""

import shutil
from pathlib import Path

import pytest

from tests.epubs import paragraphs
from tests.simulator import Simulator
from translate import Options, Output, RouteOptions, translate_book

SAMPLE = Path(__file__).parents[2] / "samples" / "saltmarsh.epub"


@pytest.mark.parametrize("lanes", [1, 2])
@pytest.mark.parametrize("kind", ["openai", "anthropic", "codex"])
def test_the_long_sample_crosses_seams(kind, lanes, options_for, tmp_path):
    book = shutil.copy(SAMPLE, tmp_path)
    with Simulator(SAMPLE) as simulator:
        result = translate_book(
            book,
            "zh-hans",
            RouteOptions(**options_for(kind, simulator, "sk-sample-0123456789")),
            options=Options(compact_at=1500, lanes=lanes),
            output=Output(bilingual=False),
        )
    assert result.progress.done == result.progress.total
    assert result.progress.seams >= 2
    assert max(request.message_tokens for request in simulator.requests) <= 1500
    written = {simulator.shape(text) for text in paragraphs(result.outputs[0])}
    assert {simulator.translate(text) for text in paragraphs(SAMPLE, prose_only=True)} <= written
