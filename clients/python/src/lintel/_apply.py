"""Sending a batch so that it is applied at most once."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from lintel import _large
from lintel._attempts import Attempts
from lintel._connection import Connection
from lintel._errors import LintelError, RefusedError
from lintel.v1.edit_pb2 import Edit
from lintel.v1.service_pb2 import ApplyRequest, ApplyResponse
from lintel.v1.update_pb2 import Diagnostic


@dataclass(frozen=True)
class Result:
    """The server's reply to a batch that it accepted.

    `created` has the ids of the nodes made by plan edits, such as `room` and
    `split_wall`. `warnings` are about the edits themselves. `raised` and `cleared` are
    the geometry warnings that appeared and went away; they are empty unless the batch
    had `wait=True`.
    """

    revision: int
    created: list[str]
    warnings: list[Diagnostic]
    raised: list[Diagnostic]
    cleared: list[Diagnostic]
    # This holds the undo edits, or a message that says why there are none.
    _inverse: Sequence[Edit] | str = field(repr=False)

    @property
    def inverse(self) -> list[Edit]:
        """The edits that undo the batch. Needs `inverse=True`, or else it raises."""
        if isinstance(self._inverse, str):
            raise LintelError(f"the batch has no inverse: {self._inverse}")
        return list(self._inverse)


async def apply(connection: Connection, batch: ApplyRequest) -> Result:
    attempts = Attempts(connection, batch.session_id)
    with connection.identity() as (batch.client_id, batch.sequence):
        reply = await _send(attempts, batch)
        if reply.HasField("error"):
            raise RefusedError(reply.error)
        return Result(
            revision=reply.revision,
            created=list(reply.created),
            warnings=list(reply.warnings),
            raised=list(reply.raised),
            cleared=list(reply.cleared),
            _inverse=await _inverse_of(attempts, batch, reply),
        )


async def _send(attempts: Attempts, batch: ApplyRequest) -> ApplyResponse:
    if batch.ByteSize() <= _large.CHUNK_BYTES:
        return await attempts.call("Apply", batch, ApplyResponse)
    edits = ApplyRequest(edits=batch.edits).SerializeToString()
    batch.ClearField("edits")
    return await _large.call_with(edits, attempts, "Apply", batch, ApplyResponse)


async def _inverse_of(
    attempts: Attempts, batch: ApplyRequest, reply: ApplyResponse
) -> Sequence[Edit] | str:
    if not batch.return_inverse:
        return "ask for one with inverse=True"
    if not reply.inverse_bytes:
        return reply.inverse
    try:
        return await _large.read_inverse(attempts, batch, reply.inverse_bytes)
    except LintelError as failure:
        # Raising here would hide from the caller that the batch was applied.
        return str(failure)
