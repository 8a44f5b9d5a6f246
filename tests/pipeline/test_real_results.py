"""The real Premier League and AFL, against counts and fits made by other means."""

import csv
import shutil

import pytest

from tests import thrift
from tests.analyses import PUBLISHED_AFL_FIT, PUBLISHED_AFL_ORDER, PUBLISHED_EPL
from tests.driving import run_json
from tests.shared_data import MIRROR, REFERENCE, SNAPSHOTS, needs_shared

pytestmark = needs_shared

FIGURES = (
    "matches",
    "home_advantage",
    "home_advantage_se",
    "draw_propensity",
    "log_likelihood",
    "lr_statistic",
    "p_value",
)


def reference(name, **where):
    with (REFERENCE / name).open(encoding="utf-8") as file:
        return [row for row in csv.DictReader(file) if where.items() <= row.items()]


def assert_agrees(case, fit, teams):
    (expected,) = reference("fits.csv", case=case)
    for name in FIGURES:
        assert fit[name] == (
            pytest.approx(float(expected[name]), abs=1e-6) if expected[name] else None
        )
    for name, tolerance in (("strength", 1e-6), ("se", 1e-6), ("quasi_se", 1e-4)):
        figures = {row["team"]: float(row[name]) for row in reference("strengths.csv", case=case)}
        assert {row["team"]: row[name] for row in teams} == pytest.approx(figures, abs=tolerance)


def test_premier_league_counts(real):
    expected = sorted(
        tuple(int(row[name]) for name in ("played_matches", "teams", "home_goals", "away_goals"))
        for row in reference("counts_football.csv")
        if row["path"].startswith("mirror") and row["path"].endswith("/E0.csv")
    )
    assert len(expected) == 33
    assert expected == real.rows("""
        select count(*), count(distinct home_team), sum(home_score), sum(away_score)
        from matches where competition = 'E0' group by season order by all
    """)


def test_afl_counts(real):
    expected = [
        tuple(map(int, list(row.values())[1:]))
        for row in reference("counts_afl.csv", source="squiggle")
    ]
    assert len(expected) == 129
    assert expected == real.rows("""
        select season, count(*) / 2, count(distinct team), sum(scored), count_if(result = 'D') / 2
        from team_matches where competition = 'AFL' group by season order by season
    """)


def test_afl_2017_has_true_home_sides_and_a_neutral_grand_final(real):
    assert sorted(tuple(row.values()) for row in reference("afl_2017.csv")) == real.rows("""
        select cast(date as varchar), home_team, away_team, printf('%g', home_score),
            printf('%g', away_score), if(neutral, '1', '0')
        from matches where competition = 'AFL' and season = 2017 order by all
    """)


def test_neutral_grounds_in_the_afl(real):
    assert real.rows("select distinct neutral from matches where is_final and season <= 1987") == [
        (True,)
    ]
    hubs = "select distinct neutral from matches where season = 2020 and home_team = ? and venue = ? and not is_final"
    assert real.rows(hubs, "Essendon", "Carrara") == [(True,)]
    assert real.rows(hubs, "Brisbane Lions", "Gabba") == [(False,)]
    assert real.rows("""
        select season, count(distinct round), count(*) from matches
        where neutral and not is_final and season <> 2020 group by all order by all
    """) == [(2023, 1, 7), (2024, 1, 7)]  # Gather Round's nine matches, less its two hosts'.


def test_the_afl_sources_disagree_four_times(real):
    assert real.rows(
        "select season, count(*) from data_issues where source = 'afltables' group by all order by all"
    ) == [(1905, 2), (2006, 2)]


def test_every_round_has_finite_strengths_that_sum_to_zero(real):
    assert (
        real.value("select count(*) from fits where model = 'davidson' and competition = 'E0'")
        == 1262
    )
    assert real.rows(
        "select count(distinct (competition, season)), bool_and(coalesce(isfinite(strength), false)) from rankings where competition in ('E0', 'AFL')"
    ) == [(162, True)]
    assert (
        real.value(
            "select max(abs(total)) from (select sum(strength) as total from rankings group by competition, season, round, model)"
        )
        < 1e-9
    )


@pytest.mark.parametrize(
    ("case", "arguments"),
    [
        ("epl_davidson", "E0 --seasons 2023-24"),
        ("epl_davidson_half", "E0 --seasons 2023 --draw-weight 0.5"),
        ("epl_half", "E0 --seasons 2023 --draws half"),
        ("epl_half_probit", "E0 --seasons 2023 --link probit"),
        ("epl_drop_no_home", "E0 --seasons 2023 --draws drop --no-home-advantage"),
        ("epl_home_loss", "E0 --seasons 2023 --draws home-loss"),
        ("epl_home_loss_no_home", "E0 --seasons 2023 --draws home-loss --no-home-advantage"),
        ("epl_win_by_two", "E0 --seasons 2023 --handicap 1.5"),
        ("afl_half", "AFL --seasons 2017"),
        ("afl_home_loss", "AFL --seasons 2017 --draws home-loss"),
    ],
)
def test_fit_agrees_with_r(real, case, arguments):
    fit = real.json("fit", *arguments.split())
    assert_agrees(case, fit, fit["teams"])


@pytest.mark.parametrize(
    ("case", "competition", "season"), [("epl_davidson", "E0", 2023), ("afl_half", "AFL", 2017)]
)
def test_the_published_fit_agrees_with_r(real, case, competition, season):
    teams = real.json("rank", competition, "--season", season)
    where = " and ".join(
        f"{name} = '{teams[0][name]}'" for name in ("competition", "season", "round", "model")
    )
    (fit,) = real.json("sql", f"from fits where {where}")
    assert_agrees(case, fit, teams)


def test_the_published_premier_league_analysis(real):
    arguments = "E0 --seasons 2023-24 --draws drop --no-home-advantage --reference Wolves"
    fit = real.json("fit", *arguments.split())
    strengths = {row["team"]: row["strength"] for row in fit["teams"]}
    assert strengths == pytest.approx(PUBLISHED_EPL, abs=1e-3)


def test_the_published_afl_analysis():
    fit = run_json("fit", REFERENCE / "afl_2017_winner_first.csv", "--draws", "home-loss")
    figures = {key: fit[key] for key in PUBLISHED_AFL_FIT}
    assert figures == pytest.approx(PUBLISHED_AFL_FIT, abs=1e-4)
    assert [row["team"] for row in fit["teams"]] == PUBLISHED_AFL_ORDER
    assert_agrees("afl_winner_first", fit, fit["teams"])


@thrift.every_core()
@thrift.few_simulations()
def test_replaying_the_snapshots_ends_where_one_load_does(new_warehouse, tmp_path):
    replayed, fresh, seen = new_warehouse(), new_warehouse(), []
    snapshots = sorted(path.parents[3] for path in SNAPSHOTS.glob("*/*/mmz4281/*/E0.csv"))
    for version, snapshot in enumerate(snapshots, start=1):
        replayed.refresh(snapshot, "E0")
        assert replayed.version == version
        seen.append(replayed.rows("from rankings order by all"))
        shutil.copytree(snapshot, tmp_path, dirs_exist_ok=True, copy_function=shutil.copyfile)
        for folder in (tmp_path, *tmp_path.rglob("*/")):
            folder.chmod(0o755)
    assert len(snapshots) == 10
    for version, rankings in enumerate(seen, start=1):
        assert replayed.rows(f"from rankings_at({version}) order by all") == rankings
    fresh.refresh(tmp_path, "E0")
    assert replayed.content() == fresh.content()


@thrift.few_simulations()
def test_a_live_game_counts_only_once_it_is_over(warehouse):
    game = "select match_id{} from {} where date = '2025-03-30' and home_team = 'West Coast'"
    warehouse.refresh(SNAPSHOTS / "2025-03-30", "AFL", "--seasons", "2025")
    assert warehouse.value("select count(*) from matches") == 26
    assert warehouse.rows("from data_issues where reason not like '%placeholder%'") == []
    match_id = warehouse.value(game.format("", "fixtures"))
    warehouse.refresh(MIRROR, "AFL", "--seasons", "2025")
    assert warehouse.rows(game.format(", home_score, away_score", "matches")) == [
        (match_id, 68, 106)
    ]


@thrift.few_simulations()
def test_union_berlin_v_bochum_is_refitted_from_its_round_on(warehouse):
    match = "select home_score, away_score, round from matches_at({}) where date = '2024-12-14' and home_team = 'Union Berlin'"
    warehouse.refresh(SNAPSHOTS / "2025-02-25", "D1", "--seasons", "2024")
    first = warehouse.rows("from rankings order by all")
    warehouse.refresh(MIRROR, "D1", "--seasons", "2024")
    assert (warehouse.rows(match.format(1)), warehouse.rows(match.format(2))) == (
        [(1, 1, 14)],
        [(0, 2, 14)],
    )
    assert (
        warehouse.value("select min(round) from rankings where version = 2 and model = 'davidson'")
        == 14
    )
    assert warehouse.rows("from rankings_at(1) order by all") == first
    assert "Union Berlin v Bochum, 2024-12-14, round 14" in warehouse.run("diff", "1", "2").stdout
