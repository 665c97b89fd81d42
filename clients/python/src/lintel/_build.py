"""Building a scene file on the server, with no session."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lintel._attempts import Attempts
from lintel._large import CHUNK_BYTES
from lintel.v1.service_pb2 import BuildRequest, BuildResponse
from lintel.v1.update_pb2 import Diagnostic


@dataclass(frozen=True)
class Built:
    """The `content` of a built file, and `warnings` about its scene and geometry."""

    content: bytes = field(repr=False)
    warnings: list[Diagnostic]


async def build(attempts: Attempts, options: BuildRequest, scene: bytes) -> Built:
    """Calls `Build` once. The server keeps no state for it, so a retry is safe."""
    requests = _requests(options, scene)
    chunks = await attempts.read_all("Build", requests, BuildResponse)
    return Built(b"".join(chunk.data for chunk in chunks), list(chunks[0].warnings))


def _requests(options: BuildRequest, scene: bytes) -> Iterator[BuildRequest]:
    yield options
    for offset in range(0, len(scene), CHUNK_BYTES):
        yield BuildRequest(data=scene[offset : offset + CHUNK_BYTES])
