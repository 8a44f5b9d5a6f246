"""Running the dbt project on source rows, with no warehouse."""

import pyarrow as pa

from trueladder.engine.league_rules import SHIPPED
from trueladder.transforms import runner
from trueladder.warehouse import catalog, tables
from trueladder.warehouse.store import reference


def transformed(**sources):
    declared = tables.declared()
    seasons = sources.get("football_data", declared["football_data"].arrow.empty_table())
    formats = [
        row | SHIPPED.shape(row["competition"], row["season"])
        for row in seasons.group_by(tables.PARTITION).aggregate([]).to_pylist()
    ]
    sources["season_formats"] = pa.Table.from_pylist(formats, declared["season_formats"].arrow)
    relations = {
        t.relation: sources.get(t.name, t.arrow.empty_table())
        for t in declared.values()
        if t.schema == "sources"
    }
    relations["main.competitions"] = reference.competitions(catalog.known())
    built = runner.run(
        relations,
        ["matches", "fixtures", "row_issues", "int_name_doubts", "int_refusals"],
        {"afl_source": "afltables"} if "afl_tables" in sources else {},
    )
    assert [test for test in built.tests if test.failures] == []
    return built.tables
