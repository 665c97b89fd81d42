"""Making a session match a whole scene file."""

from dataclasses import dataclass

from lintel import _large
from lintel._attempts import Attempts
from lintel._errors import RefusedError
from lintel.v1.service_pb2 import SyncRequest, SyncResponse
from lintel.v1.update_pb2 import Diagnostic


@dataclass(frozen=True)
class Synced:
    """The result of `Session.sync`: the session matches the file at `revision`.

    The revision is a new one only if `edit_count` is above 0. `warnings` come from
    reading the file.
    """

    revision: int
    edit_count: int
    warnings: list[Diagnostic]


async def sync(attempts: Attempts, request: SyncRequest, file: bytes) -> Synced:
    reply = await _large.call_with_file(file, attempts, "Sync", request, SyncResponse)
    if reply.HasField("error"):
        raise RefusedError(reply.error)
    return Synced(reply.revision, reply.edit_count, list(reply.warnings))
