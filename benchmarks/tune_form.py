"""Tune the moving ratings on old seasons, and print the settings for models/form/tuned.py.

    python -m benchmarks.tune_form data/trueladder.duckdb football

Later seasons are dropped as the data is read. The search is damped Gauss-Newton from the frozen
settings, so running it again should move them little.
"""

from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.histories import (
    AUSTRALIAN,
    BIG_FIVE,
    between,
    chances_of,
    in_big_five,
    margins,
    read_histories,
)
from benchmarks.tuning import (
    BLEND,
    FROZEN,
    LAST_AFL_SEASON,
    LAST_FOOTBALL_SEASON,
    Case,
    command_line,
    scaled,
    search,
    source,
    under,
)
from trueladder.models import scoring
from trueladder.models.form import History, Parameters, walk_forward
from trueladder.models.form.history import Timeline
from trueladder.models.form.link import chances
from trueladder.models.form.odds import market_view
from trueladder.models.matches import Floats

MOVEMENT = ["weekly_drift", "season_drift", "carry_over", "newcomer_spread"]
STARTS = ["founder_spread", "newcomer", "home"]
STAKES = ["size", "fade", "reach", "title", "fourth", "sixth", "survival"]


def of_signal(index: int, weights: list[str], track: list[str]) -> list[str]:
    return under(f"signals.{index}", [*weights, *under("track", track)])


# The settings searched for each sport and model. The rest are set by judgement.
SEARCHED = {
    "football": {
        "form": [
            *of_signal(0, [*BLEND, "occasion"], [*MOVEMENT, *STARTS, "division_gap"]),
            *of_signal(1, BLEND, ["season_drift", "newcomer_spread", *STARTS, "division_gap"]),
            *under("link", ["slope", "draw_boost", "draw_weight", "openness"]),
            *under("stakes", STAKES),
        ],
        "market": under(
            "market",
            ["odds_slope", "slope", "draw_trust", *under("track", [*MOVEMENT, "founder_spread"])],
        ),
    },
    "afl": {
        "form": [
            *of_signal(0, ["score", "shots"], [*MOVEMENT[:3], "home", "travel", "familiarity"]),
            *("link.slope", "momentum", "stakes.size", "stakes.reach"),
        ]
    },
    "general": {"form": [*of_signal(0, [], MOVEMENT[:3]), "link.slope"]},
}


def case_of(history: History, first_scored: int, weight: Floats | float = 1.0) -> Case:
    """The cumulative chances halfway between result and odds, which halves the results' noise."""
    timeline = Timeline.of(history)
    odds = np.column_stack(chances(*market_view(timeline)))[np.argsort(timeline.order)]
    result = np.eye(3)[scoring.outcomes(margins(history))]
    target = np.where(np.isnan(odds), result, (result + odds) / 2).cumsum(axis=1)[:, :2]
    return Case(history, weight * (history.season >= first_scored), target)


def cases_for(database: Path, sport: str) -> list[Case]:
    afl = [between(h, 1988, LAST_AFL_SEASON) for h in read_histories(database, AUSTRALIAN).values()]
    if sport == "afl":
        # Only short histories pin down the starting values, which a long one outgrows.
        starts = range(1996, LAST_AFL_SEASON, 3)
        brief = [case_of(between(h, year, year + 2), year, 0.7) for h in afl for year in starts]
        return [*(case_of(history, 1995) for history in afl), *brief]
    countries = read_histories(database, "football").values()
    football = [between(history, 2005, LAST_FOOTBALL_SEASON) for history in countries]
    big_five = [history for history in football if in_big_five(history).any()]
    # Short histories of one division stand for a new warehouse.
    short = [between(history.take(history.tier == 1), 2014, 2099) for history in football]
    if sport == "general":
        short = [history for history in short if len(history) > 1500]
        scored = [
            *short,
            *(
                between(history, first, first + 6)
                for history in afl
                for first in (1989, 1996, 2003, 2010)
            ),
        ]
        won = [
            replace(h, home_score=np.sign(margins(h)), away_score=0 * h.away_score) for h in scored
        ]
        return [case_of(history, 0) for history in scored + won]
    pyramids = [history.take(history.tier <= 2) for history in big_five]
    return [
        *(case_of(history, 2007, np.where(history.tier == 1, 1, 0.6)) for history in pyramids),
        *(case_of(history, 2014, 0.6) for history in short if len(history)),
    ]


def errors(parameters: Parameters, cases: list[Case], model: str, margin_weight: float) -> Floats:
    """Errors in the cumulative chances, and in the margin so as to fix the strengths' scale."""
    if model == "form":
        parameters = replace(parameters, market=None)
    parts = []
    for case in cases:
        result = walk_forward(case.history, parameters).models[model]
        margin = (result.forecasts["expected_margin"] - margins(case.history)) / result.outlook.unit
        both = [chances_of(result).cumsum(axis=1)[:, :2] - case.target, margin_weight * margin]
        parts.append((np.column_stack(both) * case.weight[:, None])[case.weight > 0].ravel())
    return np.concatenate(parts)


def fit_uncertainty(parameters: Parameters, cases: list[Case], model: str) -> float:
    """The spread of strengths that best explains the margins in the rest of a season."""
    spectra = []
    for case in cases:
        history = case.history
        top = (case.weight > 0) & np.isin(history.competition, [*BIG_FIVE, "AFL"])
        seasons = [top & (history.season == season) for season in np.unique(history.season[top])]
        cuts = [
            (rows, np.sort(history.date[rows])[rows.sum() // part])
            for rows in seasons
            for part in (6, 2)
        ]
        if not cuts:
            continue
        outlooks = (
            walk_forward(history, parameters, [date for _, date in cuts]).models[model].earlier
        )
        for (rows, date), outlook in zip(cuts, outlooks, strict=True):
            rest = history.take(rows & (history.date > date))
            teams, sides = np.unique([rest.home_team, rest.away_team], return_inverse=True)
            design = np.eye(len(teams))[sides[0]] - np.eye(len(teams))[sides[1]]
            now = outlook.strengths(teams.tolist())
            weeks = (rest.date - date) / np.timedelta64(7, "D")
            shared = design @ now.covariance @ design.T
            shared += now.weekly_drift**2 * np.minimum.outer(weeks, weeks) * (design @ design.T)
            variances, axes = np.linalg.eigh(shared)
            missed = margins(rest) - design @ now.mean - now.home_advantage * ~rest.neutral
            spectra.append((variances / outlook.unit**2, (missed @ axes / outlook.unit) ** 2))

    variances, squares = np.concatenate(spectra, axis=1)

    def deviance(logs: Floats) -> float:
        spread = np.exp(2 * logs[0]) * variances + np.exp(logs[1])
        return float((np.log(spread) + squares / spread).sum())

    found = minimize(deviance, [0, np.log(squares.mean())], method="Nelder-Mead")
    return float(parameters.models[model].uncertainty * np.exp(found.x[0]))


def main() -> None:
    arguments = command_line(__doc__)
    parameters, cases = FROZEN[arguments.sport], cases_for(arguments.database, arguments.sport)
    # Without odds to aim at, the margin is the least noisy guide.
    margin_weight = {"football": 0.1, "afl": 0.5, "general": 0.2}[arguments.sport]
    for model, paths in SEARCHED[arguments.sport].items():
        parameters = search(
            parameters,
            paths,
            lambda p, model=model: errors(p, cases, model, margin_weight),
            arguments.steps,
        )
        factor = fit_uncertainty(parameters, cases, model) / parameters.models[model].uncertainty
        parameters = scaled(
            parameters, "uncertainty" if model == "form" else "market.uncertainty", factor
        )
    print(f"{arguments.sport.upper()} = {source(parameters)}")


if __name__ == "__main__":
    main()
