"""Placing names so that none overlaps another, at any width.

Charts have a fixed height, so giving each label a line of its own settles the matter in advance.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from models.matches import Floats
from warehouse.queries.connection import Row

LINE = 14  # pixels
_CLEAR_OF_DOTS = 12  # pixels between the middles of a label's line and a dot
_ROOM_ON_BOTH_SIDES = 0.38, 0.62  # of the way across


@dataclass(frozen=True)
class Axis:
    """A vertical axis."""

    bottom: float
    top: float
    height: int

    def pixels(self, values: Sequence[float]) -> Floats:
        return (self.top - np.array(values, float)) / (self.top - self.bottom) * self.height


def spread(wanted: Floats, height: int) -> Floats:
    """Positions near those wanted, in the same order, a line apart and within the height."""
    order = np.argsort(wanted.round(3), kind="stable")
    steps = LINE * np.arange(len(wanted))
    # Less a line for each label above, the positions need only never fall. Pushing them down does
    # that, and so does pushing them up; half way between keeps each cluster centred.
    slack = wanted[order] - steps
    level = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    placed = np.empty(len(wanted))
    placed[order] = level.clip(LINE / 2, height - LINE * (len(wanted) - 0.5)) + steps
    return placed


def beside_dots(across: Floats, down: Floats, named: list[int], height: int) -> list[Row]:
    """For each named dot: its label's `side` (-1 or 1), `line` in pixels, and starting `edge`.

    `across` and `edge` run from 0 to 1. The edge lies beyond every dot on the label's line, and
    beyond the dot of any label that shares the line, so that the two run apart.
    """
    own = across[named]
    side = np.where(own < 0.5, 1, -1)
    free = np.flatnonzero((own > _ROOM_ON_BOTH_SIDES[0]) & (own < _ROOM_ON_BOTH_SIDES[1]))
    for first, second in zip(free[::2], free[1::2], strict=False):
        side[[first, second]] = (-1, 1) if own[first] <= own[second] else (1, -1)
    line = np.empty(len(named))
    for half in (side < 0, side > 0):
        line[half] = spread(down[named][half], height)
    near = abs(line[:, None] - down) < _CLEAR_OF_DOTS
    near[:, named] |= abs(line[:, None] - line) < LINE - 0.5
    edge = side * np.where(near, side[:, None] * across, -np.inf).max(axis=1)
    return [
        {"side": s, "line": y, "edge": x}
        for s, y, x in zip(side.tolist(), line.tolist(), edge.tolist(), strict=True)
    ]
