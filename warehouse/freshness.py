"""Whether a competition's source has gone quiet while matches are being played."""

from datetime import date

from trueladder.warehouse.catalog import Competition

SILENT = "no result since"
UNCHECKED_DAYS = 15  # more than two weeks, so that a weekly schedule may miss one
_OVERDUE_DAYS = range(11, 60)  # after that, the match was called off


def staleness(
    competition: Competition,
    *,
    last_result: date,
    next_fixture: date | None,
    last_check: date | None,
    today: date,
    follows_new_seasons: bool,
    allowed_days: int,
) -> str | None:
    """Why the data is stale, if it is. Only days in the competition's busy months count."""
    months = competition.busy_months
    if not follows_new_seasons and last_result.month not in months:
        return None  # the last season that was asked for has ended
    checked = last_check or last_result
    # Where fixtures are listed only days ahead, they come as well when just the results are stuck.
    is_planned = (
        competition.sport.lists_fixtures
        and next_fixture
        and (checked - next_fixture).days < _OVERDUE_DAYS.start
    )
    if not is_planned and _busy_days(last_result, checked, months) > allowed_days:
        return f"{SILENT} {last_result}, in season"
    if _busy_days(checked, today, months) > UNCHECKED_DAYS:
        return f"no successful check since {checked}, in season"
    return _overdue(next_fixture, checked) if months else None


def followed_staleness(
    next_fixture: date | None, last_check: date | None, today: date
) -> str | None:
    """The same for a user's own source, whose busy months are not known."""
    if last_check and (today - last_check).days > UNCHECKED_DAYS:
        return f"no successful check since {last_check}"
    return _overdue(next_fixture, last_check or today)


def _overdue(next_fixture: date | None, checked: date) -> str | None:
    if next_fixture and (checked - next_fixture).days in _OVERDUE_DAYS:
        return f"no result for the matches due from {next_fixture}"
    return None


def _busy_days(after: date, until: date, months: tuple[int, ...]) -> int:
    days = range(after.toordinal() + 1, until.toordinal() + 1)
    return sum(date.fromordinal(day).month in months for day in days)
