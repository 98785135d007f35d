"""A generated Chinese web novel, its glossary, and an endpoint that puts it into made-up English."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, zip_longest
from pathlib import Path

from pypinyin import lazy_pinyin
from pypinyin.phrases_dict import phrases_dict

from tests.epubs import make_epub, paragraphs
from tests.simulator import Request, Simulator
from tests.simulator.answers import Answer
from tests.simulator.language import digest

_SURNAMES = "李王张刘陈杨赵黄周吴徐孙胡朱高林何郭马罗梁宋郑谢韩唐冯董萧程曹袁邓许傅沈曾彭吕苏"
_GIVEN = "婉瑶轩辰逸峰岚霜芸昊宸琪瑾璇墨寒羽凌薇铭浩彦萱蕊霖毅婷炎枫鸿岳澜翊珂琛晗璟"
_PARTICLES = "的的的了了在是他她也就都又和把"
_VERBS = ["说道", "笑道", "问道", "点了点头", "看着他", "走了过来"]
_PUNCTUATION = {"，": ",", "。": ".", "：": ":", "？": "?", "“": " “", "”": "”"}
_PARAGRAPHS_A_CHAPTER = 40
# Drawn at random, these would now and then make a sentence that reads as a model's refusal.
_OF_A_REFUSAL = re.compile("cannot|able$|help|assist|sorry|afraid|alas|pardon|forgive|excuse|regret|translat")


class WebNovel:
    """The same text every time. Words and names are drawn by Zipf's law, and a cast changes as it goes."""

    def __init__(self, characters: int, names: int, terms: int) -> None:
        self._chance = chance = random.Random(1)
        words = sorted(word for word in phrases_dict if len(word) == 2 and _is_common(word))
        self._words = chance.sample(words, 6000)
        self._weights = [*accumulate(1 / (rank + 10) for rank in range(len(self._words)))]
        every_name = [
            family + first + second for family in _SURNAMES for first in _GIVEN for second in _GIVEN
        ]
        drawn = chance.sample(every_name, terms + names)
        self.names = drawn[:names]
        # As in a glossary for a whole series, most lines are for names that this book lacks.
        self.glossary = {name: _romanised(name) for name in [*self.names[::2], *drawn[names:]][:terms]}
        self.texts: list[str] = []
        size = 0
        while size < characters:
            self.texts.append(self._paragraph(size / characters))
            size += len(self.texts[-1])

    def write(self, folder: Path) -> tuple[Path, Path]:
        """The book and its glossary."""
        lines = "".join(f"{name} = {rendering}\n" for name, rendering in self.glossary.items())
        (folder / "glossary.txt").write_text(lines, encoding="utf-8")
        book = make_epub(folder / "web-novel.epub", self._chapters(), title="长篇", language="zh")
        return book, folder / "glossary.txt"

    def write_text(self, folder: Path) -> Path:
        """As such novels are passed round: one TXT, with a paragraph on each line."""
        lines = (line for n, texts in enumerate(self._chapters(), 1) for line in (f"第{n}章", *texts))
        (book := folder / "web-novel.txt").write_text("\n".join(lines), encoding="utf-8")
        return book

    def _chapters(self) -> list[list[str]]:
        starts = range(0, len(self.texts), _PARAGRAPHS_A_CHAPTER)
        return [self.texts[start : start + _PARAGRAPHS_A_CHAPTER] for start in starts]

    def _paragraph(self, share: float) -> str:
        chance, sentences = self._chance, []
        for _ in range(chance.randint(1, 4)):
            passing = int(share * len(self.names) + chance.randrange(20)) % len(self.names)
            name = self.names[chance.randrange(10) if chance.random() < 0.4 else passing]
            clauses = "，".join(self._clause() for _ in range(chance.randint(1, 3)))
            forms = [
                f"{name}{chance.choice(_VERBS[:3])}：“{clauses}。”",
                f"{name}{chance.choice(_VERBS[3:])}，{clauses}。",
            ]
            sentences.append(chance.choice([*forms, f"{clauses}。", f"{clauses}。"]))
        return "".join(sentences)

    def _clause(self) -> str:
        words = self._chance.choices(self._words, cum_weights=self._weights, k=self._chance.randint(3, 6))
        return "".join(word + self._chance.choice([*_PARTICLES, *[""] * 20]) for word in words)


class IntoEnglish(Simulator):
    """Two characters become a word of the English `book`, as common as it is there, and a name its pinyin."""

    def __init__(self, novel: WebNovel, book: Path) -> None:
        super().__init__()
        counts = Counter(re.findall(r"\b[a-z]{2,}\b", " ".join(paragraphs(book))))
        common = [each for each in counts.most_common(3000) if not _OF_A_REFUSAL.search(each[0])]
        self._english = [word for word, times in common for _ in range(times // 5)]
        self._renderings = {name: _romanised(name) for name in novel.names}
        self._piece = re.compile(
            rf"[{_SURNAMES}][{_GIVEN}]{{2}}|(?:(?![{_SURNAMES}][{_GIVEN}]{{2}})[一-鿿]){{1,2}}|\d+|."
        )

    def _answer(self, request: Request, in_view: Sequence[str]) -> Answer:
        if request.asks_names:
            texts = [self._renderings.get(unit, "-") for unit in request.units]
        else:
            texts = [self._piece.sub(self._word, unit).replace("“ ", "“").strip() for unit in request.units]
        answer = Answer(request, list(zip_longest(request.numbers, texts)))
        if not request.asks_handoff:
            return answer
        asked = re.findall(rf"[{_SURNAMES}][{_GIVEN}]{{2}}", "\n".join(request.instructions))
        pairs = [f"{name} = {self._renderings[name]}" for name in asked if name in self._renderings]
        return Answer(request, answer.lines, ["[handoff]", "The disciples have left the mountain.", *pairs])

    def _word(self, piece: re.Match[str]) -> str:
        text = piece[0]
        if not "一" <= text[0] <= "鿿":
            return _PUNCTUATION.get(text, text)
        return f" {self._renderings.get(text) or self._english[digest(text) % len(self._english)]}"


def _is_common(word: str) -> bool:
    return len(word.encode("gb2312", "ignore")) == 2 * len(word)


def _romanised(name: str) -> str:
    family, *given = lazy_pinyin(name)
    return f"{family.title()} {''.join(given).title()}"
