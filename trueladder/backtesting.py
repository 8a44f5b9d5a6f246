"""How good the published forecasts were, beside the bookmakers and the `steady` fits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa

from flows.league_rules import rules_for
from flows.variants import STEADY, options_for
from models import scoring
from models.matches import Floats, Ints
from models.paired import outcome_probabilities
from trueladder.forecasting import models_of
from warehouse import catalog
from warehouse.queries import forecasts, matches
from warehouse.queries.connection import Reader, Row
from warehouse.seasons import Seasons

BOOKMAKERS = "bookmakers"
BASELINES = (BOOKMAKERS, STEADY)
COMPARED = ("log_loss", "rps", "brier")
_SIDES = ("home", "draw", "away")


@dataclass(frozen=True)
class Backtest:
    """Rows for each sport, competition, season and model. A null means all of them together."""

    scores: list[Row]
    calibration: list[Row]  # for all seasons together, a row for each tenth of the chances


@dataclass(frozen=True)
class _Sample:
    """One season's matches."""

    competition: str
    season: int
    outcome: Ints
    chances: dict[str, Floats]  # by forecaster; NaN where the bookmakers gave no odds


def backtest(reader: Reader, codes: Sequence[str], seasons: Seasons | None = None) -> Backtest:
    """Score loaded competitions, by default in every season. Sports are never pooled."""
    by_sport: dict[str, list[_Sample]] = {}
    for code in codes:
        own = _samples(reader, code, seasons or Seasons.parse("all"))
        by_sport.setdefault(catalog.get(code).sport, []).extend(own)
    result = Backtest([], [])
    for sport, samples in by_sport.items():
        for (competition, season), group in _groups(samples).items():
            labels = {"sport": sport, "competition": competition, "season": season}
            outcome, chances = _common(group)
            result.scores.extend(labels | row for row in _scores(outcome, chances, sport))
            for model in chances if season is None else ():
                bins = pa.table(scoring.calibration(chances[model], outcome)).to_pylist()
                result.calibration.extend(labels | {"model": model} | row for row in bins)
    return result


def _samples(reader: Reader, code: str, seasons: Seasons) -> Iterator[_Sample]:
    models, chosen = models_of(reader, code), matches.chosen_seasons(reader, code, seasons)
    judged = forecasts.judged(reader, code, chosen)
    columns = {name: judged[name].cast(pa.float64()).to_numpy() for name in judged.column_names}
    for season in chosen:
        rows = {name: column[columns["season"] == season] for name, column in columns.items()}
        chances = {
            name: np.column_stack([rows[f"{name}_{side}"] for side in _SIDES])
            for name in (*models, "odds")
        }
        chances[STEADY] = _steady(code, season, rows)
        chances[BOOKMAKERS] = scoring.implied_chances(chances.pop("odds"))
        yield _Sample(code, season, scoring.outcomes(rows["margin"]), chances)


def _steady(code: str, season: int, rows: dict[str, Floats]) -> Floats:
    """Before a season's first fit, and for a team not yet in one, the priors' means stand in."""
    return np.column_stack(
        outcome_probabilities(
            np.nan_to_num(rows["home_strength"]),
            np.nan_to_num(rows["away_strength"]),
            rows["home_advantage"] * (1 - rows["neutral"]),
            np.nan_to_num(rows["draw_propensity"], nan=1),
            options_for(catalog.get(code).default_model, {"prior": True}),
            rules_for(code, season, ()).points,
        )
    )


def _groups(samples: list[_Sample]) -> dict[tuple[str | None, int | None], list[_Sample]]:
    codes: list[str | None] = list(dict.fromkeys(sample.competition for sample in samples))
    seasons = [*sorted({sample.season for sample in samples}), None]
    groups = {
        (code, season): [
            each for each in samples if code in (None, each.competition)
            if season in (None, each.season)
        ]
        for code in (codes if len(codes) == 1 else [*codes, None])
        for season in seasons
    }  # fmt: skip
    return {key: group for key, group in groups.items() if group}


def _common(group: list[_Sample]) -> tuple[Ints, dict[str, Floats]]:
    """The matches with odds. If none has any, all of them, without the bookmakers."""
    outcome = np.concatenate([sample.outcome for sample in group])
    chances = {name: np.vstack([each.chances[name] for each in group]) for name in group[0].chances}
    priced = ~np.isnan(chances[BOOKMAKERS][:, 0])
    if not priced.any():
        del chances[BOOKMAKERS]
        return outcome, chances
    return outcome[priced], {name: each[priced] for name, each in chances.items()}


def _scores(outcome: Ints, chances: dict[str, Floats], sport: str) -> Iterator[Row]:
    # Outside football, steady gives a draw no chance of its own.
    log_loss = scoring.log_loss if sport == "football" else scoring.two_way_log_loss
    rules = {
        "log_loss": log_loss,
        "rps": scoring.ranked_probability_score,
        "brier": scoring.brier_score,
        "accuracy": scoring.accuracy,
    }
    scores = {
        model: {name: rule(each, outcome) for name, rule in rules.items()}
        for model, each in chances.items()
    }
    for model, own in scores.items():
        row: dict[str, Any] = {"model": model, "matches": len(outcome)}
        row |= {name: float(each.mean()) for name, each in own.items()}
        row["calibration_error"] = scoring.calibration_error(chances[model], outcome)
        for baseline in BASELINES:
            for name in COMPARED:
                ends: tuple[float | None, ...] = (None, None, None)
                if baseline in scores and baseline != model:
                    gap = scoring.paired_difference(own[name], scores[baseline][name])
                    ends = gap.mean, gap.low, gap.high
                headings = (f"{name}_vs_{baseline}{end}" for end in ("", "_low", "_high"))
                row |= dict(zip(headings, ends, strict=True))
        yield row
