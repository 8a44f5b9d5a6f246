"""Keeps web pages from other origins away from the Prefect server.

Closing CORS only hides the answers: a page can still post a form, open a websocket, frame the
UI, or point its own host name at 127.0.0.1. So such requests are refused outright.
"""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

# The UI may load from and talk to this server alone, and no page may frame it.
CONTENT_POLICY = (
    "default-src 'self' 'unsafe-inline' 'unsafe-eval' data: blob:; frame-ancestors 'none'"
)


def same_origin_only(app: ASGIApp, hosts: set[str] | None) -> ASGIApp:
    """Wrap `app`. `hosts` are the names it may be called by; None allows any."""

    async def guarded(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or _is_allowed(Headers(scope=scope), hosts):
            await app(scope, receive, with_header(send, "Content-Security-Policy", CONTENT_POLICY))
        elif scope["type"] == "websocket":
            await WebSocketClose()(scope, receive, send)
        else:
            refusal = PlainTextResponse("Requests from other sites are refused.", 403)
            await refusal(scope, receive, send)

    return guarded


def with_header(send: Send, name: str, value: str) -> Send:
    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message)[name] = value
        await send(message)

    return sending


def _is_allowed(headers: Headers, hosts: set[str] | None) -> bool:
    host = headers.get("host", "").lower()
    name = host if host.endswith("]") else host.rsplit(":", 1)[0]
    if hosts is not None and name.strip("[]") not in hosts:
        return False
    return headers.get("origin") in (None, f"http://{host}", f"https://{host}")
