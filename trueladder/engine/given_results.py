"""Results that a user asks to take for granted, matched to what a season has left."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from trueladder.engine import coming_matches
from trueladder.engine.coming_matches import Coming
from trueladder.engine.season_odds import SeasonSoFar
from trueladder.models.simulation import DRAW, OPEN, GivenFinal, Simulation
from trueladder.warehouse import names
from trueladder.warehouse.errors import UsageError

_LETTERS = "HDA"
_FORM = "Give the home team, the away team and H, D or A, as in: Leeds Arsenal H."


class Given(NamedTuple):
    home_team: str
    away_team: str
    result: int

    def __str__(self) -> str:
        home, away = self.home_team, self.away_team
        wins, draws = f"{home} beat {away} at home", f"{home} draw with {away}"
        return (wins, draws, f"{away} win at {home}")[self.result]


def parsed(typed: Iterable[Sequence[str]]) -> list[Given]:
    if isinstance(typed, str) or not isinstance(typed, Iterable):
        raise UsageError(f"{typed!r} is not a list of given results. {_FORM}")
    found = []
    for each in typed:
        is_row = isinstance(each, Iterable) and not isinstance(each, str)
        words = list(each) if is_row else []
        if len(words) != 3 or not all(isinstance(word, str) for word in words):
            raise UsageError(f"{each!r} is not a given result, which has three parts. {_FORM}")
        home, away, letter = words
        if letter.upper() not in list(_LETTERS):
            raise UsageError(f"'{letter}' is not a result. Write H (a home win), D or A.")
        found.append(Given(home, away, _LETTERS.index(letter.upper())))
    return found


def named(given: Sequence[Given], so_far: SeasonSoFar, aliases: Mapping[str, str]) -> list[Given]:
    """With the teams as the season spells them."""
    season = so_far.season
    hint = f"It must be in {season.competition} {season.year}."

    def spelt(team: str) -> str:
        return names.resolve_team(team, season.teams, aliases, hint)

    return [Given(spelt(home), spelt(away), result) for home, away, result in given]


def applied(given: Sequence[Given], so_far: SeasonSoFar, simulation: Simulation) -> Simulation:
    """A pair that is named again is given its next meeting at that ground."""
    taken: dict[Coming, Given] = {}
    for each in given:
        taken[_match(each, so_far, taken)] = each
    home, away = simulation.fixtures.home.copy(), simulation.fixtures.away.copy()
    results, finals = np.full(len(home), OPEN), []
    for match, each in sorted(taken.items(), key=lambda item: item[0][:2]):
        if match.fixture is not None:  # its host may have been a guess
            home[match.fixture], away[match.fixture] = match.home, match.away
            results[match.fixture] = each.result
        elif each.result == DRAW:
            raise UsageError(f"{each.home_team} v {each.away_team} is a final. Give H or A.")
        else:
            finals.append(GivenFinal(match.home, match.away, match.neutral, each.result))
    fixtures = replace(simulation.fixtures, home=home, away=away)
    return replace(simulation, fixtures=fixtures, given=results, given_finals=tuple(finals))


def _match(given: Given, so_far: SeasonSoFar, taken: Mapping[Coming, Given]) -> Coming:
    season, pair = so_far.season, f"{given.home_team} v {given.away_team}"
    home, away = (season.teams.index(team) for team in given[:2])
    if home == away:
        raise UsageError(f"{pair} is not a match. Name two different teams.")
    if match := coming_matches.next_meeting(so_far, home, away, taken):
        return match
    if earlier := [each for each in taken.values() if each[:2] == given[:2]]:
        if earlier[-1] == given:
            raise UsageError(f"{pair} is given more often than it is still to be played.")
        raise UsageError(f"{pair} cannot end both ways: {earlier[-1]}, and {given}.")
    why = f"{pair} is not still to play in {season.competition} {season.year}."
    played = season.matches.take((season.matches.home == home) & (season.matches.away == away))
    if played:
        last = played.date.argmax()
        score = f"{played.home_score[last]:g}-{played.away_score[last]:g}"
        why += f" It ended {score} on {played.date[last]}. --round or --date starts earlier."
    if coming_matches.next_meeting(so_far, away, home, taken):
        why += f" {given.away_team} v {given.home_team} is to come: name the home team first."
    elif (season.awaits_split and not so_far.at_split) or (
        season.rules.stakes.finals and not played
    ):
        why += " Finals, and matches after a split, can be given once it is known who plays whom."
    raise UsageError(why)
