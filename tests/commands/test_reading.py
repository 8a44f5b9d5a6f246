"""The commands that only read."""

import csv
import io
import subprocess
import sys
from datetime import date

import pytest

import trueladder
from tests.driving import run
from tests.made_up import CLUBS
from trueladder import TrueladderError


def test_rank_selects_by_season_round_and_date(published):
    def chosen(*options):
        row = published.json("rank", "Premier League", *options)[0]
        return row["season"], row["round"]

    assert chosen() == (2024, 6)
    assert chosen("--round", "2") == (2024, 2)
    assert chosen("--season", "2023/24") == (2023, 10)
    assert chosen("--date", "2023-08-25") == (2023, 2)
    assert chosen("--date", "2024-07-01") == (2023, 10)


def test_the_three_formats_agree_with_the_tables(published):
    expected = published.rows(
        "select team, rank, strength, position, previous_rank from current_rankings where competition = 'E0' order by rank, position"
    )
    names = ("team", "rank", "strength", "position", "previous_rank")
    assert [tuple(map(row.get, names)) for row in published.json("rank", "e0")] == expected
    as_csv = csv.DictReader(io.StringIO(published.run("rank", "E0", "--format", "csv").stdout))
    assert [(row["team"], float(row["strength"])) for row in as_csv] == [
        (row[0], row[2]) for row in expected
    ]
    table = published.run("rank", "E0").stdout
    assert all(f"{row[2]:.3f}" in table and row[0] in table for row in expected)
    week_before = {row["team"]: row["rank"] for row in published.json("rank", "E0", "--round", "5")}
    assert {row[0]: row[4] for row in expected} == week_before


def test_the_draw_that_is_left_balances_the_draw_so_far(published):
    """Together they are a double round robin, which is the yardstick."""
    for competition in ("E0", "AFL"):
        rows = published.json("rank", competition, "--model", "steady")
        assert any(abs(row["schedule_strength"]) > 1e-3 for row in rows)
        for row in rows:
            assert 6 * row["schedule_strength"] + 4 * row["remaining_difficulty"] == pytest.approx(
                0, abs=1e-9
            )


def test_fit_until_a_day_is_that_rounds_published_fit(published):
    fit, ranked = (
        published.json("fit", "E0", "--until", "2023-10-01"),
        published.json("rank", "E0", "--date", "2023-10-01", "--model", "davidson"),
    )
    assert (fit["season"], fit["round"], fit["matches"]) == (2023, 8, 24)
    assert [row["team"] for row in fit["teams"]] == [row["team"] for row in ranked]
    assert [row["strength"] for row in fit["teams"]] == pytest.approx(
        [row["strength"] for row in ranked]
    )
    columns = {
        table: {row[0] for row in published.rows(f"describe {table}")}
        for table in ("fits", "rankings")
    }
    assert columns["fits"] <= fit.keys() and columns["rankings"] <= fit["teams"][0].keys()
    assert published.json("fit", "E0", "--seasons", "2023..2024")["matches"] == 48


def test_compare_is_consistent_from_either_side(published):
    ours, theirs = (published.json("compare", "E0", *pair) for pair in (CLUBS[:2], CLUBS[1::-1]))
    home, neutral, away = ours
    assert home["p_win"] + home["p_draw"] + home["p_loss"] == pytest.approx(1)
    assert (home["p_win"], away["p_win"]) == pytest.approx(
        (theirs[2]["p_loss"], theirs[0]["p_loss"])
    )
    assert home["p_stronger"] + theirs[0]["p_stronger"] == pytest.approx(1)
    steady = {
        row["team"]: row["strength"] for row in published.json("rank", "E0", "--model", "steady")
    }
    assert neutral["difference"] == pytest.approx(steady[CLUBS[0]] - steady[CLUBS[1]])


def test_team_follows_a_club_round_by_round(published):
    rows = published.json("team", "AFL", "footscray", "--season", "2023")
    assert [row["round"] for row in rows] == list(range(1, 11))
    assert rows[-1]["points"] == sum({"W": 4, "D": 2, "L": 0}[row["result"]] for row in rows)


def test_home_and_away_rates_and_margins_add_up(published):
    matches = published.rows(
        "select home_team, away_team, margin from matches where competition = 'E0' and season = 2023"
    )
    for team, home, away in published.rows(
        "select team, home_win_rate, away_win_rate from home_away_rates where competition = 'E0' and season = 2023"
    ):
        assert home == sum(h == team and margin > 0 for h, _, margin in matches) / 5
        assert away == sum(a == team and margin < 0 for _, a, margin in matches) / 5
    margins = published.rows(
        "select margin, matches from margin_distribution where competition = 'E0' and season = 2023"
    )
    assert sorted(m for m, count in margins for _ in range(count)) == sorted(m for *_, m in matches)


def test_competitions_lists_what_is_available_and_loaded(published, tmp_path):
    rows = published.json("competitions")
    assert len(rows) == 22 + 16 + 2 + 1
    assert {row["competition"]: row["matches"] for row in rows if row["loaded"]} == {
        "E0": 48,
        "AFL": 48,
    }
    assert "Eredivisie" in run("competitions", "--home", tmp_path).stdout


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("rank premier-leage", 2, "Did you mean E0"),
        ("rank D1", 1, "`trueladder refresh D1` loads it"),
        ("rank E0 --season 1999", 1, "from 2023 to 2024"),
        ("rank E0 --season 2023-25", 2, "not a season"),
        ("rank E0 --round 40", 1, "from 1 to 6"),
        ("rank E0 --date 2001-01-01", 1, "Its first is from 2023-08-12"),
        ("rank E0 --model stedy", 2, "Did you mean steady"),
        ("rank E0 --version 9", 2, "from 1 to 1"),
        ("team E0 Dunm", 2, "Did you mean Dunmere"),
        ("team E0 Dunmere --season 2023 --seasons all", 2, "Choose one"),
        ("team E0 Dunmere --seasons 1990..2000", 1, "run from 2023 to 2024"),
        ("rank E0 --seasons all --round 2", 2, "whole seasons"),
        ("rank E0 --seasons all --model form", 2, "rates no whole season"),
        ("rank E0 --seasons 1990", 1, "no ranking in 1990"),
        ("rank England --season 1999", 1, "from 2023 to 2024"),
        ("rank England --date 2001-01-01", 1, "Its first is from 2023-08-12"),
        ("rank Germany", 1, "`trueladder refresh D1` loads it"),
        ("compare E0 Dunmere dunmere", 2, "two different teams"),
        ("fit E0 --draws model --link probit", 2, "cannot be modelled"),
        ("fit E0 --half-life -1", 2, "positive number"),
        ("fit E0 --seasons 2020..2023", 1, "Season 2020 of E0 is not loaded"),
        ("fit missing.csv", 1, "No such file"),
        ("refresh --seasons 2024..2020", 2, "backwards"),
        ("refresh --mirror /no/such/folder", 2, "not a folder"),
        ("diff 0", 2, "no version 0"),
        ("diff 1 0", 2, "no version 0"),
        ("rank E0 --version 0", 2, "no version 0"),
        ("sql nonsense!", 1, "Error"),
        ("rnak E0", 2, "Did you mean rank"),
    ],
)
def test_a_mistake_gets_a_message(published, arguments, status, message):
    result = published.run(*arguments.split(), status=status)
    assert message in result.stderr and not result.stdout


def test_sql_only_reads(published, tmp_path):
    assert published.json(
        "sql", "select date '2024-01-02' as day, 1.5 as x, [1, 2] as list, 'nan'::double as nan"
    ) == [{"day": "2024-01-02", "x": 1.5, "list": [1, 2], "nan": None}]
    assert published.json("sql", "from matches limit 0") == []
    assert (
        len(published.json("sql", "pivot matches on result using count(*) group by competition"))
        == 2
    )
    copy = f"copy matches to '{tmp_path}/out.csv'"
    for query in ("delete from matches", copy, f"select 1; {copy}", f"explain analyze {copy}", ""):
        published.run("sql", query, status=2)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "query",
    [
        "from enable_profiling(format := 'json', save_location := 'FILE'); select 1",
        "pragma enable_profiling; select 1",
        "from enable_logging(storage := 'file', storage_path := 'FILE'); select 1",
        "with saved as (copy (select 1) to 'FILE') select 1",
        "copy (pivot matches on result using count(*)) to 'FILE'",
    ],
)
def test_duckdb_itself_lets_no_query_write(published, tmp_path, query):
    with pytest.raises(TrueladderError, match=r"locked|no other file"):
        trueladder.Warehouse(published.root).sql(query.replace("FILE", f"{tmp_path}/out.csv"))
    assert not list(tmp_path.iterdir())


def test_json_keeps_columns_of_one_name(published):
    rows = published.json("sql", "select 1 as a, 2 as a, 3 as a_1, 'copy' as a")
    assert rows == [{"a": 1, "a_2": 2, "a_1": 3, "a_3": "copy"}]


@pytest.mark.parametrize(
    "command",
    [
        *("rank E0", "rank England", "sql 'from fits'", "status", "versions", "--help"),
        *("simulate E0", "stakes AFL --format csv"),
    ],
)
def test_reading_loads_no_heavy_library(published, command):
    script = f"""
import shlex, sys
from trueladder.cli import trueladder
trueladder(shlex.split({command!r}), standalone_mode=False)
print(sorted({{"prefect", "pandas", "numpy", "pyarrow"}} & set(sys.modules)))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], env=published.environment, capture_output=True, text=True
    )
    assert done.stdout.splitlines()[-1] == "[]"


def test_help_and_completion_wait_for_no_database():
    script = "import sys, trueladder.cli; sys.exit('duckdb' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0


def test_status_fails_for_a_source_that_stopped_in_season(published):
    rows = published.json("status", status=1)
    assert [
        (row["competition"], row["last_result"], row["version"], row["state"]) for row in rows
    ] == [
        ("AFL", "2024-05-06", 1, "stale"),
        ("E0", "2024-09-16", 1, "stale"),
    ]


@pytest.mark.parametrize(
    ("last_result", "last_check", "today", "extra", "cause"),
    [
        ("2024-10-06", "2024-10-22", "2024-10-28", {}, None),  # an international break
        ("2024-10-06", "2024-11-05", "2024-11-05", {}, "no result since"),
        ("2024-10-06", "2024-10-08", "2024-11-05", {}, "no successful check"),
        ("2024-05-19", "2024-08-20", "2024-08-20", {}, None),  # summer
        ("2024-05-19", "2024-10-01", "2024-10-01", {}, "no result since"),
        ("2024-05-19", "2024-10-01", "2024-10-01", {"follows_new_seasons": False}, None),
        ("2024-05-19", "2024-08-30", "2024-08-30", {"next_fixture": date(2024, 8, 16)}, "due from"),
    ],
)
def test_only_silence_in_season_is_stale(last_result, last_check, today, extra, cause):
    from trueladder.warehouse import catalog
    from trueladder.warehouse.freshness import staleness

    days = dict(
        zip(
            ("last_result", "last_check", "today"),
            map(date.fromisoformat, (last_result, last_check, today)),
            strict=True,
        )
    )
    found = staleness(
        catalog.get("E0"),
        **days,
        **{"next_fixture": None, "follows_new_seasons": True, "allowed_days": 24} | extra,
    )
    assert cause in found if cause else found is None
