"""How many mentions of each name carry one rendering in a translated book, counted without the checker.

    python -m benchmarks.mentions book.epub Ilse=伊尔莎 Rusk=鲁斯克

List the names before the run. Read the translation for each one's commonest rendering in the target's
script, and leave it empty if there is none. A mention that is left out, or not translated, is a miss.
"""

import re
import sys

import translate
from benchmarks.tables import Table


def main(book: str, *pairs: str) -> None:
    project = translate.Project(book)
    units = project.units(limit=project.outline().total).units
    rows, kept_in_all, mentions_in_all = [], 0, 0
    for name, _, rendering in (pair.partition("=") for pair in pairs):
        counts = [(_count(name, unit.source), _count(rendering, unit.target or "")) for unit in units]
        kept, mentions = sum(map(min, counts)), sum(in_source for in_source, _ in counts)
        rows.append([name, rendering, kept, mentions])
        kept_in_all, mentions_in_all = kept_in_all + kept, mentions_in_all + mentions
    print(
        Table(["Name", "Rendering", "Kept", "Mentions"], [*rows, ["All", "", kept_in_all, mentions_in_all]])
    )


def _count(words: str, text: str) -> int:
    """Latin letters must end the word, so that Rhodes is not taken for Rhode."""
    whole = rf"(?<![A-Za-z]){re.escape(words)}(?![A-Za-z])" if words.isascii() else re.escape(words)
    return len(re.findall(whole, text)) if words else 0


if __name__ == "__main__":
    main(*sys.argv[1:])
