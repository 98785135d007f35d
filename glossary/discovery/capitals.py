"""Names in scripts with capitals: the words that keep theirs inside a sentence."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Literal

from glossary.discovery.candidate import Candidate
from glossary.discovery.titles import TITLES
from glossary.text.inflection import families, grammar_for
from glossary.text.languages import SMALL_WORDS
from glossary.text.scripts import LETTER, WORD, WORD_TAIL, pattern

Place = Literal["opening", "quoted", "heading", "inside"]

CAPITALISED = pattern(rf"\p{{Lu}}(?<![{LETTER}].){WORD_TAIL}")
_ABBREVIATIONS = "Mr|Mrs|Ms|Dr|St|Prof|Capt|Col|Gen|Lt|Sgt|Rev|Mt|Mme|Mlle|MM|Sr|Sra|Hr|Fr|г|св"
# These two look back from the start of a word.
_AFTER_WORD = pattern(rf"(?<=[\p{{L}}\d,;]\s+|\p{{L}}['’\-]|\b(?:{_ABBREVIATIONS}|\p{{Lu}})\.\s*)")
_AFTER_SENTENCE = pattern(r"(?<=^[\s\d.]*|[.!?…]\s+)")
_JOINT = pattern(r"\.? |-| (?:of|of the|de|del|du|da|van|von|der|la|le) ")
_ROMAN_NUMERAL = pattern(r"[IVXLC]+")
_LONGEST_PHRASE = 4
_RECURS = 3
_ALONE_SHARE = 0.1
# Will may be the hero and still be outnumbered by "will", if he is named this often.
_HERO = 10
_MOST_OUTNUMBERED = 5
_GERMAN_ARTICLE_SHARE = 0.25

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


Placed = tuple[int, str, Place]
"""A capitalised word, with its start."""


@dataclass
class _Run:
    """Capitalised words in a row, and the text that they are in."""

    words: list[Placed]
    text: str

    @property
    def printed(self) -> str:
        start, last, _ = self.words[-1]
        return self.text[self.words[0][0] : start + len(last)]


def capitalised_names(texts: Sequence[str], language: str) -> list[Candidate]:
    """A word counts on its own only where it is no part of a longer name: New York holds no York."""
    words, runs = _survey(texts, language)
    heads, usages = _with_cases_folded(words, language)
    names = {
        head for head, usage in usages.items() if _is_name(usage, language) or _may_be_name(usage, language)
    }
    phrases = _phrases(runs, heads, names, language)
    inside_phrases: defaultdict[str, Counter[Place]] = defaultdict(Counter)
    for key, uses in phrases.items():
        for run in uses:
            for head, (_, _, place) in zip(key, run.words, strict=True):
                inside_phrases[head][place] += 1
    alone = {head for head in names if _stands_alone(usages[head], inside_phrases[head], language)}
    # Where Mira is met alone, Voss is a name too, even if it is only met in Mira Voss.
    alone |= {
        head
        for key in phrases
        if alone.intersection(key)
        for head in key
        if head in names and not usages[head].lower
    }
    found = {}
    for head in alone:
        usage = usages[head]
        sure = _is_name(usage, language)
        found[head] = Candidate(
            head,
            usage.places.total(),
            doubtful=not sure,
            certain=sure and len(head) > 2 and not usage.lower and usage.places["inside"] >= _RECURS,
            kind="title" if head.lower() in TITLES else "",
            forms=tuple(sorted(form for form in usage.spellings if form.lower() != head.lower())),
        )
    return [*found.values(), *(_phrase(key, uses, found) for key, uses in phrases.items())]


def _stands_alone(usage: WordUsage, in_phrases: Counter[Place], language: str) -> bool:
    alone = replace(usage, places=usage.places - in_phrases)
    if usage.lower:
        return _is_name(alone, language)
    return alone.places.total() >= min(_RECURS, _ALONE_SHARE * usage.places.total())


def _phrase(key: tuple[str, ...], uses: list[_Run], alone: Mapping[str, Candidate]) -> Candidate:
    """Where each of its words is also a name on its own, the report follows those."""
    forms = Counter(run.printed for run in uses)
    head = max(forms, key=lambda form: (tuple(CAPITALISED.findall(form)) == key, forms[form]))
    others = tuple(sorted(form for form in forms if form.lower() != head.lower()))
    is_followed = all(word in alone and not alone[word].doubtful for word in key)
    return Candidate(head, len(uses), doubtful=is_followed, certain=not is_followed, forms=others)


def _survey(texts: Sequence[str], language: str) -> tuple[dict[str, WordUsage], list[_Run]]:
    """The usage of each word, by its lower case."""
    words: defaultdict[str, WordUsage] = defaultdict(WordUsage)
    runs: list[_Run] = []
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
        runs += _runs(text, placed, language)
    for chunk, count in chunks.items():
        for word in WORD.findall(chunk) if words else ():
            if word in words and word.islower():
                words[word].lower += count
    return dict(words), runs


def _with_cases_folded(
    words: Mapping[str, WordUsage], language: str
) -> tuple[dict[str, str], dict[str, WordUsage]]:
    """The dictionary form of each word in lower case, and the usage of each dictionary form.

    Павел, Павла and Павлу are one word. An English plural stays apart, since it may be rendered apart.
    """
    usages = {usage.spelling: usage for usage in words.values()}
    declined = {word for word in usages if grammar_for(word, language).declines}
    groups = {word: [word] for word in usages if word not in declined}
    # Мир opens sentences and is also written мир: it must not take Мира down with it.
    named = {
        word: usage.places.total()
        for word, usage in usages.items()
        if word in declined and usage.lower <= usage.places["inside"]
    }
    groups |= families(named, language)
    heads = {word.lower(): word for word in usages}
    totals: defaultdict[str, WordUsage] = defaultdict(WordUsage)
    for head, forms in groups.items():
        for form in forms:
            heads[form.lower()] = head
            totals[head].absorb(usages[form])
    return heads, dict(totals)


def _phrases(
    runs: Sequence[_Run], heads: Mapping[str, str], names: Set[str], language: str
) -> dict[tuple[str, ...], list[_Run]]:
    """The names of several words, by the dictionary forms of those words."""

    def key(words: Sequence[Placed]) -> tuple[str, ...]:
        return tuple(heads[word.lower()] for _, word, _ in words)

    def is_plain(head: str) -> bool:
        return head in names and head.lower() not in TITLES

    attested = {key(run.words) for run in runs if run.words[0][2] == "inside"}
    found = defaultdict(list)
    for run in runs:
        words, first = run.words, key(run.words)[0]
        if words[0][2] != "inside" and key(words) not in attested and not is_plain(first):
            words = words[1:]  # Its capital only opens the sentence.
        while len(words) > 1 and words[0][1].lower() in TITLES and any(map(is_plain, key(words[1:]))):
            words = words[1:]
        if 2 <= len(words) <= _LONGEST_PHRASE and (words[0][2] != "heading" or key(words) in attested):
            found[key(words)].append(_Run(words, run.text))
    return {
        words: uses
        for words, uses in found.items()
        if len(uses) >= _RECURS - all(map(is_plain, words))
        if language != "de" or all(word in names for word in words)
    }


def _is_name(usage: WordUsage, language: str) -> bool:
    """Whether the word plainly keeps its capital, as Ahab and Emperor do."""
    word, inside, total = usage.spelling, usage.places["inside"], usage.places.total()
    if len(word) < 2 or word.lower() in SMALL_WORDS.get(language, ()) or _ROMAN_NUMERAL.fullmatch(word):
        return False
    if language == "de" and (
        usage.after_article > _GERMAN_ARTICLE_SHARE * total or _GERMAN_NOUN.fullmatch(word)
    ):
        return False
    if usage.lower:
        return inside >= max(_RECURS, usage.lower) or inside >= max(_HERO, usage.lower / _MOST_OUTNUMBERED)
    return (inside >= 1 and total >= 2) or usage.places["heading"] >= _RECURS


def _may_be_name(usage: WordUsage, language: str) -> bool:
    """Whether the word recurs, never in lower case, if only in headings or at the start of a quotation."""
    elsewhere = usage.places.total() - usage.places["opening"]
    # Two headings are enough, since the contents will show them side by side.
    recurs = elsewhere >= _RECURS or usage.places["heading"] >= 2
    is_word = len(usage.spelling) > 2 and not _ROMAN_NUMERAL.fullmatch(usage.spelling)
    return language != "de" and not usage.lower and is_word and recurs


def is_inside(text: str, start: int) -> bool:
    """Whether the word that starts here is inside a sentence, so that its capital means something."""
    return _AFTER_WORD.match(text, start) is not None


def _is_heading(pieces: list[str], language: str) -> bool:
    """Whether a text is in Title Case or in capitals, where a capital proves nothing."""
    small = SMALL_WORDS.get(language, ())
    return not any(piece[0].islower() and len(piece) > 2 and piece not in small for piece in pieces) and (
        sum(piece[0].isupper() for piece in pieces) * 2 > len(pieces) > 1
    )


def _placed(text: str, heading: bool) -> Iterator[Placed]:
    for word in CAPITALISED.finditer(text):
        start = word.start()
        if is_inside(text, start):
            yield start, word[0], "heading" if heading else "inside"
        else:
            yield start, word[0], "opening" if _AFTER_SENTENCE.match(text, start) else "quoted"


def _runs(text: str, placed: Sequence[Placed], language: str) -> list[_Run]:
    runs: list[list[Placed]] = []
    end, small = 0, SMALL_WORDS.get(language, ())
    for start, word, place in placed:
        if len(word) < 2 or word.lower() in small or _ROMAN_NUMERAL.fullmatch(word):
            continue
        if not (runs and place in ("inside", "heading") and _JOINT.fullmatch(text, end, start)):
            runs.append([])
        runs[-1].append((start, word, place))
        end = start + len(word)
    return [_Run(run, text) for run in runs if len(run) > 1]
