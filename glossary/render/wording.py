"""The words that the terminal and the page share."""

import re
from collections import Counter

from glossary.findings import Break, NameFinding, RegisterShift, Remark, Report

# Control characters, lone surrogates, and the overrides that reverse whatever is printed after them.
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_SEAMS = {"known": "seam", "chapters": "chapter break", "stretches": "even cut"}
_WINDOWS = {"known": "window", "chapters": "chapter", "stretches": "stretch"}


def printable(text: str) -> str:
    """Text that cannot steer a terminal: control characters, save tab and newline, are spelt out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], text.replace("\r\n", "\n"))


class ReportWording:
    """Names the places of one report. Seams go by number, since an id may be a long key."""

    def __init__(self, report: Report) -> None:
        self._report = report
        self._seams = {seam.id: (number, seam) for number, seam in enumerate(report.seams, 1)}
        self.seam_noun = _SEAMS[report.seam_kind]
        self.window_noun = _WINDOWS[report.seam_kind]

    def seam(self, seam_id: str) -> str:
        if seam_id not in self._seams:
            return f"{self.seam_noun} {seam_id}"
        number, seam = self._seams[seam_id]
        return f"{self.seam_noun} {number} ({seam.chapter or seam.id})"

    def beginning(self, each: Break) -> str:
        return (
            f"began inside a {self.window_noun}" if each.seam is None else f"began at {self.seam(each.seam)}"
        )

    def suspicion(self, name: NameFinding) -> str:
        return "" if name.suspect_from is None else f"suspect: absent from {self.seam(name.suspect_from)} on"

    def remarks(self) -> dict[str, list[tuple[str, Remark]]]:
        """Under each heading that has any, each remark with a line that sums it up."""
        sections = {
            "Honorifics that change": [
                (f"{each.name}: {each.expected}, then {each.found} ×{each.count}", each)
                for each in self._report.honorifics
            ],
            "Words of the wrong gender": [
                (f"{each.name} is {each.expected}, but here has “{each.found}”", each)
                for each in self._report.gender_slips
            ],
        }
        return {heading: remarks for heading, remarks in sections.items() if remarks}

    def caveats(self) -> list[str]:
        """What the reader must know before trusting the figures."""
        caveats = []
        if self._report.seam_kind != "known":
            caveats.append(f"The true seams are unknown, so {self.seam_noun}s stand in for them.")
        if unaligned := self._report.unaligned:
            total = unaligned + self._report.rows
            caveats.append(
                f"{unaligned:,} of {total:,} units were not checked: untranslated, or not aligned."
            )
        return caveats


def place(finding: Break | RegisterShift | Remark) -> str:
    """A key starts with its member, which is often all that a chapter is called."""
    return finding.id if finding.chapter in finding.id else f"{finding.chapter}, {finding.id}"


def rivals(name: NameFinding) -> list[tuple[str, int]]:
    return Counter(each.found for each in name.breaks).most_common()
