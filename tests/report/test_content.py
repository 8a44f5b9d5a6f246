"""What the pages say, against the other commands and plain SQL."""

import json
import re

import numpy as np
import pytest

from tests import thrift
from tests.report.pages import ODD_TEAMS, broken_links, download, odd_page, seasons_in, words
from tests.shared_data import needs_shared
from trueladder.engine.chances import percentages
from trueladder.report import wording


@pytest.fixture
def page(varied):
    return varied.root / "report/E0/2024.html"


def same(rows, expected, column, tolerance=1e-9):
    wanted = {row["team"]: np.nan if row[column] is None else row[column] for row in expected}
    got = {row["team"]: float(row[column] or "nan") for row in rows}
    return got == pytest.approx(wanted, abs=tolerance, nan_ok=True)


def test_the_downloads_equal_what_the_commands_print(varied, page):
    ladder, ranked = download(page, "ladder"), varied.json("rank", "E0")
    for column in ("rank", "movement", "position", "strength", "se", "remaining_difficulty"):
        assert same(ladder, ranked, column)
    third = [row for row in download(page, "strength-by-round") if row["round"] == "3"]
    afl = download(varied.root / "report/AFL/2024.html", "ladder")
    assert same(afl, varied.json("rank", "AFL"), "percentage")
    assert same(third, varied.json("rank", "E0", "--round", 3), "strength", 1e-6)


@pytest.mark.parametrize(
    ("choice", "options"),
    [
        ("No home advantage", ["--no-home-advantage"]),
        ("Draws as half a win", ["--draws", "half"]),
        ("Draws left out", ["--draws", "drop"]),
        ("Draws as home losses", ["--draws", "home-loss"]),
    ],
)
def test_each_choice_is_the_fit_with_that_option(varied, page, choice, options):
    rows = [row for row in download(page, "choices") if row["choice"] == choice]
    assert same(rows, varied.json("fit", "E0", "--steady", *options)["teams"], "strength")


def test_the_last_five_results_end_with_the_latest(varied, page):
    for row in download(page, "ladder"):
        query = "select string_agg(result, '' order by date) from team_matches where team = ?"
        results = varied.value(f"{query} and competition = 'E0' and season = 2024", row["team"])
        assert row["last_five"] == results[-5:]
        assert float(row["win_rate"]) == pytest.approx(results.count("W") / len(results))


def test_the_sentence_names_the_easiest_and_hardest_schedules(varied, page):
    ranked = sorted(varied.json("rank", "E0"), key=lambda row: row["schedule_strength"])
    cost = ranked[-1]["schedule_strength"] * ranked[-1]["played"]
    assert f"The schedule has flattered {ranked[0]['team']} most" in words(page)
    assert f"hurt {ranked[-1]['team']} most, by about {cost:.1f} points." in words(page)


def test_forecasts_and_odds_equal_the_published_ones(varied):
    page = varied.root / "report/AFL/2024.html"
    coming = varied.json("predict", "AFL")
    next_round = [row for row in coming if row["round"] == coming[0]["round"]]
    assert len(next_round) < len(coming)
    shown = {row["home_team"]: float(row["p_home"]) for row in download(page, "next-round")}
    assert shown == {row["home_team"]: row["p_home"] for row in next_round}
    first = next_round[0]
    three = percentages([first[name] for name in ("p_home", "p_draw", "p_away")])
    assert " ".join([first["home_team"], *three]) in words(page)
    query = "select team, position, probability from position_odds where competition = 'AFL'"
    cells = download(page, "positions")
    published = {(team, position): p for team, position, p in varied.rows(query)}
    assert {(c["team"], int(c["position"])): float(c["probability"]) for c in cells} == published


def test_the_backtest_equals_the_commands(varied, page):
    overall = [row for row in varied.json("backtest", "E0") if row["season"] is None]
    expected = {row["model"]: row["log_loss"] for row in overall}
    assert {row["model"]: float(row["log_loss"]) for row in download(page, "backtest")} == expected
    assert f"Bookmakers {expected['bookmakers']:.3f}" in words(page)
    bins = varied.json("backtest", "E0", "--calibration")
    observed = [float(row["observed"]) for row in download(page, "calibration")]
    assert observed == [row["observed"] for row in bins]


def test_sections_without_data_are_left_out(varied):
    assert "no odds for the season. Forecasts need a date for every" in words(odd_page(varied))
    for heading in ("How the season may end", "Luck and upsets", "How good the forecasts are"):
        assert heading in words(varied.root / "report/AFL/2024.html")
        assert heading not in words(odd_page(varied))


def test_a_balanced_schedule_flatters_no_one(varied):
    assert "flattered no one" in words(odd_page(varied))


def test_a_first_round_has_no_trend(varied):
    first, later = (words(varied.root / f"report/{code}/2024.html") for code in ("E2", "E0"))
    assert "round by round" not in first
    assert "round by round" in later


def test_an_undated_import_stays_in_the_folder_and_its_cells_stay_text(varied):
    assert "Undated · 30 matches" in words(odd_page(varied))
    assert not list(varied.root.glob("x*"))
    teams = {row["team"] for row in download(odd_page(varied), "ladder")}
    assert teams == {*ODD_TEAMS, "'=SUM(A1)"} - {"=SUM(A1)"}


def test_runs_write_the_latest_seasons_with_no_broken_link(varied):
    latest = [f"{code}/2024.html" for code in ("AFL", "E0", "E1", "E2")]
    assert seasons_in(varied.root / "report")[:-1] == latest
    assert broken_links(varied.root / "report") == []


def test_a_crowd_is_capped_and_the_page_says_so(warehouse, tmp_path):
    lines = [f"Player {n},Player {(n * step + 1) % 1200}" for n in range(1200) for step in (1, 7)]
    (tmp_path / "games.csv").write_text("\n".join(["winner,loser", *lines]))
    warehouse.run("import", tmp_path / "games.csv", "--competition", "Chess")
    (page,) = (warehouse.root / "report").glob("*/*.html")
    assert "Shows the strongest 100 of 1,200" in words(page)
    assert "Shows the strongest 40 of 1,200" in words(page)
    assert "Winning margins" not in words(page)
    assert len(download(page, "ladder")) == 1200
    assert page.stat().st_size < 200_000


def test_luck_and_upsets_equal_the_published_ones(varied, page):
    published = varied.json("sql", "from current_rankings where competition = 'E0'")
    lucky = download(page, "luck")
    assert same(lucky, published, "luck")
    assert {row["team"]: float(row["points_won"]) for row in lucky} == {
        row["team"]: row["points"] for row in published
    }
    assert f"the luckiest is {max(published, key=lambda row: row['luck'])['team']}" in words(page)
    least = "select min(probability) from upsets where competition = 'E0' and season = 2024"
    first = download(page, "upsets")[0]
    assert float(first["probability"]) == varied.value(f"{least} and result <> 'D'")


@needs_shared
def test_scorelines_equal_the_published_ones(in_season):
    page = in_season.root / "report/E0/2025.html"
    first = in_season.json("predict", "E0")[0]
    match = next(r for r in download(page, "next-round") if r["home_team"] == first["home_team"])
    for name in ("expected_home_score", "expected_away_score", "p_over_2_5", "p_both_score"):
        assert float(match[name]) == first[name]
    likeliest = in_season.rows(
        "select home_score, away_score, probability from score_forecasts"
        " where match_id = ? and model = 'market' order by probability desc limit 3",
        first["match_id"],
    )
    assert " ".join(f"{home}–{away} {p:.0%}" for home, away, p in likeliest) in words(page)


def test_the_afl_has_tips_and_margins(varied):
    tipped = varied.json("predict", "AFL")[0]
    afl = words(varied.root / "report/AFL/2024.html")
    assert f"{tipped['tip']} by {tipped['tip_margin']:.1f}" in afl and "Over 2.5" not in afl


def test_the_race_and_its_moves_equal_the_published_odds(varied, page):
    published = varied.json("sql", "from season_odds_by_round where competition = 'E0'")
    titles = {(row["round"], row["team"]): row["p_title"] for row in published}
    drawn = download(page, "race")
    assert {(int(row["round"]), row["team"]): float(row["p_title"]) for row in drawn} == titles
    *_, before, now = sorted({round_ for round_, _ in titles})
    moves = {row["team"]: float(row["p_title_change"]) for row in download(page, "season-odds")}
    assert any(moves.values())
    assert moves == pytest.approx({t: titles[now, t] - titles[before, t] for t in moves}, abs=0.01)


def test_only_the_odds_that_fit_a_league_are_shown(varied):
    def races(code):
        return set(download(varied.root / f"report/{code}/2024.html", "race")[0])

    assert "p_top_four" in races("E0") - races("E1")
    assert {"p_promotion", "p_play_offs"} <= races("E1") - races("E0")
    assert "Top four" not in words(varied.root / "report/E1/2024.html")


@thrift.few_simulations()  # as in `varied`
def test_the_lead_names_the_strongest_the_movers_and_the_biggest_match(varied):
    ranked, (match, *_) = varied.json("rank", "E1"), varied.json("stakes", "E1")
    riser = max(ranked, key=lambda row: row["movement"])
    for path in ("E1/2024.html", "index.html"):
        said = words(varied.root / "report" / path)
        assert f"The strongest is {ranked[0]['team']}, at {ranked[0]['strength']:+.2f}." in said
        assert f"{riser['team']} rose {riser['movement']} place" in said
        assert f"The biggest match left is {match['home_team']} v {match['away_team']}." in said


def test_every_mention_of_a_club_is_a_link(varied, page):
    rest = re.sub(r'<script.*?</script>|<a class="club".*?</a>', "", page.read_text(), flags=re.S)
    rest = re.sub("<[^>]*>", "", rest)
    assert [row["team"] for row in download(page, "ladder") if row["team"] in rest] == []


def test_a_strength_is_given_as_a_chance_of_beating_an_average_side(varied):
    page = varied.root / "report/AFL/2024.html"
    ladder = download(page, "ladder")
    strengths, chances = (
        np.array([float(row[name]) for row in ladder]) for name in ("strength", "beats_average")
    )
    assert chances == pytest.approx(1 / (1 + np.exp(-strengths)))
    assert f"chance of beating an average side is {chances[0]:.0%}." in words(page)


def test_no_page_talks_like_a_statistician(varied):
    jargon = r"log-odds|davidson|penalised|log loss|likelihood|\bmle\b|\bprior\b|the draw\b"
    for page in (varied.root / "report").glob("*/2024.html"):
        charts = re.findall(r'"(?:title|text)":"([^"]*)"', page.read_text())
        assert not re.findall(jargon, " ".join([words(page), *charts]), re.IGNORECASE)


@pytest.mark.parametrize("code", ["E0", "AFL"])
def test_each_charts_download_has_all_that_it_shows(varied, code):
    page = varied.root / f"report/{code}/2024.html"
    panels = json.loads(re.search(r'id="charts">(.*?)</script>', page.read_text())[1])["panels"]
    # Fields that only restate a column: as text, or under a name for the legend.
    restated = {"name": "team", "other": "opponent", "by": "model", "ground": "away_win_rate"}
    restated |= {"rate": "home_win_rate", "span": "margin", "result": "margin"}
    restated |= {"draw": "p_draw", "loss": "p_loss", "shown": "team"}
    assert len(panels) > 10
    for name, specs in panels.items():
        tips = re.findall(r'"tooltip": (\[.*?\])', json.dumps(specs))
        shown = {
            restated.get(tip["field"], tip["field"]) for each in tips for tip in json.loads(each)
        }
        assert shown and shown <= download(page, name)[0].keys(), name


@needs_shared
def test_a_split_is_shown(in_season):
    said = words(in_season.root / "report/SC0/2021.html")
    assert "The league split into 2 groups after 33 matches each." in said
    assert " 6 1st–6th 41 " in said and " 7 7th–12th 49 " in said
    assert "The season is over." in said
    assert "Group" not in words(in_season.root / "report/E0/2025.html")


@needs_shared
def test_the_page_says_which_figures_count_finals(in_season):
    page = in_season.root / "report/AFL/2017.html"
    richmond = next(row for row in download(page, "ladder") if row["team"] == "Richmond")
    assert (richmond["won"], richmond["lost"], richmond["win_rate"]) == ("15", "7", "0.72")
    assert "W–D–L and luck leave out the season’s 9 finals" in words(page)
    assert "earlier seasons. This counts the season’s 9 finals too." in words(page)


@needs_shared
def test_a_league_with_no_odds_says_why(in_season):
    said = words(in_season.root / "report/USA/2026.html")
    assert "No coming matches are listed, but head to head has the forecast" in said
    assert "no odds for the season. The remaining fixtures of USA 2026 cannot be known" in said


def test_numbers_in_words():
    assert [wording.ordinal(n) for n in (1, 12, 22, 113)] == ["1st", "12th", "22nd", "113th"]
    assert [wording.signed(x) for x in (-0.001, -0.5, 2)] == ["0.00", "−0.50", "+2.00"]
