"""The report as one self-contained page, with a map of the names against the length of the book."""

import base64
import hashlib
from collections.abc import Iterable
from importlib.resources import files

from glossary.findings import NameFinding, Report, Verdict
from glossary.render.wording import ReportWording, place, printable, rivals

# The map's resolution. Marks that fall on one column are drawn once.
_COLUMNS = 1000


class _Map:
    """Where a row of the book falls across the map."""

    columns = _COLUMNS

    def __init__(self, report: Report) -> None:
        self._rows = max(report.rows, 1)
        self._seams = {seam.id: seam.position for seam in report.seams}

    def percent(self, position: int) -> float:
        return round(100 * (position + 0.5) / self._rows, 2)

    def seam_column(self, seam_id: str) -> int:
        return round(_COLUMNS * self._seams.get(seam_id, 0) / self._rows)

    def seams(self) -> str:
        return _strokes(map(self.seam_column, self._seams), "0v24")

    def marks(self, name: NameFinding, verdict: Verdict) -> str:
        positions = (each.position for each in name.occurrences if each.verdict == verdict)
        columns = (round(self.percent(position) * _COLUMNS / 100) for position in positions)
        return _strokes(columns, "6v12" if verdict == "kept" else "10v4")


def _strokes(columns: Iterable[int], stroke: str) -> str:
    """An SVG path of upright strokes."""
    return "".join(f"M{column} {stroke}" for column in sorted(set(columns)))


def report_html(report: Report, title: str) -> str:
    from jinja2 import Environment, StrictUndefined
    from markupsafe import Markup

    def finalize(value: object) -> object:
        return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value

    environment = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=finalize
    )
    environment.filters.update(place=place, rivals=rivals, figure="{:,}".format)
    script = _asset("report.js")
    return environment.from_string(_asset("report.html")).render(
        report=report,
        title=title,
        wording=ReportWording(report),
        map=_Map(report),
        style=Markup(_asset("report.css")),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _asset(name: str) -> str:
    return files("glossary.render").joinpath(name).read_text("utf-8")
