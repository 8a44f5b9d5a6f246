"""Recomputing a competition's ladders and fits, for the seasons whose inputs changed."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from importlib.resources import files
from typing import Any

import numpy as np
import pyarrow as pa

from flows.arrays import Season, team_numbers
from flows.variants import Variant, variants_of
from models import ladder, paired
from models.matches import Columns
from warehouse import catalog
from warehouse.errors import TrueladderError
from warehouse.files import checksum, fingerprint
from warehouse.store import parquet
from warehouse.store.draft import Draft
from warehouse.store.inputs import RECIPE, SETTING

_STANDINGS = ""  # the ladder's place among the models' names


@dataclass(frozen=True)
class Job:
    """One thing that is computed from a season's matches."""

    recipe: object  # all that the result depends on, besides the matches
    run: Callable[[], dict[str, Columns]]  # by table


def due(draft: Draft) -> list[str]:
    """The competitions whose matches, fixtures, models or rules have changed."""
    changed = {code for code, _ in draft.replaced("matches", "fixtures")}
    loaded = {code for code, _ in draft.partitions("matches")}
    return sorted(code for code in loaded if code in changed or _recipe_changed(draft, code))


def refit(draft: Draft, code: str) -> int:
    """Returns how many seasons were refitted."""
    loaded = {partition for partition in draft.partitions("matches") if partition[0] == code}
    stale = loaded if _recipe_changed(draft, code) else loaded & draft.replaced("matches")
    variants = _variants(draft, code)
    rows = dict(parquet.split(draft.read("matches", stale)))
    nothing = draft.layout.stored["matches"].arrow.empty_table()
    refitted = sum(
        _refit_season(draft, Season.of(*partition, rows.get(partition, nothing)), variants)
        for partition in sorted(stale)
    )
    for partition in sorted(loaded, reverse=True):
        if latest := rows.get(partition) or draft.read("matches", [partition]):
            _rate_remaining_schedule(draft, Season.of(*partition, latest), variants)
            break
    draft.record(f"{RECIPE}models:{code}", _recipe(draft, code), code)
    return refitted


def _refit_season(draft: Draft, season: Season, variants: dict[str, Variant]) -> bool:
    jobs = dict(_jobs(season, variants))
    data = checksum(b"".join(column.tobytes() for column in vars(season.matches).values()))
    recipes = {name: fingerprint(job.recipe, season.teams, data) for name, job in jobs.items()}
    record = f"{RECIPE}fits:{season.competition}:{season.season}"
    before = draft.inputs.get(record) or {}
    for name in sorted(recipes.keys() | before.keys()):
        if recipes.get(name) == before.get(name):
            continue
        try:
            results = jobs[name].run() if name in jobs else {}
        except paired.FitError as error:
            raise TrueladderError(f"{name} cannot be fitted to {season.season}. {error}") from error
        for table in ("standings",) if name == _STANDINGS else ("fits", "rankings"):
            _store(draft, table, season, name, results.get(table))
    draft.record(record, recipes, season.competition)
    return recipes != before


def _jobs(season: Season, variants: dict[str, Variant]) -> Iterator[tuple[str, Job]]:
    if not len(season.matches):
        return
    yield (
        _STANDINGS,
        Job(
            (ladder.REVISION, season.rules),
            lambda: {"standings": ladder.standings(season.matches, season.rules)},
        ),
    )
    for name, options in _options(season, variants):
        yield (
            name,
            Job((paired.REVISION, options, season.rules.points), partial(_fit, season, options)),
        )


def _options(season: Season, variants: dict[str, Variant]) -> Iterator[tuple[str, paired.Options]]:
    is_dated = not np.isnat(season.matches.date).any()
    for name, variant in variants.items():
        if is_dated or variant.options.half_life is None:
            yield name, variant.for_teams(season.teams)


def _fit(season: Season, options: paired.Options) -> dict[str, Columns]:
    fitted = paired.fit_rounds(season.matches, options, season.rules.points)
    return {"fits": fitted.fits, "rankings": fitted.rankings}


def _rate_remaining_schedule(draft: Draft, season: Season, variants: dict[str, Variant]) -> None:
    record = f"{RECIPE}remaining:{season.competition}"
    for earlier_season, model in draft.inputs.get(record) or []:
        draft.replace("remaining_schedule", (season.competition, earlier_season, model), None)
    home, away, neutral = remaining_fixtures(
        draft.read("fixtures", [(season.competition, season.season)]), season
    )
    left = np.bincount(np.r_[home, away], minlength=len(season.teams))
    rated = []
    for name, options in _options(season, variants) if len(home) else ():
        fitted = paired.fit_once(season.matches, options, season.rules.points)
        difficulty = paired.schedule_strength(
            fitted.rankings["strength"],
            home,
            away,
            neutral,
            fitted.fits["home_advantage"][0],
            fitted.fits["draw_propensity"][0],
            options,
            season.rules.points,
        )
        teams = np.flatnonzero(left)
        columns = {"team": teams, "matches": left[teams], "difficulty": difficulty[teams]}
        _store(draft, "remaining_schedule", season, name, columns)
        rated.append([season.season, name])
    draft.record(record, rated or None, season.competition)


def remaining_fixtures(listed: pa.Table, season: Season) -> tuple[Any, Any, Any]:
    """Home, away and neutral. Football's source lists a week at most, so there the format tells."""
    if catalog.get(season.competition).sport == "football":
        none = np.empty(0, np.int64)
        home, away = ladder.remaining_fixtures(season.matches, season.rules) or (none, none)
        return home, away, np.zeros(len(home), dtype=bool)
    home, away = (team_numbers(listed[side], season.teams) for side in ("home_team", "away_team"))
    counted = (home >= 0) & (away >= 0) & ~listed["is_final"].to_numpy()
    order = np.flatnonzero(counted)[np.lexsort((away[counted], home[counted]))]
    return home[order], away[order], listed["neutral"].to_numpy()[order]


def _store(draft: Draft, name: str, season: Season, model: str, columns: Columns | None) -> None:
    table = draft.layout.stored[name]
    scope = (season.competition, season.season, model)[: len(table.scope)]
    if columns is None:
        draft.replace(name, scope, None)
    else:
        count = len(next(iter(columns.values())))
        draft.replace(name, scope, table.rows(season.labelled(columns, model=model), count))


def _variants(draft: Draft, code: str) -> dict[str, Variant]:
    return variants_of(code, draft.inputs[f"{SETTING}models"])


def _recipe_changed(draft: Draft, code: str) -> bool:
    return draft.inputs.get(f"{RECIPE}models:{code}") != _recipe(draft, code)


def _recipe(draft: Draft, code: str) -> str:
    return fingerprint(paired.REVISION, ladder.REVISION, _rules_checksum(), _variants(draft, code))


@cache
def _rules_checksum() -> str:
    paths = sorted((files("warehouse") / "data" / "rules").iterdir(), key=str)
    return checksum(b"".join(path.read_bytes() for path in paths))
