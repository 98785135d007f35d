"""moby-dick saved as hard-wrapped TXT, and by LibreOffice as DOCX and PDF: chapters, paragraphs and cost."""

import html
import re
import shutil
import textwrap
import zipfile
from collections.abc import Iterator
from pathlib import Path

from lxml import etree

from benchmarks.bench import LANGUAGE, MODEL, SEAMLINE, Bench, ask, flags_for
from benchmarks.process import ToolError, run
from benchmarks.tables import Table, Target, Targets
from tests.simulator import Simulator
from translate.formats import read
from translate.markers import plain

MARGIN = 70
Block = tuple[str, str]
"""A tag, h1 or p, and its text."""


def measure(bench: Bench) -> Iterator[Table | Targets]:
    epub = bench.book("moby-dick")
    blocks, epub_cost = _story(epub), _cost(bench.copy(epub), epub)
    paragraphs = [text for tag, text in blocks if tag == "p"]
    rows, targets = [], []
    for book in _saved(blocks, bench.scratch):
        sources = {" ".join(plain(unit.source).split()) for unit in read(book).units}
        lost = sum(text not in sources for text in paragraphs) / len(paragraphs)
        chapters = {each["number"] for each in ask("inspect", book)[0]["chapters"] if each["number"]}
        cost = _cost(bench.copy(book), epub) / epub_cost
        rows.append([book.suffix, len(chapters), f"{1 - lost:.1%}", f"{cost:.1%}"])
        targets += [
            Target(f"{book.suffix}: paragraphs not whole", lost, 0.02, style=".1%"),
            Target(f"{book.suffix}: cost, off the EPUB's", abs(cost - 1), 0.1, style=".1%"),
        ]
    yield Table(["Format", "Chapters", f"Whole, of {len(paragraphs):,}", "Cost, of the EPUB's"], rows)
    yield Targets(targets)


def _story(epub: Path) -> list[Block]:
    with zipfile.ZipFile(epub) as archive:
        members = sorted(name for name in archive.namelist() if re.search(r"chapter_\d+", name))
        pages = [etree.fromstring(archive.read(name)) for name in members]
    blocks = (
        (etree.QName(element).localname, " ".join("".join(element.itertext()).split()))
        for page in pages
        for element in page.iter("{*}h1", "{*}p")
    )
    return [(tag, text) for tag, text in blocks if any(map(str.isalpha, text))]


def _saved(blocks: list[Block], folder: Path) -> list[Path]:
    if not (office := shutil.which("soffice")):
        raise ToolError("LibreOffice is not installed.")
    text, page = folder / "moby.txt", folder / "moby.html"
    text.write_text("\n\n".join(textwrap.fill(words, MARGIN) for _, words in blocks), encoding="utf-8")
    body = "".join(f"<{tag}>{html.escape(words)}</{tag}>" for tag, words in blocks)
    page.write_text(f'<html lang="en"><meta charset="utf-8"><body>{body}</body></html>', encoding="utf-8")
    run([office, "--headless", "--convert-to", "docx:MS Word 2007 XML", page], folder)
    run([office, "--headless", "--convert-to", "pdf", page.with_suffix(".docx")], folder)
    return [text, page.with_suffix(".docx"), page.with_suffix(".pdf")]


def _cost(book: Path, epub: Path) -> float:
    with Simulator(epub, model=MODEL) as simulator:
        endpoint = flags_for(simulator.url)
        run([*SEAMLINE, book, "--language", LANGUAGE, *endpoint], book.parent)
    return simulator.cost()
