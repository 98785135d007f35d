"""The checker on real translations of fiction. Run: python -m benchmarks.real_drift [-v] [--people]

SEAMLINE_WMT24 names the txt/ folder of wmt-conference/wmt24-news-systems, and SEAMLINE_SHARED the folder that
holds parallel/. SEAMLINE_LITERARY, SEAMLINE_BIBLES and SEAMLINE_ALIGNED name checkouts of
marzenakrp/LiteraryTranslation, scrollmapper/bible_databases and bilinguator/aligned-texts. Each may be unset.
"""

import csv
import os
import sys
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path

import regex

from benchmarks.tables import Table
from glossary import Report, Row, check
from glossary.findings import NameFinding
from glossary.tsv import read_rows

LABELS = tomllib.loads(Path(__file__).with_name("labels").joinpath("spellings.toml").read_text("utf-8"))
TARGETS = ("ja", "ru", "uk", "es")
BIBLES = {"PolUGdanska": "pl", "CzeBKR": "cs", "CzeCSP": "cs"}
NOVELS = ("the_canterville_ghost", "pinocchio")
NONSENSE = ("Cycle", "TSU", "MSLC")
WORD = regex.compile(
    r"[ァ-ヺー]+|象牙|香里|夜明け|(?=\p{Lu})[\p{Latin}\p{Cyrillic}'’]*[\p{Latin}\p{Cyrillic}]"
)
VERBOSE = "-v" in sys.argv


def main() -> int:
    if (folder := os.environ.get("SEAMLINE_WMT24")) and "--people" not in sys.argv:
        counts = {target: _systems(Path(folder), target) for target in TARGETS}
        counts["All"] = sum(counts.values(), Counter())
        rows = [
            [
                target,
                each["systems"],
                _share(each["right"], each["flagged"]),
                _share(each["right"], each["drifts"]),
            ]
            for target, each in counts.items()
        ]
        print(Table(["English into", "Translations", "Precision", "Recall"], rows), end="\n\n")
    people: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for title, rows, source, target in _by_people():
        report = check(rows, source_language=source, target_language=target)
        people[target].update(texts=1, names=len(report.names), flagged=len(_flagged(report)))
        for name in _flagged(report).values():
            _say(title, source, target, name.source, name.rendering, *{each.found for each in name.breaks})
    rows = [
        [target, each["texts"], _share(each["flagged"], each["names"])] for target, each in people.items()
    ]
    print(Table(["By people, into", "Texts", "Names flagged"], rows))
    return 0


def _systems(folder: Path, target: str) -> Counter[str]:
    """A flag on a name that has no label, such as Captain, counts as false."""
    counts, pair = Counter[str](), f"en-{target}"
    for path in sorted(folder.glob(f"system-outputs/{pair}/*.txt")):
        if path.stem.startswith(NONSENSE):
            continue
        rows = _fiction(folder, pair, path)
        flagged = _flagged(check(rows, source_language="en", target_language=target))
        spellings = {name: _spellings(name, rows) for name in LABELS["names"]}
        drifts = {
            name for name, found in spellings.items() if len(found) > 1 or (name in found and target != "es")
        }
        counts.update(systems=1, drifts=len(drifts), flagged=len(flagged), right=len(drifts & flagged.keys()))
        for name in sorted(drifts - flagged.keys()):
            _say("missed", target, path.stem, name, dict(spellings[name]))
        for name in sorted(flagged.keys() - drifts):
            found = {each.found for each in flagged[name].breaks}
            _say("false", target, path.stem, name, flagged[name].rendering, *found)
    return counts


def _spellings(name: str, rows: list[Row]) -> Counter[str]:
    """In the rows that mention the name. A spelling that is another with an ending is that other."""
    texts = [row.target for row in rows if regex.search(rf"\b{name}\b", row.source)]
    words = [
        word for text in texts for word in WORD.findall(text) if regex.match(LABELS["names"][name], word)
    ]
    ending = "[яиюї]" if name == "Itania" else LABELS["endings"]
    return Counter(regex.sub(rf"(?<=..)(?:{ending})$", "", word) for word in words)


def _fiction(folder: Path, pair: str, translation: Path) -> list[Row]:
    files = (folder / f"documents/{pair}.docs", folder / f"sources/{pair}.txt", translation)
    lines = zip(*(path.read_text("utf-8").split("\n") for path in files), strict=False)
    return [
        Row(str(number), source, target, document)
        for number, (document, source, target) in enumerate(lines)
        if document.startswith("literary")
    ]


def _by_people() -> Iterator[tuple[str, list[Row], str, str]]:
    """Where a Slavic text is the original, it stands as the translation of its own translation."""
    texts: defaultdict[tuple[str, str, str], list[Row]] = defaultdict(list)
    if folder := os.environ.get("SEAMLINE_LITERARY"):
        with Path(folder, "base_data/source_data.tsv").open(encoding="utf-8", newline="") as file:
            for each in csv.DictReader(file, delimiter="\t"):
                key = each["book"], each["source_lang"], each["target_lang"]
                texts[key].append(Row(each["id"], each["source"], each["target"]))
    if folder := os.environ.get("SEAMLINE_WMT24"):
        texts["WMT24", "cs", "uk"] = _fiction(
            Path(folder), "cs-uk", Path(folder, "references/cs-uk.refA.txt")
        )
    if (folder := os.environ.get("SEAMLINE_BIBLES")) and (shared := os.environ.get("SEAMLINE_SHARED")):
        yield from _acts(Path(folder), Path(shared))
    if folder := os.environ.get("SEAMLINE_ALIGNED"):
        yield from _novels(Path(folder))
    for (title, source, target), rows in texts.items():
        if target in ("pl", "cs", "ru"):
            yield title, rows, source, target
        if source in ("pl", "cs", "ru"):
            yield title, [Row(row.id, row.target, row.source) for row in rows], target, source


def _acts(folder: Path, shared: Path) -> Iterator[tuple[str, list[Row], str, str]]:
    russian = read_rows(shared / "parallel/acts.en-ru.tsv")
    yield "Acts", russian, "en", "ru"
    for edition, language in BIBLES.items():
        text = (folder / f"formats/txt/{edition}.txt").read_text("utf-8")
        book = text.partition("### Acts")[2].partition("###")[0]
        verses = {f"Acts.{a}.{b}": verse for a, b, verse in regex.findall(r"\[(\d+):(\d+)\] +(.*)", book)}
        yield edition, [Row(row.id, row.source, verses.get(row.id, "")) for row in russian], "en", language


def _novels(folder: Path) -> Iterator[tuple[str, list[Row], str, str]]:
    for title, language in product(NOVELS, ("pl", "cs", "ru")):
        paths = [folder / f"texts/{title}/{title}_{each}.txt" for each in ("en", language)]
        if all(path.exists() for path in paths):
            sides = (regex.sub("<[^>]*>", " ", path.read_text("utf-8")).split("\n") for path in paths)
            yield (
                title,
                [Row(str(n), *pair) for n, pair in enumerate(zip(*sides, strict=False))],
                "en",
                language,
            )


def _flagged(report: Report) -> dict[str, NameFinding]:
    return {name.source: name for name in report.names if name.breaks or name.suspect}


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%} ({part} of {whole})" if whole else "none"


def _say(*words: object) -> None:
    if VERBOSE:
        print(*words)


if __name__ == "__main__":
    sys.exit(main())
