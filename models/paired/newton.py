"""Damped Newton ascent on a batch of independent problems.

Each problem takes the steps that it would take alone and then stays put. A step is halved
until it gains enough (Armijo's condition; Nocedal and Wright, Numerical Optimization, ch. 3).
"""

from collections.abc import Callable
from typing import NamedTuple, Protocol

import numpy as np

from models.matches import Bools, Floats, Ints

MAX_EVALUATIONS = 200
ARMIJO_SHARE = 1e-4  # of the gain that the slope promises
ROUNDING = 1e-13  # a relative change in value too small to judge a step by
REACH = 2.0  # no step moves a coordinate by more than this plus the largest coordinate


class Slope(Protocol):
    """An objective around one point for each problem."""

    @property
    def value(self) -> Floats: ...

    @property
    def gradient(self) -> Floats: ...

    def newton_step(self, which: Ints) -> Floats: ...


class Maximum(NamedTuple):
    point: Floats
    value: Floats
    iterations: Ints
    converged: Bools


def maximise(
    objective: Callable[[Floats], Slope],
    start: Floats,
    tolerance: float,
    wanted: Bools | None = None,
    budget: int = MAX_EVALUATIONS,
) -> Maximum:
    """Climb from each row of `start`, or from each wanted one.

    A problem has converged when no coordinate of its Newton step exceeds `tolerance`, nor does
    the Newton decrement, gradient · step. That last step is still taken, which leaves an error
    of about the tolerance squared.

    `objective` is given only the leading rows, up to the last one still climbing: late rounds
    have the most matches and converge first.
    """
    count = len(start)
    point, trial, step = start.copy(), start.copy(), np.zeros_like(start)
    value, promise = np.full(count, -np.inf), np.zeros(count)
    iterations, converged = np.zeros(count, dtype=np.int64), np.zeros(count, dtype=bool)
    climbing = np.arange(count) if wanted is None else wanted.nonzero()[0]
    for _ in range(budget):
        if not len(climbing):
            break
        slope = objective(trial[: climbing[-1] + 1])
        reached = slope.value[climbing]
        needed = value[climbing] + ARMIJO_SHARE * promise[climbing]
        gained = reached + ROUNDING * (1 + np.abs(reached)) >= needed
        moved, overshot = climbing[gained], climbing[~gained]
        if len(overshot):
            step[overshot] /= 2
            promise[overshot] /= 2
        if len(moved):
            here, full = trial[moved], slope.newton_step(moved)
            decrement = (full * slope.gradient[moved]).sum(axis=1)
            size = np.abs(full).max(axis=1)
            done = np.maximum(size, np.abs(decrement)) <= tolerance
            reach = REACH + np.abs(here).max(axis=1)
            share = reach / np.maximum(size, reach)
            point[moved], step[moved] = here, full * share[:, None]
            value[moved], promise[moved] = reached[gained], decrement * share
            iterations[moved] += 1
            converged[moved] = done
        trial = point + step
        climbing = climbing[~converged[climbing]]
    return Maximum(trial, value + promise / 2, iterations, converged)
