"""Each kind of slip at a source, read and run through the SQL with no warehouse."""

import csv
import io
import json
from datetime import date, timedelta

import pyarrow as pa
import pytest

from tests.made_up import afl, day_of, football
from tests.transforming import transformed
from trueladder.warehouse import catalog, results, simulated, tables
from trueladder.warehouse.seasons import Seasons
from trueladder.warehouse.sources import football_data, football_data_fixtures, squiggle
from trueladder.warehouse.sources.source import BadFileError, Request, SourceFile

CLUBS = simulated.CLUBS[:10]  # five matches a round, and 18 rounds
TODAY = date(2025, 6, 1)


def read(source, text, code, season):
    request = Request(SourceFile("", "file", season), catalog.get(code), Seasons.parse("all"))
    return results.mark_future(source.read(text.encode(), request), TODAY)


def sheet(rows, code="E0", source=football_data.BY_SEASON):
    writer = csv.DictWriter(text := io.StringIO(), list(rows[0]))
    writer.writeheader()
    writer.writerows(row | {"Div": code} for row in rows)
    return read(source, text.getvalue(), code, 2024)


def answer(games, year=2024):
    return read(squiggle.SOURCE, json.dumps({"games": games}), "AFL", year)


def moved(row, days):
    return row | {"Date": f"{day_of(row) + timedelta(days):%d/%m/%Y}"}


def respelt(rows, old, new):
    return [{key: new if value == old else value for key, value in row.items()} for row in rows]


class Built:
    """Several cases in one run of the SQL, each as a competition or a season of its own."""

    def __init__(self, leagues=(), fixtures=(), seasons=(), corrections=()):
        parts = {
            "football_data": [sheet(rows, code) for code, rows in dict(leagues).items()],
            "football_data_fixtures": [
                sheet(rows, code, football_data_fixtures.MAIN)
                for code, rows in dict(fixtures).items()
            ],
            "squiggle": [answer(games, games[0]["year"]) for games in seasons],
        }
        schema = tables.declared()["user_corrections"].arrow
        self.tables = transformed(
            **{name: pa.concat_tables(each) for name, each in parts.items() if each},
            user_corrections=pa.Table.from_pylist(list(corrections), schema),
        )

    def rows(self, table, case):
        column = "season" if isinstance(case, int) else "competition"
        return [row for row in self.tables[table].to_pylist() if row[column] == case]

    def outcome(self, case):
        """How many matches count, and the kinds of issue."""
        kinds = sorted(row["kind"] for row in self.rows("row_issues", case))
        return len(self.rows("matches", case)), *kinds

    def teams(self, case):
        listed = self.rows("matches", case) + self.rows("fixtures", case)
        return {row[side] for row in listed for side in ("home_team", "away_team")}


@pytest.fixture
def rows():
    return football(2024, clubs=CLUBS)


def test_a_few_withdrawn_results_are_named_and_a_short_file_is_refused(rows):
    def lost(offered, stored=rows[:40]):
        return [result.sides for result in results.withdrawn(sheet(stored), sheet(offered))]

    sides = [(row["HomeTeam"], row["AwayTeam"]) for row in rows]
    assert lost([rows[0] | {"FTHG": ""}, *rows[2:40]]) == sides[:2]
    assert lost(rows[:39]) == [sides[39]]
    assert lost(rows[:38] + rows[40:45]) == sides[38:40]
    assert lost(rows[:40], rows[:40] + [moved(row, 70) for row in rows[:9]]) == []
    for offered in (rows[:38], rows[6:]):
        with pytest.raises(BadFileError, match="cut short"):
            lost(offered)


def test_a_misdated_result_is_set_aside_and_a_postponement_or_a_break_is_not(rows):
    games = afl(2024, 18)
    games[17]["localtime"] = "2024-09-20 14:10:00"
    postponed = afl(2023)
    postponed[0]["localtime"] = "2023-06-07 14:10:00"
    paused = afl(2020, 4)
    for game in paused[3:]:
        day = date.fromisoformat(game["localtime"][:10]) + timedelta(80)
        game["localtime"] = f"{day} 14:10:00"
    built = Built(
        leagues={
            "E0": [*rows[:20], moved(rows[20], 120), *rows[21:40]],
            "E1": [*rows[:39], moved(rows[39], 120)],
            "E2": [*rows[:39], moved(rows[39], 270)],
            "E3": [*rows[1:40], moved(rows[0], 52)],
            "D1": [*rows[:40], *(moved(row, 100) for row in rows[40:42])],
            "D2": [*rows[:40], moved(rows[40], 100)],
            "I1": [*rows[:20], moved(rows[20], -65), *rows[21:40]],
            "I2": [*rows[1:40], rows[0]],
        },
        fixtures={"E1": rows[40:45]},
        seasons=[games, postponed, paused],
    )
    for case in ("E0", "E1", "E2", "I1"):
        assert built.outcome(case) == (39, "misdated"), case
    assert len(built.rows("fixtures", "E1")) == 5
    assert [built.outcome(case) for case in ("E3", "I2", "D1", "D2", 2023, 2020)] == [
        (40,), (40,), (42,), (41, "odd_date"), (30,), (4,),
    ]  # fmt: skip
    assert built.outcome("AFL") == (17 + 30 + 4, "misdated")


def test_a_repeat_counts_once_only_where_the_format_allows_one_meeting(rows):
    other_score = {"FTHG": rows[3]["FTHG"] + 1, "AvgCH": rows[3]["AvgCH"] + 0.01}
    games, finals = afl(2023), afl(2022)
    games.append(games[3] | {"id": 2023999, "localtime": "2023-04-11 14:10:00"})
    drawn = finals[3] | {"is_final": 1, "round": 11, "ascore": finals[3]["hscore"]}
    finals.append(drawn | {"id": 2022998, "localtime": "2022-06-10 14:10:00"})
    finals.append(drawn | {"id": 2022999, "localtime": "2022-06-17 14:10:00", "ascore": 9})
    built = Built(
        leagues={
            "E0": [*rows, moved(rows[3], 125)],
            "E1": [*rows[:40], moved(rows[3], 52) | other_score],
            "B1": [*rows[:40], moved(rows[3], 52)],
            "I1": [*rows, moved(rows[3], 125) | other_score],  # a play-off
            "G1": [*rows, moved(rows[3], 125) | {"AvgCH": other_score["AvgCH"]}],  # a split
            "SC1": [*rows[:40], moved(rows[3], 52)],  # four meetings
        },
        seasons=[games, finals],
    )
    assert [built.outcome(case) for case in ("E0", "E1", "B1", "I1", "G1", "SC1", 2023, 2022)] == [
        (90, "repeat"), (40, "repeat"), (40, "repeat"), (91,), (91,), (41, "possible_repeat"),
        (30, "repeat"), (32,),
    ]  # fmt: skip
    assert max(row["round"] for row in built.rows("matches", "E0")) == 18


def test_a_respelling_is_joined_on_proof_and_otherwise_holds_the_league(rows):
    club, rival = rows[70]["HomeTeam"], rows[71]["HomeTeam"]
    both = respelt(respelt(rows[70:75], club, "Zed"), rival, "Why")
    guest = moved(rows[-1], 7) | {"AwayTeam": "Visitors"}
    numbers = {"Carlton": 3, "Geelong": 7}
    games = [
        game | {f"{side}teamid": numbers.get(game[f"{side}team"]) for side in "ha"}
        for game in afl(2023, 18)
    ]
    built = Built(
        leagues={
            "E0": rows[:70] + respelt(rows[70:80], club, "Zed"),
            "E1": rows[:5] + respelt(rows[5:], club, "Zed"),
            "E2": rows[:85] + respelt(rows[85:], club, "Zed"),
            "E3": rows[:30] + respelt(rows[30:35], club, "Zed") + rows[35:],
            "EC": rows[:30] + respelt(rows[30:50], club, "Zed") + respelt(rows[50:], club, "Why"),
            "F1": rows[:70],
            "D1": rows[:70] + both[:1],  # the rest of the round is still to play
            "I1": [*rows, guest],
            "I2": [row for row in rows[:20] if club not in row.values()] + rows[20:],
        },
        fixtures={"F1": respelt(rows[70:75], club, "Zed")},
        seasons=[respelt(games[:9], "Geelong", "Cats") + respelt(games[9:], "Carlton", "Blues")],
    )
    for case in ("E0", "E1", "E2", "E3", "EC", "F1", "I2"):
        assert built.teams(case) == set(CLUBS), case
    assert built.outcome("E0") == (80, "respelt") and built.outcome("I1") == (91, "guest")
    assert built.outcome("AFL") == (18, "respelt", "respelt")
    assert built.teams("AFL") == {game["hteam"] for game in games}
    (hold,) = built.tables["int_refusals"].to_pylist()
    assert hold["competition"] == "D1" and "add the row Germany,Zed," in hold["reason"]
    assert built.tables["int_name_doubts"].to_pylist() == []


def test_a_correction_follows_its_match_and_an_odd_score_is_doubted(rows):
    def correction(code, row):
        sides = {"home_team": row["HomeTeam"], "away_team": row["AwayTeam"]}
        verdict = {"home_score": 0, "away_score": 12, "reason": "Awarded"}
        return {"line": 2, "competition": code, "date": day_of(row)} | sides | verdict

    games = afl(2023)
    games[0] |= {"hscore": 0, "ascore": 0}
    built = Built(
        leagues={
            "E0": [*rows[:39], moved(rows[39], 1)],
            "E1": [*rows[:39], moved(rows[39], 4)],
            "E2": [*rows[:39], rows[39] | {"FTHG": 22}],
        },
        fixtures={"E0": rows[39:40]},
        seasons=[games],
        corrections=[correction(code, rows[39]) for code in ("E0", "E1")],
    )
    assert [built.outcome(case) for case in ("E0", "E1", "E2", "AFL")] == [
        (40, "corrected", "moved_correction"), (40,), (40, "odd_score"), (30, "odd_score"),
    ]  # fmt: skip
    (awarded,) = [row for row in built.rows("matches", "E0") if row["away_score"] == 12]
    assert awarded["date"] == day_of(rows[39]) + timedelta(1)


def test_a_faulty_squiggle_game_affects_only_its_row():
    games = afl(2024, 18)
    games[0]["hscore"] = None
    games[20]["localtime"] = None
    games[21] |= {"localtime": None, "date": "2024-05-20 19:40:00"}
    games[22] = None
    listed = answer(games).to_pylist()
    assert [place for place, row in enumerate(listed) if row["problem"]] == [0, 20, 22]
    assert "its hscore is null" in listed[0]["problem"] and "no date" in listed[20]["problem"]
    assert (listed[21]["date"], listed[21]["kickoff"]) == (date(2024, 5, 20), None)
    with pytest.raises(BadFileError, match="games of 2023"):
        answer(afl(2023))
