"""The exceptions that the client raises."""

import difflib
from collections.abc import Collection

from lintel.v1.edit_pb2 import EditError


class LintelError(Exception):
    """The base of this package's errors."""


class UnavailableError(LintelError):
    """No answer came in time. A change may or may not have been made."""


class InvalidError(LintelError, ValueError):
    """An argument, a query or a file is wrong."""


class NotFoundError(LintelError):
    """There is no such session or image."""


class AlreadyExistsError(LintelError):
    """The session's id is in use."""


class AccessError(LintelError):
    """The token is missing or wrong, or does not permit the call."""


class LimitError(LintelError):
    """A limit, a quota or a full disk stopped the call. Nothing was changed."""


class ConflictError(LintelError):
    """The session is not at `expected_revision`. Nothing was changed."""


class RefusedError(LintelError):
    """The server refused a batch, and applied none of it.

    `code` is a name such as "invalid_value". `edit_index` counts from 0, and is
    None if no one edit is at fault. `node` and `field` may be empty.
    """

    def __init__(self, error: EditError) -> None:
        super().__init__(error)
        code = EditError.Code.DESCRIPTOR.values_by_number.get(error.code)
        self.code: str = code.name.removeprefix("CODE_").lower() if code else "unknown"
        self.edit_index = error.edit_index if error.HasField("edit_index") else None
        self.node = error.node
        self.field = error.field
        self.reason = error.reason

    def __str__(self) -> str:
        at_edit = "" if self.edit_index is None else f" at edit {self.edit_index}"
        node = f"node {self.node!r}: " if self.node else ""
        fault = f"{self.field} {self.reason}".strip()
        return f"the batch was refused{at_edit}: {node}{fault}"


def suggest(name: object, choices: Collection[str]) -> str:
    """Returns a hint, such as "did you mean 'wall'?", for a name not in `choices`."""
    for closest in difflib.get_close_matches(str(name), choices, n=1):
        return f"did you mean {closest!r}?"
    return f"choose from {', '.join(choices)}" if choices else "there are none"
