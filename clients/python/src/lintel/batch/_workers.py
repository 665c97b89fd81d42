"""Runs tasks on a Dask cluster, or on this process's threads if there is none."""

import os
import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from lintel.batch._messages import JobError

# A task's argument is a folder for temporary files, or None for the system's.
Work = Callable[[str | None], Any]


class Threads:
    """Local threads, which only wait for transfers and for `lintel batch`."""

    def __init__(self, count: int | None) -> None:
        self._count = count or len(os.sched_getaffinity(0))
        self._pool = ThreadPoolExecutor(self._count)

    def slots(self) -> int:
        return self._count

    def submit(self, work: Work) -> Any:
        return self._pool.submit(work, None)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)

    def check(self) -> None:
        """Does nothing, since threads cannot be lost as a scheduler can."""


class Cluster:
    """A Dask cluster. Dask itself repeats the tasks of a worker that is lost."""

    def __init__(self, scheduler: str) -> None:
        # Dask is slow to import, and a local run does not need it installed.
        import distributed

        self._lost = f"lost the scheduler {scheduler}; run it again to resume"
        try:
            self._client = distributed.Client(scheduler)
        except OSError as error:
            raise JobError(f"no Dask scheduler answers: {error}") from None
        if not self._client.nthreads():
            print(f"warning: waiting for a worker to join {scheduler}", file=sys.stderr)

    def slots(self) -> int:
        """Returns how many tasks the workers can run at once now, and at least 1."""
        self.check()
        try:
            threads: dict[str, int] = self._client.nthreads()
        except OSError:
            raise JobError(self._lost) from None
        return max(1, sum(threads.values()))

    def submit(self, work: Work) -> Any:
        self.check()
        return self._client.submit(_lintel_batch, work, pure=False)

    def close(self) -> None:
        self._client.close()

    def check(self) -> None:
        """Raises `JobError` if the scheduler is lost, which is no scene's fault."""
        if self._client.status != "running":
            raise JobError(self._lost)


def _lintel_batch(work: Work) -> Any:
    """Runs `work` in the worker's folder, which Dask clears even after a kill."""
    import distributed

    return work(distributed.get_worker().local_directory)
