"""Tune the forecasts of totals on old seasons, and print the settings for models/form/tuned.py.

    python -m benchmarks.tune_totals data/trueladder.duckdb football

It searches as tune_form does, and drops the same later seasons.
"""

from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.histories import AUSTRALIAN, between, in_big_five, read_histories
from benchmarks.tuning import (
    BLEND,
    FROZEN,
    LAST_AFL_SEASON,
    LAST_FOOTBALL_SEASON,
    Case,
    command_line,
    search,
    source,
    under,
)
from trueladder.models.form import History, Parameters, walk_forward
from trueladder.models.form.history import Timeline
from trueladder.models.form.odds import market_total
from trueladder.models.matches import Floats

MOVEMENT = under("track", ["weekly_drift", "season_drift", "carry_over"])
LEVEL, NEWCOMERS = "track.venue_drift", "track.newcomer_spread"
SEASON = ["opening", "opening_fade", "closing", "closing_fade", "caution"]
DRAW = ["draw_total", "draw_lead", "draw_power", "draw_noise"]
SEARCHED = {
    "football": {
        "form": [
            *under("totals.signals.0", [*BLEND, *MOVEMENT, NEWCOMERS]),
            *under("totals.signals.1", [*BLEND, *MOVEMENT, NEWCOMERS, LEVEL]),
            *under(
                "totals.signals.1", ["mismatch", "occasion", "track.newcomer", "track.division_gap"]
            ),
            *under("totals.occasion", ["winter", *SEASON]),
        ],
        "market": under("totals.market", ["scale", "mismatch", *DRAW, *MOVEMENT, NEWCOMERS, LEVEL]),
    },
    "afl": {
        "form": [
            *under("totals.signals.0", ["score", "shots", "mismatch", *MOVEMENT, LEVEL]),
            *under("totals.occasion", ["winter", "coldest_day", "final", "ground"]),
        ]
    },
    "general": {"form": under("totals.signals.0", [*MOVEMENT, LEVEL])},
}


def case_of(history: History, first_scored: int, weight: float = 1.0) -> Case:
    """Aim halfway between the total and the odds of it, which halves its noise."""
    timeline = Timeline.of(history)
    total = history.home_score + history.away_score
    odds = market_total(timeline)[np.argsort(timeline.order)]
    if (priced := ~np.isnan(odds)).any():
        total = np.where(priced, (total + odds - (odds - total)[priced].mean()) / 2, total)
    scored = (history.season >= first_scored) & (history.date > history.date.min())
    one_table = replace(history, round=np.ones(len(history), int))  # which saves time
    return Case(one_table, weight * scored / total.std(), total)


def cases_for(football: list[History], afl: History, sport: str) -> list[Case]:
    starts = range(1992, LAST_AFL_SEASON - 3, 4)
    brief = [case_of(between(afl, year, year + 4), year + 1, 0.7) for year in starts]
    if sport == "afl":
        return [case_of(between(afl, 1988, LAST_AFL_SEASON), 1995), *brief]
    # Short histories of one division stand for a new warehouse.
    short = [between(h.take(h.tier == 1), 2012, LAST_FOOTBALL_SEASON) for h in football]
    short = [case_of(h, 2013, 0.6) for h in short if len(h) > 1600 and not in_big_five(h).any()]
    if sport == "general":
        return [*short, *brief]
    pyramids = [h.take(h.tier <= 2) for h in football if in_big_five(h).any()]
    return [*(case_of(between(h, 2006, LAST_FOOTBALL_SEASON), 2008) for h in pyramids), *short]


def errors(parameters: Parameters, cases: list[Case], model: str) -> Floats:
    if model == "form":
        totals = replace(parameters.totals, market=None)
        parameters = replace(parameters, market=None, totals=totals)
    parts = []
    for case in cases:
        expected = walk_forward(case.history, parameters).models[model].forecasts["expected_total"]
        parts.append(((expected - case.target) * case.weight)[case.weight > 0])
    return np.concatenate(parts)


def main() -> None:
    arguments = command_line(__doc__)
    football = list(read_histories(arguments.database, "football").values())
    (afl,) = read_histories(arguments.database, AUSTRALIAN).values()
    parameters, cases = FROZEN[arguments.sport], cases_for(football, afl, arguments.sport)
    for model, paths in SEARCHED[arguments.sport].items():
        errors_at = partial(errors, cases=cases, model=model)
        parameters = search(parameters, paths, errors_at, arguments.steps)
    print(f"totals={source(parameters.totals)}")


if __name__ == "__main__":
    main()
