"""Draws the forecast's curve of cost over `--context-compact-at`."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from io import BytesIO
from math import log
from pathlib import Path
from typing import Any

from translate.files import write_file

_WIDTH, _HEIGHT = 720, 420
_LEFT, _RIGHT, _TOP, _BOTTOM = 90, 690, 60, 360
_SERIES = {"cached": ("with a cache", "#1f6fb2"), "uncached": ("without", "#c2571a")}
_INK, _GRID = "#222222", "#dddddd"
_FONT_SIZE = 14

Point = tuple[float, float]


@dataclass(frozen=True)
class _Line:
    points: list[Point]
    color: str
    width: int = 1


@dataclass(frozen=True)
class _Label:
    """Centred on its point."""

    at: Point
    text: str
    color: str = _INK


def draw_curve(path: Path, forecast: Mapping[str, Any]) -> None:
    shapes = list(_shapes(forecast))
    write_file(path, _png(shapes) if path.suffix.lower() == ".png" else _svg(shapes), (".svg", ".png"))


def _shapes(forecast: Mapping[str, Any]) -> Iterator[_Line | _Label]:
    curve, unit = forecast["curve"], "cost" if forecast["money"] is None else "money"
    first, last = curve[0]["compact_at"], curve[-1]["compact_at"]
    highest = max(point[kind][unit] for point in curve for kind in _SERIES) or 1
    step = float(f"{highest / 4:.0e}")
    steps = int(highest // step) + 1
    top = step * steps

    def at(compact_at: int, cost: float) -> Point:
        across = log(compact_at / first) / log(last / first)
        return _LEFT + across * (_RIGHT - _LEFT), _BOTTOM - cost / top * (_BOTTOM - _TOP)

    yield _Label(
        (_WIDTH / 2, 24),
        "Forecast cost, in " + ("US dollars" if unit == "money" else "input-token equivalents"),
    )
    yield _Label((_WIDTH / 2, _BOTTOM + 42), "--context-compact-at")
    for cost in (step * n for n in range(steps + 1)):
        yield _Line([at(first, cost), at(last, cost)], _GRID)
        yield _Label((_LEFT / 2, at(first, cost)[1]), f"{cost:.3g}" if unit == "money" else f"{cost:,.0f}")
    for point in curve:
        yield _Label((at(point["compact_at"], 0)[0], _BOTTOM + 18), str(point["compact_at"]))
    for index, (kind, (name, color)) in enumerate(_SERIES.items()):
        points = {point["compact_at"]: at(point["compact_at"], point[kind][unit]) for point in curve}
        cheapest = forecast["cheapest"][kind]
        x, y = points[cheapest]
        yield _Line(list(points.values()), color, 3)
        yield _Line([(x - 7, y), (x, y - 7), (x + 7, y), (x, y + 7), (x - 7, y)], color, 2)
        yield _Label((_RIGHT - 130, _BOTTOM - 22 - 22 * index), f"{name}: cheapest at {cheapest}", color)


def _svg(shapes: list[_Line | _Label]) -> bytes:
    def element(shape: _Line | _Label) -> str:
        if isinstance(shape, _Label):
            x, y = shape.at
            return f'<text x="{x:.0f}" y="{y + 5:.0f}" fill="{shape.color}">{shape.text}</text>'
        points = " ".join(f"{x:.1f},{y:.1f}" for x, y in shape.points)
        return (
            f'<polyline points="{points}" fill="none" stroke="{shape.color}" stroke-width="{shape.width}"/>'
        )

    head = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{_WIDTH}" height="{_HEIGHT}" '
        f'font-family="sans-serif" font-size="{_FONT_SIZE}" text-anchor="middle">\n'
        '<rect width="100%" height="100%" fill="white"/>'
    )
    return "\n".join([head, *map(element, shapes), "</svg>\n"]).encode()


def _png(shapes: list[_Line | _Label], scale: int = 2) -> bytes:
    from PIL import Image, ImageDraw

    image = Image.new("RGB", (_WIDTH * scale, _HEIGHT * scale), "white")
    draw = ImageDraw.Draw(image)
    for shape in shapes:
        if isinstance(shape, _Label):
            centre = (shape.at[0] * scale, shape.at[1] * scale)
            draw.text(centre, shape.text, shape.color, anchor="mm", font_size=_FONT_SIZE * scale)
        else:
            draw.line(
                [(x * scale, y * scale) for x, y in shape.points], shape.color, shape.width * scale, "curve"
            )
    image.save(data := BytesIO(), "PNG")
    return data.getvalue()
