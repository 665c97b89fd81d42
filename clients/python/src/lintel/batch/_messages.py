"""The errors that end a whole job, and the printing of messages."""

import re

from lintel._errors import LintelError


class JobError(LintelError):
    """Ends the job with status 1. A task that raises it is not tried again."""


class UsageError(JobError):
    """Ends the job with status 2, because the command line is wrong."""


def describe(error: BaseException) -> str:
    """Returns the error's message, after its type if another library raised it."""
    if isinstance(error, LintelError):
        return str(error)
    return f"{type(error).__name__}: {error}"


def printable(text: str) -> str:
    """Escapes control characters, so that a file's name cannot drive the terminal."""
    return re.sub(r"[\x00-\x1f\x7f]", lambda match: f"\\x{ord(match[0]):02x}", text)
