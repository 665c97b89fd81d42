"""Edits that are sent at the end of a `with` block."""

from collections.abc import Awaitable, Callable, Iterable

from lintel._apply import Result
from lintel._edits import Edits
from lintel._errors import LintelError
from lintel.v1.edit_pb2 import Edit


class BaseBatch(Edits):
    """The base of the blocking and asyncio batches. A batch serves one `with` block."""

    def __init__(self, send: Callable[[Iterable[Edit]], Awaitable[Result]]) -> None:
        super().__init__()
        self._send = send
        self._result: Result | None = None
        self._begun = False
        self._open = False

    @property
    def result(self) -> Result:
        """The server's reply, which is available once the block has ended."""
        if self._result is None:
            raise LintelError(
                "a batch has a result only after its block has ended well"
            )
        return self._result

    def add(self, *edits: Edit) -> None:
        """Adds `Edit` messages of the protocol, unchanged."""
        if not self._open:
            raise LintelError("a batch takes edits only inside its `with` block")
        super().add(*edits)

    def _begin(self) -> None:
        if self._begun:
            raise LintelError("a batch serves one block; call batch() again")
        self._begun = self._open = True

    async def _end(self, *, failed: bool) -> None:
        self._open = False
        if not failed:
            self._result = await self._send(self)


class Batch(BaseBatch):
    """`Edits` that are applied when the `with` block ends, unless the block raises."""

    async def __aenter__(self) -> "Batch":
        self._begin()
        return self

    async def __aexit__(self, error_type: object, *_: object) -> None:
        await self._end(failed=error_type is not None)
