"""Removing a competition or a season leaves a warehouse that never had it."""

import tomllib

import pytest

from tests import thrift
from tests.made_up import CLUBS, football


def listed(warehouse):
    return tomllib.loads((warehouse.root / "trueladder.toml").read_text())


def pages(warehouse):
    return sorted(str(path.relative_to(warehouse.root)) for path in warehouse.root.rglob("*.html"))


def filled(warehouse):
    return [table for table, rows in warehouse.content().items() if rows]


@thrift.with_report()
@thrift.few_simulations()
def test_a_mistyped_season_goes_and_the_real_one_is_latest(new_warehouse, mirror):
    file, ours, never = mirror.root / "club.csv", new_warehouse(), new_warehouse()
    lines = ["Season,Date,Home,Away,HG,AG"]
    for number, row in enumerate(football(2024)):
        score = f"{row['FTHG']},{row['FTAG']}" if number < 18 else ","
        lines.append(f"2024,{row['Date']},{row['HomeTeam']},{row['AwayTeam']},{score}")
    file.write_text("\n".join(lines))
    never.run("import", file, "--competition", "CLUB")
    file.write_text("\n".join([*lines, f"2042,20/10/2024,{CLUBS[0]},{CLUBS[1]},1,0"]))
    ours.run("import", file, "--competition", "CLUB", "--follow")

    assert "skips 2042" in ours.run("remove", "club", "--season", 2042).output
    assert ours.content() == never.content() and ours.content()["season_odds"]
    assert pages(ours) == pages(never)
    assert ours.value("select max(season) from matches_at(1)") == 2042
    assert "still lists 2042" in ours.run("refresh").output and ours.version == 2

    ours.run("refresh", "CLUB", "--seasons", 2042)
    assert ours.value("select max(season) from current_rankings") == 2042
    assert "skip" not in listed(ours)["follow"]["CLUB"]
    ours.run("remove", "CLUB")
    assert filled(ours) == ["team_aliases"] and not listed(ours).get("follow")
    assert pages(ours) == ["report/index.html"] and ours.json("status") == []


def test_a_league_goes_by_stages_and_comes_back_whole(new_warehouse, loaded, mirror):
    before, never = loaded.content(), new_warehouse()
    never.refresh(mirror, "E0", "--seasons", "2024..")
    loaded.run("remove", "AFL")
    assert "still learn from it" in loaded.run("remove", "epl", "--season", 2023).output
    assert loaded.content() == never.content()
    assert listed(loaded)["competitions"] == {"E0": "2024.."}

    loaded.run("remove", "E0")
    assert filled(loaded) == ["team_aliases"] and listed(loaded)["competitions"] == {}
    assert "Nothing new" in loaded.refresh(mirror).output
    loaded.refresh(mirror, "E0", "AFL")
    assert loaded.content() == before


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["Narnia"], "no competition 'Narnia'"),
        (["D1"], "D1 is not in the warehouse"),
        (["E0", "--seasons", "2023,2042"], "no season 2042. It has 2023..2024"),
        (["E0", "--seasons", ""], "--season is empty"),
    ],
)
def test_what_is_not_there_is_an_error(published, arguments, words):
    assert words in published.run("remove", *arguments, status=2).output
