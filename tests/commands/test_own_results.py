"""`fit FILE`, `import` and `demo`."""

import csv
import io
import os
import subprocess

import pytest

from tests import thrift
from tests.driving import EXECUTABLE, run, run_json

HEADER = "Date,Home,Away,Home score,Away score\n"
MARCH = (
    "2024-03-01,Ana,Bo,3,1\n2024-03-01,Ana,Bo,3,1\n2024-03-08,Bo,Cy,2,2\n2024-03-15,Cy,Ana,1,0\n"
)
NAMES = ("O'Neill; DROP TABLE", "=1+1", "[bold]", "../x")


@pytest.fixture
def saved(tmp_path):
    def save(text, name="results.csv"):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


def test_importing_again_updates_and_never_counts_twice(warehouse, saved):
    def load(text, *options):
        return warehouse.run("import", saved(HEADER + text), "--competition", "Office", *options)

    load(MARCH)
    assert warehouse.rows("select round, count(*) from matches group by all order by all") == [
        (2, 2),
        (3, 2),
    ]
    ranked, fitted = (
        warehouse.json("rank", "office"),
        run_json("fit", saved(HEADER + MARCH))["teams"],
    )
    assert [row["strength"] for row in ranked] == pytest.approx([row["strength"] for row in fitted])
    assert "Nothing new" in load(MARCH).stdout
    said = load(
        MARCH.replace("Cy,Ana,1,0", "cy,ANA,0,5") + "2024-03-22,Bo,Ana,1,0\n2024-03-29,Cy,Bo,,\n"
    )
    assert "1 new match, 1 corrected score" in said.stdout
    said = load("2024-03-08,Bo,Cy,,\n")  # an old list of fixtures wipes out no result
    assert "Nothing new" in said.stdout and "keeps 5 earlier" in said.stderr
    assert warehouse.rows("select home_team, away_team from fixtures") == [("Cy", "Bo")]
    assert "1 corrected score, 1 match removed" in load(MARCH, "--replace").stdout
    load("2025-03-01,Ana,Bo,0,1\n")
    assert warehouse.rows("select season, count(*) from matches group by all order by all") == [
        (2024, 4),
        (2025, 1),
    ]


def test_a_clash_with_a_stored_result_is_not_taken_for_a_correction(warehouse, saved):
    def load(text, name, *options, status=0):
        return warehouse.run(
            "import", saved(HEADER + text, name), "--competition", "Office", *options, status=status
        )

    next_year, rematch = "2025-03-01,Ana,Bo,0,1\n", "2024-03-15,Ana,Cy,1,0\n"
    load(MARCH, "2024.csv")
    load(next_year, "2025.csv")
    assert "Nothing new" in load(MARCH + next_year, "both.csv").stdout
    assert "--append" in load(rematch, "late.csv", status=1).stderr
    assert "1 new match" in load(rematch, "late.csv", "--append").stdout


def test_undated_files_are_merged_only_where_that_is_clear(warehouse, saved):
    def load(text, *options, status=0):
        return warehouse.run(
            "import",
            saved(f"Winner,Loser\n{text}"),
            "--competition",
            "Club",
            *options,
            status=status,
        )

    load("Ana,Bo\nBo,Cy\n")
    load("Ana,Bo\nBo,Cy\nAna,Bo\n")
    assert "--append" in load("Bo,Ana\n", status=1).stderr
    load("Bo,Ana\n", "--append")
    assert warehouse.rows(
        "select round, matches, home_advantage from fits where model = 'bradley-terry'"
    ) == [(1, 4, None)]
    assert "Ana" in warehouse.run("rank", "club").stdout


def test_every_knockout_match_counts_and_a_finalist_is_ranked(warehouse, saved):
    seasons = {
        2023: "RR,Ana,Bo QF,Ana,Cy SF,Bo,Ana F,Ana,Bo",
        2024: "1,Ana,Bo 2,Bo,Cy 3,Cy,Ana F,Ana,Di",
    }
    rows = "".join(f"{year},{row}\n" for year in seasons for row in seasons[year].split())
    said = warehouse.run(
        "import", saved(f"Year,Round,Winner,Loser\n{rows}"), "--competition", "Cup"
    )
    assert "winner='Winner', loser='Loser'" in said.stderr
    assert warehouse.rows(
        "select season, max(won), max(lost) from standings where team = 'Ana' group by all order by all"
    ) == [(2023, 3, 1), (2024, 1, 1)]
    assert warehouse.rows("select played, position from current_rankings where team = 'Di'") == [
        (0, 4)
    ]


def test_a_bad_row_imports_nothing(warehouse, saved):
    said = warehouse.run(
        "import",
        saved(HEADER + MARCH + "2024-03-20,Ana,Bo,x,1\n"),
        "--competition",
        "Office",
        status=1,
    )
    assert "ine 6" in said.stderr and not warehouse.root.exists()
    assert (
        "Choose another name"
        in warehouse.run("import", saved(HEADER + MARCH), "--competition", "epl", status=2).stderr
    )


@thrift.with_report()
def test_names_stay_text(warehouse, saved):
    pairs = "".join(f"{a},{b},0.5,0.5\n" for a in NAMES for b in NAMES if a != b)
    competition = "../{x}'; drop table matches"
    warehouse.run(
        "import", saved(f"White,Black,Home score,Away score\n{pairs}"), "--competition", competition
    )
    assert {row["team"] for row in warehouse.json("rank", competition)} == set(NAMES)
    assert all(name in warehouse.run("rank", competition).stdout for name in NAMES)
    exported = csv.DictReader(
        io.StringIO(warehouse.run("rank", competition, "--format", "csv").stdout)
    )
    assert {row["team"] for row in exported} == {*NAMES} - {"=1+1"} | {"'=1+1"}
    assert warehouse.json("team", competition, NAMES[0])[0]["team"] == NAMES[0]
    assert list(warehouse.root.parent.iterdir()) == [warehouse.root]
    assert len(list(warehouse.root.glob("parquet/matches/*/*/*.parquet"))) == 1
    assert "\\x1b" in warehouse.run("sql", "select chr(27) || '[2J'").stdout


def test_fit_needs_no_warehouse_and_takes_other_headers(saved, tmp_path):
    path = saved("When;Hosts;Visitors;For;Against\n01/03/2024;Ana;Bo;1;0\n02/03/2024;Bo;Ana;1;1\n")
    options = [
        f"--column={pair}"
        for pair in (
            "date=When",
            "home_team=Hosts",
            "away_team=Visitors",
            "home_score=For",
            "away_score=Against",
        )
    ]
    assert (
        "--date-order" in run("fit", path, *options, "--home", tmp_path / "none", status=2).stderr
    )
    fit = run_json(
        "fit",
        path,
        *options,
        "--date-order",
        "dmy",
        "--until",
        "2024-03-01",
        "--home",
        tmp_path / "none",
    )
    assert (fit["model"], fit["matches"], fit["as_of"], fit["estimator"]) == (
        "bradley-terry",
        1,
        "2024-03-01",
        "penalised",
    )
    assert not (tmp_path / "none").exists()


def test_output_is_utf8_in_an_ascii_locale(saved):
    command = [EXECUTABLE, "fit", saved("Winner,Loser\nKöln,Bo\n"), "--format", "csv"]
    done = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True
    )
    assert "Köln" in done.stdout.decode()


@thrift.few_simulations()
def test_the_demo_keeps_out_of_a_real_warehouse(loaded):
    assert "Demo League (simulated)" in loaded.run("demo").stdout
    assert loaded.version == 1
    demo = type(loaded)(loaded.root.with_name(f"{loaded.root.name}-demo"))
    assert demo.rows("select count(distinct season), count(*) from matches") == [(4, 3 * 380 + 240)]
    assert demo.value("select count(*) from fixtures") == 10
    demo.run("status")


def test_compare_takes_a_file_and_needs_no_warehouse(warehouse, saved):
    path = saved(HEADER + MARCH)
    strengths = {row["team"]: row["strength"] for row in run_json("fit", path, "--steady")["teams"]}
    rows = warehouse.json("compare", path, "ana", "cy")
    assert rows[0]["difference"] == pytest.approx(strengths["Ana"] - strengths["Cy"])
    assert not warehouse.root.exists()


@thrift.with_report()
def test_fixtures_with_no_date_are_forecast_and_played_out(new_warehouse, saved):
    points = []
    for when in "2024-03-16", "TBC":
        warehouse = new_warehouse()
        coming = f"2024-03-16,Bo,Ana,,\n{when},Ana,Cy,,\n{when},Cy,Bo,,\n"
        warehouse.run("import", saved(HEADER + MARCH + coming), "--competition", "Office")
        rows = warehouse.json("simulate", "office")
        points.append({row["team"]: row["expected_points"] for row in rows})
    assert points[0] == pytest.approx(points[1], abs=0.03)
    assert [row["date"] for row in warehouse.json("predict", "office")] == [
        "2024-03-16",
        None,
        None,
    ]
    assert "2 later fixtures" in warehouse.run("predict", "office").output
    assert "Ana" in next((warehouse.root / "report").glob("*/*.html")).read_text()
