"""Clears from a line what is only a model's way of writing. Whatever the source has too is left alone."""

import html
import re
from collections.abc import Callable
from functools import lru_cache

import regex

from translate.markers import MARKER, markers_in, plain
from translate.session.checks.speech import has_marks_of_speech
from translate.session.checks.task_words import is_new, task_words

_FENCE = re.compile(r"`{3,}")
_END_OF_TURN = re.compile(r"<\|(?:im_end|eot_id|end|endoftext|end_of_text)\|>|<end_of_turn>|<eos>|</s>")
_TEMPLATE_TOKEN = re.compile(
    r"<[|｜][^<>]{1,40}[|｜]>(?:assistant\b)?"
    r"|</?(?:s|bos|eos|pad|unk|unused\d+|extra_id_\d+|0x[0-9A-F]{2})>"
    r"|</?\w+_of_\w+>|\[/?INST\]|\[(?:EOS|PAD|UNK)\]"
)
_TAG = re.compile(
    r"</?(?:i|b|u|em|strong|span|p|div|br|sup|sub|small|mark|q|cite|font|h[1-6]|li|blockquote"
    r"|translation|translated\w*|target|text|output|answer|response|result|line|seg)"
    r"(?: [^<>]*=[^<>]*)? ?/?>",
    re.IGNORECASE,
)
_ENTITY = re.compile(r"&(?:amp;)?(?:[a-zA-Z]{2,8}|#\d{2,6}|#x[0-9a-fA-F]{2,5});")
_DISGUISED_MARKER = re.compile(
    r"(?:\\?<|[＜〈⟨‹《]|&(?:amp;)?lt;|&#0?60;) ?"
    r"(?P<close>[/／\\]{0,2}) ?(?P<number>\d{1,6}) ?(?P<atom>[/／]?) ?"
    r"(?:\\?>|[＞〉⟩›》]|&(?:amp;)?gt;|&#0?62;)"
)
_BLOCK_SIGN = re.compile(r"#{1,6}(?!\d) *|[>*•-] +")
_LINK = re.compile(r"\[([^\[\]]+)\]\(\w+://[^()]*\)")
# Each sign with its pattern. The stars of f*** make no pair.
_EMPHASIS = {
    "*": re.compile(r"(?<!\*)(\*{1,3})(?=[^\s*])([^*]*?[^\s*])\1(?!\*)"),
    "_": re.compile(r"(?<![A-Za-z0-9_])(_{1,2})(?=[^\s_])([^_]*?[^\s_])\1(?![A-Za-z0-9_])"),
    "~": re.compile(r"(~~)(\w[^~]*)~~"),
}
_LONE_EMPHASIS = re.compile(r"(?<![A-Za-zА-я*])\*\*(?!\*)")
# A backtick between letters is an apostrophe.
_STRAY_BACKTICKS = re.compile(r"(?<![A-Za-zА-я])`+|`+(?![A-Za-zА-яїєі])")
_OPENS_A_NOTE = re.compile(r"[(（\[【|｜]")
_GENDER = r"(?i:(?:fe)?male|feminine|masculine|neutral|unknown)\b|[男女]性?(?=[\W]|$)|[男女]性"
_NAME_NOTE = re.compile(rf" ?[|｜] ?(?:{_GENDER})(?: (?=[^\x00-\x7f]))?| ?[(（](?:{_GENDER})[)）]")
_LABEL = re.compile(r"([^:：.。!?！？“\"«「]{1,60})[:：]\s*(?=\S)")
_NOTE = re.compile(r" *[(（\[【]([^()（）\[\]【】]*)[)）\]】]\W?$")
_NOTE_HEADING = re.compile(
    r"(?i)(?:note|nota|n\.?b\.?|anmerkung|hinweis|примечание|[译譯备備]?[注註]释?|訳注)\s?[:：]"
)
_NAMES_THE_ANSWER = re.compile(
    r"(?i)answer|output|english|chinese|japanese|french|german|spanish|russian|(?:[简繁][体體])?中文|日本語"
    r"|français|deutsch|español"
)
_FIRST_SENTENCE = regex.compile(r"\P{Sentence_Terminal}{5,90}(?:\p{Sentence_Terminal}|$)")
_LAST_SENTENCE = regex.compile(r"(?<=[\p{Sentence_Terminal}…]\W{0,3})\w\P{Sentence_Terminal}{5,90}\W{0,2}$")
_WHOLE_SENTENCE = regex.compile(r".{12,}\p{Sentence_Terminal}\W?")
_BETWEEN_COPY_AND_TRANSLATION = " →=>-–—:：/|"
_REACH = 90
_SAID_TWICE = re.compile(r"(.{6,}?) ?\1")


def cleaned(source: str, line: str) -> str:
    for step in _STEPS:
        line = step(source, line).strip()
    return line


def without_alternatives(source: str, line: str) -> str:
    """What stands before a fence inside the line. A model goes on there with other wordings and remarks."""
    if "```" not in line or "```" in source:
        return line
    parts = [part for part in map(str.strip, _FENCE.split(line)) if part]
    return next((part for part in parts if not part.endswith((":", "："))), "")


def has_alternatives(source: str, line: str) -> bool:
    is_fenced = "```" in line and "```" not in source
    return is_fenced and sum(any(map(str.isalnum, part)) for part in _FENCE.split(line)) > 1


def _template_tokens(source: str, line: str) -> str:
    if "<" not in line and "[" not in line:
        return line
    if (end := _END_OF_TURN.search(line)) and end[0] not in source and "<|im_start|>" in line[end.end() :]:
        line = line[: end.start()]
    return _unless_in(source, _TEMPLATE_TOKEN, line)


def _markers(source: str, line: str) -> str:
    """Only the source's own markers are known in disguise, since 《1》 may be a title."""

    def undisguised(match: re.Match[str]) -> str:
        known = markers_in(source)
        marker = f"<{'/' * bool(match['close'])}{int(match['number'])}{'/' * bool(match['atom'])}>"
        if marker not in known and (atom := f"<{int(match['number'])}/>") in known and not match["close"]:
            return atom
        is_own = match[0] in source and not MARKER.fullmatch(match[0])
        return marker if not is_own and (marker in known or match[0][0] in "&＜") else match[0]

    return _DISGUISED_MARKER.sub(undisguised, line)


def _unpaired_markers(source: str, line: str) -> str:
    """A pair whose halves are alike: `<1>Anyone!<1>`."""
    for number in re.findall(r"</(\d+)>", source):
        opening, closing = f"<{number}>", f"</{number}>"
        for half, other in ((opening, closing), (closing, opening)):
            if len(parts := line.split(half)) == 3 and other not in line:
                line = f"{parts[0]}{opening}{parts[1]}{closing}{parts[2]}"
    return line


def _html(source: str, line: str) -> str:
    if "&" in line:
        line = _ENTITY.sub(lambda m: m[0] if m[0] in source else html.unescape(html.unescape(m[0])), line)
    if "<" in line and not _TAG.search(source):
        line = _TAG.sub(lambda tag: " " if tag[0].lower().startswith("<br") else "", line)
    if "\\" in line and "\\" not in source:
        line = re.sub(r"\\(\W)", r"\1", re.sub(r"(?: ?\\n)+ ?", " ", line))
    return line


def _markdown(source: str, line: str) -> str:
    if (sign := _BLOCK_SIGN.match(line)) and not _has_like_sign(plain(source), sign[0][0]):
        line = line[sign.end() :]
    if "](" in line and "](" not in source:
        line = _LINK.sub(r"\1", line)
    for mark, emphasis in _EMPHASIS.items():
        if mark in line and not emphasis.search(source) and (mark * 2 not in source):
            line = emphasis.sub(lambda m: m[0] if m[1] in source else m[2], line)
    if "**" in line and "**" not in source:
        line = _LONE_EMPHASIS.sub("", line)
    return _STRAY_BACKTICKS.sub("", line) if "`" in line and "`" not in source else line


def _has_like_sign(source: str, sign: str) -> bool:
    """A dash may open speech that the source has in quotation marks, and a bullet may stand for another."""
    if sign == "#":
        return sign in source or "№" in source
    return not source[:1].isalnum() or (sign == "-" and (has_marks_of_speech(source) or "—" in source))


def _copies(source: str, line: str) -> str:
    """The source beside its translation, or the translation twice."""
    if line != source and (line.startswith(source) or line.endswith(source)):
        rest = line.removeprefix(source).removesuffix(source)
        is_parted = re.match(r" *(?:→|->|=>|=)", rest) or _WHOLE_SENTENCE.fullmatch(source)
        rest = rest.strip(_BETWEEN_COPY_AND_TRANSLATION)
        # In brackets it is a gloss on a foreign quotation, which stays.
        line = rest if is_parted and any(map(str.isalpha, rest)) and rest[0] not in "(（[" else line
    half = len(line) // 2
    if line[:half].strip() == line[half:].strip() and (twice := _SAID_TWICE.fullmatch(line)):
        is_once = len(re.findall(r"[.!?,;。！？，、]", source)) <= 1 and len(set(source.split())) == len(
            source.split()
        )
        line = twice[1] if is_once and not twice[1][-1].isalnum() else line
    return line


def _remarks(source: str, line: str) -> str:
    """A label, a note in brackets, a name's note."""
    if (label := _LABEL.match(line)) and not _LABEL.match(source) and _is_label(source, label[1]):
        line = line[label.end() :]
    if not _OPENS_A_NOTE.search(line) or any(bracket in source for bracket in "(（[【"):
        return line
    if (note := _NOTE.search(line)) and note.start():
        is_remark = _NOTE_HEADING.match(note[1]) or is_new("translate", source, note[1])
        line = line[: note.start()] if is_remark else line
    return line if "|" in source or "｜" in source else _NAME_NOTE.sub("", line)


def _instruction(source: str, line: str) -> str:
    """The request's closing line, in any language, at either end."""
    ends = line if len(line) <= 2 * _REACH else f"{line[:_REACH]} {line[-_REACH:]}"
    if not (any(map(_is_about_translating, ends.split())) and is_new("translate", source, ends)):
        return line
    for sentence in (_LAST_SENTENCE.search(line), _FIRST_SENTENCE.match(line)):
        if sentence and all(task_words(kind).search(sentence[0]) for kind in ("translate", "lines")):
            return line if _declines(sentence[0]) else line.replace(sentence[0], "")
    return line


@lru_cache(maxsize=1 << 13)
def _is_about_translating(word: str) -> bool:
    """Words recur, so this spares most lines the search in thirty languages."""
    return task_words("translate").search(word) is not None


def is_note(source: str, text: str) -> bool:
    """Whether a line with no number has the form of a remark: a heading, "Note:", or all in brackets."""
    is_aside = _NOTE.fullmatch(text) and not _NOTE.search(source)
    is_heading = text.endswith((":", "：")) and source.rstrip('"”’»」').endswith(tuple(".!?。！？"))
    return bool(is_aside or is_heading or _NOTE_HEADING.match(text))


def _is_label(source: str, text: str) -> bool:
    return bool(
        _NAMES_THE_ANSWER.fullmatch(text.strip())
        or (is_new("translate", source, text) and not _declines(text))
    )


def _declines(text: str) -> bool:
    return task_words("cannot").search(text) is not None


def _unless_in(source: str, debris: re.Pattern[str], line: str) -> str:
    return debris.sub(lambda match: match[0] if match[0].strip() in source else "", line)


_STEPS: tuple[Callable[[str, str], str], ...] = (
    without_alternatives,
    _template_tokens,
    _markers,
    _unpaired_markers,
    _html,
    _markdown,
    _copies,
    _remarks,
    _instruction,
)
