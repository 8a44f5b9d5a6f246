"""vl-convert, in a process of its own.

Its JavaScript engine reserves tens of gigabytes of address space, and aborts the whole process if
it cannot. It is also slow to start, so the process is kept for later calls.
"""

import atexit
import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from functools import cache
from typing import Any

from trueladder.warehouse.errors import TrueladderError

_one_at_a_time = threading.Lock()


def call(function: str, *arguments: Any, **options: Any) -> Any:
    """One of vl_convert's functions, by name."""
    with _one_at_a_time:
        engine = _started()
        assert engine.stdin and engine.stdout
        try:
            pickle.dump((function, arguments, options), engine.stdin)
            engine.stdin.flush()
            answer = pickle.load(engine.stdout)
        except BaseException as error:
            _stop(engine)  # or the next call would get this one's answer
            if not isinstance(error, EOFError | BrokenPipeError | pickle.UnpicklingError):
                raise
            raise TrueladderError(
                f"The chart engine stopped with status {engine.returncode}. It cannot run under"
                " a limit on address space, such as `ulimit -v`."
            ) from error
    if isinstance(answer, Exception):
        raise TrueladderError(f"The chart engine failed: {answer}")
    return answer


def dismiss() -> None:
    """Free its memory. The next call starts it again."""
    with _one_at_a_time:
        if _started.cache_info().currsize:
            _stop(_started())


@cache
def _started() -> subprocess.Popen[bytes]:
    engine = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # Ctrl-C is for the caller to deal with
    )
    atexit.register(_stop, engine)
    return engine


def _stop(engine: subprocess.Popen[bytes]) -> None:
    _started.cache_clear()
    with suppress(BrokenPipeError), engine:
        engine.kill()
    engine.wait()


def _answer_calls() -> None:
    import vl_convert

    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # what the engine prints is no reply
    while True:  # until the caller goes, and its input ends
        function, arguments, options = pickle.load(sys.stdin.buffer)
        try:
            answer = getattr(vl_convert, function)(*arguments, **options)
        except Exception as error:
            answer = error
        pickle.dump(answer, replies)
        replies.flush()


if __name__ == "__main__":
    with suppress(EOFError):
        _answer_calls()
