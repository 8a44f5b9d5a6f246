"""Add simulated results to a league's tables, and play the groups that follow a split."""

from dataclasses import replace
from typing import Any

import numpy as np

from trueladder.models.ladder import Rules
from trueladder.models.ladder.fixtures import meetings_in_groups, unplayed
from trueladder.models.ladder.stages import group_by_position, split_table
from trueladder.models.ladder.table import LadderBatch, Numbers, Record, Results, Split, row_starts
from trueladder.models.matches import Ints
from trueladder.models.simulation.play import MOST_TEAMS_DENSE, Fixtures, Stage


def extended(today: LadderBatch, results: Results) -> LadderBatch:
    """Each season's table, from a batch of one. Rulings stand as they do today."""
    count, teams = len(results.home_score), today.record.played.shape[1]
    return LadderBatch(
        _sum(today.record, _record(results.home, results.away, results, teams)),
        (*today.results, results),
        today.as_of.repeat(count),
        today.split and Split._make(each.repeat(count, axis=0) for each in today.split),
    )


def with_other_score(table: LadderBatch, match: int, other: Results) -> LadderBatch:
    """An extended table in which one simulated match, now in `other`, went differently."""
    *earlier, results = table.results
    record = Record(table.record.played, *(column.copy() for column in table.record[1:]))
    host, visitor = other.home[0], other.away[0]
    # As (before and after, seasons).
    home = np.array([results.home_score[:, match], other.home_score[:, 0]])
    away = np.array([results.away_score[:, match], other.away_score[:, 0]])

    def amend(column: Numbers, team: int, values: Numbers) -> None:
        column[:, team] += np.subtract(values[1], values[0], dtype=np.float32)

    for team, scored, conceded in (host, home, away), (visitor, away, home):
        amend(record.won, team, scored > conceded)
        amend(record.drawn, team, scored == conceded)
        amend(record.scored, team, scored)
        amend(record.conceded, team, conceded)
    amend(record.away_won, visitor, away > home)
    amend(record.away_scored, visitor, away)
    rest = results._replace(counted=np.arange(len(results.home)) != match)
    return replace(table, record=record, results=(*earlier, rest, other))


def matches_in_groups(today: LadderBatch, rules: Rules) -> tuple[Ints, Ints] | None:
    """The places that will meet after a split, counted from zero, if one is still to come."""
    was_stopped = rules.format.ended is not None and today.reached(rules.format.ended).all()
    if not rules.format.groups or today.split is not None or was_stopped:
        return None
    due = meetings_in_groups(group_by_position(rules), rules)
    return unplayed(due, np.zeros_like(due))


def after_groups(
    table: LadderBatch, places: tuple[Ints, Ints], rules: Rules, stage: Stage
) -> LadderBatch:
    split = split_table(table, rules)
    team_at = np.argsort(split.regular_position, axis=1)
    results = stage.play(Fixtures(team_at[:, places[0]], team_at[:, places[1]], np.zeros(1, bool)))
    by_place = _record(*places, results, rules.teams)
    cells = split.regular_position - 1 + row_starts(team_at)
    gains = Record(*(column.take(cells) for column in by_place))
    return LadderBatch(_sum(table.record, gains), (*table.results, results), table.as_of, split)


def _sum(record: Record, gains: Record) -> Record:
    return Record(*(so_far + gain for so_far, gain in zip(record, gains, strict=True)))


def _record(home: Ints, away: Ints, results: Results, teams: int) -> Record:
    """With the same sides in every season, matrix products add the scores up fastest."""
    marks = _marks(home, away, teams)

    def by_side(values: Numbers) -> list[Numbers]:
        """Each team's sum as the host, and as the visitor."""
        return np.hsplit(np.asarray(values.astype(np.float32, copy=False) @ marks), 2)

    home_score, away_score = results.home_score, results.away_score
    home_won, away_lost = by_side(home_score > away_score)
    home_lost, away_won = by_side(home_score < away_score)
    home_scored, away_conceded = by_side(home_score)
    home_conceded, away_scored = by_side(away_score)
    played, won = np.add(*by_side(np.ones((1, len(home))))), home_won + away_won
    return Record(
        played=np.broadcast_to(played, won.shape),
        won=won,
        drawn=played - won - home_lost - away_lost,
        scored=home_scored + away_scored,
        conceded=home_conceded + away_conceded,
        away_won=away_won,
        away_scored=away_scored,
    )


def _marks(home: Ints, away: Ints, teams: int) -> Any:
    """A row for each match, with ones for its host on the left and its visitor on the right."""
    columns = np.column_stack([home, away + teams])
    if teams <= MOST_TEAMS_DENSE:
        return np.eye(2 * teams, dtype=np.float32)[columns].sum(axis=1)
    from scipy.sparse import csr_array

    ones, rows = np.ones(columns.size, np.float32), np.arange(0, columns.size + 1, 2)
    return csr_array((ones, columns.ravel(), rows), (len(home), 2 * teams))
