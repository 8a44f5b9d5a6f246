"""The two sides of each match, with one spelling for each team."""

import re

import numpy as np

from warehouse.user_files import limits
from warehouse.user_files.cells import Cells
from warehouse.user_files.problems import quoted
from warehouse.user_files.rows import Rows

has_control_character = re.compile("[\x00-\x1f\x7f-\x9f]").search


def read_teams(rows: Rows) -> tuple[Cells, Cells]:
    """Both sides, coded by one list. Of names that differ only in case, the commonest stands."""
    uses: dict[str, int] = {}
    for side in rows.layout.sides:
        _check_names(rows, side)
        cells = rows.cells[side]
        for name, count in zip(cells.texts, np.bincount(cells.codes).tolist(), strict=True):
            uses[name] = uses.get(name, 0) + count
    spellings: dict[str, str] = {}
    for name in sorted(uses, key=lambda name: (-uses[name], name.isupper(), name)):
        spellings.setdefault(name.casefold(), name)
    limits.TEAMS.check(len(spellings))

    names = list(spellings.values())
    code = {folded: position for position, folded in enumerate(spellings)}
    home, away = (
        Cells(names, rows.cells[side].numbers(lambda name: code[name.casefold()]).astype(np.int32))
        for side in rows.layout.sides
    )
    rows.problems.add(home.codes == away.codes, lambda row: f"{quoted(home[row])} plays itself")
    return home, away


def _check_names(rows: Rows, side: str) -> None:
    cells = rows.cells[side]
    rows.problems.add(cells.among({""}), lambda _: f"no team under {rows.header(side)}")
    rows.reject(cells.where(has_control_character), side, "holds a control character")
    rows.reject(
        cells.among({"#ref!", "#n/a", "#name?", "#value!"}), side, "is a spreadsheet's error"
    )
    rows.reject(
        cells.where(lambda name: len(name) > limits.NAME_LENGTH),
        side,
        f"is longer than {limits.NAME_LENGTH} characters",
    )
