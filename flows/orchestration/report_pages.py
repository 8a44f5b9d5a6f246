"""Serves the report beside the Prefect UI, since a web page may not link to a file on disk."""

from base64 import b64encode
from hmac import compare_digest
from pathlib import Path

from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

from trueladder.flows.orchestration.environment import REPORT_PATH
from trueladder.flows.orchestration.guard import with_header


def with_report(app: ASGIApp, folder: Path, password: str | None) -> ASGIApp:
    """Wrap `app`. Prefect asks for its password on the API alone, so the pages ask too."""
    pages = Starlette(
        routes=[Mount(REPORT_PATH, StaticFiles(directory=folder, html=True, check_dir=False))]
    )
    expected = password and b"Basic " + b64encode(password.encode())

    async def routed(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or not f"{scope['path']}/".startswith(f"{REPORT_PATH}/"):
            await app(scope, receive, send)
            return
        offered = Headers(scope=scope).get("authorization", "").encode()
        answer: ASGIApp = pages
        if expected and not compare_digest(offered, expected):
            challenge = {"WWW-Authenticate": 'Basic realm="trueladder", charset="UTF-8"'}
            answer = PlainTextResponse("The report needs the server's password.", 401, challenge)
        elif not folder.is_dir():
            answer = PlainTextResponse("There is no report yet. A refresh writes one.", 404)
        await answer(scope, receive, with_header(send, "Cache-Control", "no-cache"))

    return routed
