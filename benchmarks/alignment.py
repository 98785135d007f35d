"""How often the reply checks pass a misplaced line, and how often they doubt a right one.

The replies are human translations, in groups of twelve rows, with one seeded fault a group.
SEAMLINE_SHARED names the folder that holds them, in parallel/.
"""

import os
import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from glossary.text.sentences import split_sentences
from glossary.tsv import read_rows
from translate.languages import find_language
from translate.session.checks.lines import Checks
from translate.session.pieces import Draft
from translate.session.wire import numbered, parse
from translate.unit import Unit

GROUP = 12
TEXTS = ("acts.en-zh", "acts.en-ru", "canterville.en-fr", "snow-queen.ja-en")
FAULTS: dict[str, Callable[[list[str], int], list[str]]] = {
    "None": lambda lines, at: lines,
    "All shifted by one": lambda lines, at: [*lines[1:], lines[0]],
    "One dropped, the rest renumbered": lambda lines, at: [*lines[:at], *lines[at + 1 :]],
    "Two merged, the rest renumbered": lambda lines, at: [
        *lines[:at],
        lines[at] + lines[at + 1],
        *lines[at + 2 :],
    ],
    "Two merged": lambda lines, at: [*lines[:at], lines[at] + lines[at + 1], "", *lines[at + 2 :]],
    "Two swapped": lambda lines, at: [*lines[:at], lines[at + 1], lines[at], *lines[at + 2 :]],
    "One split, the rest moved down": lambda lines, at: [*lines[:at], *_parted(lines[at]), *lines[at + 1 :]],
    "A last sentence left out": lambda lines, at: [*lines[:at], _parted(lines[at])[0], *lines[at + 1 :]],
}


def _parted(line: str) -> list[str]:
    """The line with its last sentence apart, if it has several."""
    *head, last = split_sentences(line)
    return ["".join(head).strip(), last.strip()] if head and any(map(str.isalpha, last)) else [line]


def tally(path: Path) -> Counter[tuple[str, bool, bool]]:
    """Lines by fault, by whether they are right, and by whether they passed."""
    rows, chance = [row for row in read_rows(path) if row.source and row.target], random.Random(1)
    source, target = map(find_language, path.stem.partition(".")[2].split("-"))
    checks, counts = Checks([row.source for row in rows], source, target), Counter[tuple[str, bool, bool]]()
    for start in range(0, len(rows) - GROUP, GROUP):
        part = rows[start : start + GROUP]
        group = [Draft(Unit(row.id, "", row.source)).pieces[0] for row in part]
        right = [row.target for row in part]
        for name, fault in FAULTS.items():
            lines = {n: line for n, line in enumerate(fault(right, chance.randrange(GROUP - 2)), 1) if line}
            flaws = checks.flaws(group, parse(numbered(lines.items()), GROUP), [[]] * GROUP)
            lines.pop(GROUP + 1, None)
            counts.update((name, line == right[n - 1], n not in flaws) for n, line in lines.items())
        for row in part:
            checks.learn(row.source, row.target)
    return counts


def main() -> None:
    folder = Path(os.environ["SEAMLINE_SHARED"], "parallel")
    counts = sum((tally(folder / f"{text}.tsv") for text in TEXTS), Counter())

    def share(name: str, right: bool, passed: bool) -> str:
        total = counts[name, right, True] + counts[name, right, False]
        return f"{counts[name, right, passed] / total:.1%} of {total:,}" if total else ""

    print("| Fault | Wrong lines passed | Right lines doubted |\n|---|---|---|")
    for name in FAULTS:
        print(f"| {name} | {share(name, False, True)} | {share(name, True, False)} |")


if __name__ == "__main__":
    main()
