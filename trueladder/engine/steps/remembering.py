"""What a run changes in trueladder.toml. A competition that failed changes nothing there."""

from dataclasses import replace

from trueladder.engine.steps.run import Run
from trueladder.warehouse import catalog, settings
from trueladder.warehouse.removal import Removal
from trueladder.warehouse.store import inputs


def in_draft(run: Run) -> None:
    """Record in the version the competitions that the file is about to list."""
    home, removal = run.plan.home, _removal(run)
    if removal:
        run.causes.insert(0, f"Removed {removal}")
    if not (_has_fetched(run) or (removal and removal.competition in catalog.known())):
        return
    listed = settings.competitions_with(home, run.plan.seasons, _found(run))
    if removal and removal.competition in listed:
        listed[removal.competition] = str(removal.still_listed)
    run.draft.record(inputs.COMPETITIONS, {code: years for code, years in listed.items() if years})


def in_settings(run: Run) -> None:
    """Only once the run can no longer be cancelled."""
    plan = run.plan
    if _has_fetched(run):
        settings.remember(plan.home, plan.seasons, _found(run), plan.settings.contact or "")
    for code, source in plan.followed.items():
        if code not in run.outcome.failures and source != plan.settings.follow.get(code):
            settings.follow(plan.home, code, source)
    if removal := _removal(run):
        _forget(run, removal)


def _forget(run: Run, removal: Removal) -> None:
    home, code, seasons = run.plan.home, removal.competition, removal.seasons
    if code in catalog.known():
        settings.narrow(home, code, removal.still_listed)
    elif source := settings.load(home).follow.get(code):
        settings.follow(
            home, code, replace(source, skip=source.skip | seasons) if seasons else None
        )


def _has_fetched(run: Run) -> bool:
    return bool(run.plan.seasons.keys() - run.outcome.failures.keys())


def _found(run: Run) -> settings.SeasonsByCode:
    return {code: each.seasons for code, each in run.ingested.items()}


def _removal(run: Run) -> Removal | None:
    removal = run.plan.removal
    return removal if removal and removal.competition not in run.outcome.failures else None
