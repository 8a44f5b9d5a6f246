"""How much hangs on each coming match. The refresh and `trueladder stakes` both come here."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import compress
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa

from trueladder.engine.coming_matches import Coming, next_matches
from trueladder.engine.season_odds import SeasonSoFar
from trueladder.engine.simulation_limits import most_matches_weighed
from trueladder.engine.text import STAKE_WORDS
from trueladder.models import simulation
from trueladder.models.matches import Bools, Floats
from trueladder.models.simulation import AWAY_WIN, HOME_WIN, GivenFinal, Simulation
from trueladder.warehouse import tables

_LESSER = 0.5  # what a lesser prize counts for
_RESULTS = ("win", "draw", "loss")
_LEAST_SWING = 0.0005  # below this, a side has nothing at stake


class _After(NamedTuple):
    """What each result of a match leads to. Both are (result, side, chance)."""

    chances: Floats
    certain: Bools


def odds_and_stakes(
    so_far: SeasonSoFar, seasons: Simulation, model: str, only: str | None = None
) -> tuple[pa.Table, pa.Table]:
    """Rows of season_odds and of match_stakes, from the same seasons. `only` names one chance."""
    matches = next_matches(so_far)[: most_matches_weighed(len(so_far.season.teams))]
    in_finals = any(each.fixture is None for each in matches)
    worth = {only: 1.0} if only else {"p_flag": 1.0} if in_finals else _worth(so_far.at_stake)
    if in_finals:
        odds = simulation.simulate(seasons)
        outlooks = [_of_final(each, seasons, list(worth)) for each in matches]
    else:
        matches = matches or _biggest_left(so_far, seasons, worth)
        odds, outlooks = _of_league(matches, seasons, list(worth))
    rows = [
        _described(so_far, match) | _stakes(match, after, worth, odds)
        for match, after in zip(matches, outlooks, strict=True)
    ]
    rows.sort(key=itemgetter("importance"), reverse=True)
    ranked = [row | {"model": model, "rank": rank} for rank, row in enumerate(rows, start=1)]
    schema = tables.declared()["match_stakes"].arrow
    return so_far.rows(odds, model), pa.Table.from_pylist(ranked, schema)


def _worth(at_stake: Sequence[str]) -> dict[str, float]:
    """Promotion already counts the play-offs, and the flag waits for the finals."""
    lesser = {"p_top_four", "p_relegation_play_off"}
    if "p_promotion" in at_stake:
        lesser.add("p_title")
    counted = [name for name in at_stake if name not in ("p_play_offs", "p_flag")]
    return {name: _LESSER if name in lesser and len(counted) > 1 else 1.0 for name in counted}


def _biggest_left(
    so_far: SeasonSoFar, seasons: Simulation, worth: Mapping[str, float]
) -> list[Coming]:
    """With no list of what comes next: as many as a round has, of all that are left."""
    if not len(so_far.left.home):
        return []
    swings = np.abs(simulation.rough_swings(seasons, list(worth))) * list(worth.values())
    found: dict[tuple[int, int], Coming] = {}
    for fixture in np.argsort(-swings.max(axis=2).sum(axis=1), kind="stable").tolist():
        pair = int(so_far.left.home[fixture]), int(so_far.left.away[fixture])
        found.setdefault(pair, Coming(*pair, fixture))
    teams = len(so_far.season.teams)
    return list(found.values())[: min(teams // 2, most_matches_weighed(teams))]


def _of_league(
    matches: Sequence[Coming], seasons: Simulation, names: Sequence[str]
) -> tuple[simulation.SeasonOdds, list[_After]]:
    places = np.array([each.fixture for each in matches], np.int64)
    what_ifs = simulation.WhatIfs(seasons, places, names)
    odds, found = simulation.simulate(seasons, what_ifs.add), []
    for match, place, chances in zip(matches, places, what_ifs.chances(), strict=True):
        sides = [seasons.fixtures.home[place], seasons.fixtures.away[place]]
        settled = (simulation.settled_by(seasons, place, n, odds.teams) for n in range(3))
        certain = np.array([[each[name][sides] for name in names] for each in settled]).mT
        turn = 1 if sides[0] == match.home else -1  # the format may have guessed the other host
        found.append(_After(chances[::turn, ::turn], certain[::turn, ::turn]))
    return odds, found


def _of_final(final: Coming, seasons: Simulation, names: Sequence[str]) -> _After:
    shape = 3, 2, len(names)
    after = _After(np.full(shape, np.nan), np.zeros(shape, bool))  # a final has no draw
    for result in HOME_WIN, AWAY_WIN:
        given = GivenFinal(final.home, final.away, final.neutral, result)
        odds = simulation.simulate(replace(seasons, given_finals=(given,)))
        for side, team in enumerate(final[:2]):
            after.chances[result, side] = [odds.teams[name][team] for name in names]
            after.certain[result, side] = [name in odds.certain[team] for name in names]
    return after


def _described(so_far: SeasonSoFar, match: Coming) -> dict[str, Any]:
    pool, season = so_far.pool, so_far.season
    row: dict[str, Any] = {"competition": season.competition, "season": season.year}
    row |= {"home_team": season.teams[match.home], "away_team": season.teams[match.away]}
    if match.row is not None:
        row["match_id"] = pool.match_ids[match.row].as_py()
        row["date"] = None if pool["is_undated"][match.row] else pool["date"][match.row].item()
    return row


def _stakes(
    match: Coming, after: _After, worth: Mapping[str, float], odds: simulation.SeasonOdds
) -> dict[str, Any]:
    """For each side, the one chance that moves most between a win and a loss."""
    row: dict[str, Any] = {"importance": 0.0}
    settled: list[str] = []
    for number, (side, turn) in enumerate([("home", 1), ("away", -1)]):
        chances, certain = (each[::turn, number] for each in after)  # after a win first
        chances = chances.round(4)
        swings = np.abs(chances[0] - chances[2]) * list(worth.values())
        if swings[biggest := swings.argmax()] < _LEAST_SWING:
            continue
        name, columns = list(worth)[biggest], [f"{side}_if_{each}" for each in _RESULTS]
        row[f"{side}_stake"] = STAKE_WORDS[name]
        row[f"{side}_now"] = odds.teams[name][match[number]].round(4)
        row |= {c: p for c, p in zip(columns, chances[:, biggest], strict=True) if not np.isnan(p)}
        settled += compress(columns, certain[:, biggest])
        row["importance"] = round(row["importance"] + swings[biggest], 5)
    return row | {"certain": " ".join(settled) or None}
