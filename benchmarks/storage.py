"""The space that 52 weekly versions take, against one load of the same data.

    python -m benchmarks.storage MIRROR

A warehouse with the default settings, five seasons each of E0 and the AFL, is refreshed each week
from files cut off at that week. They include the seasons that its forecasts bring in.
"""

import sys
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import mirrors
from benchmarks.timing import TRUELADDER, measure, prefect_server

FIRST_WEEK, VERSIONS = date(2023, 8, 15), 52
# DuckDB releases, raw copies, Prefect's history of runs, and the report's pages.
LEFT_OUT = ("releases", "trueladder.duckdb", "raw", "prefect", "report")


def size(home: Path) -> int:
    files = (path for path in home.rglob("*") if path.is_file())
    return sum(
        path.stat().st_size for path in files if path.relative_to(home).parts[0] not in LEFT_OUT
    )


def main(real: Path) -> None:
    with TemporaryDirectory() as name, prefect_server(Path(name) / "server") as server:
        mirror, weekly, once = (Path(name) / part for part in ("mirror", "weekly", "once"))
        football = real / mirrors.SITE / "mmz4281"
        files = [
            football / f"{year:02}{year + 1:02}/{code}.csv"
            for year in range(16, 25)
            for code in ("E0", "E1")
        ]
        files += [real / f"api.squiggle.com.au/games/{year}.json" for year in range(2016, 2025)]

        def refresh(home: Path, *options: str) -> None:
            measure(
                [TRUELADDER, "refresh", "--mirror", mirror, "--home", home, *options],
                PREFECT_API_URL=server,
            )

        week = FIRST_WEEK
        while len(list(weekly.glob("versions/*"))) < VERSIONS:
            for path in files:
                (mirror / path.relative_to(real)).parent.mkdir(parents=True, exist_ok=True)
                (mirror / path.relative_to(real)).write_bytes(mirrors.as_it_stood(path, week))
            refresh(weekly)
            week += timedelta(weeks=1)
        refresh(once, "--seasons", "2019..")
        for what, cache in ("With", 0), ("Without", size(once / "cache")):
            many, one = size(weekly) - cache, size(once) - cache
            print(
                f"{what} cache/: {many / 1e6:.2f} MB against {one / 1e6:.2f} MB, {many / one:.2f}"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
