"""Typography in a built edition, and not in the store."""

import translate
from tests.epubs import make_epub, paragraphs
from tests.runs.desk import KEY, cli
from tests.simulator import Replay

ROWS = {
    '"Is the ferry late?" she asked.': '"Kommt die Fähre zu spät?", fragte sie.',
    '"Perhaps... I do not know."': "»Vielleicht... Ich weiß es nicht.«",
}


def test_an_edition_is_typeset_but_for_edits_and_unless_it_is_turned_off(tmp_path):
    book = make_epub(tmp_path / "ferry.epub", [list(ROWS)])
    with Replay(ROWS) as endpoint:
        route = ["--api_base", endpoint.url, "--model", "simulated", "--key", KEY, "--glossary-auto", "off"]
        cli(book, "--language", "de", "--single_translate", *route)

    def built(*flags):
        assert cli("build", book, "--single_translate", *flags).code == 0
        return paragraphs(tmp_path / "ferry_de.epub")[-2:]

    assert built() == ["„Kommt die Fähre zu spät?“, fragte sie.", "„Vielleicht… Ich weiß es nicht.“"]
    assert built("--no-typography") == list(ROWS.values())
    project = translate.Project(book)
    unit = next(unit for unit in project.units().units if unit.source.startswith('"Perhaps'))
    project.edit(unit.key, '"Wer weiß..."')
    assert built() == ["„Kommt die Fähre zu spät?“, fragte sie.", '"Wer weiß..."']
