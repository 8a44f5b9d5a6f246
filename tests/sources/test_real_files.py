"""Every real file against a plain reader's counts, and each known quirk's right reading."""

import csv
import json
from collections import Counter
from datetime import date, time
from functools import cache

import pyarrow as pa
import pytest

from tests import thrift
from tests.shared_data import MIRROR, REFERENCE, SHARED, SNAPSHOTS, needs_shared
from tests.transforming import transformed
from trueladder.warehouse import catalog
from trueladder.warehouse.seasons import Seasons
from trueladder.warehouse.sources import afl_tables, football_data, football_data_fixtures, squiggle
from trueladder.warehouse.sources.source import Request, SourceFile

pytestmark = needs_shared

SITE = MIRROR / "football-data.co.uk"


def read(source, path, code, season=None):
    request = Request(SourceFile("", path.name, season), catalog.get(code), Seasons.parse("all"))
    return source.read(path.read_bytes(), request)


@cache
def football(path, code=None):
    if path.parent.name == "new":
        return read(football_data.SINGLE_FILE, path, code or path.stem)
    year = int(path.parent.name[:2])
    return read(football_data.BY_SEASON, path, path.stem, year + (1900 if year > 90 else 2000))


def named(name):
    return football(SITE / f"{'' if name.startswith('new') else 'mmz4281/'}{name}.csv")


def counts(rows):
    played = rows.filter(rows["problem"].is_null()).select(
        ["home_team", "away_team", "home_score", "away_score"]
    )
    home, away, *scores = played.to_pydict().values()
    return len(played), len({*home, *away}), *map(sum, scores)


def expected_counts(name):
    with (REFERENCE / name).open(encoding="utf-8") as file:
        return [(row, tuple(map(int, list(row.values())[-4:]))) for row in csv.DictReader(file)]


def test_every_season_file_has_the_reference_counts():
    expected = [
        each for each in expected_counts("counts_football.csv") if "/new/" not in each[0]["path"]
    ]
    assert len(expected) > 620
    assert [
        row["path"]
        for row, numbers in expected
        if counts(football(SHARED / row["path"])) != numbers
    ] == []


def test_every_single_file_season_has_the_reference_counts():
    found = Counter()
    for entry in catalog.real():
        if (
            entry.source == "football-data-single"
            and (path := SITE / f"new/{entry.file}.csv").exists()
        ):
            rows = football(path, entry.code)
            for group in rows.group_by(["season", "is_play_off"]).aggregate([]).to_pylist():
                own = (pa.compute.field("season") == group["season"]) & (
                    pa.compute.field("is_play_off") == group["is_play_off"]
                )
                found[path.name, group["season"], counts(rows.filter(own))] += 1
    expected = expected_counts("counts_football_new.csv")
    assert found == Counter(
        (row["path"][-7:], int(row["season"][:4]), numbers) for row, numbers in expected
    )


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("2021/EC", 11, {"home_team": "King’s Lynn"}),
        ("2425/D2", 9, {"away_team": "Preußen Münster"}),
        ("2122/E0", 2, {"home_team": "Brentford", "kickoff": time(20), "home_half_time_score": 1}),
        ("9394/F1", 17, {"problem": None, "home_odds": None}),
        ("9394/E1", 17, {"problem": None}),
        ("0304/I2", 86, {"problem": None}),
        ("0102/E0", 171, {"problem": None, "odds_source": "WH"}),
        ("0102/G1", 2, {"home_team": "Olympiakos", "away_team": "Iraklis"}),
        ("1314/T1", 308, {"problem": "The row does not name two teams"}),
        ("0203/E0", 2, {"date": date(2002, 8, 17), "odds_source": "B365"}),
        (
            "1718/E1",
            2,
            {"date": date(2017, 8, 4), "odds_source": "BbAv", "closing_odds_source": "PSC"},
        ),
        ("1920/SP2", 463, {"date": date(2020, 8, 7), "season": 2019, "problem": None}),
        ("1415/G1", 302, {"problem": "Niki Volos v OFI has no score, so it counts as not played"}),
        ("1213/I1", 36, {"home_score": 0, "away_score": 3, "home_half_time_score": None}),
        ("0708/D2", 52, {"away_team": "Kaiserslautern"}),
        (
            "2425/SP1",
            106,
            {"kickoff": time(20), "odds_source": "Avg", "closing_odds_source": "AvgC"},
        ),
        (
            "2627/E1",
            2,
            {
                "home_shots": 18,
                "away_shots_on_target": 5,
                "home_odds": 1.53,
                "away_closing_odds": 6.5,
            },
        ),
        ("0809/SC0", 6, {"handicap": None}),  # +1.75 for a home side at 1.16
        ("0809/EC", 434, {"home_handicap_odds": None}),  # 209
        ("new/USA", 5383, {"problem": None, "closing_odds_source": "PSC"}),
        ("new/USA", 4234, {"home_score": 3, "away_score": 3}),
        ("new/ARG", 2937, {"kickoff": time(18)}),
        ("new/SWZ", 1626, {"season": 2020, "is_play_off": True}),
    ],
)
def test_a_quirk_has_its_right_reading(name, line, expected):
    (row,) = [row for row in named(name).to_pylist() if row["line"] == line]
    assert {column: row[column] for column in expected} == expected


@pytest.fixture(scope="module")
def whole_site():
    seasons = [football(path) for path in SITE.glob("mmz4281/*/*.csv")]
    single = [
        football(path, entry.code)
        for entry in catalog.real()
        if (path := SITE / f"new/{entry.file}.csv").exists()
    ]
    with thrift.every_core():
        return transformed(football_data=pa.concat_tables(seasons + single))


def test_the_whole_site_passes_the_data_tests_with_nothing_lost_or_doubted(whole_site):
    assert len(whole_site["matches"]) == 272_472
    assert whole_site["int_name_doubts"].to_pylist() == whole_site["int_refusals"].to_pylist() == []
    issues = whole_site["row_issues"].to_pylist()
    set_aside = [row for row in issues if row["kind"] not in ("guest", "doubt", "corrected")]
    assert sorted((row["competition"], row["line"]) for row in set_aside) == [
        ("ARG", 765),  # a play-off, eight months after its season
        ("BRA", 1893),
        ("F2", 137),
        ("G1", 302),
        ("T1", 308),
    ]
    assert ("E0", 2000, 82) in {(row["competition"], row["season"], row["line"]) for row in issues}


def test_rounds_guests_and_aliases(whole_site):
    import duckdb

    matches = whole_site["matches"]  # noqa: F841
    assert duckdb.sql(
        "select max(round) from matches where competition = 'E0' and season > 1994 group by season"
    ).distinct().fetchall() == [(38,)]
    assert duckdb.sql(
        "select count(*) from matches where competition = 'IRL' and season = 2018 and has_guest and 'Finn Harps' in (home_team, away_team)"
    ).fetchall() == [(3,)]
    # Both respell a club in mid-season, which must not make a guest of it.
    assert duckdb.sql(
        "select distinct home_team from matches where competition = 'NOR' and lower(home_team) like 'ham%kam'"
    ).fetchall() == [("HamKam",)]
    assert duckdb.sql("from matches where has_guest and competition = 'SC1'").fetchall() == []


@pytest.mark.parametrize("day", ["2026-03-24", "2026-04-24", "2026-01-30"])
def test_fixtures_that_are_played_or_misdated(day):
    site = SNAPSHOTS / day / "football-data.co.uk"
    listed = pa.concat_tables(
        read(football_data_fixtures.MAIN, site / "fixtures.csv", entry.code)
        for entry in catalog.real()[:22]
    )
    built = transformed(
        football_data=football(site / "mmz4281/2526/E0.csv"), football_data_fixtures=listed
    )
    fixtures = built["fixtures"].to_pylist()
    assert all(
        row["season"] == 2025 and abs((row["date"] - date.fromisoformat(day)).days) < 8
        for row in fixtures
    )
    assert any(row["competition"] == "E0" for row in fixtures) == (day != "2026-03-24")
    mended = [
        row["line"]
        for row in built["row_issues"].to_pylist()
        if "read as 2026-04-25" in row["reason"]
    ]
    assert sorted(mended) == ([112, 122, 128, 137, 138] if day == "2026-04-24" else [])


def test_the_single_file_leagues_fixtures():
    path = SITE / "new_league_fixtures.csv"
    found = {
        code: read(football_data_fixtures.SINGLE_FILE, path, code)
        for code in ("ARG", "ARG-CUP", "BRA")
    }
    assert {code: len(rows) for code, rows in found.items()} == {"ARG": 0, "ARG-CUP": 5, "BRA": 10}


def test_afl_tables_as_the_main_source():
    matches = transformed(
        afl_tables=read(
            afl_tables.SOURCE, MIRROR / "afltables.com/afl/stats/biglists/bg3.txt", "AFL"
        )
    )["matches"].to_pylist()
    seasons = {}
    for match in matches:
        seasons.setdefault(match["season"], []).append(match)
    found = {
        (season, len(played), len({m[side] for m in played for side in ("home_team", "away_team")}),
         sum(m["home_score"] + m["away_score"] for m in played), sum(m["result"] == "D" for m in played))
        for season, played in seasons.items()
    }  # fmt: skip
    assert found == {
        (int(row["season"]), *numbers)
        for row, numbers in expected_counts("counts_afl.csv")
        if row["source"] == "afltables"
    }
    assert all(
        match["neutral"] == match["is_final"] for match in matches
    )  # the winner is listed first
    assert len({match["home_team"] for match in matches}) == 20
    assert sorted({m["round"] for m in seasons[2010] if m["is_final"]}) == [23, 24, 25, 26, 27]


def test_squiggles_quirks(tmp_path):
    games = json.loads((MIRROR / "api.squiggle.com.au/games/2025.json").read_text())["games"]
    september = json.loads((SHARED / "sources/squiggle_unplayed_2025-09.json").read_text())["games"]
    wildcard = september[0] | {
        "id": 1,
        "is_final": 7,
        "round": 25,
        "localtime": "2025-08-29 19:40:00",
    }
    (path := tmp_path / "2025.json").write_text(
        json.dumps({"games": [*games, *september, wildcard]})
    )
    years = [
        read(squiggle.SOURCE, MIRROR / f"api.squiggle.com.au/games/{year}.json", "AFL", year)
        for year in (1897, 2010, 2016)
    ]
    built = transformed(
        squiggle=pa.concat_tables([*years, read(squiggle.SOURCE, path, "AFL", 2025)])
    )
    matches, fixtures = built["matches"].to_pylist(), built["fixtures"].to_pylist()
    assert sum(match["round"] == 0 for match in matches) == 2
    assert len(fixtures) == 183 and sum(row["is_final"] for row in fixtures) == 3
    assert len(built["row_issues"]) == 9  # the placeholders
    grand_finals = sorted(
        (m["date"], m["result"]) for m in matches if m["season"] == 2010 and m["neutral"]
    )
    assert grand_finals == [(date(2010, 9, 25), "D"), (date(2010, 10, 2), "H")]
    assert {match["season"] for match in matches if match["kickoff"]} == {2010, 2025}
    assert "Marvel Stadium" not in {row["venue"] for row in matches + fixtures}
