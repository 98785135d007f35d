"""How many recurring names discovery finds in real fiction.

Run: python -m benchmarks.discovery [-v] [--without-extras] [zh ja ko en]

SEAMLINE_GUOFENG, SEAMLINE_KOCONOVEL and SEAMLINE_LITBANK name checkouts of those repositories, and
SEAMLINE_SHARED the folder that holds books/. A language whose variable is unset is skipped.
"""

import json
import os
import sys
import time
import tomllib
import zipfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from lxml import etree

from benchmarks.tables import Table
from glossary.discovery import find_candidates, japanese, korean

LABELS = tomllib.loads(Path(__file__).with_name("labels").joinpath("names.toml").read_text("utf-8"))
RECURRING = 3


@dataclass(frozen=True)
class Story:
    texts: list[str]
    labels: dict[str, str]
    readings: dict[str, str] = field(default_factory=dict)


def main() -> int:
    sources = {
        "zh": ("SEAMLINE_GUOFENG", _web_novels),
        "ja": ("SEAMLINE_SHARED", _kusamakura),
        "ko": ("SEAMLINE_KOCONOVEL", _korean_stories),
        "en": ("SEAMLINE_LITBANK", _english_excerpts),
    }
    chosen = [each for each in sys.argv[1:] if each in sources] or sources
    if "--without-extras" in sys.argv:
        japanese.has_segmenter = korean.has_segmenter = lambda: False
    rows = [
        _measure(language, list(read(Path(os.environ[variable]))))
        for language, (variable, read) in sources.items()
        if language in chosen and variable in os.environ
    ]
    print(Table(["Language", "Texts", "Names found", "Terms found", "Candidates a name", "CPU"], rows))
    return 0


def _measure(language: str, stories: list[Story]) -> list[object]:
    counts, start = Counter[str](), time.process_time()
    for story in stories:
        candidates = find_candidates(story.texts, language, story.readings)
        found = {form for each in candidates for form in (each.source, *each.forms)}
        counts["candidates"] += len(candidates)
        for kind, labels in story.labels.items():
            names = [label.replace("_", " ").split("/") for label in labels.split()]
            missed = [forms[0] for forms in names if found.isdisjoint(forms)]
            counts.update({kind: len(names), f"{kind} found": len(names) - len(missed)})
            if missed and "-v" in sys.argv:
                print(f"{language}, {kind} missed:", *missed)
    shares = [
        f"{counts[f'{kind} found'] / counts[kind]:.0%} of {counts[kind]}" if counts[kind] else ""
        for kind in ("names", "terms")
    ]
    each = f"{counts['candidates'] / counts['names']:.1f}"
    return [language, len(stories), *shares, each, f"{time.process_time() - start:.1f} s"]


def _web_novels(folder: Path) -> Iterator[Story]:
    for number, labels in LABELS["zh"].items():
        path = folder / f"WMT2024_Testset/Chinese-English/TEST_3_Input/{number}.zh"
        yield Story(path.read_text("utf-8").splitlines(), labels)


def _kusamakura(folder: Path) -> Iterator[Story]:
    texts, readings = [], {}
    with zipfile.ZipFile(folder / "books/kusamakura-japanese-vertical-writing.epub") as book:
        for name in sorted(name for name in book.namelist() if name.endswith(".xhtml")):
            page = etree.fromstring(book.read(name))
            for ruby in page.iterfind(".//{*}ruby"):
                base = "".join(ruby.xpath("text() | *[local-name() = 'rb']/text()"))
                readings[base.strip()] = ruby.findtext("{*}rt", "")
            etree.strip_elements(page, "{*}rt", "{*}rp", "{*}head", with_tail=False)
            texts += filter(None, map(str.strip, "".join(page.itertext()).splitlines()))
    yield Story(texts, LABELS["ja"]["kusamakura"], readings)


def _korean_stories(folder: Path) -> Iterator[Story]:
    for number, labels in LABELS["ko"].items():
        (path,) = folder.glob(f"data/jsonl/{number}_*/text.jsonl")
        parts = (json.loads(line)["text"] for line in path.read_text("utf-8").splitlines())
        yield Story([text for part in parts for text in part.splitlines()], labels)


def _english_excerpts(folder: Path) -> Iterator[Story]:
    """A name is a proper mention that recurs. One with a title or an article is also found without it."""
    for path in sorted(folder.glob("coref/tsv/*.ann")):
        marks = (line.split("\t") for line in path.read_text("utf-8").splitlines())
        names = Counter(mark[6] for mark in marks if mark[0] == "MENTION" and mark[8] == "PROP")
        labels = [
            "/".join(dict.fromkeys("_".join(words[cut:]) for cut in (0, len(words) > 1)))
            for name, count in names.items()
            if count >= RECURRING and (words := name.split())
        ]
        yield Story(path.with_suffix(".txt").read_text("utf-8").splitlines(), {"names": " ".join(labels)})


if __name__ == "__main__":
    sys.exit(main())
