"""The report in a terminal. The book's totals come last, where they stay in sight after 600 names."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from rich import box
from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from glossary.findings import Break, NameFinding, Remark, Report
from glossary.render.wording import ReportWording, place, printable, rivals

# Of a run of one rival, this many breaks are quoted and the rest are listed by place.
_QUOTED = 3
_LONGEST_QUOTE = 240


def print_report(report: Report, console: Console) -> None:
    wording = ReportWording(report)
    if report.names:
        console.print(_names(report.names), "")
    sections = {
        "Breaks": (line for name in report.names for line in _findings(name, wording)),
        "Conflicts in the name table": _conflicts(report),
        **{heading: _remarks(remarks) for heading, remarks in wording.remarks().items()},
        "Shifts of register, to read: dialogue rightly mixes them": _shifts(report, wording),
    }
    for heading, lines in sections.items():
        if shown := list(lines):
            console.print(Text(heading, "bold underline"), *shown, "", sep="\n")
    console.print(*_totals(report, wording), sep="\n")


def _text(text: str, style: str = "") -> Text:
    """A `Text` is never searched for markup or emoji codes."""
    return Text(printable(" ".join(text.split())), style, overflow="fold")


def _indented(text: Text, depth: int) -> RenderableType:
    return Padding(text, (0, 0, 0, 2 * depth), expand=False)


def _names(names: Iterable[NameFinding]) -> Table:
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    table.add_column("Name")
    table.add_column("Rendering")
    for heading in ("Kept", "Absent", "Breaks"):
        table.add_column(heading, justify="right", no_wrap=True)
    table.add_column("Finding")
    for name in names:
        style = "red" if name.breaks else "yellow" if name.suspect else ""
        findings = [found for found, _ in rivals(name)]
        findings += ["suspect"] if name.suspect else []
        findings += [f"{name.undecided} undecided"] if name.undecided else []
        table.add_row(
            _text(name.source, style),
            _text(name.rendering or "?"),
            _text(f"{name.kept}/{name.judged}"),
            _text(str(name.absent or "")),
            _text(str(len(name.breaks) or ""), style),
            _text(", ".join(findings), style or "dim"),
        )
    return table


def _findings(name: NameFinding, wording: ReportWording) -> Iterator[RenderableType]:
    if not name.breaks and not name.suspect:
        return
    yield _text(f"{name.source} = {name.rendering or '?'} {name.kept}/{name.judged}", "bold")
    if name.suspect:
        yield _indented(_text(wording.suspicion(name), "yellow"), 1)
    runs: dict[tuple[str, str | None], list[Break]] = {}
    for each in name.breaks:
        runs.setdefault((each.found, each.seam), []).append(each)
    for run in runs.values():
        times = "once" if len(run) == 1 else f"{len(run)} times"
        yield _indented(_text(f"{run[0].found} {times}, {wording.beginning(run[0])}", "red"), 1)
        yield _indented(Text("\n", overflow="fold").join(_run(name, run)), 2)


def _run(name: NameFinding, run: Sequence[Break]) -> Iterator[Text]:
    for each in run[:_QUOTED]:
        yield _text(place(each), "dim")
        yield _quote(each.source, name.source)
        yield _quote(each.target, each.found)
    if places := Counter(each.chapter or each.id for each in run[_QUOTED:]):
        listed = (where if count == 1 else f"{where} ({count})" for where, count in places.items())
        yield _text(f"also in {', '.join(listed)}", "dim")


def _quote(sentence: str, word: str) -> Text:
    """The sentence, or as much of it as fits around the word."""
    start = max(0, min(sentence.find(word) - _LONGEST_QUOTE // 2, len(sentence) - _LONGEST_QUOTE))
    end = start + _LONGEST_QUOTE
    quote = _text(("..." if start else "") + sentence[start:end] + ("..." if sentence[end:] else ""))
    quote.highlight_words([word], "bold")
    return quote


def _conflicts(report: Report) -> Iterator[RenderableType]:
    for conflict in report.conflicts:
        yield _text(f"{conflict.source} = {conflict.rendering}, against {conflict.rival}: {conflict.reason}")


def _remarks(remarks: Iterable[tuple[str, Remark]]) -> Iterator[RenderableType]:
    for summary, remark in remarks:
        yield _text(summary, "bold")
        yield _indented(_text(place(remark), "dim"), 1)
        yield _indented(_quote(remark.source, remark.name), 1)
        yield _indented(_quote(remark.target, remark.found), 1)


def _shifts(report: Report, wording: ReportWording) -> Iterator[RenderableType]:
    for shift in report.register_shifts:
        yield _text(f"{shift.before} to {shift.after} at {wording.seam(shift.seam)}", "bold")
        yield _indented(_text(place(shift), "dim"), 1)
        yield _indented(_quote(shift.source, ""), 1)
        yield _indented(_quote(shift.target, shift.after), 1)


def _totals(report: Report, wording: ReportWording) -> Iterator[Text]:
    yield _text(report.headline(), "bold")
    if report.breaks:
        yield _text(
            f"Breaks: {report.breaks_at_seams:,} began at {wording.seam_noun}s, "
            f"{report.breaks_inside_windows:,} inside a {wording.window_noun}."
        )
    for caveat in wording.caveats():
        yield _text(caveat, "yellow")
    yield _text(f"Settings: {report.settings}; {report.rows:,} rows.", "dim")
