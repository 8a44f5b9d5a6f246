"""Failures that the user is told about in a sentence, with no traceback."""


class TrueladderError(Exception):
    """Something went wrong that the message explains. Commands exit with 1."""


class UsageError(TrueladderError):
    """The request itself is wrong. Commands exit with 2."""
