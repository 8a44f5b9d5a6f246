"""The coming matches, in order of how much hangs on them."""

from collections.abc import Sequence
from dataclasses import replace

from trueladder.engine import arguments
from trueladder.engine.questions import Answer, joined
from trueladder.engine.questions.odds_options import Options, for_each
from trueladder.engine.simulation_limits import RUNS, SEED, most_matches_weighed
from trueladder.engine.text import STAKE_WORDS
from trueladder.warehouse import names
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Reader, Row


def stakes(
    home: Home,
    competitions: Sequence[str],
    season: arguments.SeasonLike = None,
    round: int | None = None,
    date: arguments.DateLike = None,
    model: str | None = None,
    stake: str | None = None,
    seed: int = SEED,
    runs: int = RUNS,
) -> list[Answer]:
    """One for each competition."""
    options = Options.checked(season, round, date, model, seed, runs)
    only = None
    if stake is not None:
        meanings = {each: name for name, word in STAKE_WORDS.items() for each in (name, word)}
        chosen = {each: STAKE_WORDS[name] for each, name in meanings.items()}
        choices = f"It can be {', '.join(STAKE_WORDS.values())}."
        only = meanings[names.resolve(stake, chosen, "stake", choices)]

    def answer(reader: Reader, code: str) -> Answer:
        published = None if only else _published(reader, code, options)
        return published or _simulated(home, reader, code, options, only)

    return for_each(home, competitions, answer)


def _published(reader: Reader, code: str, options: Options) -> Answer | None:
    rows = options.published(reader, code, "match_stakes", "rank")
    odds = options.published(reader, code, "season_odds", "team")
    # Only the season itself can tell whether a full list was cut short.
    if not rows or len(rows) == most_matches_weighed(len(odds)):
        return None
    title = options.title(reader, code, *(odds[0][name] for name in ("season", "round", "model")))
    return Answer(rows, title, notes=_if_unlisted(rows, code))


def _simulated(home: Home, reader: Reader, code: str, options: Options, only: str | None) -> Answer:
    from trueladder.engine.coming_matches import next_matches
    from trueladder.engine.match_stakes import odds_and_stakes
    from trueladder.engine.questions.season_start import Start
    from trueladder.engine.season_odds import TOP_PLACES

    start = Start.of(home, reader, code, options)
    so_far = start.so_far
    if only and only not in (*TOP_PLACES, *so_far.at_stake):
        words = ", ".join(STAKE_WORDS[name] for name in so_far.at_stake)
        raise TrueladderError(f"{code} has no '{STAKE_WORDS[only]}' at stake. It has {words}.")
    if so_far.is_over:
        return Answer([], start.title, notes=start.notes)
    seasons = start.simulator().simulation(so_far, start.model, options.seed, options.runs)
    rows = odds_and_stakes(so_far, seasons, start.model, only)[1].to_pylist()
    notes = _if_unlisted(rows, code)
    if not notes and len(rows) < len(next_matches(so_far)):
        notes = [f"With so many teams, only the first {len(rows)} coming matches are weighed."]
    return Answer(rows, start.title, notes=notes)


def _if_unlisted(rows: list[Row], code: str) -> list[str]:
    if not rows:
        return [f"It is not yet known who plays whom next in {code}."]
    if not any(row["match_id"] for row in rows):
        return [f"It is not known which matches of {code} come next. These are the biggest left."]
    return []


def as_one(answers: Sequence[Answer]) -> Answer:
    """With the columns of match_stakes, even if it has no rows."""
    if (answer := joined(answers)).rows:
        return answer
    from trueladder.warehouse import tables

    return replace(answer, columns=tables.declared()["match_stakes"].arrow.names)
