"""Three hard shapes of book: a long Chinese web novel, very many short units, and one huge paragraph."""

import hashlib
import json
import tempfile
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from benchmarks import release, web_novel
from benchmarks.bbook_maker import CACHE
from benchmarks.bench import SEAMLINE, Bench, flags_for
from benchmarks.process import ROOT, Spent, run
from benchmarks.tables import Table, Target, Targets
from tests.epubs import make_epub, paragraphs

CHARACTERS, NAMES, GLOSSARY_LINES = 3_000_000, 2000, 20_000
SHORT_UNITS, WORDS_A_UNIT, UNITS_A_FILE = 170_000, 6, 500
PARAGRAPH, PARTS = 2_000_000, 10


def measure(bench: Bench) -> Iterator[Table | Targets]:
    text = " ".join(paragraphs(bench.book("moby-dick")))
    then, now = _released(bench), _web_novel(bench, ROOT)
    short = bench.seamline(_short_units(text, bench.scratch / "short.epub")).spent
    whole, parts = (bench.seamline(_paragraphs(text, count, bench.scratch)).spent for count in (1, PARTS))
    spent = {
        **{f"The web novel: the {command}": each for command, each in now.items()},
        **{f"The web novel: the {command} of {release.COMMIT}": each for command, each in then.items()},
        f"{SHORT_UNITS:,} short units": short,
        "One paragraph of 2 MB": whole,
        "Ten of 0.2 MB": parts,
    }
    yield Table(
        ["Book", "CPU", "Peak memory"],
        [[name, f"{each.cpu:.1f} s", f"{each.megabytes:.0f} MB"] for name, each in spent.items()],
    )
    yield Targets(
        [
            *(
                Target(
                    f"The web novel: CPU of the {name}, over the release's",
                    now[name].cpu / then[name].cpu,
                    0.5,
                    0.25,
                )
                for name in now
            ),
            Target("Short units: peak memory, MB", short.megabytes, 450, 300, ".0f"),
            Target("One paragraph: CPU over that of ten", whole.cpu / parts.cpu, 1.5),
        ]
    )


def _web_novel(bench: Bench, code: Path) -> dict[str, Spent]:
    novel, folder = (
        web_novel.WebNovel(CHARACTERS, NAMES, GLOSSARY_LINES),
        Path(tempfile.mkdtemp(dir=bench.scratch)),
    )
    (book, glossary), settings = novel.write(folder), {"PYTHONPATH": str(code)}
    with web_novel.IntoEnglish(novel, bench.book("moby-dick")) as simulator:
        endpoint = flags_for(simulator.url)
        _, translating = run(
            [*SEAMLINE, book, "--language", "en", "--glossary", glossary, *endpoint], folder, settings
        )
    return {"run": translating, "report": run([*SEAMLINE, "report", book], folder, settings)[1]}


def _released(bench: Bench) -> dict[str, Spent]:
    """Kept between benchmarks, as the peer's results are."""
    fingerprint = hashlib.sha256(Path(web_novel.__file__).read_bytes()).hexdigest()[:12]
    stored = CACHE / f"web-novel-{release.COMMIT}-{fingerprint}.json"
    if bench.rerun_peer or not stored.exists():
        spent = _web_novel(bench, release.folder())
        stored.write_text(json.dumps({name: asdict(each) for name, each in spent.items()}))
    return {name: Spent(**each) for name, each in json.loads(stored.read_text()).items()}


def _short_units(text: str, path: Path) -> Path:
    words = text.split()
    units = [f"{n} {' '.join(words[n : n + WORDS_A_UNIT])}" for n in range(SHORT_UNITS)]
    return make_epub(
        path, [units[start : start + UNITS_A_FILE] for start in range(0, SHORT_UNITS, UNITS_A_FILE)]
    )


def _paragraphs(text: str, count: int, folder: Path) -> Path:
    text, size = text * 2, PARAGRAPH // count
    return make_epub(
        folder / f"{count}-paragraphs.epub", [[text[n * size : (n + 1) * size] for n in range(count)]]
    )
