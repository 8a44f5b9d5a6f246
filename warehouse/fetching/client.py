"""The HTTP client: time-outs, retries, pacing and an honest User-Agent."""

import logging
import re
import time
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from importlib.metadata import version
from pathlib import Path
from urllib.parse import quote

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception_type, stop_after_attempt

from trueladder.warehouse.errors import TrueladderError
from trueladder.warehouse.fetching.mirror import is_folder
from trueladder.warehouse.settings import Settings
from trueladder.warehouse.sources.source import AbsentError, SourceFile

ATTEMPTS = 4
FIRST_BACK_OFF_SECONDS = 1.0
LONGEST_WAIT_SECONDS = 120
LONGEST_DOWNLOAD_SECONDS = 120
LARGEST_FILE_BYTES = 50_000_000  # the largest real one has under 3 MB
FAILURES_BEFORE_GIVING_UP = 3  # files in a row, after which a site is left alone for this run

_REFUSALS = (401, 403)
_NOT_THERE = (300, 404, 410)
_WORTH_RETRYING = (408, 429, 500, 502, 503, 504)
_ERROR_PAGE_BYTES, _MESSAGE_LENGTH = 8192, 300
_MARKUP = re.compile(r"<(script|style)\b.*?(</\1>|$)|</?[a-z!][^<>@]*>", re.DOTALL | re.IGNORECASE)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class FetchError(TrueladderError):
    def __init__(self, message: str, *, whole_site: bool = False, wait: float = 0) -> None:
        super().__init__(message)
        self.whole_site = whole_site
        self.wait = wait


class RefusedError(FetchError):
    """The site is up, and will not serve this program."""


class _PassingError(FetchError):
    """Worth another try."""


@dataclass(frozen=True)
class Reply:
    body: bytes | None  # None if it has not changed
    validators: dict[str, str]  # headers that make the next request conditional


class Client:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        contact = f"; {quote(settings.contact, safe='@:/+ ?=&<>')}" if settings.contact else ""
        folder = Path(settings.mirror or "") if is_folder(settings.mirror) else None
        self._http = httpx.Client(
            headers={"User-Agent": f"trueladder/{version('trueladder')} (private use{contact})"},
            timeout=httpx.Timeout(settings.timeout_seconds, connect=5),
            follow_redirects=True,
            transport=_FolderTransport(folder) if folder else None,
        )
        self._ready_at: dict[str, float] = {}
        self._failures: Counter[str] = Counter()
        self._given_up: dict[str, FetchError] = {}

    def close(self) -> None:
        self._http.close()

    def origin(self, file: SourceFile) -> str:
        """Where the bytes really come from, without any password."""
        if self._settings.mirror is None:
            return file.url
        if is_folder(self._settings.mirror):
            return f"{self._settings.mirror}/{file.path}"
        return str(self._url(file).copy_with(userinfo=b""))

    def get(self, file: SourceFile, validators: dict[str, str]) -> Reply:
        site = file.path.partition("/")[0]
        if site in self._given_up:
            raise self._given_up[site]
        if file.needs_contact and not (self._settings.contact or self._settings.mirror):
            raise FetchError(
                f"{site} asks every program for a contact address. Give yours once with --contact"
            )
        retrying = Retrying(
            retry=retry_if_exception_type(_PassingError),
            stop=stop_after_attempt(ATTEMPTS),
            wait=_back_off,
            reraise=True,
        )
        if file.secret_url:
            logging.getLogger("httpx").setLevel(logging.WARNING)  # it logs each address in full
        try:
            answer = retrying(self._attempt, self._url(file), validators, bool(file.secret_url))
        except (httpx.InvalidURL, UnicodeError) as error:
            raise FetchError("its address is not valid") from error
        except FetchError as error:
            self._failures[site] += 1
            if error.whole_site or self._failures[site] >= FAILURES_BEFORE_GIVING_UP:
                self._given_up[site] = error
            raise
        self._failures[site] = 0
        return answer

    def _url(self, file: SourceFile) -> httpx.URL:
        mirror = self._settings.mirror
        if mirror is None:
            return httpx.URL(file.secret_url or file.url)
        return httpx.URL(f"{'http://localhost' if is_folder(mirror) else mirror}/{file.path}")

    def _attempt(self, url: httpx.URL, validators: dict[str, str], is_secret: bool) -> Reply:
        """An answer may repeat the address, so nothing of it is quoted if that is secret."""
        time.sleep(max(0, self._ready_at.get(url.host, 0) - time.monotonic()))
        try:
            with self._http.stream("GET", url, headers=validators) as response:
                if response.status_code == 304 and validators:
                    return Reply(None, validators)
                _require_success(response, is_secret)
                return Reply(_body(response), _validators(response))
        except (httpx.ConnectError, httpx.ConnectTimeout) as error:
            message = f"cannot reach {url.host} ({error}). Is the network down?"
            raise _PassingError(message, whole_site=True) from error
        except httpx.TimeoutException as error:
            raise _PassingError(f"{url.host} timed out") from error
        except httpx.RequestError as error:
            cause = type(error).__name__ if is_secret else error
            raise _PassingError(f"the answer from {url.host} broke off ({cause})") from error
        finally:
            self._ready_at[url.host] = time.monotonic() + self._pause(url.host)

    def _pause(self, host: str) -> float:
        if self._settings.pause_seconds is None or is_folder(self._settings.mirror):
            return 0 if host in _LOOPBACK else 1
        return self._settings.pause_seconds


class _FolderTransport(httpx.BaseTransport):
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        path = self._folder / request.url.path.lstrip("/")
        if not path.is_file():
            return httpx.Response(404)
        try:
            with path.open("rb") as file:
                size = min(path.stat().st_size, LARGEST_FILE_BYTES + 1)
                return httpx.Response(200, content=file.read(size))
        except OSError as error:
            raise FetchError(f"the mirror's copy cannot be read ({error.strerror})") from error


def _require_success(response: httpx.Response, is_secret: bool) -> None:
    status = response.status_code
    said = f"{response.url.host} answered {status} {httpx.codes.get_reason_phrase(status)}"
    if status in _NOT_THERE:
        raise AbsentError(f"it is not there ({status})")
    if status in _WORTH_RETRYING:
        wait = _retry_after(response)
        if wait > LONGEST_WAIT_SECONDS:
            raise FetchError(f"{said} and asks for a wait of {wait:.0f} s", whole_site=True)
        raise _PassingError(said, whole_site=status == 429, wait=wait)
    if status != 200:
        said += f', saying "{message}"' if not is_secret and (message := _message(response)) else ""
        raise RefusedError(said) if status in _REFUSALS else FetchError(said)


def _message(response: httpx.Response) -> str:
    """The start of what an error page says, on one line and without its markup."""
    start = b""
    with suppress(httpx.RequestError):
        start = next(response.iter_bytes(_ERROR_PAGE_BYTES), b"")
    text = _MARKUP.sub(" ", start.decode(errors="replace"))
    return "".join(filter(str.isprintable, " ".join(text.split())))[:_MESSAGE_LENGTH]


def _body(response: httpx.Response) -> bytes:
    deadline, body = time.monotonic() + LONGEST_DOWNLOAD_SECONDS, bytearray()
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > LARGEST_FILE_BYTES:
            raise FetchError(f"it is larger than {LARGEST_FILE_BYTES // 10**6} MB")
        if time.monotonic() > deadline:
            raise FetchError(f"it took longer than {LONGEST_DOWNLOAD_SECONDS} s to arrive")
    return bytes(body)


def _validators(response: httpx.Response) -> dict[str, str]:
    headers = response.headers
    validators = {"If-None-Match": headers.get("ETag", "")}
    # A file that changed in the second it was served could change again under the same stamp.
    if headers.get("Last-Modified") != headers.get("Date"):
        validators["If-Modified-Since"] = headers.get("Last-Modified", "")
    return {name: value for name, value in validators.items() if value and value.isascii()}


def _retry_after(response: httpx.Response) -> float:
    """Retry-After is a number of seconds or a date."""
    value = response.headers.get("Retry-After", "").strip()
    if value.isdecimal():
        return float(value)
    with suppress(ValueError):
        until = parsedate_to_datetime(value)
        until = until.replace(tzinfo=until.tzinfo or UTC)
        return float((until - datetime.now(UTC)).total_seconds())
    return 0


def _back_off(state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = error.wait if isinstance(error, FetchError) else 0
    return max(asked, FIRST_BACK_OFF_SECONDS * 2.0 ** (state.attempt_number - 1))
