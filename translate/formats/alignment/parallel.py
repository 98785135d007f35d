"""Matching the stretches of a page with those of its translation, by markup and length."""

from math import inf, log

from translate.formats.alignment.stretches import Stretch

_GAP = 1.0
_OTHER_TAG = 1.2
_SAME_ID = -2.0
_OTHER_ID = 2.0
_SLACK = 8
_WIDEST_DRIFT = 200

Cell = tuple[int, int]


def match(sources: list[Stretch], targets: list[Stretch]) -> list[Cell]:
    """The indexes of the stretches that go together, in order."""
    if not sources or not targets:
        return []
    ratio = sum(len(target.text) for target in targets) / sum(len(source.text) for source in sources)
    if len(sources) == len(targets) and all(
        _cost(source, target, ratio) < _GAP for source, target in zip(sources, targets, strict=True)
    ):
        return [(index, index) for index in range(len(sources))]
    return _cheapest_path(sources, targets, ratio)


def _cost(source: Stretch, target: Stretch, ratio: float) -> float:
    # The padding forgives short texts, whose lengths say little.
    cost = abs(log((len(target.text) / ratio + 20) / (len(source.text) + 20)))
    if source.text == target.text:
        cost = 0
    if source.place.tag != target.place.tag:
        cost += _OTHER_TAG
    if source.place.id and target.place.id:
        cost += _SAME_ID if source.place.id == target.place.id else _OTHER_ID
    return cost


def _cheapest_path(sources: list[Stretch], targets: list[Stretch], ratio: float) -> list[Cell]:
    """Edit distance within a band around the diagonal, so that the work grows with the page's length."""
    slope = len(targets) / len(sources)
    width = min(abs(len(sources) - len(targets)), _WIDEST_DRIFT) + _SLACK + int(slope)
    above = {column: column * _GAP for column in range(width + 1)}
    steps: list[tuple[int, bytearray]] = []
    for row, source in enumerate(sources, 1):
        first = max(0, int(row * slope) - width)
        costs: dict[int, float] = {}
        steps.append((first, bytearray()))
        for column in range(first, min(len(targets), int(row * slope) + width) + 1):
            paired = above.get(column - 1, inf) + _cost(source, targets[column - 1], ratio)
            options = (paired, above.get(column, inf) + _GAP, costs.get(column - 1, inf) + _GAP)
            costs[column] = min(options)
            steps[-1][1].append(options.index(costs[column]))
        above = costs
    return _trace(steps, len(targets))


def _trace(steps: list[tuple[int, bytearray]], column: int) -> list[Cell]:
    """Follow the steps back. Each is 0 for a pair, 1 for a lone source and 2 for a lone target."""
    cells = []
    row = len(steps)
    while row and column:
        first, choices = steps[row - 1]
        step = choices[column - first]
        row, column = row - (step != 2), column - (step != 1)
        if step == 0:
            cells.append((row, column))
    return cells[::-1]
