"""Following a session across broken connections and restarts."""

from typing import Any

from lintel._attempts import Attempts
from lintel._connection import Connection
from lintel._errors import LintelError
from lintel._mirror import Mirror, Update
from lintel.v1.service_pb2 import WatchRequest
from lintel.v1.update_pb2 import SceneUpdate


class Watch:
    """Iterates over a session's updates, and applies each to `mirror` first.

    It connects when the first update is requested. After an error or a cancellation you
    may iterate again, and it resumes. The iteration ends only when the watch or its
    client is closed.
    """

    def __init__(
        self,
        connection: Connection,
        request: WatchRequest,
        mirror: Mirror,
        *,
        endless: bool = True,
    ) -> None:
        self.mirror = mirror
        self._transport = connection.transport
        self._attempts = Attempts(connection, request.session_id, endless=endless)
        self._source = request.SerializeToString(deterministic=True)
        self._stream: Any = None
        self._closed = False

    def close(self) -> None:
        """Ends the watch. Another task may call this to end a waiting iteration."""
        self._closed = True
        if (stream := self._stream) is not None:
            stream.cancel()

    async def __aenter__(self) -> "Watch":
        return self

    async def __aexit__(self, *_: object) -> None:
        self.close()

    def __aiter__(self) -> "Watch":
        return self

    async def __anext__(self) -> Update:
        self._attempts.renew_patience()
        try:
            return await self._attempts.repeat(self._advance)
        except LintelError:
            if self._closed or self._transport.closed:
                raise StopAsyncIteration from None
            raise

    async def _advance(self) -> Update:
        """Reads and applies one update. A failure drops the stream and its pieces."""
        if self._stream is None and not self._closed:
            self._connect()
        try:
            # This check follows connecting, as another thread may close meanwhile.
            if self._closed:
                raise StopAsyncIteration
            return self.mirror._apply(await self._read_update(), self._source)
        except BaseException:
            stream, self._stream = self._stream, None
            if stream is not None:
                stream.cancel()
            raise

    def _connect(self) -> None:
        request = WatchRequest.FromString(self._source)
        if self.mirror._source == self._source:
            request.resume.CopyFrom(self.mirror._cursor)
        self._stream = self._attempts.start("Watch", request)

    async def _read_update(self) -> SceneUpdate:
        update = SceneUpdate()
        spill = []
        while not update.last:
            fragment = await self._attempts.read(self._stream, SceneUpdate)
            self._attempts.renew_patience()
            spill.append(fragment.spill)
            fragment.ClearField("spill")
            update.MergeFrom(fragment)
        update.MergeFromString(b"".join(spill))
        return update
