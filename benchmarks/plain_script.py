"""The yardstick for a backfill: what one would write in an afternoon.

    python -m benchmarks.plain_script MIRROR

It reads every football file and fits Bradley-Terry with home advantage after each round, by
SciPy's L-BFGS with an analytic gradient. It has one model, no errors, and stores nothing.
"""

import csv
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

Match = tuple[str, str, str, float]  # day, home, away, the home side's share of the win


def seasons(mirror: Path) -> Iterator[list[Match]]:
    site = mirror / "football-data.co.uk"
    for path in [*site.glob("mmz4281/*/*.csv"), *site.glob("new/*.csv")]:
        found = defaultdict(list)
        with path.open(encoding="latin-1", newline="") as file:
            for row in csv.DictReader(file):
                home = row.get("HomeTeam") or row.get("HT") or row.get("Home")
                away = row.get("AwayTeam") or row.get("AT") or row.get("Away")
                share = {"H": 1, "D": 0.5, "A": 0}.get(row.get("FTR") or row.get("Res") or "")
                if home and away and share is not None:
                    day, month, year = row["Date"].split("/")
                    match = f"{(int(year) + 50) % 100:02}{month}{day}", home, away, share
                    found[row.get("League", "").strip(), row.get("Season")].append(match)
        yield from map(sorted, found.values())


def round_ends(matches: list[Match]) -> list[int]:
    played: Counter[str] = Counter()
    ends = {}
    for _, day in groupby(matches, key=lambda match: match[0]):
        played.update(team for match in day for team in match[1:3])
        ends[max(played.values())] = played.total() // 2
    return list(ends.values())


def fit(home: np.ndarray, away: np.ndarray, share: np.ndarray, teams: int) -> np.ndarray:
    def loss(values: np.ndarray) -> tuple[float, np.ndarray]:
        lead = values[-1] + values[home] - values[away]
        residual = expit(lead) - share
        by_team = np.bincount(home, residual, teams) - np.bincount(away, residual, teams)
        return (np.logaddexp(0, lead) - share * lead).sum(), np.append(by_team, residual.sum())

    return minimize(loss, np.zeros(teams + 1), jac=True, method="L-BFGS-B").x


def main(mirror: Path) -> None:
    fits = 0
    for matches in seasons(mirror):
        teams, sides = np.unique([match[1:3] for match in matches], return_inverse=True)
        share = np.array([match[3] for match in matches])
        for end in round_ends(matches):
            fit(sides[:end, 0], sides[:end, 1], share[:end], len(teams))
            fits += 1
    print(f"{fits:,} fits")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
