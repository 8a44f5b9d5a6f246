"""What every estimator takes and gives."""

from dataclasses import dataclass, fields
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Days = NDArray[np.datetime64]

# A table as equally long arrays, named as its columns are published. NaN and NaT mean null.
Columns = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Points:
    """What a win and a draw are worth. A loss is worth nothing."""

    win: float
    draw: float


@dataclass(frozen=True)
class Matches:
    """Played matches, one entry each, in any order. Teams are numbered from zero."""

    home: Ints
    away: Ints
    home_score: Floats
    away_score: Floats
    neutral: Bools
    is_final: Bools
    round: Ints
    date: Days  # datetime64[D]; all NaT where a user's file has no dates

    def __len__(self) -> int:
        return len(self.home)

    def take(self, which: Bools | Ints) -> Self:
        return type(self)(*(getattr(self, field.name)[which] for field in fields(self)))
