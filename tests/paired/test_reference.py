"""Agreement with R's glm and qvcalc, and with two published analyses."""

import numpy as np
import pandas as pd
import pytest

from models.paired import Options, fit_once
from tests.paired.leagues import FOOTBALL, make_matches, only_fit
from tests.shared_data import MIRROR, REFERENCE, needs_shared

pytestmark = needs_shared
AGREEMENT, QUASI_AGREEMENT = 1e-6, 1e-4
CASES = """epl_davidson epl_davidson_half epl_half epl_half_probit epl_drop_no_home epl_home_loss
    epl_home_loss_no_home epl_win_by_two afl_half afl_home_loss afl_winner_first"""


def read(data):
    if data == "epl_2023":
        rows = pd.read_csv(MIRROR / "football-data.co.uk/mmz4281/2324/E0.csv")
        sides, margin = rows[["HomeTeam", "AwayTeam"]], rows.FTHG - rows.FTAG
    else:
        rows = pd.read_csv(REFERENCE / f"{data}.csv")
        sides, margin = rows[["home_team", "away_team"]], rows.home_score - rows.away_score
    names, numbers = np.unique(sides.to_numpy(str), return_inverse=True)
    return list(names), make_matches(*numbers.T, margin, rows.get("neutral", False))


@pytest.mark.parametrize("name", CASES.split())
def test_agrees_with_r(name):
    case = pd.read_csv(REFERENCE / "fits.csv", index_col="case").loc[name]
    names, matches = read(case.data)
    options = Options(
        draws=case.draws,
        link=case.link,
        home_advantage=bool(case.home_advantage_fitted),
        handicap=case.handicap,
        draw_weight=case.draw_weight if case.draws == "model" else None,
    )
    fitted = fit_once(matches, options, FOOTBALL)

    fit, expected = only_fit(fitted), case["matches":].to_dict()
    assert fit["estimator"] == "mle"
    assert {key: fit[key] for key in expected} == pytest.approx(
        expected, abs=AGREEMENT, nan_ok=True
    )
    assert fit["p_value"] == pytest.approx(case.p_value, rel=1e-5, abs=0, nan_ok=True)
    teams = (
        pd.read_csv(REFERENCE / "strengths.csv", index_col=["case", "team"]).loc[name].loc[names]
    )
    for column, within in ("strength", AGREEMENT), ("se", AGREEMENT), ("quasi_se", QUASI_AGREEMENT):
        np.testing.assert_allclose(fitted.rankings[column], teams[column], rtol=0, atol=within)


def test_published_premier_league_strengths():
    published = {
        "Man City": 2.45031, "Arsenal": 2.04181, "Liverpool": 1.97081, "Aston Villa": 1.12632,
        "Tottenham": 0.77544, "Chelsea": 0.69566, "Newcastle": 0.64269, "Man United": 0.52777,
        "West Ham": 0.29223, "Brighton": 0.29083, "Crystal Palace": 0.20155, "Everton": 0.09064,
        "Bournemouth": 0.07689, "Fulham": 0.07016, "Wolves": 0, "Nott'm Forest": -0.42440,
        "Brentford": -0.54727, "Luton": -1.27204, "Burnley": -1.50094, "Sheffield United": -2.25301,
    }  # fmt: skip
    names, matches = read("epl_2023")
    options = Options(draws="drop", home_advantage=False, reference=names.index("Wolves"))
    strengths = fit_once(matches, options, FOOTBALL).rankings["strength"]
    assert dict(zip(names, strengths, strict=True)) == pytest.approx(published, abs=1e-3)


def test_published_afl_analysis():
    published = {
        "home_advantage": 0.4792202,
        "log_likelihood": -116.2975,
        "null_log_likelihood": -120.8496,
        "lr_statistic": 9.104269,
        "p_value": 0.002550136,
    }
    names, matches = read("afl_2017_winner_first")
    fitted = fit_once(matches, Options(draws="home-loss"), FOOTBALL)
    fit = only_fit(fitted)
    assert {key: fit[key] for key in published} == pytest.approx(published, abs=1e-4)
    assert ", ".join(names[team] for team in fitted.rankings["rank"].argsort()) == (
        "Adelaide, Richmond, Geelong, Greater Western Sydney, Sydney, Port Adelaide, West Coast, "
        "Melbourne, St Kilda, Essendon, Western Bulldogs, Hawthorn, Collingwood, Fremantle, "
        "Carlton, North Melbourne, Gold Coast, Brisbane Lions"
    )
