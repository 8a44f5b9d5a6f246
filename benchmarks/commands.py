"""Time every command on a small warehouse, the whole mirror, and ten times that.

    python -m benchmarks.commands MIRROR [--sizes small whole tenfold]

Each command runs in a new process. Times are wall-clock medians, and the yardsticks are measured
in the same run.
"""

import argparse
import shlex
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import mirrors
from benchmarks.timing import TRUELADDER, Cost, measure, median, prefect_server

SIZES = {"small": ["E0", "AFL"], "whole": ["all", "--seasons", "all"]}
SIZES["tenfold"] = SIZES["whole"]
TURNS = 3
QUICK = ("--help", "rank E0", "sql 'from current_rankings limit 20'", "status")
OTHERS = (
    "team E0 Arsenal", "compare E0 Arsenal Liverpool", "fit E0", "predict AFL",
    "predict E0 Arsenal Liverpool", "simulate AFL", "backtest E0", "competitions", "versions",
    "diff", "report E0",
)  # fmt: skip
EMPTY_FLOW = "from prefect import flow; flow(lambda: None, name='empty')()"
ONE_QUERY = "import duckdb; duckdb.connect().execute('select 1').fetchall()"

# What is timed, against what, and the ratio that it should stay within.
TARGETS = [
    (("whole", "backfill"), ("", "plain script"), 2),
    (("whole", "refresh, a new round in E0"), ("", "empty flow"), 2.5),
    (("whole", "refresh, nothing new"), ("", "empty flow"), 1.5),
    (("whole", "refresh, a new round, no server"), ("", "empty flow, no server"), 1.3),
    *((("whole", command), ("", "one DuckDB query"), 2.5) for command in QUICK),
    (("tenfold", "backfill"), ("whole", "backfill"), 12),
]


class Bench:
    def __init__(self, real_mirror: Path, scratch: Path, server: str) -> None:
        self.real_mirror, self.scratch, self.server = real_mirror, scratch, server
        self.costs: dict[tuple[str, str], Cost] = {}

    def note(self, size: str, what: str, *costs: Cost) -> None:
        self.costs[size, what] = cost = median(costs)
        print(f"{size:8} {what}: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB", file=sys.stderr)

    def yardsticks(self) -> None:
        prefect = {"PREFECT_HOME": str(self.scratch / "prefect"), "DO_NOT_TRACK": "1"}
        prefect["PREFECT_SERVER_ANALYTICS_ENABLED"] = "false"
        alone = prefect | {"PREFECT_SERVER_EPHEMERAL_STARTUP_TIMEOUT_SECONDS": "120"}
        for what, program, variables, turns in (
            ("one DuckDB query", ONE_QUERY, {}, 9),
            ("empty flow", EMPTY_FLOW, prefect | {"PREFECT_API_URL": self.server}, TURNS),
            ("empty flow, no server", EMPTY_FLOW, alone, TURNS),
        ):
            costs = [
                measure([sys.executable, "-c", program], **variables) for _ in range(turns + 1)
            ]
            self.note("", what, *costs[1:])  # the first builds Prefect's database
        script = [sys.executable, "-m", "benchmarks.plain_script", self.real_mirror]
        self.note("", "plain script", measure(script, OPENBLAS_NUM_THREADS="1"))

    def size(self, size: str) -> None:
        folder = self.scratch / size
        mirror = mirrors.copy(self.real_mirror, folder / "mirror")
        variables = {"TRUELADDER_HOME": str(folder / "data")}
        if size == "tenfold":
            mirrors.multiply(mirror, folder / "code", 10)
            variables["PYTHONPATH"] = str(folder / "code")

        def run(*arguments: object, server: str = self.server) -> Cost:
            return measure([TRUELADDER, *arguments], PREFECT_API_URL=server, **variables)

        whole = {path: path.read_bytes() for path in mirrors.newest_files(mirror)}
        (premier_league,) = (path for path in whole if path.name == "E0.csv")
        for path, content in whole.items():
            path.write_bytes(
                mirrors.without_last(
                    content, 10 * (2 * TURNS + 1) if path == premier_league else 10
                )
            )
        refresh = ("refresh", "--mirror", mirror)
        self.note(size, "backfill", run(*refresh, *SIZES[size]))
        self.note(size, "refresh, nothing new", *(run(*refresh) for _ in range(TURNS)))
        withheld = iter(range(2 * TURNS, 0, -1))
        for what, server in (("a new round in E0", self.server), ("a new round, no server", "")):
            costs = []
            for _ in range(TURNS):
                premier_league.write_bytes(
                    mirrors.without_last(whole[premier_league], 10 * next(withheld))
                )
                costs.append(run(*refresh, server=server))
            self.note(size, f"refresh, {what}", *costs)
        for path, content in whole.items():
            path.write_bytes(content)
        self.note(size, "refresh, a new round in every league", run(*refresh))
        for command in (*QUICK, *OTHERS):
            turns = 9 if command in QUICK else 1 if command.startswith("report") else TURNS
            self.note(size, command, *(run(*shlex.split(command)) for _ in range(turns)))
        results = self.real_mirror / mirrors.SITE / "mmz4281/2324/E0.csv"
        self.note(size, "fit FILE", *(run("fit", results) for _ in range(TURNS)))
        self.note(size, "import", run("import", results, "--competition", "mine"))
        self.note(size, "rollback", run("rollback", 2 * TURNS))
        self.note(size, "verify", run("verify"))

    def print_tables(self, sizes: list[str]) -> None:
        print("| Work | Time | Against | Time | Ratio | Target |\n|---|---|---|---|---|---|")
        for work, yardstick, target in TARGETS:
            if work in self.costs and yardstick in self.costs:
                ours, theirs = self.costs[work].seconds, self.costs[yardstick].seconds
                print(
                    f"| {': '.join(work)} | {ours:.2f} s | {' '.join(yardstick).strip()}"
                    f" | {theirs:.2f} s | {ours / theirs:.2f} | {target} |"
                )
        print(f"\n| Command | {' | '.join(sizes)} |\n|---|{'---|' * len(sizes)}")
        for what in dict.fromkeys(what for size, what in self.costs if size):
            costs = (self.costs[size, what] for size in sizes)
            cells = (f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB" for cost in costs)
            print(f"| {what} | {' | '.join(cells)} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mirror", type=Path)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    arguments = parser.parse_args()
    with TemporaryDirectory() as scratch, prefect_server(Path(scratch) / "server") as server:
        bench = Bench(arguments.mirror.resolve(), Path(scratch), server)
        bench.yardsticks()
        for size in arguments.sizes:
            bench.size(size)
    bench.print_tables(arguments.sizes)


if __name__ == "__main__":
    main()
