"""Models that only translate, and chat models that lose count of their lines."""

from dataclasses import replace

import pytest

from tests.epubs import make_epub
from tests.simulator import faults
from tests.simulator.answers import error
from translate.routes.prompt_formats import find_prompt_format

INDEX, HY = "IndexTeam/Index-Translate-2B", "hf.co/tencent/Hy-MT2-1.8B-GGUF:Q4_K_M"


def asking(desk, text):
    return next(request for request in desk.sim.requests if any(text in unit for unit in request.units))


@pytest.fixture
def walk(tmp_path):
    days = [f"On day {n} they went with Odile past the mill, where the river bends." for n in range(200)]
    return make_epub(tmp_path / "b.epub", [days])


@pytest.mark.parametrize(
    ("chosen", "model", "found"),
    [
        (None, INDEX, "index-translate"),
        (None, "/models/index_translate-9b.Q4_K_M.gguf", "index-translate"),
        (None, HY, "hy-mt"),
        (None, "tencent/Hy-MT2-30B-A3B", "hy-mt-30b"),
        (None, "hunyuan-turbo", None),
        ("Hy-MT2", "local", "hy-mt"),
        ("chat", INDEX, None),
    ],
)
def test_the_name_chooses_unless_the_user_does(chosen, model, found):
    form = find_prompt_format(chosen, model)
    assert (form and form.name) == found


@pytest.mark.parametrize("model", [INDEX, HY])
def test_a_book_comes_out_whole_with_its_names_and_its_report(desk, model):
    ran = desk.run("--model", model, "--parallel-workers", 2)
    desk.assert_whole()
    assert {tuple(m["role"] for m in request.messages) for request in desk.sim.all_requests} == {("user",)}
    assert not any(request.holds("[1]") or request.holds("[handoff]") for request in desk.sim.all_requests)
    names = desk.command("names", "--json").json()["names"]
    assert {"Odile"} <= {name["source"] for name in names if name["standing"] == "proposed"}
    assert "0 breaks" in ran.out


@pytest.mark.parametrize(
    ("model", "words", "sampling"),
    [
        (
            INDEX,
            ["翻译成中文（简体），", "1. 【硬性要求】专名/术语对照: Odile→奥迪尔\n", "【注意】Be terse.\n"],
            {"temperature": 0},
        ),
        (
            HY,
            ["translations:\nOdile translates to 奥迪尔\n\n", "into Chinese (Simplified)", "[Be terse.]"],
            {"temperature": 0.7, "top_p": 0.6, "top_k": 20, "repetition_penalty": 1.05},
        ),
    ],
)
def test_each_gets_its_makers_prompt_and_sampling(open_desk, walk, tmp_path, model, words, sampling):
    desk = open_desk(walk)
    (tmp_path / "names.txt").write_text("Odile = 奥迪尔", encoding="utf-8")
    desk.run(
        "--model", model, "--glossary", tmp_path / "names.txt", "--prompt", "Be terse.", "--test_num", 30
    )
    request = asking(desk, "On day 20 ")
    assert [each for each in words if each not in request.text] == []
    assert sampling.items() <= request.body.items()
    before = int(request.units[0].split()[2]) - 1
    assert f"On day {before} " in request.text
    assert desk.sim.translate(f"On day {before} ") in request.text


def test_the_users_sampling_wins_and_a_refused_field_is_left_out(desk):
    unknown = error(400, "Unrecognized request argument supplied: top_k", "unknown_parameter")
    desk.sim.choose_for_all(lambda request: (lambda _: unknown) if "top_k" in request.body else None)
    desk.run("--model", HY, "--temperature", 0.1, "--test")
    body = desk.sim.requests[-1].body
    assert (body["temperature"], body["top_p"], "top_k" in body) == (0.1, 0.6, False)


def translates_the_background(answer):
    has_background = "Background" in answer.request.text and "On day" in answer.request.text
    return replace(answer, before=["这是前面的文字。"] * has_background)


@pytest.mark.parametrize(
    "fault", [faults.merged, faults.refusal, faults.echo, faults.cut_short, faults.think_tags, faults.chatter]
)
def test_a_faulty_reply_never_reaches_the_book(desk, fault):
    desk.sim.choose_fault = lambda r: fault if len(desk.sim.requests) % 4 == 0 else None
    desk.run("--model", HY)
    desk.assert_whole()


def test_a_second_try_goes_without_the_text_before(open_desk, walk):
    desk = open_desk(walk)
    desk.sim.choose_fault = lambda request: translates_the_background
    desk.run("--model", HY)
    desk.assert_whole()


def test_the_flag_holds_for_redo_and_a_wrong_one_is_told_the_choices(desk):
    assert "chat, index-translate, hy-mt" in desk.run("--prompt-format", "sakura", code=2).err
    desk.run("--prompt-format", "index-translate", "--test")
    desk.command("redo", "--chapters", 1, "--hint", "More formal.")
    assert all(words in desk.sim.requests[-1].text for words in ("【源文】", "More formal."))


def test_the_forecast_walks_the_same_requests(open_desk, walk):
    desk = open_desk(walk)
    flags = ("--language", "zh-hans", *desk.route, "--model", INDEX, "--json")
    expected = desk.command("forecast", *flags).json()
    desk.run("--model", INDEX)
    assert expected["requests"] == len(desk.sim.requests)


@pytest.mark.parametrize("past", [3, 5])
def test_a_model_that_keeps_losing_count_gets_smaller_groups(open_desk, tmp_path, past):
    days = [f"On day {n} they went past the mill{', and on' * (n % 7)}." for n in range(200)]
    desk = open_desk(make_epub(tmp_path / "b.epub", [days]))
    desk.sim.choose_fault = lambda request: faults.loses_count(past)
    assert "losing count" in desk.run().out
    later = desk.sim.requests[desk.sim.requests.index(asking(desk, "On day 150 ")) :]
    assert past / 2 < max(len(request.units) for request in later) <= past
    desk.assert_whole()


def test_one_hard_paragraph_does_not_shrink_the_groups(open_desk, walk):
    desk = open_desk(walk)
    desk.sim.choose_fault = lambda r: faults.loses_count(1) if "On day 3 " in r.text else None
    desk.run()
    assert len(asking(desk, "On day 150 ").units) == 16


def test_no_doubtful_word_is_put_to_a_model_that_cannot_decline_it(open_desk, tmp_path):
    days = [f"On day {n} they met Odile, and he said, “Avast, there.”" for n in range(6)]
    desk = open_desk(make_epub(tmp_path / "b.epub", [days]))
    assert "Avast" in desk.command("names", "--candidates").out
    desk.run("--model", INDEX)
    desk.command("redo", "--chapters", 1)
    assert [unit for unit in desk.sent() if " " not in unit] == ["Odile"]
