"""Every word of the screens is in the Chinese catalogue, and none of them is jargon."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest
from jinja2 import Environment, nodes

import translate.web
from translate import AccessError, InputError, Paused
from translate.session.checks.flaws import Flaw
from translate.web import words

WEB = Path(translate.web.__file__).parent


def phrases():
    found = []
    for path in sorted(WEB.rglob("*.py")):
        calls = (node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call))
        found += [call.args[0].value for call in calls if getattr(call.func, "id", "") == "_"]
    for path in sorted(WEB.rglob("*.html")):
        calls = Environment().parse(path.read_text("utf-8")).find_all(nodes.Call)
        found += [call.args[0].value for call in calls if getattr(call.node, "name", "") == "_"]
    return list(dict.fromkeys([*found, *map(words.in_plain_words, Flaw)]))


def fields(text):
    return {field for _, field, _, _ in Formatter().parse(text) if field}


@pytest.fixture
def chinese():
    words.speak("zh-CN")
    yield words.catalogue("zh-Hans")
    words.speak("")


def test_the_catalogue_has_every_phrase_and_no_other(chinese):
    assert set(phrases()) ^ chinese.keys() == set()


def test_each_phrase_keeps_its_fields(chinese):
    assert [english for english, text in chinese.items() if fields(english) != fields(text)] == []


def test_no_phrase_is_jargon():
    jargon = re.compile(r"\b(units?|threshold|lanes?|seams?|handoffs?|markers?|stores?|renderings?)\b(?!})")
    assert [text for text in phrases() if jargon.search(text)] == []


@pytest.mark.parametrize(
    ("accepted", "language"),
    [
        ("zh-CN,zh;q=0.9,en;q=0.8", "zh-Hans"),
        ("fr-FR, zh;q=0.5", "zh-Hans"),
        ("en-GB,zh;q=0.9", "en"),
        ("*", "en"),
    ],
)
def test_the_browser_chooses_the_language(accepted, language, chinese):
    words.speak(accepted)
    assert words.spoken() == language


def test_a_flaw_keeps_the_books_own_words(chinese):
    assert words.flaw(f"{Flaw.LEFTOVER}: captain") == "有词没有译成目标语言: captain"


@pytest.mark.parametrize(
    ("error", "detail", "boxes"),
    [
        (
            Paused("Paused after 7 attempts. It is down. The same command resumes."),
            "Paused after 7 attempts. It is down.",
            [],
        ),
        (
            InputError("The book has no chapter 9. `translate inspect` gives them."),
            "The book has no chapter 9.",
            [],
        ),
        (
            InputError("`chapters` names no unit of {shelf}/a.txt."),
            "“Chapters” names no paragraph of a.txt.",
            ["chapters"],
        ),
        (InputError("{shelf}/.seamline/tmpab_1/a.epub is empty."), "a.epub is empty.", []),
        (AccessError("It said no; check `key`."), "It said no; check “Key”.", ["key"]),
    ],
)
def test_an_error_loses_what_is_for_a_terminal(error, detail, boxes, tmp_path):
    trouble = words.explain(type(error)(str(error).format(shelf=tmp_path)), tmp_path)
    assert (trouble.detail, trouble.fields) == (detail, boxes)
