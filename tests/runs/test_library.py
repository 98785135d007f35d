"""The library, with a caller's own model."""

import re

import pytest

import translate
from tests.epubs import paragraphs
from tests.runs.desk import ROOT, SALTMARSH, copy_of


class Backwards:
    name = "backwards"

    def complete(self, messages, max_tokens):
        lines = re.findall(r"^(\[\d+\]) (.*)", messages[-1].content, re.MULTILINE)
        return translate.Reply(
            "\n".join(f"{n} {re.sub('[A-Za-z]+', lambda w: w[0][::-1], text)}" for n, text in lines)
        )


def test_translate_build_and_report_with_a_callers_model(tmp_path):
    book, seen = copy_of(SALTMARSH, tmp_path), []
    result = translate.translate_book(
        str(book), "French", Backwards(), listener=translate.Listener(on_progress=seen.append)
    )
    assert result.outputs == (tmp_path / "saltmarsh_bilingual.epub",)
    assert result.failed == {}
    assert [each.share for each in seen] == sorted(each.share for each in seen)
    assert (seen[0].done, seen[-1].done, seen[-1].total, seen[-1].share) == (0, 66, 66, 1)
    assert "ehT royevruS" in paragraphs(
        translate.build_edition(book, output=translate.Output(bilingual=False))
    )
    ilse = next(name for name in translate.report_book(book).names if name.source == "Ilse")
    assert (ilse.rendering, ilse.breaks) == ("eslI", ())


def test_an_error_in_a_callers_model_is_the_callers_to_see(tmp_path):
    class Broken(Backwards):
        def complete(self, messages, max_tokens):
            raise KeyError("mine")

    with pytest.raises(KeyError, match="mine"):
        translate.translate_book(
            copy_of(SALTMARSH, tmp_path), "fr", Broken(), options=translate.Options(lanes=2)
        )
    assert translate.translate_book(tmp_path / SALTMARSH.name, "fr", Backwards()).failed == {}


def test_every_public_name_exists_and_is_in_the_manual():
    manual = (ROOT / "docs" / "library.md").read_text(encoding="utf-8")
    for name in translate.__all__:
        assert getattr(translate, name).__name__ == name
        assert f"`{name}" in manual
