"""What `simulate` and `stakes` are asked. A refresh has published their default answers."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import NamedTuple, Self

from trueladder.engine import arguments
from trueladder.engine.questions import Answer
from trueladder.engine.simulation_limits import MOST_RUNS, RUNS, SEED
from trueladder.warehouse.errors import TrueladderError, UsageError
from trueladder.warehouse.home import Home
from trueladder.warehouse.reader import Reader, Row, literal


class Options(NamedTuple):
    season: int | None = None
    round: int | None = None
    day: date | None = None
    model: str | None = None
    seed: int = SEED
    runs: int = RUNS

    @classmethod
    def checked(
        cls,
        season: arguments.SeasonLike,
        round_: int | None,
        day: arguments.DateLike,
        model: str | None,
        seed: int,
        runs: int,
    ) -> Self:
        if round_ is not None and day is not None:
            raise UsageError("Give a round or a date, not both.")
        return cls(
            arguments.season(season),
            arguments.optional_whole(round_, "A round"),
            arguments.day(day),
            model,
            arguments.whole(seed, "A seed", 0, 2**64),
            arguments.whole(runs, "Runs", 1, MOST_RUNS),
        )

    def published(self, reader: Reader, code: str, table: str, order: str) -> list[Row]:
        """The competition's rows of a table of odds, if they answer these options."""
        if self != Options() or reader.is_outdated:
            return []
        return reader.rows(f"""
            select * exclude (version) from {table}
            where competition = {literal(code)} order by {order}
        """)

    def title(self, reader: Reader, code: str, season: int, round_: int, model: str) -> str:
        when = f"on {self.day}, " * bool(self.day) + f"after round {round_}"
        return f"{reader.title(code, season)}, {when}, by the {model} model"


def for_each(
    home: Home, competitions: Sequence[str], answer: Callable[[Reader, str], Answer]
) -> list[Answer]:
    """One that cannot be simulated does not stop the rest."""
    answers = []
    with Reader(home) as reader:
        for code in reader.competitions(competitions):
            try:
                answers.append(answer(reader, code))
            except TrueladderError as error:
                if len(competitions) == 1:
                    raise
                answers.append(Answer([], failures=[str(error)]))
    return answers
