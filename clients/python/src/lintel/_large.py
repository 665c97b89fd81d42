"""Sending and fetching content that is too large for one gRPC message."""

from collections.abc import Sequence
from typing import TypeVar

from lintel._attempts import Attempts, TransientError
from lintel._errors import LintelError, NotFoundError, UnavailableError
from lintel.v1 import service_pb2 as pb
from lintel.v1.edit_pb2 import Edit

T = TypeVar("T")
_FileRequest = pb.CreateSessionRequest | pb.SyncRequest

# One message carries at most this much content, which leaves room for other fields.
CHUNK_BYTES = (1 << 20) - 1024


async def call_with_file(
    file: bytes, attempts: Attempts, method: str, request: _FileRequest, reply: type[T]
) -> T:
    """Makes a call that takes a file. A small file travels in the request itself."""
    if len(file) > CHUNK_BYTES:
        return await call_with(file, attempts, method, request, reply)
    request.file = file
    return await attempts.call(method, request, reply)


async def call_with(
    content: bytes,
    attempts: Attempts,
    method: str,
    request: pb.ApplyRequest | _FileRequest,
    reply: type[T],
) -> T:
    """Uploads `content` and makes the call that uses it.

    An upload serves one request and is lost if the server restarts, so each attempt at
    that request uploads again.
    """

    async def attempt() -> T:
        try:
            request.upload_id = await _upload(attempts, content)
            return await attempts.call_once(method, request, reply)
        except NotFoundError as lost:
            # Either the session or the upload is missing. The probe raises if it is the
            # session; a lost upload is retried.
            if not isinstance(request, pb.CreateSessionRequest):
                probe = pb.GetSessionRequest(session_id=request.session_id)
                await attempts.call_once("GetSession", probe, pb.Session)
            raise TransientError(str(lost)) from None

    return await attempts.repeat(attempt)


async def _upload(attempts: Attempts, content: bytes) -> str:
    """Uploads `content` in chunks, and returns the upload's id."""
    upload_id = ""
    for offset in range(0, len(content), CHUNK_BYTES):
        data = content[offset : offset + CHUNK_BYTES]
        chunk = pb.UploadRequest(upload_id=upload_id, offset=offset, data=data)
        reply = await attempts.call_once("Upload", chunk, pb.UploadResponse)
        upload_id = reply.upload_id
    return upload_id


async def read_inverse(
    attempts: Attempts, batch: pb.ApplyRequest, size: int
) -> Sequence[Edit]:
    """Fetches the undo edits of `batch`, which were too large for its reply."""
    request = pb.ReadInverseRequest(
        session_id=batch.session_id, client_id=batch.client_id, sequence=batch.sequence
    )
    whole = bytearray()
    while len(whole) < size:
        request.offset = len(whole)
        piece = await attempts.call("ReadInverse", request, pb.ReadInverseResponse)
        if not piece.data:
            raise UnavailableError("the server sent only part of it")
        whole += piece.data
    reply = pb.ApplyResponse.FromString(bytes(whole))
    if not reply.inverse:
        raise LintelError("the server no longer keeps it")
    return reply.inverse
