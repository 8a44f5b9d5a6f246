import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

from tests.made_up import PLAYED, afl, football
from trueladder.transforms import project

DBT = Path(sys.executable).with_name("dbt")


@pytest.mark.skipif(not DBT.exists(), reason="dbt is not installed")
def test_real_dbt_builds_the_same_tables(loaded, mirror, tmp_path):
    rows = football(2024)[: PLAYED + 1]
    rows[-1] |= {"FTHG": "", "FTAG": "", "HomeTeam": "Alder Vale FC"}
    mirror.put_football(2024, rows)
    mirror.put_afl_tables(afl(2023)[1:])
    loaded.refresh(mirror)
    shutil.copytree(project.ROOT, tmp_path / "project")
    built = tmp_path / "dbt.duckdb"
    variables = {"TRUELADDER_HOME": str(loaded.root), "TRUELADDER_DBT_DATABASE": str(built)}
    done = subprocess.run(
        [DBT, "build", "--no-write-json", "--log-level-file", "none"],
        cwd=tmp_path / "project",
        env=os.environ | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    steps = [*project.nodes(), *project.data_tests(), *project.source_tests()]
    assert f"TOTAL={len(steps)}" in done.stdout
    with duckdb.connect(built, read_only=True) as db:
        shutil.copy(loaded.database, tmp_path / "warehouse.duckdb")  # which dbt's views read
        db.execute(f"attach '{tmp_path}/warehouse.duckdb' (read_only)")
        for node in project.nodes().values():
            if node.schema == "main":
                theirs = db.sql(f"from {node.name} order by all")
                columns = ", ".join(f'"{name}"' for name in theirs.columns)
                ours = loaded.rows(f"select {columns} from {node.name} order by all")
                assert ours and theirs.fetchall() == ours, node.name


def test_the_yaml_states_each_columns_real_type(published):
    from trueladder.engine.layout import layout

    for table in layout().tables.values():
        if table.schema == "main":
            described = [row[:2] for row in published.rows(f"describe {table.relation}")]
            assert described == [(c.name, c.data_type.upper()) for c in table.published_columns]
