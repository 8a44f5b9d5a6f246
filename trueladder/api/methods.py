"""`trueladder.Warehouse`."""

from __future__ import annotations

from collections.abc import Mapping
from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from trueladder.api.charts import Charts
from trueladder.api.forecasts import Forecasts
from trueladder.api.rankings import Rankings
from trueladder.api.results import answered, frame, public, warn
from trueladder.api.season_odds import SeasonOdds
from trueladder.warehouse.home import Home

if TYPE_CHECKING:
    from pandas import DataFrame

    from trueladder.engine.steps.plan import Plan


class Warehouse(Rankings, Forecasts, SeasonOdds):
    """A warehouse folder, with a method for each command.

    A method takes its command's arguments in order and its options as keywords, and returns the
    rows of its CSV as a DataFrame. Each call sees the latest version, and nothing stays open.
    Competitions and teams go by any name that the commands accept. A season is its starting year
    or a text such as "2023-24", and `seasons` also takes "2015..2023", "2015.." and "all".

    Args:
        home: The folder. By default $TRUELADDER_HOME, else ./data. A refresh creates it.
    """

    def __init__(self, home: str | PathLike[str] | None = None) -> None:
        self._home = Home.locate(None if home is None else Path(home))

    @property
    def path(self) -> Path:
        """The warehouse's folder."""
        return self._home.root

    def __fspath__(self) -> str:
        return str(self.path)

    def __repr__(self) -> str:
        return f"Warehouse({str(self.path)!r})"

    @classmethod
    @public
    def demo(cls, home: str | PathLike[str] | None = None) -> Warehouse:
        """A warehouse with the simulated league DEMO, by default in ./data-demo. No network."""
        from trueladder.engine import demo

        with demo.planned(None if home is None else Path(home)) as plan:
            _carry_out(plan)
        return cls(plan.home.root)

    @public
    def refresh(
        self,
        *competitions: str,
        seasons: int | str | None = None,
        mirror: str | PathLike[str] | None = None,
        recheck: bool = False,
        contact: str | None = None,
        allow_removals: bool = False,
        release_held: bool = False,
    ) -> DataFrame:
        """Fetch new results, refit, and publish a version. Returns a row for each competition.

        If some competitions fail, the others are published and then TrueladderError is raised.

        Args:
            competitions: Such as "E0", "la liga" or "all". They join the settings, like `seasons`.
                With none, those in the settings are refreshed.
            seasons: By default those in the settings, else the newest five.
            mirror: A folder or address with a copy of the sites, for this run only.
            recheck: Fetch closed seasons again.
            contact: Your email address, which is sent to the sources and kept.
            allow_removals: Accept files that no longer list stored results.
            release_held: Take in again what a rollback undid.
        """
        from trueladder.flows.launch import refreshing

        with refreshing(
            self._home,
            competitions,
            seasons=seasons,
            mirror=None if mirror is None else fspath(mirror),
            contact=contact,
            recheck=recheck,
            allow_removals=allow_removals,
            release_held=release_held,
        ) as plan:
            return _carry_out(plan)

    @public
    def import_results(
        self,
        results: Any,
        competition: str,
        *,
        season: int | str | None = None,
        replace: bool = False,
        append: bool = False,
        follow: bool = False,
        column: Mapping[str, str] | None = None,
        date_order: Literal["dmy", "mdy", "ymd"] | None = None,
        sheet: str | None = None,
    ) -> DataFrame:
        """Add your own results, to be ranked like any other. A stored match is updated.

        Args:
            results: An http(s) address, or a table or a path as for `trueladder.fit`, which
                explains the last three.
            competition: What to call the competition.
            season: The season of results that have no such column.
            replace: These are the whole of each season that they cover.
            append: Every row is a new match, even if it repeats a stored one.
            follow: Keep the path or address in the settings, and read it at every refresh.
        """
        from trueladder.engine.steps import plan

        asked = results, competition, season, replace, append, follow
        reading: dict[str, Any] = {"column": column, "date_order": date_order, "sheet": sheet}
        return _carry_out(plan.import_results(self._home, *asked, **reading))

    @public
    def remove(self, competition: str, *, season: int | str | None = None) -> DataFrame:
        """Publish a version without a competition, or without some of its seasons.

        It leaves the settings too, so a refresh does not bring it back. Earlier versions keep it.
        """
        from trueladder.engine.steps import plan

        return _carry_out(plan.remove(self._home, competition, season))

    @public
    def report(
        self,
        *competitions: str,
        seasons: int | str | None = None,
        out: str | PathLike[str] | None = None,
    ) -> Path:
        """Write the static site, by default into the warehouse. Returns its index page."""
        from trueladder.report.site import report

        folder = None if out is None else Path(out)
        return report(self._home, competitions, seasons, folder).folder / "index.html"

    @public
    def plot(
        self,
        competition: str,
        *charts: str,
        season: int | str | None = None,
        out: str | PathLike[str] | None = None,
        format: Literal["png", "svg"] | None = None,
        team: str | None = None,
        width: int = 800,
        dark: bool = False,
    ) -> Charts:
        """The report's charts: those named, such as "strengths", or all that the season has.

        A notebook displays them. They are saved only if `out` names a folder or a file.
        """
        from trueladder.report.plot import plot

        target = None if out is None else Path(out)
        drawn = plot(self._home, competition, charts, season, target, format, team, width, dark)
        warn(drawn.notes)
        return Charts(drawn.content, drawn.format, width)

    @public
    def sql(self, query: str) -> DataFrame:
        """Run a read-only query. "show tables" lists what there is."""
        from trueladder.engine.questions.sql import sql

        with sql(self._home, query) as result:
            return result.df()

    @public
    def competitions(self) -> DataFrame:
        """The competitions that are available, and what is loaded."""
        from trueladder.engine.questions.overview import competitions

        return answered(competitions(self._home))

    @public
    def status(self) -> DataFrame:
        """How fresh each competition is. Trouble shows in `state`, and raises nothing."""
        from trueladder.engine.questions.overview import status
        from trueladder.flows.orchestration.schedule import next_run

        return frame(status(self._home, *next_run(self._home)).rows)

    @public
    def versions(self) -> DataFrame:
        """The published versions, and what each changed."""
        from trueladder.engine.questions.overview import versions

        return answered(versions(self._home))

    @public
    def diff(self, first: int | None = None, second: int | None = None) -> DataFrame:
        """Why two versions differ, and which ranks moved. By default the latest two."""
        from trueladder.engine.questions.diff import diff

        return answered(diff(self._home, first, second))

    @public
    def rollback(self, version: int, *, competition: str | None = None) -> DataFrame:
        """Publish an earlier version's tables again, or only one competition's rows of them.

        Returns the new row of `versions`, if any.
        """
        from trueladder.engine.upkeep import rollback
        from trueladder.report.site import keep_up

        manifest, notes = rollback(self._home, version, competition)
        warn(notes + keep_up(self._home))
        listed = self.versions()
        return listed[listed["version"] == (manifest and manifest.version)].reset_index(drop=True)

    @public
    def verify(self, *, rebuild: bool = False) -> DataFrame:
        """Check every stored file, after rebuilding the DuckDB file if asked. A fault raises."""
        from trueladder.engine.upkeep import verify

        return answered(verify(self._home, rebuild))


def _carry_out(plan: Plan) -> DataFrame:
    from trueladder.flows.launch import run_apart

    outcome = run_apart(plan)
    warn(outcome.notes)
    outcome.require_success()
    return frame([row | {"version": outcome.version} for row in outcome.rows()])
