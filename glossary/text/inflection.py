"""How each language bends a name. Two words are forms of one name when they share a stem.

Edit distance cannot tell: Павел is as far from Павла, its genitive, as Павла is from Савла, another man.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache

from anyascii import anyascii

from glossary.text.languages import language_by_script
from glossary.text.scripts import fold, script_of


@dataclass(frozen=True, slots=True)
class Grammar:
    """Each pattern is written for folded words."""

    endings: str = ""
    declines: bool = False
    """Whether the dictionary form has an ending of its own, which the others replace."""
    prefixes: str = ""
    changes: tuple[tuple[str, str], ...] = ()
    """What may happen to the end of a stem, as a pattern and its replacement."""
    derivations: str = ""
    """What makes an adjective or a people of a name. A translation may use one for the noun."""
    shortest_stem: int = 3
    nominatives: tuple[str, ...] = ()
    """How a dictionary form ends, the surest sign first and the feminine last."""
    needs_bare_form: bool = False
    """Whether the endings are so free that only a word met on its own can be trusted as a stem."""
    derives_freely: bool = False
    """Whether any longer word on the same stem belongs to the name: Izraelici, Davidových, Otisówna."""


_PLURAL = Grammar("s|es")
_ROMANCE = Grammar("s|(?<=[ndls])es?")
_EAST_SLAVIC = Grammar(
    "[аяуюеыиоьйіїє]|[оеє][мйюв]|[ая](?:м|ми|х)|[ыиі][йемх]|[ыиі]ми|ая|ую|ое|[оеа]го|[ое]му|[оеє]ві|ів|ь[яюеи]|ь[ея]м",
    declines=True,
    changes=(
        ("(?<=..)[ео]([лкцнт])$", r"\1"),
        ("^лев$", "льв"),
        ("^бож$", "бог"),
        ("(?<=[аеиоя])ец$", "йц"),
        ("(?<=..)ос$", ""),
        ("і(?=[^аеиіоуяюєї]+$)", "о"),  # Львів, Львова
    ),
    derivations="[иеі]?[йь]?ськ|[иеь]?й?ск|(?:ьт|(?<=[бвмп])л)?[яа]н(?:ин|к|ск)?|[ое]в|[иеі]н|н|[ие]й?ц",
    shortest_stem=2,
    nominatives=("[^аяуюеыиоьйіїємвх]|[^оеыия]м|[^ое]в|[^аяыи]х|ь|[иыа]й", "[ое]в", "[ая]"),
)
_WEST_SLAVIC = Grammar(
    "[aeiouyáéíýěęąů]|i[aeiuęą]|i?[eo]m|ow(?:i|ie)|ov[aiéyuo]|ov|ou|ów|ům|ami|[aáeíýyi]ch|i?[eéí](?:go|ho|mu|j)"
    "|[yýií]mi?|oj|in|[aeiou]s|(?<=[yio])(?:ho|mu)",
    declines=True,
    changes=(
        ("(?<=..)i?[ea]([lłkcr])$", r"\1"),
        ("e?ł$", "l"),
        ("rz$|ř$", "r"),
        ("dz$", "d"),
        ("c$", "k"),
        ("c$", "t"),
        ("[óů](?=[^aeiouy]+$)", "o"),  # Bóg, Boga
        ("ą(?=[^aeiouy]+$)", "ę"),  # Gołąb, Gołębia
        ("á(?=[^aeiouy]+$)", "a"),  # Pán, Pane
        ("(?<=[aeo])j$", ""),  # Achaja, Achai
        ("[zž]$", "h"),  # Praha, Praze
        ("ż$", "g"),
        ("sz$|š$", "ch"),
    ),
    derivations="sk|[ai]ńsk|[oů]v|ow",
    nominatives=("[^aeiouyáéíýěęąůmhj]|ki", "a"),
    derives_freely=True,
)
_AGGLUTINATING = Grammar(
    ".{1,8}",
    changes=(("([kpt])\\1([aäeioöuy])$", r"\1\2"), ("nen$", "s"), ("a$", "á"), ("e$", "é"), ("s$", "kse")),
    needs_bare_form=True,
)
# Less those, such as 다 and 나, that as often end a name.
_SURE_PARTICLES = "는|를|을|의|에게서?|한테|께서"
_KOREAN_PARTICLES = (
    f"{_SURE_PARTICLES}|님|씨|들|이|가|은|에서|에|께|와|과|도|만|으?로서?|부터|까지|보다|처럼|랑|하고|"
    "아|야|이[다나여요란며]|라고|라는|였다|었다|입니다|조차|마저"
)
_ARABIC = Grammar("ي|ية|يين|يون|ا|ين|ون|ات", prefixes="[وف]?(?:[بك]?ال|لل|[بلك])?", shortest_stem=2)

_GRAMMARS = {
    "en": Grammar("s|es", derivations="(?<=....)(?:(?<=[ie])an|(?<=a)n|ian|ite|ish|ese|(?<=land)er)"),
    "de": Grammar("s|es|e?ns|e?n|e[rm]?", derivations="(?<=....)(?:er|isch)"),
    "el": Grammar("[αεηιουω]σ?|ο[ιυ]σ?|[ωοαη]ν|εσ|εωσ|σ", declines=True, nominatives=("οσ", "[αη]")),
    "ro": Grammar("a|ă|e|ei|ii|i|ul|ului|lui|ilor", declines=True),
    "ko": Grammar(f"(?:{_KOREAN_PARTICLES}){{1,3}}", shortest_stem=1),
    "he": Grammar("ים|י|ות", prefixes="ו?ש?[בלכמה]?", shortest_stem=2),
    "it": Grammar(),
    "ja": Grammar(),
    **dict.fromkeys(("fr", "es", "pt", "ca"), _ROMANCE),
    **dict.fromkeys(("sv", "da", "no", "nb", "nn"), Grammar("s|e[nt]s?|erne|erna")),
    **dict.fromkeys(("ru", "uk", "be", "sr"), _EAST_SLAVIC),
    **dict.fromkeys(("bg", "mk"), Grammar("а|я|ът|ят|та|то|те|и|ите")),
    **dict.fromkeys(("pl", "cs", "sk", "hr", "bs", "sl"), _WEST_SLAVIC),
    **dict.fromkeys(
        ("lt", "lv", "la", "is"), Grammar("[aeiouyąęėįųūāēī]{0,2}(?:[smr]|j[eė])?", declines=True)
    ),
    **dict.fromkeys(("fi", "et", "hu", "eu", "ta", "te", "ml", "kn", "bn", "mr", "ka", "hy"), _AGGLUTINATING),
    **dict.fromkeys(("ar", "fa", "ur"), _ARABIC),
}
_SHORTEST_ROOT = 3
_SHORTEST_SURE_ROOT = 4
_SHORTEST_SUFFIX = 2
_LONGEST_PREFIX = 4


def grammar_for(word: str, language: str) -> Grammar:
    """A word in a foreign script, or in an unknown language, goes by its script."""
    return _GRAMMARS.get(language) or _GRAMMARS.get(language_by_script(word), _PLURAL)


@lru_cache(maxsize=1 << 12)
def stems(word: str, language: str) -> frozenset[str]:
    """Every stem of which this word, as met in a text, could be a form. Its folded self is one."""
    grammar = grammar_for(word, language)
    found = {
        stem
        for bare in _without_prefix(fold(word), grammar)
        for stem in _without(grammar.endings, bare, grammar.shortest_stem)
    }
    return frozenset(_with_changes(found, grammar) if grammar.declines else found)


@lru_cache(maxsize=1 << 12)
def roots(word: str, language: str) -> frozenset[str]:
    """Its stems, and those of the name from which it may be derived: Египет for Египетской."""
    grammar, own = grammar_for(word, language), stems(word, language)
    if not grammar.derivations:
        return own
    found = own.union(*(_without(grammar.derivations, stem, _SHORTEST_ROOT) for stem in own))
    return frozenset(_with_changes(set(found), grammar)) if grammar.derives_freely else found


@lru_cache(maxsize=1 << 14)
def bases(word: str, language: str) -> frozenset[str]:
    """The stems on which the forms of this dictionary word are built. Ares has no form Are."""
    grammar = grammar_for(word, language)
    if grammar.declines:
        return stems(word, language)
    found = _with_changes({fold(word)}, grammar)
    if script_of(word) == "ARABIC":
        found.add(fold(word).removeprefix("ال"))
    return frozenset(found)


def is_kin(word: str, rendering: str, language: str) -> bool:
    """Whether the word is a form of the rendering, or from its root, as Ephesian is from Ephesus."""
    own = roots(word, language)
    if not own.isdisjoint(
        roots(rendering, language) if grammar_for(word, language).declines else {fold(rendering)}
    ):
        return True
    if grammar_for(word, language).derives_freely and (
        _is_built_on(word, rendering, language) or _is_built_on(rendering, word, language)
    ):
        return True
    return any(
        len(root) >= _SHORTEST_SURE_ROOT and fold(rendering).startswith(root)
        for root in own - stems(word, language)
    )


def _is_built_on(word: str, name: str, language: str) -> bool:
    """Accents are left aside, since a suffix may soften the stem: Macedonia, Macedończyk."""
    plain = anyascii(word).lower()
    return any(
        plain.startswith(anyascii(stem)) and len(plain) >= len(stem) + _SHORTEST_SUFFIX
        for stem in stems(name, language)
        if len(stem) >= _SHORTEST_SURE_ROOT - (plain[len(stem) : len(stem) + 2] in ("ov", "ow", "sk"))
    )


def families(counts: Mapping[str, int], language: str) -> dict[str, list[str]]:
    """The words of a text, grouped by the stem that they share, under the likeliest dictionary form."""
    sharing = Counter(stem for word in counts for stem in stems(word, language))
    attested = {fold(word) for word in counts}
    groups: defaultdict[str, list[str]] = defaultdict(list)
    for word in counts:
        own = stems(word, language)
        if grammar_for(word, language).needs_bare_form:
            own &= attested
        groups[max(own, key=lambda stem: (sharing[stem], len(stem), stem))].append(word)
    return {
        dictionary_form({form: counts[form] for form in forms}, language): forms for forms in groups.values()
    }


def dictionary_form(counts: Mapping[str, int], language: str) -> str:
    """The likeliest of these forms of one word."""
    plain = min((len(stem) for form in counts for stem in stems(form, language)), default=0)
    forms = [form for form in counts if any(len(stem) == plain for stem in stems(form, language))]
    if len(forms) == 1:
        return forms[0]
    for ending in grammar_for(forms[0], language).nominatives:
        if fitting := [form for form in forms if re.search(f"(?:{ending})$", fold(form))]:
            forms = fitting
            break
    return min(forms, key=lambda form: (form.isupper(), len(form), -counts[form], form))


def without_particle(word: str) -> str:
    """A Korean name is seldom met bare."""
    return re.sub(f"(?<=.)(?:{_SURE_PARTICLES})$", "", word)


def _without_prefix(word: str, grammar: Grammar) -> list[str]:
    if not grammar.prefixes:
        return [word]
    cuts = range(1, min(_LONGEST_PREFIX, len(word) - grammar.shortest_stem) + 1)
    return [word, *(word[cut:] for cut in cuts if re.fullmatch(grammar.prefixes, word[:cut]))]


def _without(endings: str, word: str, shortest: int) -> list[str]:
    """The word, and what is left of it without each ending that it has."""
    found, ending = [word], _at_the_end(endings)
    while match := ending.search(word, shortest):
        found.append(word[: match.start()])
        shortest = match.start() + 1
    return found


@cache
def _at_the_end(endings: str) -> re.Pattern[str]:
    return re.compile(f"(?=.)(?:{endings})$")


def _with_changes(found: set[str], grammar: Grammar) -> set[str]:
    return found | {re.sub(old, new, stem) for stem in found for old, new in grammar.changes}
