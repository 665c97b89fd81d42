"""Running tasks on a Dask cluster, which itself repeats those of a lost worker."""

import secrets
from typing import Any

import distributed

from lintel.batch._errors import JobError
from lintel.batch._progress import complain
from lintel.batch._runner import Pending, Work


def _on_worker(work: Work) -> Any:
    # Dask clears this folder, even after a worker that was killed.
    return work(distributed.get_worker().local_directory)


class Cluster:
    """A `Runner`."""

    def __init__(self, scheduler: str) -> None:
        self._lost = f"lost the scheduler {scheduler}; run it again to resume"
        try:
            self._client = distributed.Client(scheduler)
        except OSError as error:
            raise JobError(f"no Dask scheduler answers: {error}") from None
        self._ended = distributed.as_completed(loop=self._client.loop)
        if not self._client.nthreads():
            complain("warning", f"waiting for a worker to join {scheduler}")

    def slots(self) -> int:
        self.check()
        try:
            threads: dict[str, int] = self._client.nthreads()
        except OSError:
            raise JobError(self._lost) from None
        return max(1, sum(threads.values()))

    def submit(self, work: Work) -> Pending:
        self.check()
        key = f"lintel-{secrets.token_hex(16)}"
        future: Pending = self._client.submit(_on_worker, work, key=key)
        self._ended.add(future)
        return future

    def next_ended(self) -> Pending:
        future: Pending = next(self._ended)
        return future

    def check(self) -> None:
        if self._client.status != "running":
            raise JobError(self._lost)

    def close(self) -> None:
        self._client.close()
