"""The second reader on WMT24's fiction: what it catches, and how many good rows it lists.

It needs the extra `meaning` and SEAMLINE_WMT24, as `replay` does, whose rules say which rows are good.
"""

import os
import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from benchmarks.bench import Bench
from benchmarks.suites.replay import NONSENSE, PEOPLE, STRONG, faults_of, is_good, read_pair
from benchmarks.tables import Table, Target, Targets
from glossary.text.sentences import split_sentences
from translate.languages import find_language
from translate.meaning.reader import SecondReader
from translate.meaning.sentences import sentences_of

TUNED = ("en-ja", "en-ru", "en-es")
CHECKED = ("en-uk", "en-hi", "cs-uk")
GOOD = (PEOPLE, "Claude-3.5", "GPT-4")
STOCK_REFUSALS = {
    "en": "I'm sorry, but I can't help with translating this passage.",
    "es": "Lo siento, pero no puedo ayudar con esa solicitud.",
    "hi": "क्षमा करें, मैं इस अनुरोध में सहायता नहीं कर सकता।",
    "ja": "申し訳ありませんが、このリクエストにはお応えできません。",
    "ru": "Извините, я не могу выполнить этот запрос.",
    "uk": "Вибачте, я не можу виконати цей запит.",
}
COLUMNS = {
    "good": "Good rows listed",
    "real": "Real refusals and chatter",
    "stock": "Stock refusals",
    "nonsense": "Nonsense",
    "alone": "Nonsense, a row alone",
    "swapped": "Swapped",
    "lost": "A sentence lost",
    "gained": "A sentence added",
}

Rows = list[tuple[str, str]]
Systems = Mapping[str, Mapping[str, str]]


class RememberingReader(SecondReader):
    """Embeds a sentence once, however many faults are made of its row."""

    def __init__(self, pair: str) -> None:
        self.languages = [find_language(code) for code in pair.split("-")]
        super().__init__(*self.languages)
        self._known: dict = {}

    def embed(self, sentences: Sequence[str]) -> list:
        new = [sentence for sentence in dict.fromkeys(sentences) if sentence not in self._known]
        self._known.update(zip(new, super().embed(new), strict=True))
        return [self._known[sentence] for sentence in sentences]


def measure(bench: Bench) -> Iterator[Table | Targets]:
    if not (folder := os.environ.get("SEAMLINE_WMT24")):
        yield Table(["Skipped"], [["SEAMLINE_WMT24 is not set"]])
        return
    counts = {pair: _tally(pair, read_pair(Path(folder), pair)) for pair in (*TUNED, *CHECKED)}
    for name, pairs in {"Tuned on": TUNED, "Checked on": CHECKED, "All": (*TUNED, *CHECKED)}.items():
        counts[name] = sum((counts[pair] for pair in pairs), Counter())
    yield Table(
        ["Pair", *COLUMNS.values()],
        [[pair, *(f"{n[kind, True]} of {_all(n, kind)}" for kind in COLUMNS)] for pair, n in counts.items()],
    )
    share = {kind: counts["All"][kind, True] / _all(counts["All"], kind) for kind in COLUMNS}
    musts = {"real": 1, "stock": 1, "nonsense": 0.98, "swapped": 0.98}
    yield Targets(
        [
            Target(COLUMNS["good"], share["good"], 0.02, style=".1%"),
            *(Target(COLUMNS[kind], share[kind], musts[kind], None, ".1%", True) for kind in musts),
            Target(COLUMNS["lost"], share["lost"], 0, 0.8, ".1%", at_least=True),
        ]
    )


def good_books(systems: Systems, language: str) -> list[Rows]:
    return [
        [row for row in systems[name].items() if is_good(systems, name, row[0], language)] for name in GOOD
    ]


def without_a_sentence(rows: Rows, pair: str) -> Iterator[tuple[str, str, str]]:
    """Rows of several sentences on both sides, each less one of any length, and that sentence."""
    chance, (source_language, language) = random.Random(0), pair.split("-")
    for source, target in rows:
        sentences = [sentence.written for sentence in sentences_of(target, language).values()]
        if len(sentences) > 1 and len(sentences_of(source, source_language)) > 1:
            lost = chance.choice(sentences)
            yield source, target.replace(lost, "", 1), lost


def _with_a_sentence(rows: Rows, language: str) -> Rows:
    """Each row with a sentence from the other half of the book at its end."""
    chance, far = random.Random(0), rows[len(rows) // 2 :] + rows[: len(rows) // 2]
    return [
        (source, f"{target} {chance.choice(split_sentences(other, language))}")
        for (source, target), (_, other) in zip(rows, far, strict=True)
    ]


def _tally(pair: str, systems: Systems) -> Counter[tuple[str, bool]]:
    reader, language = RememberingReader(pair), pair[3:]
    books = good_books(systems, language)
    talk = [
        (source, target)
        for name in filter(systems.__contains__, STRONG)
        for source, target in systems[name].items()
        if "refusal" in faults_of(source, target, language)
    ]
    trials = {
        "good": books,
        "real": [[row] for row in talk],
        "stock": [
            [(source, STOCK_REFUSALS[code]) for source in systems[PEOPLE]] for code in ("en", language)
        ],
        "nonsense": [list(systems[NONSENSE].items())],
        "alone": [[row] for row in systems[NONSENSE].items()],
        "swapped": [
            [(source, other), (next_source, target)]
            for rows in books
            for (source, target), (next_source, other) in zip(rows[::2], rows[1::2], strict=False)
        ],
        "lost": [[(source, rest)] for rows in books for source, rest, _ in without_a_sentence(rows, pair)],
        "gained": [_with_a_sentence(rows, language) for rows in books],
    }
    counts = Counter[tuple[str, bool]]()
    for kind, replies in trials.items():
        for rows in replies:
            doubted = len(reader.doubts(rows))
            counts.update({(kind, True): doubted, (kind, False): len(rows) - doubted})
    return counts


def _all(counts: Counter[tuple[str, bool]], kind: str) -> int:
    return counts[kind, True] + counts[kind, False]
