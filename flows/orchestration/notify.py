"""Reports to the user's webhook, through Prefect's notification blocks."""

import logging

import httpx
from prefect.blocks.abstract import NotificationBlock
from prefect.blocks.fields import SecretDict
from prefect.blocks.notifications import AppriseNotificationBlock, CustomWebhookNotificationBlock
from prefect.exceptions import MissingContextError
from prefect.logging import get_logger, get_run_logger
from pydantic import SecretStr

DISCORD_LIMIT = 2000


def notify(webhook: str | None, subject: str, body: str) -> None:
    """Send a message, if there is a webhook. A failure to send is logged and goes no further."""
    if not webhook:
        return
    try:
        block = _block(webhook, f"{subject}\n{body}")
        with block.raise_on_failure():
            block.notify(body, subject, _sync=True)  # type: ignore[call-arg, unused-coroutine]
    except Exception as error:
        # The address is a secret and errors quote it, so only their kind is told.
        refused = isinstance(error, httpx.HTTPStatusError) and f"HTTP {error.response.status_code}"
        _warn(
            f"The webhook did not take the message {subject!r} "
            f"({refused or type(error).__name__}). Check `webhook` in trueladder.toml."
        )


def _block(webhook: str, text: str) -> NotificationBlock:
    if not webhook.lower().startswith(("http://", "https://")):
        logging.getLogger("apprise").disabled = True  # it logs an address that it cannot parse
        return AppriseNotificationBlock(url=SecretStr(webhook))
    # Slack reads `text` and Discord `content`. A placeholder that stands alone is replaced
    # once, so braces in a team's name are left as they are.
    return CustomWebhookNotificationBlock(
        name="trueladder",
        url="{{url}}",
        headers=None,
        cookies=None,
        json_data={key: "{{" + key + "}}" for key in ("subject", "body", "text", "content")},
        secrets=SecretDict({"url": webhook, "text": text, "content": text[:DISCORD_LIMIT]}),
    )


def _warn(message: str) -> None:
    try:
        get_run_logger().warning(message)
    except MissingContextError:
        get_logger("trueladder").warning(message)
