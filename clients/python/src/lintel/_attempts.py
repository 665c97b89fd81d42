"""Retries calls, with exponential back-off, while the server is unavailable."""

import math
import random
import re
import time
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import grpc
from google.protobuf.message import Message

from lintel import _errors
from lintel._connection import Connection

T = TypeVar("T")

_FIRST_PAUSE = 0.01
_LONGEST_PAUSE = 1.0
_SESSION_ID = re.compile(r"[A-Za-z0-9._-]{1,128}")
# gRPC gives INTERNAL with these words if a proxy resets the stream, or if a connection
# breaks while grpc.aio writes. Any other INTERNAL is a fault that a retry cannot cure.
_BROKEN_STREAM = re.compile("RST_STREAM|Internal error from Core")
# This generator is separate, so that it neither uses nor disturbs a program's seed.
_JITTER = random.SystemRandom()


class TransientError(_errors.UnavailableError):
    """A failure that may be temporary, so the call is worth retrying."""


_ERRORS: dict[str, type[_errors.LintelError]] = {
    # The server asks for a retry only with UNAVAILABLE. A proxy or a broken connection
    # may give the next two.
    "UNAVAILABLE": TransientError,
    "CANCELLED": TransientError,
    "UNKNOWN": TransientError,
    "ABORTED": _errors.ConflictError,
    "ALREADY_EXISTS": _errors.AlreadyExistsError,
    "INVALID_ARGUMENT": _errors.InvalidError,
    "NOT_FOUND": _errors.NotFoundError,
    "PERMISSION_DENIED": _errors.AccessError,
    "RESOURCE_EXHAUSTED": _errors.LimitError,
}


class Attempts:
    """Makes the calls of one operation, which share a deadline and a retry period.

    The retry period is the client's `patience`, counted from the first failure. An
    `endless` operation, such as a watch, has no deadline.
    """

    def __init__(
        self, connection: Connection, session: str = "", *, endless: bool = False
    ) -> None:
        self._connection = connection
        self._settings = connection.settings
        self._transport = connection.transport
        self._headers = _headers(session, self._settings.token)
        timeout = None if endless else self._settings.timeout
        self._deadline = None if timeout is None else time.monotonic() + timeout
        self._give_up = math.inf
        self._pause = _FIRST_PAUSE
        # This is true once an attempt has failed. That attempt may have taken effect.
        self.repeating = False

    async def call(self, method: str, request: Message, _reply: type[T]) -> T:
        """Makes a unary call with retries. The call must be safe to repeat."""
        return await self.repeat(lambda: self.call_once(method, request, _reply))

    async def call_once(self, method: str, request: Message, _reply: type[T]) -> T:
        with self._translating():
            reply: T = await self._transport.reply(self.start(method, request))
        return reply

    async def call_pages(self, method: str, request: Any, _reply: type[T]) -> list[T]:
        """Returns every page of a listing, whose request has a `page_token`."""
        pages: list[Any] = [await self.call(method, request, _reply)]
        while token := pages[-1].next_page_token:
            request.page_token = token
            pages.append(await self.call(method, request, _reply))
        return pages

    async def call_stream(
        self, method: str, request: Message, _reply: type[T]
    ) -> list[T]:
        """Returns all replies of a streaming call, which must be safe to repeat."""
        return await self.repeat(lambda: self.read_all(method, request, _reply))

    async def read_all(
        self, method: str, request: Message | Iterator[Message], _reply: type[T]
    ) -> list[T]:
        """Reads a whole stream in one attempt. An empty stream counts as a failure."""
        stream = self.start(method, request)
        try:
            replies = [await self.read(stream, _reply)]
            with self._translating():
                while (reply := await self._transport.read(stream)) is not None:
                    replies.append(reply)
        finally:
            stream.cancel()
        return replies

    def start(self, method: str, request: Message | Iterator[Message]) -> Any:
        left = None if self._deadline is None else self._deadline - time.monotonic()
        return self._transport.start(
            method, request, metadata=self._headers, timeout=left
        )

    async def read(self, stream: Any, _message: type[T]) -> T:
        """Returns a stream's next message, and raises if the stream has ended."""
        with self._translating():
            message: T | None = await self._transport.read(stream)
        if message is None:
            raise TransientError("the server ended the stream")
        return message

    async def repeat(self, attempt: Callable[[], Awaitable[T]]) -> T:
        while True:
            try:
                return await attempt()
            except TransientError as failure:
                await self._back_off(failure)

    def renew_patience(self) -> None:
        self._give_up = math.inf
        self._pause = _FIRST_PAUSE

    async def _back_off(self, failure: TransientError) -> None:
        now = time.monotonic()
        expected = self._connection.reached or self._settings.wait_for_server
        patience = self._settings.patience if expected else 0
        self._give_up = min(self._give_up, now + patience, self._deadline or math.inf)
        if now >= self._give_up:
            raise _errors.UnavailableError(
                f"no server answers at {self._settings.server}. Start one with "
                "`lintel serve`, or name another by server= or LINTEL_SERVER; one "
                f"that uses TLS needs tls= or ca=. The last failure: {failure}"
            ) from None
        # The pause is random, so that clients do not all come back at once.
        pause = self._pause * _JITTER.uniform(0.5, 1)
        await self._transport.sleep(min(pause, self._give_up - now))
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        self.repeating = True

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as error:
            # A server that refuses the call, as during a takeover by another replica,
            # has still been reached, so it is worth waiting for.
            if self._transport.has_connected():
                self._connection.reached = True
            raise self._error_for(error.code().name, error.details()) from None
        self._connection.reached = True

    def _error_for(self, status: str, details: str) -> _errors.LintelError:
        if status == "DEADLINE_EXCEEDED":
            return _errors.UnavailableError(
                f"{self._settings.server} did not answer within the client's "
                f"timeout of {self._settings.timeout} s"
            )
        if status == "UNAUTHENTICATED":
            return _errors.AccessError(f"{details}; set token= or LINTEL_TOKEN")
        if status == "INTERNAL" and _BROKEN_STREAM.search(details or ""):
            return TransientError(details)
        return _ERRORS.get(status, _errors.LintelError)(details or status)


def _headers(session: str, token: str) -> tuple[tuple[str, str], ...]:
    headers = [("authorization", f"Bearer {token}")] if token else []
    # A header cannot hold every string. An invalid id is left out of it, and the server
    # then refuses the id in the request itself.
    if _SESSION_ID.fullmatch(session):
        headers.append(("x-lintel-session", session))
    return tuple(headers)
