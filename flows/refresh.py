"""The flow that a schedule or the UI starts. Unlike a command's, it plans for itself."""

from pathlib import Path
from typing import Any

from prefect import State, flow

from trueladder.engine import failed_runs
from trueladder.engine.steps import cancelling
from trueladder.engine.steps import plan as planning
from trueladder.engine.steps.outcome import Outcome
from trueladder.flows.conclusion import concluded
from trueladder.flows.pipeline import pipeline
from trueladder.warehouse.home import Home


# Empty defaults, not None, make the UI's form show a plain field for each parameter.
@flow(persist_result=False)
def refresh(
    home: str,
    competitions: list[str] = [],  # noqa: B006
    seasons: str = "",
    recheck: bool = False,
    mirror: str = "",
    contact: str = "",
    allow_removals: bool = False,
    release_held: bool = False,
) -> State[Outcome]:
    """Fetch new results, refit the seasons that they change, and publish a version.

    Args:
        home: The warehouse's folder. `trueladder serve` always uses its own.
        competitions: Codes or names, such as E0 or AFL, or all. Empty for those in the settings.
            They are remembered there, so later runs keep them current.
        seasons: 2023, 2015..2023, 2015.. or all. Empty for those in the settings. They are
            remembered there, beside the ones it has.
        recheck: Fetch closed seasons again, in this run only.
        mirror: A folder or address with a copy of the sites, for this run only.
        contact: An address at which the sources can reach you. It is remembered in the settings.
        allow_removals: Accept a file that no longer lists some stored results, in this run only.
        release_held: Take in again what a rollback undid.
    """
    options: dict[str, Any] = {"seasons": seasons, "mirror": mirror, "contact": contact}
    options |= {"recheck": recheck, "allow_removals": allow_removals, "release_held": release_held}
    folder = Home.locate(Path(home))

    def work() -> Outcome:
        # The watch comes inside, or a cancel that DuckDB reports as an error would be noted.
        with failed_runs.noted(folder, competitions, **options), cancelling.watched():
            return pipeline(planning.refresh(folder, competitions, **options))

    return concluded(folder, work)
