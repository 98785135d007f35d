"""Ellipses, dashes, the width of punctuation and the spaces around it, as rules on one paragraph."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass

import regex

from translate.typography.conventions import Conventions
from translate.typography.prose import CJK, HAN, HELD, SPACES, Prose

_SPACE = f"[{SPACES}]"
# Starting only at the first of a run keeps a search through many spaces linear.
_ANY_SPACES = f"(?:(?<!{_SPACE}){_SPACE}++)?"
_NARROW = {"。": ".", "、": ",", "【": "[", "】": "]", "〔": "[", "〕": "]", "〜": "~", "\u3000": " "} | {
    char: unicodedata.normalize("NFKC", char) for char in "，．！？：；（）［］～％＆／"
}
_WIDE_STOPS = "，。、！？：；"
_TERM = rf"(?:[\d{HELD}%)\p{{Sc}}]|\b[a-z]\b)"


@dataclass(frozen=True)
class Rule:
    sign: re.Pattern[str]
    """Something quick to find that every match holds."""
    pattern: regex.Pattern[str]
    new: Callable[[regex.Match[str]], str]

    def apply(self, prose: Prose) -> None:
        if self.sign.search(prose.text):
            found = [(match, self.new(match)) for match in self.pattern.finditer(prose.text)]
            prose.edit((*match.span(), new) for match, new in found if new != match[0])


def _rule(sign: str, pattern: str, new: str | Callable[[regex.Match[str]], str]) -> Rule:
    return Rule(re.compile(sign), regex.compile(pattern), (lambda _: new) if isinstance(new, str) else new)


def punctuation_rules(conventions: Conventions, style: str) -> list[Rule]:
    """The rules in the order that they apply, for text whose quotation marks are in `style`."""
    openers, closers = style[::2], style[1::2]
    if conventions.full_width:
        return [*_wide_dots_and_dashes(conventions, closers), *_widen(conventions, openers, closers)]
    return [
        _ellipsis(conventions),
        _narrow(closers),
        *_dashes(conventions, openers, closers),
        *_speech_dashes(conventions),
        *_own_marks(conventions),
        *_spaces_before(conventions, openers),
    ]


def _speech_dashes(conventions: Conventions) -> list[Rule]:
    if not (dash := conventions.speech_dash):
        return []
    rules = [_rule("^[-–—―]", rf"^(?:--?|[–—―]){_SPACE}*+(?=[\p{{L}}¿¡…«“„])", dash)]
    if not dash.endswith(" "):
        # The narrator's words are hugged as by brackets: —Sí —dijo—. Vamos.
        aside = r"(?<= )[-–](?=\p{L})|(?<=\p{L})[-–](?=[.,;:])"
        rules.append(_rule(f"^{dash}.*[-–]", aside, dash))
    return rules


def _ellipsis(conventions: Conventions) -> Rule:
    # More dots than these lead the eye across a table of contents, and 1...5 is a range.
    dots = r"(?<!\. ?)(?!(?<=\d)\.{3}\d)(?:\.{6}|\.{3}|\. \. \.(?! \.))(?! ?\. ?\.)|(?<!…)……(?!…)"
    return _rule(r"\. ?\.|……", dots, conventions.ellipsis)


def _narrow(closers: str) -> Rule:
    def narrow(match: regex.Match[str]) -> str:
        text, (start, end), new = match.string, match.span(), _NARROW[match["mark"]]
        before, after = text[start - 1 : start], text[end : end + 1]
        if new in "([":
            return f" {new}" if before.isalnum() or match["before"] or (before and before in ".!?") else new
        if new not in ".,!?:;)]":
            return new if new == " " else match[0].replace(match["mark"], new)
        in_number = before.isdigit() and after.isdigit() and new in ".:"
        is_last = not after or after in f"\n.,!?:;)]…{closers}" or _NARROW.get(after, "(") not in "(["
        return new + (match["after"] or ("" if is_last or in_number else " "))

    wide = f"[{''.join(_NARROW)}]"
    return _rule(wide, f"(?<before>{_ANY_SPACES})(?<mark>{wide})(?<after>{_SPACE}*+)", narrow)


def _dashes(conventions: Conventions, openers: str, closers: str) -> Iterator[Rule]:
    if not (dash := conventions.dash):
        return
    glyph = dash.strip()
    ends = (
        rf"$|[\n{closers}]|{_SPACE}[{closers}](?!\w)"
        if conventions.space_in_guillemets
        else f"$|[\n{closers}]"
    )
    yield _broken_off(openers, ends, glyph)
    spaced = f"{_SPACE}(?:--?-?|[–—―]|——){_SPACE}"
    # Spanish hugs an aside with dashes, so there a closed-up one is as it should be.
    closed = "---?|——|――" if conventions.speech_dash == "—" else "---?|——?|――"
    between = rf"(?<=[^-–—―\s])(?:{spaced}|(?<![{openers}])(?:{closed})(?=[\w¿¡]))(?=[^-–—―\s])"

    def new(match: regex.Match[str]) -> str:
        is_set = dash != glyph and match[0][1:-1] == glyph
        return match[0] if is_set else dash

    # 5 - 3 and x - y are sums, and 1914—1918 is a range.
    yield _rule("[–—―]|-[-\\s]", rf"(?!(?<={_TERM}){_SPACE}?[-–—]+{_SPACE}?\(?{_TERM}){between}", new)


def _broken_off(openers: str, ends: str, dash: str) -> Rule:
    """Speech that breaks off: “I only-”. A quoted prefix, such as “pre-”, is none."""
    hyphen = rf"(?<![{openers}]{_SPACE}?\p{{Ll}}{{1,12}})-(?!$|\n)"
    return _rule(r"-(?!\w)|——", rf"(?<=[\p{{L}}\p{{M}}])(?:---?|——|{hyphen})(?={ends})", dash)


def _own_marks(conventions: Conventions) -> Iterator[Rule]:
    if marks := conventions.marks:
        sign = f"[{''.join(marks)}]"
        after_letter = rf"(?<=\p{{{conventions.script}}}\p{{M}}*[»”)]?){sign}(?!\d)"
        yield _rule(sign, after_letter, lambda match: marks[match[0]])


def _spaces_before(conventions: Conventions, openers: str) -> Iterator[Rule]:
    if spaces := conventions.space_before:
        sign = f"[{''.join(spaces)}]"
        # Not in 10:30, a::b, (?) or ?!
        pattern = rf"(?<=[^\s(\[!?:;{openers}]){_SPACE}*+({sign})(?![\w/\\:=])"
        yield _rule(sign, pattern, lambda match: spaces[match[1]] + match[1])


def _wide_dots_and_dashes(conventions: Conventions, closers: str) -> Iterator[Rule]:
    letter = f"[{CJK}]"
    dots = r"(?<![.。…・·] ?)(?:\.{3,6}|\. \. \.|。{3,6}|・{3,6}|···(?:···)?|…)(?! ?[.…・·]|。)"
    yield _rule(r"\. ?\.|。。|・・|··|…", rf"(?!(?<=[0-9])\.+[0-9]){dots}", conventions.ellipsis)
    if not conventions.dash:
        return
    dash = f"{_SPACE}?(?:---?|——|――){_SPACE}?|{_SPACE}[-–—]{_SPACE}"
    beside = rf"(?<=[{CJK}{closers}{_WIDE_STOPS}])(?:{dash})(?![-—―a-z])|(?<![-—―\s]|^)(?:{dash})(?={letter})"
    yield _rule("[-–—―]", rf"{beside}|(?<={letter})[-–—](?=[{closers}])", conventions.dash)


def _widen(conventions: Conventions, openers: str, closers: str) -> Iterator[Rule]:
    marks, letter = conventions.marks, f"[{CJK}]"
    brackets = rf"{_ANY_SPACES}[(（](?=[^()（）\n]*+[)）])"
    yield _rule(r"[(（]", rf"(?<={letter}){brackets}|{brackets}(?=[^()（）]*{letter})", "（")
    yield _rule(r"\)", r"(?<=（[^()（）\n]{0,500})\)", "）")

    # The clause is Chinese or Japanese even if it ends in a name, a number or a closing mark.
    tail = f"[{closers}）》…—―!?！？{HELD}]"
    clause = rf"[{CJK}](?:[{_WIDE_STOPS}]?{tail}{{1,9}})?{_SPACE}?"
    foreign_end = rf"[{CJK}][{_WIDE_STOPS},:;!?]?{_SPACE}?[A-Za-z0-9%]{{1,30}}{tail}{{0,9}}"
    stop = f"[{''.join(mark for mark in marks if mark != '.')}]"
    no_foreign_word = f"(?!{_SPACE}*[A-Za-z0-9])"
    stops = (
        rf"(?<={clause}){stop}|(?<={foreign_end}){stop}{no_foreign_word}"
        rf"|(?<=\S){stop}(?=[!?]{{0,9}}{_SPACE}?[{openers}]?{letter})"
    )
    yield _rule(stop, stops, lambda match: marks[match[0]])
    # A dot also follows a list's numeral, parts a name (哈利.波特) and begins a suffix (文件.txt).
    in_name = rf"(?<=[{HAN}\u30a1-\u30fc])\.[{HAN}\u30a1-\u30fc](?!.*\.[{closers}]?$)"
    numeral = r"(?<=^[一二三四五六七八九十]{1,3})"
    full_stop = rf"(?<={clause})(?!{numeral}|{in_name})\.(?![.A-Za-z0-9])"
    last = rf"(?<={foreign_end})(?<!\b[A-Z])\.(?=[{closers}]*$)"
    yield _rule(r"\.", f"{full_stop}|{last}", marks["."])

    wide = f"[{_WIDE_STOPS}（）]"
    yield _rule(" ", rf"(?<={wide}) ++|(?<! ) ++(?={wide})|(?<=……) ++(?={letter})", "")
