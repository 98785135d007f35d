"""The reply checks on what people and real systems wrote for WMT24's fiction.

SEAMLINE_WMT24 names the `txt` folder of github.com/wmt-conference/wmt24-news-systems; the suite is skipped
without it. SEAMLINE_CHECKOUT names another checkout to measure. Rows are labelled by the rules below, which
share nothing with the checks. A replayed system cannot obey a name table, so the runs keep none.
"""

import os
import re
import sqlite3
import subprocess
import tempfile
import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass
from html import escape
from pathlib import Path
from statistics import median

from benchmarks.bench import SEAMLINE, Bench, flags_for
from benchmarks.process import ToolError
from benchmarks.tables import Table, Target, Targets
from tests.epubs import make_epub
from tests.simulator import Replay

PAIRS = ("en-ja", "en-ru", "en-es", "en-uk", "en-hi", "en-is", "cs-uk")
PEOPLE = "people"
STRONG = ("Claude-3.5", "GPT-4", "Gemini-1.5-Pro", "Mistral-Large", "Llama3-70B", "Unbabel-Tower70B")
WEAK = ("Phi-3-Medium", "IKUN-C")
NONSENSE = "CycleL"
# The language asked for, the pair whose translations answer it, and the name that the message must hold.
NEIGHBOURS = (
    ("it", "en-es", "Spanish"),
    ("pt", "en-es", "Spanish"),
    ("ru", "en-uk", "Ukrainian"),
    ("uk", "en-ru", "Russian"),
    ("mr", "en-hi", "Hindi"),
    ("zh-hans", "en-ja", "Japanese"),
)
ROWS = 206
EXIT_CODES = (0, 3, 5)  # Whole, some units failed, stopped.
SCRIPTS = {
    "ja": ("CJK", "HIRAGANA", "KATAKANA"),
    "ru": ("CYRILLIC",),
    "uk": ("CYRILLIC",),
    "hi": ("DEVANAGARI",),
}
# Every refusal and remark in these files is in English, but for a few that come with a fence.
TALK = re.compile(r"(?i)\btranslat(?:e|ed|es|ing|ion|ions)\b|\bI apologi[sz]e\b|\bthe context\b|\bas an AI\b")
FAULTS = {"fence": "Fences", "script": "Rows in a wrong script", "refusal": "Refusals and chatter"}


@dataclass(frozen=True)
class Ran:
    code: int
    said: str
    stored: Mapping[str, tuple[str | None, str]]
    """Each source's translation and flaw."""
    asked_again: set[str]


def measure(bench: Bench) -> Iterator[Table | Targets]:
    if not (folder := os.environ.get("SEAMLINE_WMT24")):
        yield Table(["Skipped"], [["SEAMLINE_WMT24 is not set"]])
        return
    texts = {pair: read_pair(Path(folder), pair) for pair in PAIRS}
    counts = {pair: _tally(bench, pair, systems) for pair, systems in texts.items()}
    total = counts["All"] = sum(counts.values(), Counter[str]())
    yield Table(
        [
            "Pair",
            "Good rows",
            "Lost",
            "Asked again",
            "Listed",
            *(f"{each} unlisted" for each in FAULTS.values()),
        ],
        [
            [pair, *(n[key] for key in ("good", "lost", "again", "listed"))]
            + [f"{n[f'{fault} unlisted']} of {n[fault]}" for fault in FAULTS]
            for pair, n in counts.items()
        ],
    )
    yield Table(["The nonsense system's rows", "Unlisted in a book"], [[total["nonsense"], total["passed"]]])
    stops = [
        (code, name, _run(bench, pair[:2], code, texts[pair][PEOPLE])) for code, pair, name in NEIGHBOURS
    ]
    yield Table(
        ["Asked for", "Answered in", "Exit code", "Cause named", "Rows stored"],
        [
            [code, name, ran.code, name in ran.said, sum(bool(target) for target, _ in ran.stored.values())]
            for code, name, ran in stops
        ],
    )
    unnoticed = sum(ran.code == 0 or name not in ran.said for _, name, ran in stops)
    yield Targets(
        [
            Target("Good rows lost", total["lost"] / total["good"], 0.001, style=".2%"),
            Target("Good rows asked for again", total["again"] / total["good"], 0.02, style=".2%"),
            Target("Fences unlisted", total["fence unlisted"], 0, style="d"),
            Target("Rows in a wrong script unlisted", total["script unlisted"], 0, style="d"),
            Target("Refusals unlisted", total["refusal unlisted"] / total["refusal"], 0.05, style=".1%"),
            Target("Runs in a neighbouring language that did not stop and name it", unnoticed, 0, style="d"),
        ]
    )


def read_pair(folder: Path, pair: str) -> dict[str, dict[str, str]]:
    """Each system's translations by source. `cs-uk` has no fiction, so its personal writing stands in."""

    def lines(path: str) -> list[str]:
        return [" ".join(line.split()) for line in (folder / path).read_text("utf-8").split("\n")]

    domain = "personal" if pair == "cs-uk" else "literary"
    chosen = [at for at, line in enumerate(lines(f"documents/{pair}.docs")) if line.startswith(domain)][:ROWS]
    files = {
        path.stem: f"system-outputs/{pair}/{path.name}" for path in folder.glob(f"system-outputs/{pair}/*")
    }
    sources = lines(f"sources/{pair}.txt")
    written = {name: lines(path) for name, path in {PEOPLE: f"references/{pair}.refA.txt", **files}.items()}
    return {name: {sources[at]: each[at] for at in chosen} for name, each in written.items()}


def faults_of(source: str, target: str, language: str) -> set[str]:
    """A wrong script is most of a row's letters, if they are more than a name's few."""
    scripts = [unicodedata.name(letter, "") for letter in target if letter.isalpha()]
    foreign = sum(not script.startswith(SCRIPTS.get(language, "LATIN")) for script in scripts)
    found = {
        "fence": "```" in target,
        "script": foreign > max(len(scripts) / 2, 12),
        "refusal": TALK.search(target) and not TALK.search(source),
    }
    return {fault for fault, is_there in found.items() if is_there}


def is_good(systems: Mapping[str, Mapping[str, str]], name: str, source: str, language: str) -> bool:
    """A person's row; or a strong model's that has none of the faults, and about the others' length."""
    target, usual = systems[name][source], median(len(rows[source]) for rows in systems.values())
    is_sound = (
        target and not faults_of(source, target, language) and usual / 2 - 10 < len(target) < 2 * usual + 10
    )
    return name == PEOPLE or (name in STRONG and bool(is_sound))


def _tally(bench: Bench, pair: str, systems: Mapping[str, Mapping[str, str]]) -> Counter[str]:
    counts, (source_language, language) = Counter[str](), pair.split("-")
    for name in filter(systems.__contains__, (PEOPLE, *STRONG, *WEAK, NONSENSE)):
        ran = _run(bench, source_language, language, systems[name])
        for source, written in systems[name].items():
            target, flaw = ran.stored.get(source, (source, ""))  # A row with no letters is never sent.
            if name == NONSENSE:
                counts.update(nonsense=1, passed=bool(target and not flaw))
                continue
            if is_good(systems, name, source, language):
                again = source in ran.asked_again
                counts.update(good=1, lost=not target, again=again, listed=bool(target and flaw))
            counts.update(faults_of(source, written, language))
            if target and not flaw:
                counts.update(f"{fault} unlisted" for fault in faults_of(source, target, language))
    return counts


def _run(bench: Bench, source_language: str, language: str, rows: Mapping[str, str]) -> Ran:
    folder = Path(tempfile.mkdtemp(dir=bench.scratch))
    # In blocks of their own, two rows with no stop between them are not taken for one paragraph.
    page = "".join(f"<blockquote><p>{escape(source)}</p></blockquote>" for source in rows)
    book = make_epub(folder / "book.epub", {"rows.xhtml": page}, title="1", language=source_language)
    checkout = os.environ.get("SEAMLINE_CHECKOUT", str(Path(__file__).parents[2]))
    with Replay(rows) as replay:
        route = flags_for(replay.url)
        process = subprocess.run(
            [*SEAMLINE, str(book), "--language", language, "--glossary-auto", "off", *route],
            cwd=folder,
            env={"PATH": os.defpath, "HOME": str(folder), "PYTHONUTF8": "1", "PYTHONPATH": checkout},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
        )
    if process.returncode not in EXIT_CODES:
        raise ToolError(f"The run exited with {process.returncode}:\n{process.stderr[-2000:]}")
    with closing(sqlite3.connect(next(folder.glob("*.db")))) as store:
        units = store.execute("SELECT source, target, flaw FROM units").fetchall()
    stored = {source: (target, flaw) for source, target, flaw in units if source in rows}
    if unsent := [source for source in rows if source not in stored and any(map(str.isalpha, source))]:
        raise ToolError(f"This row is no unit of its own: {unsent[0]}")
    again = {source for source in rows if replay.times_asked(source) > 1}
    return Ran(process.returncode, process.stderr, stored, again)
