"""Check simulated chances against how past seasons ended, and time the simulation.

    python -m benchmarks.season_odds data [--seasons 2019..] [--model form]

Each finished season is simulated from its start and after each quarter of its rounds.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from time import process_time

import numpy as np
import pyarrow as pa
from threadpoolctl import threadpool_limits

from trueladder.engine.pool import Pool
from trueladder.engine.registry import forecasters
from trueladder.engine.season_odds import CannotSimulateError, SeasonSoFar, Simulator
from trueladder.engine.simulation_limits import RUNS, SEED
from trueladder.models.matches import Floats
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Reader
from trueladder.warehouse.seasons import Seasons

LEAGUES = ("E0", "D1", "I1", "SP1", "F1", "AFL")
STAKES = ("p_title", "p_top_four", "p_relegation", "p_finals", "p_flag")
EDGES = (0, 0.02, 0.1, 0.3, 0.7, 0.9, 1)
CHECK_RUNS, EARLIER_SEASONS = 2000, 4


def replays(whole: Pool, code: str, season: int, model: str) -> Iterator[tuple[pa.Table, ...]]:
    """The odds at each quarter, and the season's end as odds of 0 and 1."""
    kept = (whole["season"] >= season - EARLIER_SEASONS) & (whole["season"] <= season)
    pool = whole.take(np.flatnonzero(kept))
    ended = SeasonSoFar.of(pool, code, season)
    if not ended.is_over or ended.season.rules.format.ended:
        return
    resume = pool.walk().checkpoint
    truth = Simulator(pool, [ended], resume).odds(ended, model, runs=1)
    rounds = ended.season.matches.round[~ended.season.matches.is_final].max()
    for quarter in range(4):
        so_far = SeasonSoFar.of(pool, code, season, after_round=rounds * quarter // 4)
        yield Simulator(so_far.pool, [so_far], resume).odds(so_far, model, SEED, CHECK_RUNS), truth


def print_calibration(said: Floats, happened: Floats) -> None:
    print(f"Brier score of all chances {np.mean((said - happened) ** 2):.4f}")
    place = np.digitize(said, EDGES[1:-1])
    for index in np.unique(place):
        rows = place == index
        print(
            f"{EDGES[index]:4.0%} to {EDGES[index + 1]:4.0%}: {rows.sum():6,} chances,"
            f" said {said[rows].mean():6.1%}, happened {happened[rows].mean():6.1%}"
        )


def report(sport: str, found: list[list[tuple[pa.Table, ...]]]) -> None:
    print(f"\n{sport}: {len(found)} seasons")
    said, happened = (
        np.concatenate([pair[side][name] for pairs in found for pair in pairs for name in STAKES])
        for side in (0, 1)
    )
    print_calibration(said[~np.isnan(said)], happened[~np.isnan(said)])
    for quarter, pairs in enumerate(zip(*found, strict=True)):
        inside, errors = [], []
        for odds, truth in pairs:
            chances, last = (np.array(each["p_positions"].to_pylist()) for each in (odds, truth))
            top, own = (chances.cumsum(axis=1) * last).sum(axis=1), (chances * last).sum(axis=1)
            # The share of the true position's chance that lies within the central 80%.
            overlap = np.clip(top, 0.1, 0.9) - np.clip(top - own, 0.1, 0.9)
            inside += np.divide(overlap, own, out=np.zeros(len(own)), where=own > 0).tolist()
            errors += np.subtract(odds["expected_points"], truth["expected_points"]).tolist()
        print(
            f"After {quarter}/4: {np.mean(inside):.1%} of positions in the central 80%,"
            f" points out by {np.mean(np.abs(errors)):.1f}"
        )


def time_whole_season(pool: Pool, code: str, season: int) -> None:
    so_far = SeasonSoFar.of(pool, code, season, after_round=1)
    simulator, start = Simulator(so_far.pool, [so_far]), process_time()
    simulator.odds(so_far, pool.sport.forecaster)
    print(f"{code} {season}: {RUNS:,} seasons from round 1 in {process_time() - start:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("home", type=Path)
    parser.add_argument("--seasons", type=Seasons.parse, default="2019..")
    parser.add_argument("--model", help="form or market. Each sport's own by default")
    arguments = parser.parse_args()
    found = defaultdict(list)
    with Reader(Home.locate(arguments.home)) as reader, threadpool_limits(1):
        for code in LEAGUES:
            pool = Pool.published(reader, code)
            model = arguments.model or pool.sport.forecaster
            if model not in [each.name for each in forecasters(pool.sport)]:
                continue
            for each, season in pool.seasons:
                if each == code and season in arguments.seasons:
                    try:
                        pairs = list(replays(pool, code, season, model))
                    except CannotSimulateError as error:
                        print(error)
                    else:
                        found[pool.sport.name] += [pairs] if pairs else []
            time_whole_season(pool, code, 2023)
    for sport, seasons in found.items():
        report(sport, seasons)


if __name__ == "__main__":
    main()
