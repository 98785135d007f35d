"""Reports to render, built without the checker."""

import random

from glossary.findings import (
    Break,
    CheckSettings,
    NameFinding,
    Occurrence,
    RegisterShift,
    Remark,
    Report,
    Seam,
)
from glossary.table import Conflict

HOSTILE = '[red]:smile:\x1b[2J\x9b\u202e\ud800"></script><img src=x onerror="document.title=1">{{ 7*7 }}'


def occurrences(**positions):
    return tuple(Occurrence(at, verdict.rstrip("_")) for verdict, ats in positions.items() for at in ats)


def small_report():
    breaks = tuple(
        Break(f"v{at}", at, "蜜拉", f"Mira waved {at} times.", f"蜜拉挥了{at}次手。", seam="v50")
        for at in range(50, 100, 10)
    )
    return Report(
        names=(
            NameFinding(
                "Mira", "米拉", "female", occurrences(kept=range(9), break_=range(50, 100, 10)), breaks
            ),
            NameFinding(
                "Orla",
                "أورلا",
                "",
                occurrences(kept=[3], break_=[20]),
                (Break("v20", 20, "أرلا", "Orla left.", "غادرت أرلا.", "Chapter 2"),),
            ),
            NameFinding(
                "Kay", "凯", "", occurrences(kept=range(5), absent=range(50, 57)), suspect_from="v50"
            ),
            NameFinding("Emperor", "皇帝", "", occurrences(kept=range(62))),
            NameFinding("Zoë", "", "", occurrences(undecided=[1, 2])),
        ),
        rows=100,
        seams=(Seam("v25", 25), Seam("v50", 50)),
        register_shifts=(RegisterShift("v25", "v26", 26, "你", "您", "Are you well?", "您好吗？"),),
        conflicts=(Conflict("Mira Voss", "米拉·沃斯", "蜜拉", "the short name differs"),),
        settings=CheckSettings(1, "en", "zh-Hans", 4),
        unaligned=3,
    )


def hostile_report():
    text = HOSTILE
    name = NameFinding(
        text, text, text, occurrences(break_=[5]), (Break(text, 5, text, text, text, text, text),), text
    )
    return Report(
        (name,),
        10,
        (Seam(text, 4, text),),
        register_shifts=(RegisterShift(text, text, 5, text, text, text, text, text),),
        conflicts=(Conflict(text, text, text, text),),
        settings=CheckSettings(1, text, text),
        honorifics=(Remark(text, text, text, text, 5, text, text, text),),
        gender_slips=(Remark(text, text, text, text, 5, text, text, text),),
    )


def large_report():
    """600 names and 20,400 occurrences, of which 2,000 are breaks."""
    chance = random.Random(1)
    names = []
    for number in range(600):
        positions = sorted(chance.sample(range(6000), 34))
        broken = positions[-10:] if number < 200 else []
        breaks = tuple(
            Break(
                f"v{at}",
                at,
                f"异{number}",
                f"Name{number} spoke.",
                f"异{number}说话了。",
                f"ch{at // 500}",
                "v50",
            )
            for at in broken
        )
        found = occurrences(kept=positions[: 34 - len(broken)], break_=broken)
        names.append(NameFinding(f"Name{number}", f"名{number}", "", found, breaks))
    return Report(tuple(names), 6000, tuple(Seam(f"v{at}", at) for at in range(50, 6000, 50)))
