"""When the next refresh is due. `status` imports this, so it stays light."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from cronsim import CronSim

from flows.orchestration.presence import is_serving
from warehouse.home import Home
from warehouse.settings import Settings


def next_run(home: Home, settings: Settings) -> datetime | None:
    """The next scheduled refresh, in the schedule's time zone. None unless `serve` is running."""
    return next_due(settings, datetime.now(UTC)) if is_serving(home) else None


def next_due(settings: Settings, after: datetime) -> datetime | None:
    start = after.astimezone(ZoneInfo(settings.schedule.timezone))
    return next(CronSim(settings.schedule.cron, start), None)
