"""Where tasks run, and how they do without a cluster."""

import os
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from queue import SimpleQueue
from typing import Any, Protocol, TypeAlias

# It is given a folder for temporary files, or None for the system's.
Work: TypeAlias = Callable[[str | None], Any]


class Pending(Protocol):
    def result(self) -> Any: ...


class Runner(Protocol):
    def slots(self) -> int:
        """How many tasks can run at once, just now. At least 1."""

    def submit(self, work: Work) -> Pending: ...

    def next_ended(self) -> Pending:
        """Waits for one that it has not yet returned."""

    def check(self) -> None:
        """Raises `JobError` if it can run nothing more."""

    def close(self) -> None: ...


class Threads:
    """A `Runner` in this process. Its threads only wait, for files and programs."""

    def __init__(self, count: int | None) -> None:
        self._count = count or len(os.sched_getaffinity(0))
        self._pool = ThreadPoolExecutor(self._count)
        self._ended: SimpleQueue[Future[Any]] = SimpleQueue()

    def slots(self) -> int:
        return self._count

    def submit(self, work: Work) -> Pending:
        future = self._pool.submit(work, None)
        future.add_done_callback(self._ended.put)
        return future

    def next_ended(self) -> Pending:
        return self._ended.get()

    def check(self) -> None:
        pass

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
