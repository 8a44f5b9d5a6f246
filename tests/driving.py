"""Using a warehouse as a user does: through the commands and a plain DuckDB client."""

import json
import os
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from unittest.mock import patch

import duckdb
from click.testing import CliRunner

from tests import engine_only
from trueladder.cli import trueladder

EXECUTABLE = str(Path(sys.executable).with_name("trueladder"))


def run(*arguments, status=0):
    with patch("trueladder.flows.launch.run", engine_only.run):
        result = CliRunner().invoke(trueladder, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def run_json(*arguments, status=0):
    return json.loads(run(*arguments, "--format", "json", status=status).stdout)


@cache
def _client():
    """One for the whole suite, since attaching a file takes a third as long as connecting to it."""
    return duckdb.connect()


@dataclass(frozen=True)
class Warehouse:
    root: Path

    @property
    def database(self):
        return self.root / "trueladder.duckdb"

    @property
    def environment(self):
        """For a command in a process of its own."""
        return os.environ | {"TRUELADDER_HOME": str(self.root)}

    @property
    def version(self):
        return self.value("select max(version) from versions") if self.database.exists() else 0

    def run(self, *arguments, status=0):
        return run(*arguments, "--home", self.root, status=status)

    def json(self, *arguments, status=0):
        return json.loads(self.run(*arguments, "--format", "json", status=status).stdout)

    def refresh(self, mirror, *arguments, status=0):
        return self.run("refresh", *arguments, "--mirror", mirror, status=status)

    def rows(self, query, *parameters):
        db, path = _client(), str(self.database.resolve()).replace("'", "''")
        db.execute(f"attach '{path}' as published (read_only); use published")
        try:
            return db.execute(query, parameters).fetchall()
        finally:
            db.execute("use memory; detach published")

    def value(self, query, *parameters):
        ((value,),) = self.rows(query, *parameters)
        return value

    def content(self):
        """Every published table, less what depends on the way that it came to be."""
        columns = self.rows("""
            select table_name, string_agg('"' || column_name || '"', ', ' order by ordinal_position)
            from information_schema.columns
            where table_schema = 'main' and table_name <> 'versions' and column_name <> 'version'
            group by table_name
        """)
        with duckdb.connect(self.database.resolve(), read_only=True) as db:
            return {
                table: db.sql(f"select {names} from {table} order by all").fetchall()
                for table, names in columns
            }

    def write(self, name, text):
        self.root.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text, encoding="utf-8")

    def configure(self, *, top="", sections=""):
        path = self.root / "trueladder.toml"
        self.write(path.name, f"{top}\n{path.read_text() if path.exists() else ''}\n{sections}\n")
