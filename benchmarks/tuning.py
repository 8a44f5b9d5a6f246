"""What tune_form and tune_totals share: the seasons, the search and how its result is printed."""

import argparse
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from trueladder.models.form import AFL, FOOTBALL, GENERAL, History, Parameters
from trueladder.models.matches import Floats

BLEND = ["score", "shots", "on_target", "score_alone", "noise_alone"]
LAST_FOOTBALL_SEASON, LAST_AFL_SEASON = 2018, 2016
FROZEN = {"football": FOOTBALL, "afl": AFL, "general": GENERAL}
STEP = 1e-4


@dataclass
class Case:
    """A history, the weight of each of its matches, and what their forecasts should come near."""

    history: History
    weight: Floats
    target: Floats


def command_line(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("database", type=Path)
    parser.add_argument("sport", choices=list(FROZEN))
    parser.add_argument("--steps", type=int, default=3)
    return parser.parse_args()


def under(prefix: str, names: list[str]) -> list[str]:
    return [f"{prefix}.{name}" for name in names]


def scaled(settings: Any, path: str, factor: float) -> Any:
    """A copy with one setting multiplied. A carry-over or fade stops at one."""
    name, _, rest = path.partition(".")
    if name.isdigit():
        return tuple(
            scaled(s, rest, factor) if i == int(name) else s for i, s in enumerate(settings)
        )
    old = getattr(settings, name)
    new = scaled(old, rest, factor) if rest else float(old * factor)
    return replace(
        settings, **{name: min(new, 1.0) if name.endswith(("carry_over", "fade")) else new}
    )


def search(
    start: Parameters, paths: list[str], errors_at: Callable[[Parameters], Floats], steps: int
) -> Parameters:
    """Levenberg-Marquardt on the settings' logarithms, which keeps their signs."""
    best, least, damping = start, errors_at(start), 0.3
    for _ in range(steps):
        print(f"# squared error {least @ least:.2f}", flush=True)
        slopes = (
            np.array([least - errors_at(scaled(best, path, 1 - STEP)) for path in paths]) / STEP
        )
        for _ in range(5):
            move = np.linalg.solve(
                slopes @ slopes.T + damping * np.eye(len(paths)), -slopes @ least
            )
            trial = best
            for path, change in zip(paths, move, strict=True):
                trial = scaled(trial, path, np.exp(change))
            found = errors_at(trial)
            if found @ found < least @ least:
                best, least = trial, found
                break
            damping *= 4
    print(f"# squared error {least @ least:.2f}")
    return best


def source(settings: Any) -> str:
    """Python for the settings, to three figures and without those left at their defaults."""
    if isinstance(settings, tuple):
        return f"({''.join(f'{source(part)}, ' for part in settings)})"
    if not is_dataclass(settings):
        return repr(float(f"{settings:.3g}") if isinstance(settings, float) else settings)
    values = [(field, getattr(settings, field.name)) for field in fields(settings)]
    given = [f"{field.name}={source(value)}" for field, value in values if value != field.default]
    return f"{type(settings).__name__}({', '.join(given)})"
