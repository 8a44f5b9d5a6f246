"""Reports to the user's webhook."""

import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any

from trueladder.warehouse import settings
from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.home import Home

if TYPE_CHECKING:
    from trueladder.engine.steps.outcome import Outcome

DISCORD_LIMIT = 2000
_NOTES_SENT = 10


def of_version(webhook: str | None, outcome: "Outcome") -> None:
    if manifest := outcome.published:
        body = "\n".join([manifest.summary, *outcome.notes[:_NOTES_SENT]])
        send(webhook, f"trueladder published version {manifest.version}", body)


def of_staleness(home: Home, webhook: str | None, stale: dict[str, str]) -> None:
    """Each competition is reported once, and again only if it has been fresh in between."""
    record = home.prefect / "reported-stale"
    before = record.read_text(errors="replace").splitlines() if record.exists() else []
    reported, news = [code for code in stale if code in before], sorted(stale.keys() - before)
    body = "\n".join(f"{code}: {stale[code]}" for code in news)
    if news and send(webhook, f"trueladder has stale data for {', '.join(news)}", body):
        reported += news
    if reported != before:
        with suppress(OSError):  # at worst, it is reported again
            home.prefect.mkdir(mode=0o700, exist_ok=True)
            record.write_text("\n".join(reported))


@contextmanager
def of_failure(home: Home, unless: Callable[[Exception], bool] = lambda _: False) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        with suppress(TrueladderError):  # the settings themselves are what failed
            if not unless(error):
                send(settings.load(home).webhook, "trueladder's refresh failed", str(error))
        raise


def of_crash(webhook: str | None, run: str, cause: str) -> None:
    send(webhook, "trueladder: a run crashed", f"Run {run} did not finish. {cause}")


def send(webhook: str | None, subject: str, body: str) -> bool:
    """Whether it was taken. A failure to send is logged and goes no further."""
    if not webhook:
        return False
    if refusal := _refusal(webhook, subject, body):
        message = f"The webhook did not take the message {subject!r} ({refusal})."
        _logger().warning("%s Check `webhook` in trueladder.toml.", message)
    return not refusal


def _logger() -> Any:
    """The run's, if one has begun. Until then Prefect must not be imported."""
    if "prefect" in sys.modules:
        from prefect.exceptions import MissingContextError
        from prefect.logging import get_run_logger

        with suppress(MissingContextError):
            return get_run_logger()
    return logging.getLogger("trueladder")


def _refusal(webhook: str, subject: str, body: str) -> str | None:
    """The address is a secret and errors quote it, so only their kind is told."""
    try:
        if webhook.lower().startswith(("http://", "https://")):
            import httpx

            text = f"{subject}\n{body}"  # Slack reads `text` and Discord `content`
            fields = {"subject": subject, "body": body, "text": text}
            answer = httpx.post(
                webhook, json=fields | {"content": text[:DISCORD_LIMIT]}, timeout=10
            )
            return None if answer.is_success else f"HTTP {answer.status_code}"
        from apprise import Apprise

        logging.getLogger("apprise").disabled = True  # it logs an address that it cannot parse
        return None if Apprise(webhook).notify(body, subject) else "Apprise could not send it"
    except Exception as error:
        return type(error).__name__
