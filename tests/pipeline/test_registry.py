"""A model's record is all that it takes to publish it, and its revision follows its results."""

import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from tests import thrift
from tests.made_up import Mirror, football
from trueladder.engine import registry
from trueladder.models import form, ladder, simulation
from trueladder.warehouse.simulated import CLUBS

PINNED = Path(__file__).with_name("revisions.json")


def goals_scored(season):
    matches, teams = season.matches, np.arange(len(season.teams))
    goals = np.bincount(
        np.r_[matches.home, matches.away], np.r_[matches.home_score, matches.away_score]
    )
    goals -= goals.mean()
    last = {"round": matches.round[-1:], "as_of": matches.date[-1:]}
    ranked = {name: column.repeat(len(teams)) for name, column in last.items()}
    ranked |= {"team": teams, "strength": goals, "rank": 1 + (goals > goals[:, None]).sum(axis=1)}
    return {"fits": last, "rankings": ranked}


def scores_alone(history, _parameters, as_of, _resume):
    walked = form.walk_forward(history, form.GENERAL, as_of)
    return replace(walked, models={"plain": walked.models["form"]})


@thrift.with_report()
def test_a_new_record_is_published_and_shown_until_it_is_removed(loaded, mirror, monkeypatch):
    before = loaded.content()
    with monkeypatch.context() as patch:
        patch.setattr(
            registry, "RANKERS", [*registry.RANKERS, registry.Ranker("goals", 1, goals_scored)]
        )
        plain = registry.Forecaster("plain", 1, scores_alone, "knows only the scores")
        patch.setattr(registry, "FORECASTERS", [*registry.FORECASTERS, plain])
        loaded.refresh(mirror)
        assert loaded.rows(
            "select distinct model from rankings where version = 2 order by all"
        ) == [("goals",), ("plain",)]
        shown = loaded.json("rank", "E0", "--model", "goals")
        assert np.ptp([row["strength"] - row["scored"] for row in shown]) < 1e-9
        assert loaded.json("predict", "AFL", "--model", "plain")[0]["model"] == "plain"
        assert "plain" in {row["model"] for row in loaded.json("backtest", "E0")}
        assert "knows only the scores" in (loaded.root / "report/E0/2024.html").read_text()
    loaded.refresh(mirror)
    assert loaded.content() == before


@pytest.fixture(scope="module")
def varied_results(new_warehouse, tmp_path_factory):
    """Two divisions that swap a club, the AFL, and an import, each with a season in progress."""
    warehouse, mirror = (
        new_warehouse(),
        Mirror(tmp_path_factory.mktemp("mirror")).with_usual_leagues(),
    )
    for season, clubs, played in (2023, CLUBS, 90), (2024, (*CLUBS[1:], CLUBS[0]), 75):
        mirror.put_football(season, football(season, "E0", clubs[:10])[:played])
        mirror.put_football(season, football(season, "E1", clubs[10:])[:played], "E1")
    warehouse.refresh(mirror, "E0", "E1", "AFL")
    warehouse.run("import", mirror.football_file(2023), "--competition", "mine")
    return warehouse


def test_results_change_only_with_a_revision(varied_results, request):
    by_model = ("rankings", "fits", "remaining_schedule", "forecasts")
    outputs = {
        model.name: (
            model.revision,
            [f"{table} where model = '{model.name}'" for table in by_model],
        )
        for model in (*registry.RANKERS, *registry.FORECASTERS)
    }
    outputs["ladder"] = ladder.REVISION, ["standings"]
    outputs["simulation"] = [simulation.REVISION, ladder.REVISION, form.REVISION], ["season_odds"]
    pinned, now = json.loads(PINNED.read_text()), {}
    for name, (revision, relations) in outputs.items():
        now[name] = {"revision": revision, "results": summarised(varied_results, relations)}
        if pinned.get(name, {}).get("revision") == revision:
            expected = pytest.approx(
                pinned[name]["results"], rel=1e-3 if name == "simulation" else 1e-6, abs=1e-6
            )
            assert now[name]["results"] == expected, f"{name} has other results: raise its revision"
        else:
            assert request.config.getoption("--pin"), f"{name} has a new revision: run with --pin"
    if request.config.getoption("--pin"):
        PINNED.write_text(
            "{\n" + ",\n".join(f'"{name}": {json.dumps(now[name])}' for name in now) + "\n}\n"
        )


def summarised(warehouse, relations):
    """Each numeric column's sum, with weights that tell the rows apart."""
    sums = []
    for relation in relations:
        described = warehouse.rows(f"describe select * exclude (version) from {relation}")
        numeric = [name for name, kind, *_ in described if kind in ("DOUBLE", "INTEGER")]
        keys = [
            name
            for name, *_ in described
            if name in ("competition", "season", "round", "team", "match_id")
        ]
        weight = f"(1 + md5_number_lower(concat({', '.join(keys)})) % 7)"
        totals = ", ".join(
            f"sum({weight} * {name}::double)" for name in numeric if name != "iterations"
        )
        sums += [
            round(total, 7)
            for total in warehouse.rows(f"select {totals} from {relation}")[0]
            if total is not None
        ]
    return sums
