"""Rows that a user adds to the rules."""

from pathlib import Path

import pytest

from tests.made_up import CLUBS
from trueladder.engine import own_rules
from trueladder.engine.league_rules import FILES, SHIPPED, Rulebook
from trueladder.warehouse import catalog
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.home import Home

DOCKED = "select team, max(deduction) from standings where deduction <> 0 group by all"


def rulebook(folder, aliases=(), **files):
    (folder / "rules").mkdir(parents=True, exist_ok=True)
    for name, text in files.items():
        (folder / "rules" / f"{name}.csv").write_text(text, encoding="utf-8")
    return Rulebook(own_rules.read(Home(folder), ["My League"]), aliases)


def test_a_deduction_reaches_the_table_and_the_odds_until_it_is_removed(loaded, mirror):
    before, points = (
        loaded.content(),
        f"select expected_points from season_odds where team = '{CLUBS[0]}'",
    )
    expected = loaded.value(points)
    rulebook(loaded.root, adjustments=f"competition,season,team,deduction\nE0,2024,{CLUBS[0]},12\n")
    loaded.refresh(mirror)
    assert loaded.rows(DOCKED) == [(CLUBS[0], 12)]
    assert loaded.value(points) == pytest.approx(expected - 12)
    simulated = {
        row["team"]: row["expected_points"]
        for row in loaded.json("simulate", "E0", "--season", 2024)
    }
    assert simulated[CLUBS[0]] == loaded.value(points)
    (loaded.root / "rules/adjustments.csv").unlink()
    loaded.refresh(mirror)
    assert loaded.content() == before


def test_a_ruling_on_an_unknown_team_is_pointed_out(loaded, mirror):
    rulebook(loaded.root, adjustments="competition,season,team,deduction\nE0,2024,Nobody,12\n")
    assert "Nobody has not played in E0 2024" in loaded.refresh(mirror).output


def test_an_import_takes_its_points_and_format_from_them(warehouse, mirror):
    (warehouse.root / "rules").mkdir(parents=True)
    warehouse.write("rules/points.csv", "competition,win,draw\nmine,3,1\n")
    warehouse.write("rules/formats.csv", "competition,meetings\nmine,2\n")
    warehouse.run("import", mirror.football_file(2024), "--competition", "mine")
    assert all(r["points"] == 3 * r["won"] + r["drawn"] for r in warehouse.json("rank", "mine"))
    assert (
        warehouse.value("select sum(matches) from remaining_schedule where model = 'steady'") == 24
    )


def test_a_file_as_a_spreadsheet_saves_it_means_the_same(tmp_path):
    clean = "competitions,seasons,team,deduction,since\nE0,2025,Man City,4.5,2026-01-20\n"
    saved = (
        "\ufeffRulings\r\n\r\nCompetition;Season;Team;Deduction;Since;Reason\r\n"
        'premier league;2025/26;MANCHESTER CITY;"4,5";20/01/2026;"spending; appealed"\r\n;;;;;\r\n'
    )
    rules = [
        rulebook(tmp_path / name, adjustments=text).rules("E0", 2025, ["Leeds", "Man City"])
        for name, text in {"clean": clean, "saved": saved}.items()
    ]
    assert rules[0] == rules[1]
    assert [(each.team, each.deduction) for each in rules[0].adjustments] == [(1, 4.5)]


def test_every_shipped_row_would_be_accepted(tmp_path):
    shipped = Path(catalog.__file__).parent / "data/rules"
    copies = {name: (shipped / f"{name}.csv").read_text(encoding="utf-8") for name in FILES}
    book = rulebook(tmp_path, **copies)
    teams = ["Everton", "Nott'm Forest", *(f"Club {number}" for number in range(16))]
    for code in catalog.known():
        for season in 1995, 2019, 2023, 2026:
            assert book.rules(code, season, teams) == SHIPPED.rules(code, season, teams)


@pytest.mark.parametrize(("since", "total"), [("", 8), ("2023-11-20", 8), ("2024-05-01", 18)])
def test_a_ruling_that_is_shipped_too_counts_once(tmp_path, since, total):
    text = f"competition,season,team,deduction,since\nE0,2023,Everton,10,{since}\n"
    rulings = rulebook(tmp_path, adjustments=text).rules("E0", 2023, ["Everton"]).adjustments
    assert sum(each.deduction for each in rulings) == total


def test_a_renamed_club_keeps_its_rulings(tmp_path):
    book = rulebook(tmp_path, [{"country": "England", "alias": "everton", "team": "The Toffees"}])
    assert book.rules("E0", 2023, ["The Toffees"]) == SHIPPED.rules("E0", 2023, ["Everton"])


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("adjustment", "", "Did you mean adjustments"),
        ("adjustments", "team,deduction\nLeeds,3", "needs the header"),
        ("adjustments", "competition,season,team\nE0,2024,Leeds", "line 2: give a deduction"),
        ("adjustments", "competition,season,team,deduction\nE0,,Leeds,3", "seasons must be filled"),
        ("adjustments", "competition,season,team,deduction\nE0,2024,Leeds,nan", "not a number"),
        ("adjustments", "competition,season,team,deduction\nE9,2024,Leeds,3", "no competition"),
        ("places", "competition,relegatd\nE0,3", "no column is called relegatd"),
        ("points", "competition,win,draw\nMy League,1,2", "a win must earn more"),
        ("tie_breaks", "competition,tie_breaks\nE0,diference", "Did you mean difference"),
        ("formats", "competition,clubs,groups\nE0,20,6:10", "must add up to clubs"),
        ("finals", "competition,final,home,away\nAFL,GF,winner PF,2", "no earlier line has"),
    ],
)
def test_a_mistake_is_refused_with_its_place(tmp_path, name, text, message):
    with pytest.raises(TrueladderError, match=message):
        rulebook(tmp_path, **{name: text})
