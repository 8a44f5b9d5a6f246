"""A warehouse that each released format wrote, from made-up leagues, still opens whole.

`1.zip` is what trueladder 0.1.0 wrote: a load, an import, a correction with a new round, and a
rollback to version 2. It has the last DuckDB file, but no report. Never write an archive again.
"""

import zipfile
from pathlib import Path

import duckdb
import pytest

from tests import thrift
from trueladder.warehouse.format import FORMAT

VERSIONS = 4


@pytest.fixture(params=range(1, FORMAT + 1))
def old(request, warehouse):
    with zipfile.ZipFile(Path(__file__).with_name(f"{request.param}.zip")) as archive:
        archive.extractall(warehouse.root)
    (release,) = warehouse.root.glob("releases/*.duckdb")
    warehouse.database.symlink_to(release.relative_to(warehouse.root))
    return warehouse


def history_queries(warehouse):
    """For every column of every table of every version, the sources' own rows included."""
    stored = warehouse.rows("""
        select table_schema, table_name, string_agg('"' || column_name || '"', ', ')
        from information_schema.columns
        semi join (from information_schema.tables where table_schema = 'history') using (table_name)
        where table_schema <> 'history' group by all
    """)
    assert {name for _, name, _ in stored} >= {
        path.name for path in warehouse.root.glob("parquet/*")
    }
    queries = [f"from versions where version <= {VERSIONS}"]
    for schema, name, columns in stored:
        for version in range(1, VERSIONS + 1):
            rows = f"{name}_at({version})"
            if schema != "main":
                rows = f"""(
                    from {schema}.{name} union all by name
                    from history.{name} where replaced_in > {version}
                ) where version <= {version}"""
            queries.append(f"select {columns} from {rows}")
    return queries


def answers(warehouse, queries):
    with duckdb.connect(warehouse.database.resolve(), read_only=True) as db:
        return {query: db.sql(f"{query} order by all").fetchall() for query in queries}


@thrift.with_report()
def test_no_old_version_changes_through_a_refresh_and_a_rollback(old, mirror):
    queries = history_queries(old)
    published = answers(old, queries)
    old.refresh(mirror)
    assert not {"rules", "sql"} & {row["subject"] for row in old.json("diff")}
    old.run("rollback", 2)
    assert old.version == VERSIONS + 2
    assert "Rolled back" in old.run("diff", 2).stdout
    old.run("verify")
    assert answers(old, queries) == published


def test_before_a_refresh_each_command_answers_or_asks_for_one(old):
    for command in (
        "rank E0 --version 1", "rank England", "team Pub Brackwater --seasons all", "fit E0",
        "compare AFL Sydney Carlton", "predict AFL", "predict E0 --round 3", "backtest E0 --bets",
        "simulate E0 --runs 50", "stakes AFL --runs 50", "report E0", "versions", "diff", "verify",
    ):  # fmt: skip
        assert old.run(*command.split()).stdout
    for command in (
        ("rank", "E0", "--seasons", "all"),
        ("predict", "AFL", "--total", 160),
        ("sql", "from upsets"),
    ):
        assert "`trueladder refresh`" in old.run(*command, status=1).stderr
    assert {row["luck"] for row in old.json("rank", "E0")} == {None}
    assert "England stands for E0" in old.run("rank", "England").stderr
    assert old.version == VERSIONS
