"""What ends a whole job. Any other error in a task costs at most its scenes."""

from lintel._errors import LintelError


class JobError(LintelError):
    """Trying again would not help."""


class UsageError(JobError):
    """The flags are wrong."""


def describe(error: BaseException) -> str:
    if isinstance(error, LintelError):
        return str(error)
    return f"{type(error).__name__}: {error}"
