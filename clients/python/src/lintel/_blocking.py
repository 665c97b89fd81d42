"""The blocking client, which runs the asyncio client's code on a blocking transport.

Each method takes its signature and its documentation from the one that it wraps.
"""

import functools
from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from lintel import aio
from lintel._batch import BaseBatch
from lintel._client import BaseClient
from lintel._mirror import Update
from lintel._transport import BlockingTransport

P = ParamSpec("P")
T = TypeVar("T")
U = TypeVar("U")


def _run(coroutine: Coroutine[Any, Any, T]) -> T:
    """Runs a coroutine that never suspends. Any running event loop is left alone."""
    try:
        coroutine.send(None)
    except StopIteration as finished:
        return cast(T, finished.value)
    raise AssertionError("a blocking call waited other than through its transport")


def _wrap(
    method: Callable[Concatenate[Any, P], T], finish: Callable[[T], U]
) -> Callable[Concatenate[Any, P], U]:
    @functools.wraps(method)
    def wrapper(self: Any, /, *args: P.args, **kwargs: P.kwargs) -> U:
        return finish(method(self._core, *args, **kwargs))

    return wrapper


def _block(
    method: Callable[Concatenate[Any, P], Coroutine[Any, Any, T]],
) -> Callable[Concatenate[Any, P], T]:
    return _wrap(method, _run)


def _session(making: Coroutine[Any, Any, aio.Session]) -> "Session":
    return Session(_run(making))


class Batch(BaseBatch):
    """`Edits` that are applied when the `with` block ends, unless the block raises."""

    def __init__(self, core: aio.Batch) -> None:
        super().__init__(core._send)

    def __enter__(self) -> "Batch":
        self._begin()
        return self

    def __exit__(self, error_type: object, *_: object) -> None:
        _run(self._end(failed=error_type is not None))


class Watch:
    __doc__ = aio.Watch.__doc__

    def __init__(self, core: aio.Watch) -> None:
        self._core = core
        self.mirror = core.mirror

    def close(self) -> None:
        """Ends the watch. Another thread may call this to end a waiting iteration."""
        self._core.close()

    def __enter__(self) -> "Watch":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __iter__(self) -> "Watch":
        return self

    def __next__(self) -> Update:
        try:
            return _run(self._core.__anext__())
        except StopAsyncIteration:
            raise StopIteration from None


class Session:
    __doc__ = aio.Session.__doc__

    def __init__(self, core: aio.Session) -> None:
        self._core = core
        self.id = core.id
        self.warnings = core.warnings

    def __repr__(self) -> str:
        return repr(self._core)

    info = _block(aio.Session.info)
    update = _block(aio.Session.update)
    fork = _wrap(aio.Session.fork, _session)
    delete = _block(aio.Session.delete)
    create_token = _block(aio.Session.create_token)
    apply = _block(aio.Session.apply)
    batch = _wrap(aio.Session.batch, Batch)
    design = _block(aio.Session.design)
    sync = _block(aio.Session.sync)
    watch = _wrap(aio.Session.watch, Watch)
    snapshot = _block(aio.Session.snapshot)
    query = _block(aio.Session.query)
    clock = _block(aio.Session.clock)
    quantities = _block(aio.Session.quantities)
    rooms = _block(aio.Session.rooms)
    clashes = _block(aio.Session.clashes)
    check = _block(aio.Session.check)
    describe = _block(aio.Session.describe)
    check_placement = _block(aio.Session.check_placement)
    cast_ray = _block(aio.Session.cast_ray)
    export = _block(aio.Session.export)
    save = _block(aio.Session.save)


class Client(BaseClient):
    """A client whose calls block. Any number of threads may share it."""

    _transport_type = BlockingTransport

    @property
    def _core(self) -> BaseClient:
        """Stands in for an `aio.Client`, whose methods need only a `BaseClient`."""
        return self

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    close = _block(aio.Client.close)
    create_session = _wrap(aio.Client.create_session, _session)
    import_session = _wrap(aio.Client.import_session, _session)
    build = _block(aio.Client.build)
    read_image = _block(aio.Client.read_image)
    get_session = _wrap(aio.Client.get_session, _session)
    list_sessions = _block(aio.Client.list_sessions)
    list_systems = _block(aio.Client.list_systems)
    list_plugins = _block(aio.Client.list_plugins)
