"""Whole runs on a real model. They run on request, since they take many minutes on two cores."""

import os

import pytest

from tests.routes.llama import llama_server
from tests.runs.desk import SALTMARSH, cli, copy_of


@pytest.mark.timeout(7200)
def test_the_window_is_learnt_and_a_sample_crosses_seams_with_no_overflow(tmp_path):
    book = copy_of(SALTMARSH, tmp_path)
    with llama_server(2048) as url:
        route = ("--provider", "llama-server", "--api_base", url, "--temperature", 0.2)
        ran = cli(book, "--language", "fr", *route, "--test_num", 28)
    status = cli("status", book, "--json").json()
    print(ran.text)
    assert ran.code in (0, 3)  # A small model may fail a unit.
    assert "the window shrinks" not in ran.text
    assert status["context_window"] == 2048
    assert status["peak_pressure"] <= 1536
    assert status["seams"] >= 2
    assert status["units"]["done"] >= 24
    assert status["tokens"]["cached"] > 0


@pytest.mark.timeout(7200)
@pytest.mark.skipif(not os.environ.get("SEAMLINE_SLOW"), reason="SEAMLINE_SLOW is not set")
def test_the_embedded_route_crosses_seams(tmp_path):
    book = copy_of(SALTMARSH.with_name("lantern.epub"), tmp_path)
    small = ("--threshold-tokens", 600, "--max-batch-units", 2)
    ran = cli(book, "--language", "fr", "--model", "HuggingFaceTB/SmolLM2-1.7B-Instruct", *small)
    status = cli("status", book, "--json").json()
    print(ran.text)
    assert ran.code == 0
    assert status["seams"] >= 1
    assert status["peak_pressure"] <= 600
    assert status["tokens"]["cached"] > 0
