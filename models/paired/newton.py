"""Damped Newton ascent on a batch of independent problems.

Each problem takes the steps that it would take alone and then stays put. A step is halved
until it gains enough (Armijo's condition; Nocedal and Wright, Numerical Optimization, ch. 3).
"""

from collections.abc import Callable
from typing import Protocol

import numpy as np

from trueladder.models.matches import Bools, Floats, Ints

ARMIJO_SHARE = 1e-4  # of the gain that the slope promises
ROUNDING = 1e-12  # a relative change in value too small to judge a step by
MAX_HALVINGS = 60  # by which a step is lost in rounding
REACH = 2.0  # no step moves a coordinate by more than this plus the largest coordinate


class Slope(Protocol):
    """An objective around one point for each problem."""

    gradient: Floats

    def value(self) -> Floats: ...

    def newton_step(self, which: Ints) -> Floats: ...


def maximise(
    objective: Callable[[Floats], Slope],
    start: Floats,
    tolerance: float,
    max_steps: int,
    wanted: Bools | None = None,
) -> "Ascent":
    """Climb from each row of `start`, or from each wanted one, of which there must be some.

    One has converged when no coordinate of a step exceeds `tolerance`, nor does the Newton
    decrement, gradient · step. That step is still taken, which squares the error.
    """
    ascent = Ascent(objective, start, tolerance)
    ascent.climb(np.arange(len(start)) if wanted is None else wanted.nonzero()[0], max_steps)
    return ascent


class Ascent:
    """Each problem's progress."""

    def __init__(
        self, objective: Callable[[Floats], Slope], start: Floats, tolerance: float
    ) -> None:
        self._objective, self._tolerance, self.point = objective, tolerance, start.copy()
        self.iterations = np.zeros(len(start), np.int64)
        self.value = np.full(len(start), np.nan)  # at `point`, as the last step's quadratic has it
        self._last_step, self._stuck = self.value.copy(), np.zeros(len(start), dtype=bool)

    @property
    def converged(self) -> Bools:
        return self._last_step <= self._tolerance

    def climb(self, which: Ints, max_steps: int) -> None:
        slope, value = self._evaluate(which)
        for taken in range(1, max_steps + 1):
            step = slope.newton_step(which)
            size = np.abs(step).max(axis=1)
            if np.count_nonzero(size > REACH):
                reach = REACH + np.abs(self.point[which]).max(axis=1)
                step *= (reach / np.maximum(size, reach))[:, None]
            promise = np.vecdot(step, slope.gradient.take(which, 0))
            self.point[which] += step
            self.value[which], self.iterations[which] = value + promise / 2, taken
            self._last_step[which] = size = np.maximum(size, np.abs(promise))
            going = (size > self._tolerance).nonzero()[0]  # not where the step is NaN
            if not len(going):
                return
            which = which[going]
            slope, value = self._search_line(
                which, step.take(going, 0), promise[going], value[going]
            )
            if np.count_nonzero(stuck := self._stuck[which]):
                which, value = which[~stuck], value[~stuck]
                if not len(which):
                    return

    def _evaluate(self, which: Ints) -> tuple[Slope, Floats]:
        # Late rounds have the most matches and converge first, so trailing rows are left out.
        slope = self._objective(self.point[: which[-1] + 1])
        return slope, slope.value()[which]

    def _search_line(
        self, which: Ints, step: Floats, promise: Floats, before: Floats
    ) -> tuple[Slope, Floats]:
        """Take back half of each step just taken, and half again, until it gains enough."""
        floor = before - ROUNDING * (1 + np.abs(before))
        for _ in range(MAX_HALVINGS):
            slope, value = self._evaluate(which)
            enough = value >= floor + ARMIJO_SHARE * promise
            if np.count_nonzero(enough) == len(which):
                break
            step[~enough] /= 2
            promise[~enough] /= 2
            self.point[which[~enough]] -= step[~enough]
        else:
            self._stuck[which] = ~enough
        return slope, value

    def failure(self, problem: int) -> str:
        """Why a problem's maximum was not found or, if it converged, cannot be trusted."""
        if self._stuck[problem]:
            return "the line search found no step uphill"
        if self._last_step[problem] > self._tolerance:
            return f"it was still climbing at Newton step {self.iterations[problem]}"
        return "the information matrix is singular, or nearly so"


def solve_each(matrices: Floats, right: Floats | None = None) -> Floats:
    """Stacked linear systems, or else inverses. A singular one gives NaN, and the rest stand."""
    try:
        solved = np.linalg.inv(matrices) if right is None else np.linalg.solve(matrices, right)
        return np.asarray(solved, dtype=np.float64)
    except np.linalg.LinAlgError:
        if len(matrices) == 1:
            return np.full((matrices if right is None else right).shape, np.nan)
        rights = [None] * len(matrices) if right is None else right[:, None]
        return np.concatenate(list(map(solve_each, matrices[:, None], rights)))
