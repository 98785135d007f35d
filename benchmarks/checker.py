"""The checker on human translations, as they are and with drift put in. Run: python -m benchmarks.checker

SEAMLINE_SHARED names the folder that holds parallel/. Names are respelt where the checker finds them in the
unchanged text, so recall leaves out the names for which it finds no rendering; the first table counts those.
"""

import os
import random
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from pathlib import Path

from benchmarks.tables import Table
from glossary import Report, Row, check
from glossary.findings import NameFinding
from glossary.matching import Matcher
from glossary.text.scripts import script_of
from glossary.tsv import read_rows

TEXTS = ("acts.en-zh", "acts.en-ru", "canterville.en-fr", "snow-queen.ja-en")
EXTENTS = ("after a seam", "one window", "scattered")
KINDS = ("near spelling", "another spelling", "untranslated")
SYLLABLES = {
    "LATIN": ["ka", "lo", "mir", "den", "tu", "vas", "ri", "bel", "zo", "nak", "fen", "gor"],
    "CYRILLIC": ["ка", "ло", "мир", "ден", "ту", "вас", "ри", "бел", "зо", "нак", "фен", "гор"],
    "KATAKANA": list("カロミデトバリベゾナフゴ"),
    # Half of these are not among the characters that the checker knows as spelling foreign names.
    "CJK": list("柯洛森黛圖瓦芮貝佐娜霖嵐璐楷崙蔻婷朔珂禮"),
}
WINDOWS = 6
NAMES_A_TRIAL = 8
SEEDS = 3


@dataclass(frozen=True)
class Text:
    title: str
    rows: list[Row]
    seams: list[str]
    unchanged: Report
    seconds: float


def main() -> int:
    shared = os.environ.get("SEAMLINE_SHARED")
    if not shared:
        sys.exit("Set SEAMLINE_SHARED to the folder that holds parallel/.")
    texts = list(_texts(Path(shared, "parallel")))
    header = ["Unchanged text", "Names", "With a rendering", "Judged", "Flagged", "CPU"]
    print(Table(header, [_as_it_is(text) for text in texts]), end="\n\n")

    by_text: defaultdict[str, Counter[str]] = defaultdict(Counter)
    by_drift: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for text, extent, kind, seed in product(texts, EXTENTS, KINDS, range(SEEDS)):
        counts = trial(text, extent, kind, random.Random(f"{text.title} {extent} {kind} {seed}"))
        by_text[text.title] += counts
        by_text["All"] += counts
        by_drift[f"{extent}, {kind}"] += counts
    by_text["All"] = by_text.pop("All")
    for title, scores in (("Respelt text", by_text), ("Drift", by_drift)):
        header = [title, "Name precision", "Recall, 2+ rows", "Recall, 1 row", "Row precision", "Row recall"]
        print(Table(header, [[key, *_scores(counts)] for key, counts in scores.items()]), end="\n\n")
    return 0


def trial(text: Text, extent: str, kind: str, chance: random.Random) -> Counter[str]:
    """Respell a few names. What the unchanged text already had flagged counts neither way."""
    rows, respelt = list(text.rows), {}
    names = [name for name in text.unchanged.names if _can_drift(name, text.unchanged)]
    for name in chance.sample(names, min(NAMES_A_TRIAL, len(names))):
        rival = name.source if kind == "untranslated" else _respelt(name.rendering, kind, chance)
        if changed := _respell(rows, name, rival, _stretch(name, extent, len(rows), chance), text.unchanged):
            respelt[name.source] = changed

    flagged = _flagged(check(rows, text.seams))
    counts = Counter[str]()
    for source, changed in respelt.items():
        size = "several" if len(changed) > 1 else "one"
        broken = {each.position for each in flagged[source].breaks} if source in flagged else set()
        counts.update({size: 1, f"{size} found": source in flagged})
        counts.update({"rows": len(changed), "rows found": len(broken & changed)})
    for source in flagged.keys() - _flagged(text.unchanged).keys():
        counts.update(
            {"flagged": 1, "flagged rightly": source in respelt, "breaks": len(flagged[source].breaks)}
        )
    return counts


def _texts(folder: Path) -> Iterator[Text]:
    for name, backwards in product(TEXTS, (False, True)):
        rows = read_rows(folder / f"{name}.tsv")
        title, _, languages = name.partition(".")
        if backwards:
            rows = [Row(row.id, row.target, row.source) for row in rows]
        seams = [rows[len(rows) * nth // WINDOWS].id for nth in range(1, WINDOWS)]
        start = time.process_time()
        report = check(rows, seams)
        direction = " to ".join(languages.split("-")[:: -1 if backwards else 1])
        yield Text(f"{title}, {direction}", rows, seams, report, time.process_time() - start)


def _as_it_is(text: Text) -> list[object]:
    report = text.unchanged
    rendered = sum(bool(name.rendering) for name in report.names)
    judged = _share(report.judged, report.occurrences)
    return [text.title, len(report.names), rendered, judged, len(_flagged(report)), f"{text.seconds:.1f} s"]


def _flagged(report: Report) -> dict[str, NameFinding]:
    return {name.source: name for name in report.names if name.breaks or name.suspect}


def _can_drift(name: NameFinding, report: Report) -> bool:
    """A name of its own: respelling 猶太 would change Jew, Jews and Judæa at once."""
    own = name.rendering
    shared = any(other is not name and own[:4] in other.rendering for other in report.names)
    is_plain = len(own) > 1 and own.isalpha() and not own[0].islower() and script_of(own) in SYLLABLES
    return is_plain and name.kept >= 4 and not (shared or name.breaks or name.suspect)


def _respelt(rendering: str, kind: str, chance: random.Random) -> str:
    syllables = [each for each in SYLLABLES[script_of(rendering)] if each[-1] not in rendering]
    if kind == "another spelling":
        return "".join(chance.choices(syllables, k=3)).capitalize()
    # The last letter of a declined word is its ending, and another ending is no drift.
    at = chance.randrange(rendering[0].isupper(), len(rendering) - (script_of(rendering) == "CYRILLIC"))
    return rendering[:at] + chance.choice(syllables)[-1] + rendering[at + chance.randrange(2) :]


def _stretch(name: NameFinding, extent: str, size: int, chance: random.Random) -> Sequence[int]:
    """The rows to change. The name's first two uses stay, so that the old spelling is the one that stands."""
    kept = [each.position for each in name.occurrences if each.verdict == "kept"]
    if extent == "scattered":
        return chance.sample(kept[2:], max(1, len(kept) // 5))
    edges = [size * nth // WINDOWS for nth in range(WINDOWS + 1)]
    later = [
        nth
        for nth in range(WINDOWS)
        if edges[nth] > kept[1] and any(edges[nth] <= at < edges[nth + 1] for at in kept)
    ]
    if not later:
        return []
    window = chance.choice(later)
    return range(edges[window], size if extent == "after a seam" else edges[window + 1])


def _respell(
    rows: list[Row], name: NameFinding, rival: str, stretch: Sequence[int], report: Report
) -> set[int]:
    """Change the rows in place, keeping each form's ending. Return those of the name's rows that changed."""
    matcher = Matcher([name.rendering], report.settings.target_language, loose=True)
    changed = set()
    for position in stretch if rival != name.rendering else ():
        target = rows[position].target
        for _, start, end, _ in reversed(matcher.matches(target)):
            stem = _shared_opening(name.rendering, target[start:end])
            new = (
                rival
                if rival == name.source
                else rival.removesuffix(name.rendering[len(stem) :]) + target[start + len(stem) : end]
            )
            if stem and new != target[start:end]:
                target = target[:start] + new + target[end:]
                changed.add(position)
        rows[position] = replace(rows[position], target=target)
    return changed & {each.position for each in name.occurrences}


def _shared_opening(one: str, other: str) -> str:
    return next(one[:size] for size in range(len(one), -1, -1) if other.startswith(one[:size]))


def _scores(counts: Counter[str]) -> list[str]:
    pairs = [
        ("flagged rightly", "flagged"),
        ("several found", "several"),
        ("one found", "one"),
        ("rows found", "breaks"),
        ("rows found", "rows"),
    ]
    return [_share(counts[part], counts[whole]) for part, whole in pairs]


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%} of {whole:,}" if whole else "none"


if __name__ == "__main__":
    sys.exit(main())
