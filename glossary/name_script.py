"""Whether a book's names are carried over as they are, or written in the target's script."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal

import regex

from glossary.text.chinese import converter
from glossary.text.scripts import UNSPACED_RUN, pattern
from glossary.text.sounds import spells_a_sound

ScriptChoice = Literal["keep", "target"]

# By ISO 15924. Korean print has all but dropped Han characters, and Serbian uses both of its alphabets.
_UNICODE_SCRIPTS = {
    "Hans": ("Hani",),
    "Hant": ("Hani",),
    "Jpan": ("Hani", "Hira", "Kana"),
    "Kore": ("Hang",),
    "Aran": ("Arab",),
}
_TWO_ALPHABETS = {"sr": ("Cyrl", "Latn")}
_CONVERSIONS = {"Hans": "t2s", "Hant": "s2t"}
_ACRONYM = pattern(r"(?<!\p{Latin})[A-ZＡ-Ｚ]{1,4}(?!\p{Latin})")


@dataclass(frozen=True, slots=True)
class NameScript:
    choice: ScriptChoice
    scripts: tuple[str, ...]
    """The Unicode scripts in which a rendering may be written."""
    target: str = ""
    """The target's own script, by ISO 15924."""

    def accepts(self, rendering: str) -> bool:
        """In a Chinese book 奥迪尔 and K先生 are renderings, while Odile and 奥迪le are not."""
        if not self.scripts:
            return True
        foreign = _foreign_letter(self.scripts)
        rest = _ACRONYM.sub("", rendering)
        return not foreign.search(rest if any(map(str.isalpha, rest)) else rendering)

    def written(self, rendering: str) -> str:
        """The rendering as the target's kind of Chinese has it: in its own characters, with no spaces."""
        if self.target not in _CONVERSIONS:
            return rendering
        if all(map(UNSPACED_RUN.fullmatch, words := rendering.split())):
            rendering = ("·" if all(map(spells_a_sound, words)) else "").join(words)
        # Converting what is already traditional would turn the 里 of 里昂 into 裏.
        if self.target == "Hant" and rendering.encode("big5", "ignore").decode("big5") == rendering:
            return rendering
        return str(converter(_CONVERSIONS[self.target]).convert(rendering))

    def parted(self, rendering: str, parts: Sequence[str]) -> str:
        """A foreign full name has a dot between its `parts`, which a small model leaves out: 艾莉莎弗拉."""
        is_run_together = len(parts) > 1 and "".join(parts) == rendering and all(map(spells_a_sound, parts))
        return "·".join(parts) if is_run_together and self.target in _CONVERSIONS else rendering


@cache
def choose_name_script(source: str, target: str, choice: ScriptChoice | None = None) -> NameScript:
    """Names stay as they are between languages that share a script, unless `choice` says otherwise.

    `source` and `target` are language tags. Where the target is unknown, any rendering is accepted.
    """
    (_, theirs), (script, ours) = _scripts(source), _scripts(target)
    choice = choice or ("keep" if set(theirs) <= set(ours) or not ours else "target")
    allowed = ours + theirs if choice == "keep" and ours else ours
    return NameScript(choice, tuple(dict.fromkeys(allowed)), script)


def _scripts(tag: str) -> tuple[str, tuple[str, ...]]:
    import langcodes

    if not tag or tag == "und" or not langcodes.tag_is_valid(tag):
        return "", ()
    script = langcodes.Language.get(tag).maximize().script or ""
    scripts = _TWO_ALPHABETS.get(tag) or _UNICODE_SCRIPTS.get(script, (script,))
    try:
        _foreign_letter(scripts)
    except regex.error:  # A code that Unicode lacks, such as Latf for Fraktur.
        return script, ()
    return script, scripts


@cache
def _foreign_letter(scripts: tuple[str, ...]) -> regex.Pattern[str]:
    own = "".join(rf"\p{{scx={script}}}" for script in scripts)
    return pattern(rf"[\p{{L}}--[{own}\p{{Lm}}]]")
