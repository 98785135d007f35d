"""The ways in which a small model gets a list of names wrong."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

from glossary.discovery import Candidate
from glossary.table import NameTable
from glossary.text.sounds import SOUNDS_ALIKE, sound_alike
from glossary.traits import gender_in, kind_in
from translate.session import wire
from translate.session.names.candidates import Candidates

# How much more two renderings must sound like each other's names than like their own.
_PLAINLY_CROSSED = 0.5


def is_ordinary(line: wire.NameLine, candidate: Candidate) -> bool:
    """A small model will not answer with a dash, but says in its note what the word is: Turned | verb."""
    is_a_name = "name" in line.note.lower() or tells_a_trait(line.note)
    return bool(line.note) and not (candidate.certain or is_a_name)


def tells_a_trait(note: str) -> bool:
    return bool(kind_in(note) or gender_in(note))


def uncrossed(lines: dict[str, wire.NameLine], candidates: Candidates) -> dict[str, wire.NameLine]:
    """Shown Warden Thole = 托尔守护者, a small model deals out its halves in order: Warden = 托尔."""
    lines = dict(lines)
    for one, other in pairwise([*lines]):
        first, second, family = lines[one].rendering, lines[other].rendering, candidates[one].family
        if first and second and {one, other} <= set(family.split()):
            crossed = sound_alike(one, second), sound_alike(other, first)
            gain = sum(crossed) - sound_alike(one, first) - sound_alike(other, second)
            if max(crossed) >= SOUNDS_ALIKE and gain >= _PLAINLY_CROSSED:
                lines[one] = replace(lines[one], rendering=second)
                lines[other] = replace(lines[other], rendering=first)
    return lines


def without_twins(lines: dict[str, wire.NameLine], table: NameTable) -> dict[str, wire.NameLine]:
    """A small model copies one rendering to two characters: Varrow = 弗拉克, Rusk = 弗拉克."""
    uses = Counter(line.rendering for line in lines.values() if line.rendering)
    uses.update([each.rendering for each in table if each.rendering in uses and each.source not in lines])
    return {name: line for name, line in lines.items() if uses[line.rendering or ""] < 2}
