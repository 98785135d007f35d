"""Names in scripts with capitals: the words that keep theirs inside a sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from glossary.text.languages import SMALL_WORDS
from glossary.text.scripts import LETTER, WORD, WORD_TAIL, pattern

Place = Literal["opening", "quoted", "heading", "inside"]

CAPITALISED = pattern(rf"\p{{Lu}}(?<![{LETTER}].){WORD_TAIL}")
_TITLES = "Mr|Mrs|Ms|Dr|St|Prof|Capt|Col|Gen|Lt|Sgt|Rev|Mt|Mme|Mlle|MM|Sr|Sra|Hr|Fr|г|св"
# These two look back from the start of a word.
_AFTER_WORD = pattern(rf"(?<=[\p{{L}}\d,;]\s+|\p{{L}}['’\-]|\b(?:{_TITLES}|\p{{Lu}})\.\s*)")
_AFTER_SENTENCE = pattern(r"(?<=^[\s\d.]*|[.!?…]\s+)")
_LINK = pattern(r"\.? |-| (?:of|of the|de|del|du|da|van|von|der|la|le) ")
_ROMAN_NUMERAL = pattern(r"[IVXLC]+")
_LONGEST_PHRASE = 4

# German gives every noun a capital, but only common nouns follow articles and adjectives.
_AFTER_GERMAN_ARTICLE = pattern(
    r"(?<=\b(?i:d(?:er|ie|as|em|en|es)|(?:[kmsd]?ein|ihr|unser|eur|dies|jen|jed|all|viel|welch)(?:e[mnrs]?)?"
    r"|[aiz]u?m|zur|[ai]ns|vom|beim|zwei|drei|vier|etwas|nichts)\s+(?:\p{Ll}+e[mnrs]?,?\s+){0,2}"
    r"|\p{Ll}(?:ig|lich|isch|sam|bar|end)e[mnrs]?\s+)"
)
_GERMAN_NOUN = pattern(r".+(?:ung|heit|keit|schaft|tion|nis|tum|ität)(?:en|se)?|Sie|Ihr(?:e[mnrs]?)?|Ihnen")


@dataclass
class WordUsage:
    """How one word is used with its capital, and how often without."""

    spellings: Counter[str] = field(default_factory=Counter)
    places: Counter[Place] = field(default_factory=Counter)
    lower: int = 0
    after_article: int = 0

    @property
    def spelling(self) -> str:
        """Ahab rather than AHAB."""
        return max(self.spellings, key=lambda word: (not word.isupper(), self.spellings[word]))

    def absorb(self, other: "WordUsage") -> None:
        self.spellings += other.spellings
        self.places += other.places
        self.lower += other.lower
        self.after_article += other.after_article


@dataclass
class CapitalCounts:
    words: dict[str, WordUsage]
    """By the word in lower case."""
    phrases: Counter[str]
    """Runs of capitalised words inside sentences."""


def survey(texts: Sequence[str], language: str) -> CapitalCounts:
    words: defaultdict[str, WordUsage] = defaultdict(WordUsage)
    phrases: Counter[str] = Counter()
    chunks: Counter[str] = Counter()
    for text in texts:
        pieces = text.split()
        chunks.update(pieces)
        placed = list(_placed(text, _is_heading(pieces, language)))
        for start, word, place in placed:
            usage = words[word.lower()]
            usage.spellings[word] += 1
            usage.places[place] += 1
            if language == "de" and _AFTER_GERMAN_ARTICLE.match(text, start):
                usage.after_article += 1
        phrases.update(_phrases(text, placed))
    for chunk, count in chunks.items():
        for word in WORD.findall(chunk) if words else ():
            if word in words and word.islower():
                words[word].lower += count
    return CapitalCounts(dict(words), phrases)


def is_name(usage: WordUsage, language: str) -> bool:
    """Whether the word plainly keeps its capital, as Ahab and Emperor do."""
    word, inside = usage.spelling, usage.places["inside"]
    if len(word) < 2 or word.lower() in SMALL_WORDS.get(language, ()) or _ROMAN_NUMERAL.fullmatch(word):
        return False
    if language == "de" and (usage.after_article * 4 > usage.places.total() or _GERMAN_NOUN.fullmatch(word)):
        return False
    if usage.lower:
        # Will may be the hero and still be outnumbered by "will".
        return inside >= max(3, usage.lower) or inside >= max(10, usage.lower / 5)
    return (inside >= 1 and usage.places.total() >= 2) or usage.places["heading"] >= 3


def may_be_name(usage: WordUsage, language: str) -> bool:
    """Whether the word recurs, never in lower case, if only in headings or at the start of a quotation."""
    elsewhere = usage.places.total() - usage.places["opening"]
    return language != "de" and not usage.lower and len(usage.spelling) >= 3 and elsewhere >= 3


def is_inside(text: str, start: int) -> bool:
    """Whether the word that starts here is inside a sentence, so that its capital means something."""
    return _AFTER_WORD.match(text, start) is not None


def _is_heading(pieces: list[str], language: str) -> bool:
    """Whether a text is in Title Case or in capitals, where a capital proves nothing."""
    small = SMALL_WORDS.get(language, ())
    return not any(piece[0].islower() and len(piece) > 2 and piece not in small for piece in pieces) and (
        sum(piece[0].isupper() for piece in pieces) * 2 > len(pieces) > 1
    )


def _placed(text: str, heading: bool) -> Iterator[tuple[int, str, Place]]:
    for word in CAPITALISED.finditer(text):
        start = word.start()
        if is_inside(text, start):
            yield start, word[0], "heading" if heading else "inside"
        else:
            yield start, word[0], "opening" if _AFTER_SENTENCE.match(text, start) else "quoted"


def _phrases(text: str, placed: list[tuple[int, str, Place]]) -> Iterator[str]:
    runs: list[list[tuple[int, int]]] = []
    for start, word, place in placed:
        if place != "inside" or len(word) < 2:
            continue
        if not (runs and _LINK.fullmatch(text, runs[-1][-1][1], start)):
            runs.append([])
        runs[-1].append((start, start + len(word)))
    return (text[run[0][0] : run[-1][1]] for run in runs if 2 <= len(run) <= _LONGEST_PHRASE)
