"""Telling `status` of a refresh that stopped before it could record its own outcome."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress

from trueladder.engine.steps import progress
from trueladder.warehouse import catalog, settings
from trueladder.warehouse.checks import Checks
from trueladder.warehouse.errors import TrueladderError, UsageError
from trueladder.warehouse.format import require_readable
from trueladder.warehouse.home import Home


@contextmanager
def noted(home: Home, competitions: Sequence[str] = (), **options: object) -> Iterator[None]:
    """Around a refresh with these arguments."""
    try:
        yield
    except Exception as error:
        from trueladder.engine.steps.outcome import PartlyFailedError

        if not (is_slip(error, competitions, **options) or isinstance(error, PartlyFailedError)):
            note(home, competitions, str(error) or repr(error))
        raise


def is_slip(error: Exception, competitions: Sequence[str], **options: object) -> bool:
    """A mistake in what was typed, which is no failure of the data."""
    return isinstance(error, UsageError) and bool(competitions or any(options.values()))


def note(home: Home, competitions: Sequence[str], cause: str) -> None:
    """Against those that the refresh was to keep current, until their next one."""
    from trueladder.warehouse.store.writer import locked

    # Broken settings fail `status` by themselves, and a full disk must not hide the first cause.
    with suppress(TrueladderError, OSError):
        require_readable(home)
        current = settings.load(home)
        codes = {*current.competitions, *current.follow}
        if competitions and "all" not in map(str.lower, competitions):
            codes &= {catalog.resolve(name, current.follow) for name in competitions}
        if codes:
            with locked(home, progress.waiting):
                checks = Checks.load(home)
                for code in sorted(codes):
                    checks.note(code, None, cause)
                checks.save(home)
