"""Python's garbage collector, in a process that is ours alone."""

import atexit
import gc


def collect_rarely() -> None:
    """Importing Prefect makes many objects that live to the end. Searching them for garbage,
    as they are made and again on exit, would take a fifth of a refresh with nothing new."""
    gc.set_threshold(400_000, 20, 50)
    atexit.register(gc.freeze)
