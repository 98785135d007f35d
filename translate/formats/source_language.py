"""Which language a book is in. Its tag is often an editor's default, or left over from a template."""

from glossary.text.languages import language_of, language_scores
from translate.formats.document import Document
from translate.languages import UNKNOWN, Language, find_language, language_or_none
from translate.markers import plain

_SAMPLED_UNITS = 200
_SAMPLED_CHARACTERS = 300
_PARTS = 5
"""The sample is judged in parts, so that a foreign preface or licence does not speak for the book."""
_FEWEST_BYTES = 60
_RULED_OUT = 0.01
"""The chance of the tagged language, against the one found, below which a part contradicts the tag."""
_FEWEST_TELLING_CHARACTERS = 3
_TELLING_RATIO = 5
# The identifier takes these for one another too often to overrule a tag.
_TWINS = ("bs hr sr sh cnr", "id ms", "da nb nn no", "zh yue wuu lzh", "gl pt", "en sco")


def source_language(document: Document, chosen: str | None = None) -> tuple[Language, list[str]]:
    """The user's word, else the book's tag unless the text plainly contradicts it; and any warning."""
    if chosen and chosen.lower() != "auto":
        return find_language(chosen), []
    units, declared = document.units, document.language
    texts = [plain(unit.source)[:_SAMPLED_CHARACTERS] for unit in units[:: len(units) // _SAMPLED_UNITS + 1]]
    found = language_or_none(language_of(texts))
    language = found if found and (declared is None or _contradicts(texts, declared, found)) else declared
    if language is None:
        return UNKNOWN, []
    if language.code == "zh" and (script := _chinese_script("".join(texts))) not in ("", language.script):
        language = find_language(f"zh-{script}")
    if declared is None or language == declared:
        return language, []
    return language, [
        f"The book is tagged as {declared.name}, but its text is {language.name}, and is read as that. "
        "`source_language` overrules this."
    ]


def _contradicts(texts: list[str], declared: Language, found: Language) -> bool:
    codes = {declared.code, found.code}
    if len(codes) == 1 or any(codes <= set(twins.split()) for twins in _TWINS):
        return False
    size = sum(len(text.encode()) for text in texts)
    if size < _FEWEST_BYTES and declared.script == found.script:
        return False
    step = -(-len(texts) // _PARTS) if len(texts) >= _SAMPLED_UNITS // 4 else len(texts)
    parts = [" ".join(texts[start : start + step]) for start in range(0, len(texts), step)]
    # A language that the identifier does not know gets no score, and its tag stands.
    chances = [language_scores(part, codes).get(declared.code, 1) for part in parts]
    return 3 * sum(chance < _RULED_OUT for chance in chances) > 2 * len(parts)


def _chinese_script(text: str) -> str:
    """Hans or Hant, by which national character set alone holds the characters. Empty if they do not tell."""
    simplified = {char for char in set(text) if char.encode("gb2312", "ignore")}
    traditional = {char for char in set(text) if char.encode("big5", "ignore")}
    counts = {
        "Hans": sum(map(str.isalpha, simplified - traditional)),
        "Hant": sum(map(str.isalpha, traditional - simplified)),
    }
    rarer, commoner = sorted(counts, key=counts.__getitem__)
    return (
        commoner
        if counts[commoner] >= max(_FEWEST_TELLING_CHARACTERS, _TELLING_RATIO * counts[rarer])
        else ""
    )
