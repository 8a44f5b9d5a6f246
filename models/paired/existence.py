"""Whether the maximum-likelihood estimate exists.

It exists unless the parameters can move for ever, other than by shifting all the strengths
together, without making any result less likely (Albert and Anderson, 1984).
"""

import numpy as np

from trueladder.models.matches import Bools, Floats, Ints
from trueladder.models.paired.graphs import Graph
from trueladder.models.paired.tallies import STRENGTHS, Tallies

MAX_DENSE_CONE = 200_000  # numbers in a constraint matrix; larger ones stay sparse
MAX_PROOF_STEPS = 28  # each shrinks an escape's weights by e, and more would lose them in rounding
SLACK = 1e-8  # rounding, where a proof needs a zero


def estimates_exist(t: Tallies, free: Bools, draw_weight: float | None, fading: bool) -> Bools:
    """For each fit. `free` says which have α and ν; `fading`, that matches can drop out."""
    mixed = np.minimum(*t.record)[:, STRENGTHS] > 0
    if draw_weight is not None:
        mixed |= t.sums[1].total > 0
    exists = np.asarray(mixed.all(axis=1))  # no team has won all, or lost all
    proven = None
    parameters = free[:, -2:].tolist()
    for fit in exists.nonzero()[0].tolist():
        # More matches among the same teams, with the same parameters, cannot undo existence.
        if parameters[fit] != proven or fading:
            with_home, with_draws = parameters[fit]
            results = _Results(t, fit, with_home)
            if with_draws and draw_weight is not None:
                exists[fit] = _exists_with_draws(results, draw_weight)
            else:
                exists[fit] = results.wins.strong_component(0).all() and results.home_is_pinned()
            proven = parameters[fit] if exists[fit] else None
    return exists


class _Results:
    """One fit's pairings, and the graph of who beat whom."""

    def __init__(self, tallies: Tallies, fit: int, with_home: bool) -> None:
        entries = tallies.layout.entries(fit, fit + 1)
        met = tallies.played[entries].ravel().nonzero()[0]
        self.teams, self.with_home = tallies.layout.teams, with_home
        self.home, self.away, neutral = tallies.layout.pairings(fit, met)
        self.hosted = np.where(neutral, 0.0, float(with_home))
        self.won, self.drawn, self.lost = (
            column[entries].take(met).nonzero()[0]
            for column in (tallies.wins, tallies.draws, tallies.losses)
        )
        self.wins = self.graph(self.won, self.lost)

    def graph(self, home_to_away: Ints, away_to_home: Ints) -> Graph:
        tails = np.concatenate([self.home[home_to_away], self.away[away_to_home]])
        heads = np.concatenate([self.away[home_to_away], self.home[away_to_home]])
        return Graph(self.teams, tails, heads)

    def home_is_pinned(self) -> bool:
        """Do the wins stop α from running off in either direction?

        Strengths can keep up with α = ±1 exactly if β_loser ≤ β_winner ± ground can hold for
        every win. Such difference constraints can be met unless a cycle is negative.
        """
        if not self.with_home:
            return True
        ground = np.concatenate([self.hosted[self.won], -self.hosted[self.lost]])
        return self.wins.has_negative_cycle(ground) and self.wins.has_negative_cycle(-ground)


def _exists_with_draws(results: _Results, weight: float) -> bool:
    won, drawn, lost = results.won, results.drawn, results.lost
    unbeaten = results.graph(np.append(won, drawn), np.append(lost, drawn))
    linked = unbeaten.strong_component(0).all()
    if not linked:
        # With w ≠ ½ the rate of draws depends on the level of strength, which can hold a group
        # in place. That is no ground for comparing groups that never met.
        met = np.concatenate([won, drawn, lost])
        if weight == 0.5 or not results.graph(met, met).reachable(0).all():
            return False
    core = _pinned_core(results)
    # A pinned core pins every team that is linked to it in both directions.
    if core.all() or (linked and core.any() and 0 < weight < 1):
        return True
    return _no_escape(results, weight, core)


def _pinned_core(results: _Results) -> Bools:
    """Teams whose results pin their own strengths, α and ν; or none, if that is not plain.

    Once α is pinned, wins in both directions hold a group together, and a draw in it pins ν.
    """
    teams, winners, losers = results.wins
    busiest = np.bincount(winners, minlength=teams) * np.bincount(losers, minlength=teams)
    core = results.wins.strong_component(int(busiest.argmax()))
    drew = (core[results.home[results.drawn]] & core[results.away[results.drawn]]).any()
    return core & bool(drew and results.home_is_pinned())


def _no_escape(results: _Results, weight: float, core: Bools) -> bool:
    """The general test for connected teams, by Stiemke's lemma.

    An escape d keeps each result's log-weight level with or above its two rivals': Ad ≥ 0.
    All escapes have Ad = 0 exactly if a strictly positive mix of A's rows is zero, and then
    they are mere shifts exactly if the rows also span α.
    """
    # Rows: home win, draw, away win. Columns: home strength, away strength, α, log ν.
    log_weights = np.array([[1, 0, 0.5, 0], [weight, weight, 0, 1], [0, 1, -0.5, 0]])
    entries, rows = [], []
    for outcome, seen in enumerate((results.won, results.drawn, results.lost)):
        for rival in (outcome + 1) % 3, (outcome + 2) % 3:
            entries.append(seen)
            rows.append(np.tile(log_weights[outcome] - log_weights[rival], (len(seen), 1)))
    entry, values = np.concatenate(entries), np.concatenate(rows)
    values[:, 2] *= results.hosted[entry]
    alpha = np.full(len(entry), results.teams)
    columns = np.column_stack([results.home[entry], results.away[entry], alpha, alpha + 1])

    loose = ~np.append(core, [core.any()] * 2)
    values *= loose[columns]
    binding = values.any(axis=1)
    columns, values = columns[binding], values[binding]

    must_span = results.with_home and not core.any()
    alpha_alone = 1.0 * (np.arange(len(loose)) == results.teams)
    if len(values) * len(loose) <= MAX_DENSE_CONE:
        dense = np.zeros((len(values), len(loose)))
        np.put_along_axis(dense, columns, values, axis=1)
        if (mixes := _mix_to_zero(dense)) is not None:
            return mixes and (not must_span or _spanned(dense, alpha_alone))
    total = np.bincount(columns.ravel(), values.ravel(), len(loose)).astype(np.float64)
    return _in_cone(columns, values, -total) and (
        not must_span or _in_cone(columns, values, alpha_alone)
    )


def _mix_to_zero(rows: Floats) -> bool | None:
    """Is a strictly positive mix of the rows zero? None if no proof turns up either way.

    This nearly always spares the slow import of a linear program. It takes Newton steps down
    Σ exp(-Ad), and calls those terms the weights. Where a step raises Ad by `rise`, the mix
    weights · (1 - rise) is zero. So a rise that is under 1 everywhere proves that there is a
    positive one, and a rise that is nowhere negative is an escape.
    """
    roots = np.ones(len(rows))  # of the weights
    for _ in range(MAX_PROOF_STEPS):
        rise = rows @ np.linalg.lstsq(rows * roots[:, None], roots)[0]
        if (rise < 0.9).all():
            return True
        if rise.min() > -SLACK:
            return False
        roots *= np.exp(-rise / (2 * max(1, -rise.min())))
    return None


def _spanned(rows: Floats, target: Floats) -> bool:
    return bool(np.abs(np.linalg.lstsq(rows.T, target)[0] @ rows - target).max() < SLACK)


def _in_cone(columns: Ints, values: Floats, target: Floats) -> bool:
    """Is the target a non-negative mix of these sparse rows?"""
    from scipy.optimize import linprog
    from scipy.sparse import coo_array

    row, shape = np.arange(len(values)).repeat(4), (len(target), len(values))
    sparse = coo_array((values.ravel(), (columns.ravel(), row)), shape)
    return bool(linprog(np.zeros(len(values)), A_eq=sparse, b_eq=target).success)
