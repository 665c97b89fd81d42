"""Two gRPC transports: one blocks its thread, and one waits on an event loop.

The client is written once, as coroutines that wait only through a `Transport`.
`BlockingTransport` never suspends them, so with it they need no event loop.
"""

import asyncio
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar

import grpc

from lintel._errors import LintelError
from lintel._settings import Settings
from lintel.v1 import service_pb2_grpc

T = TypeVar("T")

_CLOSED = "the client is closed"


class Transport(ABC):
    """A channel to one server. Its calls raise `grpc.RpcError`."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._channel: Any = None
        self._stub: Any = None
        self.closed = False

    def start(self, method: str, request: object, **options: object) -> Any:
        """Starts a call, and returns gRPC's object for it."""
        if self.closed:
            raise LintelError(_CLOSED)
        return getattr(self._stub, method)(request, **options)

    def has_connected(self) -> bool:
        """After a failed call, tells whether the channel had reached the server."""
        states = grpc.ChannelConnectivity
        failing = (states.CONNECTING, states.TRANSIENT_FAILURE)
        return not self.closed and self._state() not in failing

    def _dial(self, api: Any) -> None:
        server, credentials = self._settings.server, self._settings.credentials
        options = self._settings.channel_options()
        if credentials is None:
            self._channel = api.insecure_channel(server, options)
        else:
            self._channel = api.secure_channel(server, credentials, options)
        stub_type: Any = service_pb2_grpc.SceneServiceStub
        self._stub = stub_type(self._channel)

    @abstractmethod
    def _state(self) -> grpc.ChannelConnectivity: ...

    @abstractmethod
    async def reply(self, call: Any) -> Any:
        """Waits for the reply to a unary call."""

    @abstractmethod
    async def read(self, call: Any) -> Any:
        """Returns the next message of a stream, or None at its end."""

    @abstractmethod
    async def sleep(self, seconds: float) -> None: ...

    @abstractmethod
    async def offload(self, work: Callable[[], T]) -> T:
        """Runs blocking work, such as file access, without stalling an event loop."""

    @abstractmethod
    async def close(self) -> None: ...


class BlockingTransport(Transport):
    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self._dial(grpc)

    def _state(self) -> grpc.ChannelConnectivity:
        # The public way, `subscribe`, starts a thread that races with `close`.
        code = self._channel._channel.check_connectivity_state(False)
        return next(each for each in grpc.ChannelConnectivity if each.value[0] == code)

    async def reply(self, call: Any) -> Any:
        return call

    async def read(self, call: Any) -> Any:
        return next(call, None)

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)  # noqa: ASYNC251

    async def offload(self, work: Callable[[], T]) -> T:
        return work()

    async def close(self) -> None:
        self.closed = True
        self._channel.close()


class AsyncioTransport(Transport):
    def start(self, method: str, request: object, **options: object) -> Any:
        # A channel belongs to the loop that made it, which may not have been
        # running when the client was made.
        if self._stub is None and not self.closed:
            self._dial(grpc.aio)
        return super().start(method, request, **options)

    def _state(self) -> grpc.ChannelConnectivity:
        return self._channel.get_state()

    async def reply(self, call: Any) -> Any:
        return await self._finish(call, call)

    async def read(self, call: Any) -> Any:
        message = await self._finish(call, call.read())
        return None if message is grpc.aio.EOF else message

    async def _finish(self, call: Any, step: Any) -> Any:
        """Awaits `step`, raising CancelledError only if the caller is cancelled.

        gRPC also raises it when another task ends the call, as closing the client does.
        That case becomes a `LintelError`.
        """
        task = asyncio.ensure_future(step)
        try:
            await asyncio.wait([task])
        except asyncio.CancelledError:
            call.cancel()
            task.cancel()
            raise
        if task.cancelled():
            raise LintelError(_CLOSED)
        return task.result()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    async def offload(self, work: Callable[[], T]) -> T:
        return await asyncio.to_thread(work)

    async def close(self) -> None:
        self.closed = True
        if self._channel is not None:
            await self._channel.close()
