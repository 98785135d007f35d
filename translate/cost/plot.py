"""Draws the forecast's curve of cost over the size of a window."""

from collections.abc import Mapping
from io import BytesIO
from pathlib import Path
from typing import Any

from translate.files import check_name, write_file

_SUFFIXES = (".svg", ".png")
_SERIES = {"cached": ("with a cache", "#1f6fb2"), "uncached": ("without", "#c2571a")}


def draw_curve(path: Path, forecast: Mapping[str, Any]) -> None:
    check_name(path, _SUFFIXES)
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    curve, unit = forecast["curve"], "cost" if forecast["money"] is None else "money"
    sizes = [point["compact_at"] for point in curve]
    figure = Figure(figsize=(7.2, 4.2), dpi=200, layout="constrained")
    axes = figure.subplots()
    for kind, (name, color) in _SERIES.items():
        cheapest = forecast["cheapest"][kind]
        costs = [point[kind][unit] for point in curve]
        label = f"{name}: cheapest at {cheapest}"
        axes.plot(
            sizes, costs, "D-", color=color, label=label, markevery=[sizes.index(cheapest)], clip_on=False
        )
    axes.set_title("Forecast cost, in " + ("US dollars" if unit == "money" else "input-token equivalents"))
    axes.set(xscale="log", xlabel="Size of a window, in tokens", ylim=(0, 1.05 * axes.get_ylim()[1]))
    axes.set_xticks(sizes, map(str, sizes))
    axes.minorticks_off()
    axes.yaxis.set_major_formatter("{x:,.10g}")
    axes.grid(axis="y", color="#dddddd")
    axes.legend(loc="lower right")
    # Text stays text in an SVG, where it can be searched and read aloud.
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(picture := BytesIO(), format=path.suffix[1:].lower())
    write_file(path, picture.getvalue(), _SUFFIXES)
