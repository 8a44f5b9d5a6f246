"""A season's stages: the regular season, the groups after a split, and play-offs."""

import numpy as np

from models.ladder.ordering import positions
from models.ladder.rules import Rules
from models.ladder.table import Split, Table
from models.matches import Bools, Ints, Matches


def within_first(matches: Matches, limit: int | Ints | None, teams: int) -> Bools:
    """Which matches, finals aside, are among the first `limit` of either side."""
    league = ~matches.is_final
    if limit is None:
        return league
    in_order = np.lexsort((matches.date, matches.round))
    in_order = in_order[league[in_order]]
    sides = np.column_stack((matches.home, matches.away))[in_order]
    by_team = np.argsort(sides.ravel(), kind="stable")
    team = sides.ravel()[by_team]
    earlier = np.empty_like(by_team)
    earlier[by_team] = np.arange(len(team)) - np.searchsorted(team, team)
    within = np.zeros(len(matches), dtype=bool)
    within[in_order] = (earlier.reshape(-1, 2) < np.broadcast_to(limit, teams)[sides]).any(axis=1)
    return within


def group_by_position(rules: Rules) -> Ints:
    """The group that each position in the regular season's table leads to."""
    groups = rules.format.groups
    return np.repeat(np.arange(len(groups)), [group.clubs for group in groups])


def split_table(regular: Table, rules: Rules, group: Ints | None = None) -> Split:
    """Divide regular seasons' last tables into groups: by position, unless `group` says how."""
    position = positions(regular, rules)
    group = group_by_position(rules)[position - 1] if group is None else group
    halving = np.array([each.halving for each in rules.format.groups])
    up, down = (halving == "up")[group], (halving == "down")[group]
    points = regular.points(rules)
    half = points / 2
    kept = np.select([up, down], [np.ceil(half), np.floor(half)], points)
    return Split(group, position, points - kept, np.where(up | down, kept - half, 0.0))


def groups_as_played(later: Matches, position: Ints, rules: Rules) -> tuple[int, Ints] | None:
    """The first round by which the matches after a split show the groups, and each team's group.

    A deduction that the rules lack can put a team on the wrong side of the line in our table.
    Whom it goes on to play settles the matter.
    """
    sizes = [group.clubs for group in rules.format.groups]
    linked = np.eye(rules.teams, dtype=bool)
    for round_ in np.unique(later.round):
        now = later.round == round_
        linked[later.home[now], later.away[now]] = linked[later.away[now], later.home[now]] = True
        together = np.linalg.matrix_power(linked, rules.teams)
        best_of_group = np.where(together, position, rules.teams).min(axis=1)
        group = np.unique(best_of_group, return_inverse=True)[1]
        if np.bincount(group).tolist() == sizes:
            return int(round_), group
    return None
