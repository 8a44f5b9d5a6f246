"""Each team's chances from the rest of a season."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import groupby
from operator import itemgetter
from typing import TYPE_CHECKING

from trueladder.engine import arguments
from trueladder.engine.questions import Answer
from trueladder.engine.questions.odds_options import Options, for_each
from trueladder.engine.simulation_limits import RUNS, SEED
from trueladder.warehouse.errors import UsageError
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Reader, Row

if TYPE_CHECKING:
    from trueladder.engine.given_results import Given
    from trueladder.engine.questions.season_start import Start


@dataclass(frozen=True)
class Odds(Answer):
    given: Sequence[str] = ()  # in words
    before: Sequence[Row] = ()  # without the given results, or else after the round before


def simulate(
    home: Home,
    competitions: Sequence[str],
    season: arguments.SeasonLike = None,
    round: int | None = None,
    model: str | None = None,
    seed: int = SEED,
    runs: int = RUNS,
    positions: bool = False,
    date: arguments.DateLike = None,
    given: Iterable[Sequence[str]] | None = None,
    by_round: bool = False,
    *,
    with_before: bool = False,
) -> list[Answer]:
    """One for each competition."""
    options = Options.checked(season, round, date, model, seed, runs)
    results: Sequence[Given] = ()
    if given is not None:
        from trueladder.engine.given_results import parsed

        results = parsed(given)
    if results and len(competitions) > 1:
        raise UsageError("--given needs one competition.")
    if by_round and (results or positions):
        raise UsageError(f"--by-round cannot be used with --{'given' if results else 'positions'}.")

    def answer(reader: Reader, code: str) -> Answer:
        wants_before = with_before and not (positions or by_round)
        odds = None if results else _published(reader, code, options, by_round, wants_before)
        if not odds:
            from trueladder.engine.questions.season_start import Start

            start = Start.of(home, reader, code, options)
            odds = _by_round(start) if by_round else _odds(start, results, wants_before)
        return replace(odds, rows=_by_position(odds.rows)) if positions else odds

    return for_each(home, competitions, answer)


def _published(
    reader: Reader, code: str, options: Options, by_round: bool, with_before: bool
) -> Odds | None:
    rows = options.published(reader, code, "season_odds_by_round", "round, expected_position, team")
    rounds = [list(alike) for _, alike in groupby(rows, itemgetter("round"))]
    if len(rounds) < 1 + (by_round or with_before):  # a large import stores only its latest
        return None
    title = options.title(reader, code, *itemgetter("season", "round", "model")(rows[-1]))
    return Odds(rows if by_round else rounds[-1], title, before=rounds[-2] if with_before else ())


def _odds(start: "Start", given: Sequence["Given"], with_before: bool) -> Odds:
    from trueladder.engine import given_results
    from trueladder.models import simulation

    so_far, model, draws = start.so_far, start.model, (start.options.seed, start.options.runs)
    given = given_results.named(given, so_far, start.reader.aliases(so_far.season.competition))
    earlier = start.earlier(1) if with_before and not given and not so_far.is_over else []
    simulator = start.simulator(earlier)
    seasons = simulator.simulation(so_far, model, *draws)
    if given:
        seasons = given_results.applied(given, so_far, seasons)
        earlier = [so_far] if with_before else []
    rows = so_far.rows(simulation.simulate(seasons), model).to_pylist()
    return Odds(
        sorted(rows, key=itemgetter("expected_position")),
        start.title,
        notes=start.notes,
        given=list(map(str, given)),
        before=[row for each in earlier for row in simulator.odds(each, model, *draws).to_pylist()],
    )


def _by_round(start: "Start") -> Odds:
    from trueladder.engine.threads import side_by_side

    earlier, asked = start.earlier(), (start.model, start.options.seed, start.options.runs)
    simulator = start.simulator(earlier)
    tables = side_by_side(partial(simulator.odds, day, *asked) for day in (*earlier, start.so_far))
    rows = [row for table in tables for row in table.to_pylist()]
    return Odds(sorted(rows, key=itemgetter("round", "expected_position")), start.title)


def _by_position(rows: list[Row]) -> list[Row]:
    return [
        {name: row[name] for name in ("competition", "season", "team")}
        | {"position": position, "probability": chance}
        | {name: row[name] for name in ("best_position", "worst_position")}
        for row in rows
        for position, chance in enumerate(row["p_positions"], start=1)
    ]
