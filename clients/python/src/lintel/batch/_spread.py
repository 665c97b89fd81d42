"""Cutting a job into tasks, and trying again those that fail."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError

from lintel.batch._errors import JobError, describe
from lintel.batch._flags import Options
from lintel.batch._runner import Pending, Runner
from lintel.batch._scenes import Scene
from lintel.batch._task import Result, Task

# Enough to outweigh starting the program, and little to lose with a worker.
_MOST_SCENES = 32
# Tasks handed out for each slot: enough to keep it busy and to let a cluster that
# adapts grow, without the whole job in the scheduler's memory.
_TASKS_A_SLOT = 4


def spread(
    runner: Runner,
    scenes: Sequence[Scene],
    task_for: Callable[[Sequence[Scene]], Task],
    options: Options,
) -> Iterator[list[Result]]:
    """Yields one result for each scene, as tasks end."""
    running: dict[Pending, tuple[Sequence[Scene], int]] = {}

    def submit(chunk: Sequence[Scene], retries: int) -> None:
        running[runner.submit(task_for(chunk).run)] = chunk, retries

    start = 0
    while start < len(scenes) or running:
        room = _TASKS_A_SLOT * runner.slots()
        while start < len(scenes) and len(running) < room:
            # They shrink towards the end, so that the slots finish together.
            size = options.chunk or min(_MOST_SCENES, 1 + (len(scenes) - start) // room)
            submit(scenes[start : start + size], options.retries)
            start += size
        ended = runner.next_ended()
        chunk, retries = running.pop(ended)
        results = _results_of(ended, runner)
        if isinstance(results, list):
            yield results
        elif len(chunk) > 1:
            # Apart, so that one scene cannot take the others with it.
            for scene in chunk:
                submit([scene], retries)
        elif retries > 0:
            submit(chunk, retries - 1)
        else:
            yield [Result.failure(chunk[0], results)]


def _results_of(ended: Pending, runner: Runner) -> list[Result] | str:
    """Or why there are none."""
    try:
        results: list[Result] = ended.result()
    except JobError:
        raise
    except Exception as error:
        # No scene is to blame for these two.
        runner.check()
        if isinstance(error, CancelledError):
            raise JobError(f"the job was cancelled: {error}") from None
        return describe(error)
    return results
