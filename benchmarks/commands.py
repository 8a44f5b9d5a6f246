"""Time every command and Python call on a small warehouse, the whole mirror, and ten times that.

    python -m benchmarks.commands MIRROR [--sizes small whole tenfold]

Each command runs in a new process. Times are wall-clock medians, and the yardsticks are measured
in the same run. Each figure goes to stderr as it comes, and the tables go to stdout at the end,
also after Ctrl-C.
"""

import argparse
import json
import shlex
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import mirrors, questions
from benchmarks.questions import QUESTIONS, SQL, TURNS
from benchmarks.timing import TRUELADDER, Cost, FailedError, measure, median, prefect_server

SIZES = {"small": ["E0", "AFL"], "whole": ["all", "--seasons", "all"]}
SIZES["tenfold"] = SIZES["whole"]
ROUND, ROUNDS_WITHHELD = 10, 12  # E0's season is still in progress after the last new round
QUICK = ("--help", "rank E0", f"sql '{SQL}'", "status")
EMPTY_FLOW = "from prefect import flow; flow(lambda: None, name='empty')()"
ONE_QUERY = "import duckdb; duckdb.connect().execute('select 1').fetchall()"

FIRST_LOAD, NOTHING_NEW = "refresh, from an empty folder", "refresh, nothing new"
NEW_ROUND, NO_SERVER = "refresh, a new round in E0", "refresh, a new round, no server"

# What is timed, and against what. A yardstick has no size.
RATIOS = [
    (("whole", FIRST_LOAD), ("", "the plain script")),
    (("whole", NOTHING_NEW), ("", "an empty flow")),
    (("whole", NEW_ROUND), ("", "an empty flow")),
    (("whole", NO_SERVER), ("", "an empty flow, no server")),
    *((("whole", command), ("", "one DuckDB query")) for command in QUICK),
    *((("tenfold", work), ("whole", work)) for work in (FIRST_LOAD, NOTHING_NEW, NEW_ROUND)),
]


class Results:
    def __init__(self) -> None:
        self.costs: dict[tuple[str, str], Cost] = {}
        self.calls: dict[tuple[str, str], float] = {}  # the seconds that Python takes

    def note(self, size: str, what: str, turns: Iterable[Cost]) -> None:
        """A command that fails is left out, so that a long run is not lost to it."""
        try:
            self.costs[size, what] = cost = median(list(turns))
            print(f"{size:8} {what}: {cost}", file=sys.stderr)
        except FailedError as error:
            print(f"{size:8} {what}: {error}", file=sys.stderr)

    def print_tables(self, sizes: list[str]) -> None:
        _print_table(
            ["Work", "Time", "Against", "Its time", "Ratio"],
            [
                [
                    _named(*work),
                    f"{ours:.2f} s",
                    _named(*other),
                    f"{its:.2f} s",
                    f"{ours / its:.2f}",
                ]
                for work, other in RATIOS
                if work in self.costs and other in self.costs
                for ours, its in [(self.costs[work].seconds, self.costs[other].seconds)]
            ],
        )
        calls = {key: f"{seconds * 1000:,.0f} ms" for key, seconds in self.calls.items()}
        for title, cells in ("Command", self.costs), ("Its call in Python", calls):
            _print_table(
                [title, *map(str.capitalize, sizes)],
                [
                    [f"`{what}`", *(str(cells.get((size, what), "")) for size in sizes)]
                    for what in dict.fromkeys(what for size, what in cells if size)
                ],
            )


class Bench:
    """One warehouse, with a mirror of its own that lacks each league's last matches."""

    def __init__(
        self, size: str, mirror: Path, folder: Path, server: str, results: Results
    ) -> None:
        self.size, self.folder, self.results = size, folder, results
        self.mirror = mirrors.copy(mirror, folder / "mirror")
        self.file = mirror / mirrors.SITE / "mmz4281/2324/E0.csv"
        package = mirrors.installed(folder / "code")
        if size == "tenfold":
            mirrors.multiply(self.mirror, package, 10)
        self.variables = {
            "TRUELADDER_HOME": str(folder / "data"),
            "PYTHONPATH": str(folder / "code"),
            "PREFECT_API_URL": server,
        }
        self.whole = {path: path.read_bytes() for path in mirrors.newest_files(self.mirror)}
        for path, content in self.whole.items():
            path.write_bytes(mirrors.without_last(content, ROUND))
        self.withheld = iter(range(ROUNDS_WITHHELD, 0, -1))

    def run(self) -> None:
        self.time(FIRST_LOAD, 1, self.new_round, *SIZES[self.size])
        self.time_nothing_new()
        if self.size != "tenfold":  # which would add nothing but minutes
            self.time(NO_SERVER, TURNS, self.new_round, PREFECT_API_URL="")
        self.time(NEW_ROUND, TURNS, self.new_round)
        for command in dict.fromkeys([*QUICK, *QUESTIONS]):
            words = [self.file if word == "FILE" else word for word in shlex.split(command)]
            self.time(
                command, 7 if command in QUICK else questions.turns(command), self.command, *words
            )
        self.time_calls()
        self.time("plot E0", 1, self.command, "plot", "E0", "--out", self.folder / "charts")
        self.time("report E0", 1, self.command, "report", "E0")
        self.time("rollback, of a round in E0", 1, self.command, "rollback", self.version() - 1)
        self.time("import FILE", 1, self.command, "import", self.file, "--competition", "mine")
        self.time("remove, of that import", 1, self.command, "remove", "mine")
        for path, content in self.whole.items():
            path.write_bytes(content)
        self.time("refresh, a new round in every league", 1, self.new_round)
        self.time("verify", 1, self.command, "verify")

    def time_nothing_new(self) -> None:
        """In turns with its yardstick, since a machine's speed drifts by more than their gap."""
        prefect = _prefect(self.folder) | {"PREFECT_API_URL": self.variables["PREFECT_API_URL"]}
        empty = partial(measure, [sys.executable, "-c", EMPTY_FLOW], **prefect)
        ours, its = zip(*((self.refresh(), empty()) for _ in range(7)), strict=True)
        self.results.note(self.size, NOTHING_NEW, ours)
        if self.size == "whole":
            self.results.note("", "an empty flow", its)

    def time(
        self, what: str, turns: int, work: Callable[..., Cost], *words: object, **variables: str
    ) -> None:
        self.results.note(self.size, what, (work(*words, **variables) for _ in range(turns)))

    def time_calls(self) -> None:
        """The calls that publish start a process, so they cost what their commands do."""
        out = self.folder / "calls.json"
        script = [questions.__file__, self.folder / "data", self.file, out]
        measure([sys.executable, "-P", *script], **self.variables)
        for what, seconds in json.loads(out.read_text()).items():
            if seconds is not None:
                self.results.calls[self.size, what] = seconds

    def command(self, *words: object, **variables: str) -> Cost:
        return measure([TRUELADDER, *words], **self.variables | variables)

    def refresh(self, *words: object, **variables: str) -> Cost:
        return self.command("refresh", *words, "--mirror", self.mirror, **variables)

    def new_round(self, *words: object, **variables: str) -> Cost:
        (path,) = (path for path in self.whole if path.name == "E0.csv")
        path.write_bytes(mirrors.without_last(self.whole[path], ROUND * next(self.withheld)))
        return self.refresh(*words, **variables)

    def version(self) -> int:
        return len(list((self.folder / "data/versions").iterdir()))


def _prefect(scratch: Path) -> dict[str, str]:
    quiet = {"DO_NOT_TRACK": "1", "PREFECT_SERVER_ANALYTICS_ENABLED": "false"}
    return quiet | {"PREFECT_HOME": str(scratch / "prefect")}


def time_yardsticks(mirror: Path, scratch: Path, results: Results) -> None:
    alone = _prefect(scratch) | {"PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS": "120"}
    for what, program, variables, turns in (
        ("one DuckDB query", ONE_QUERY, {}, 7),
        ("an empty flow, no server", EMPTY_FLOW, alone, TURNS),
    ):
        costs = [measure([sys.executable, "-c", program], **variables) for _ in range(turns + 1)]
        results.note("", what, costs[1:])  # the first builds Prefect's database
    script = [sys.executable, "-m", "benchmarks.plain_script", mirror]
    results.note("", "the plain script", [measure(script, OPENBLAS_NUM_THREADS="1")])


def _named(size: str, what: str) -> str:
    return f"{size.capitalize()}: `{what}`" if size else what[0].upper() + what[1:]


def _print_table(header: list[str], rows: list[list[str]]) -> None:
    if rows:
        lines = (f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows))
        print(*lines, "", sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    arguments, results = parser.parse_args(), Results()
    mirror = arguments.mirror.resolve()
    try:
        with TemporaryDirectory() as scratch, prefect_server(Path(scratch) / "server") as server:
            if "whole" in arguments.sizes:
                time_yardsticks(mirror, Path(scratch), results)
            for size in arguments.sizes:
                with TemporaryDirectory() as folder:
                    Bench(size, mirror, Path(folder), server, results).run()
    finally:
        results.print_tables(arguments.sizes)


if __name__ == "__main__":
    main()
