"""Columns that say who won, as a code or by name."""

import numpy as np

from trueladder.warehouse.names import fold
from trueladder.warehouse.user_files.arrays import Floats
from trueladder.warehouse.user_files.cells import Cells
from trueladder.warehouse.user_files.rows import Rows
from trueladder.warehouse.user_files.scores import parse_score, parse_scoreline
from trueladder.warehouse.user_files.vocabulary import UNPLAYED, WORDS

# An outcome is the sign of the first side's margin.
_SIGNS = {"win": 1, "draw": 0, "loss": -1}
_WORDS = {word: sign for name, sign in _SIGNS.items() for word in WORDS["outcomes"][name]}
# The ways to write outcomes as numbers. A column takes the first that has all its numbers.
_NUMBERINGS: tuple[dict[float, int], ...] = (
    {1: 1, 0.5: 0, 0: -1},
    {1: 1, 0: 0, 2: -1},
    {1: 1, 0: 0, -1: -1},
)


def read_outcomes(rows: Rows, field: str, home: Cells, away: Cells, *, scored: bool) -> Floats:
    """1, 0 or -1 for a first side's win, draw or loss, and NaN where the cell does not say.

    Beside scores, a number is not taken for a code, since it is as often the margin.
    """
    cells = rows.cells[field]
    first, second = map(rows.layout.key, rows.layout.sides)
    words, said = _WORDS | {first: 1, second: -1}, set(map(fold, cells.texts))
    if "h" not in said and ("b" in said or (first[:-1] + "b", first[-1:]) == (second, "a")):
        words["a"] = 1  # player A, and not the away side
    numbering: dict[float, int] = {}
    if not scored:
        words |= {"true": 1, "false": -1}
        used = {parse_score(text) for text in cells.texts} - {None}
        numbering = max(_NUMBERINGS, key=lambda codes: len(used & codes.keys()))

    def outcome(text: str) -> float | None:
        if (number := parse_score(text)) is not None:
            return numbering.get(number)
        if line := parse_scoreline(text):
            return float(np.sign(line[0] - line[1]))
        return words.get(fold(text))

    coded = cells.numbers(outcome)
    teams: dict[str, int] = {}
    for side, merged in zip(rows.layout.sides, (home, away), strict=True):
        written = rows.cells[side]
        codes = np.zeros(len(written.texts), dtype=int)
        codes[written.codes] = merged.codes
        teams.update(zip(map(str.casefold, written.texts), codes.tolist(), strict=True))
    named = cells.numbers(lambda text: teams.get(text.casefold()))
    by_name = np.select([named == home.codes, named == away.codes], [1.0, -1.0], np.nan)
    # A team may be called A or 1, so the column as a whole decides between names and codes.
    decisive = ~cells.among(UNPLAYED) & (coded != 0)
    if np.isnan(by_name[decisive]).any() and not np.isnan(coded[decisive]).any():
        return coded
    return np.where(np.isnan(by_name) & (np.isnan(named) | (coded == 0)), coded, by_name)
