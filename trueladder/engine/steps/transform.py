"""Running the dbt project over the seasons whose source rows, aliases or corrections changed."""

from functools import partial
from itertools import groupby
from operator import itemgetter

import pyarrow as pa

from trueladder.engine.league_rules import Rulebook
from trueladder.engine.steps import progress
from trueladder.engine.steps.check import fail_for
from trueladder.engine.steps.run import Run
from trueladder.engine.steps.staleness import seasons_to_check
from trueladder.transforms import project, runner
from trueladder.warehouse import catalog
from trueladder.warehouse.store import inputs, parquet, reference
from trueladder.warehouse.store.batches import batched
from trueladder.warehouse.store.draft import Draft
from trueladder.warehouse.tables import Partition

_REFUSALS = "int_refusals"


def transform(run: Run) -> set[Partition]:
    """Returns the seasons built. A competition that is refused or fails a test is left out."""
    progress.report("Building match tables")
    draft, layout = run.draft, run.draft.layout
    _record_formats(draft)
    methods = {code: _method(draft.inputs, code) for code in draft.competitions(*layout.sources)}
    stale = seasons_to_check(draft, "transform", layout.sources, methods)
    published = inputs.Inputs(draft.ledger.inputs)
    stale |= inputs.revealed(published, draft.inputs) | inputs.revealed(draft.inputs, published)
    if not stale:
        return stale
    given = reference.recorded(draft.inputs) | {"competitions": reference.competitions(methods)}
    by_competition = [set(own) for _, own in groupby(sorted(stale), itemgetter(0))]
    refusals, tests = [], []
    for batch in batched(by_competition, partial(_results_in, draft)):
        built = _build(draft, set().union(*batch), given)
        refusals += built.tables[_REFUSALS].to_pylist()
        tests += built.tests
    for refusal in refusals:
        run.fail(refusal["reason"], refusal["competition"])
    fail_for(run, runner.merged(tests), "A row in corrections.csv can correct or exclude a match.")
    return stale


def _results_in(draft: Draft, seasons: set[Partition]) -> int:
    sources = (inputs.source_rows(name, each) for name in draft.layout.sources for each in seasons)
    return sum(summary["results"] for each in sources if (summary := draft.inputs[each]))


def _build(draft: Draft, seasons: set[Partition], given: dict[str, pa.Table]) -> runner.Built:
    layout = draft.layout
    sources = given | {name: draft.read(name, seasons) for name in layout.sources}
    stored = [name for name in layout.stored if name in project.nodes()]
    built = runner.run(
        {layout.tables[name].relation: rows for name, rows in sources.items()},
        [*stored, _REFUSALS],
        {
            "afl_source": draft.inputs[inputs.AFL_SOURCE],
            "afl_stand_in": str(draft.inputs[inputs.stand_in("AFL")]),
        },
    )
    for name in stored:
        schema = layout.stored[name].arrow
        parts = dict(parquet.split(built.tables[name].select(schema.names).cast(schema)))
        for partition in seasons:
            draft.replace(name, partition, parts.get(partition))
    return built


def _record_formats(draft: Draft) -> None:
    stored, rulebook = sorted(draft.partitions(*draft.layout.sources)), Rulebook.of(draft.inputs)
    for code, seasons in groupby(stored, itemgetter(0)):
        if code not in catalog.known():
            continue
        rows = [
            {"competition": code, "season": season} | rulebook.shape(code, season)
            for _, season in seasons
        ]
        draft.record(inputs.formats(code), rows, code)


def _method(given: inputs.Inputs, code: str) -> object:
    competition = catalog.get(code)
    return (
        project.digest(),
        [row for row in given[inputs.ALIASES] if row["country"] == competition.country],
        [row for row in given[inputs.CORRECTIONS] if row["competition"] == code],
        competition.source == "afl" and given[inputs.AFL_SOURCE],
        given[inputs.stand_in(code)],
        given[inputs.formats(code)],
    )
