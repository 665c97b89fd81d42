"""The driver: it cuts a job into tasks, retries failed ones, and keeps the report."""

import re
import sys
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import closing, suppress
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import Any

from tqdm import tqdm

from lintel.batch._address import Address
from lintel.batch._flags import Options
from lintel.batch._messages import JobError, describe, printable
from lintel.batch._report import Report, differences, parse_line
from lintel.batch._scenes import Scene, find_scenes
from lintel.batch._task import Result, Task, check_program
from lintel.batch._workers import Cluster, Threads

# A task of this many scenes outweighs starting the program, and is cheap to repeat.
_LARGEST_CHUNK = 32
# This many tasks are queued for each worker thread. That keeps it busy and lets an
# adaptive cluster grow, without putting the whole job in the scheduler's memory.
_TASKS_PER_SLOT = 4
# `disable=None` draws the bar only on a terminal. The size is fixed because tqdm
# draws nothing on a terminal that reports none, as a container's may.
_BAR = {
    "bar_format": "[{bar:40}] {n}/{total}, {remaining} left",
    "ascii": " #",
    "disable": None,
    "ncols": 80,
    "nrows": 24,
}


def run(options: Options) -> None:
    """Builds every scene, and then raises `JobError` if any of them failed."""
    with closing(Report()) as old, closing(Report()) as report:
        # This is read first, since it may be the very report that the run replaces.
        if options.compare:
            old.load(Address.parse(options.compare))
        job = _Job(options, report)
        scheduler = options.scheduler
        workers = Cluster(scheduler) if scheduler else Threads(options.threads)
        with closing(workers):
            job.build(workers)
        job.finish()
        if options.compare:
            lines = list(differences(old, report))
            for line in lines or [f"nothing differs from {options.compare}"]:
                print(printable(line))
    if job.failed:
        raise JobError(f"{len(job.failed)} of {len(job.scenes)} scenes failed")


class _Job:
    def __init__(self, options: Options, report: Report) -> None:
        self._options = options
        self._report = report
        self._folder = Address.parse(options.output)
        shard, count = options.shard
        name = "report.jsonl" if count == 1 else f"report-{shard}-of-{count}.jsonl"
        self._report_address = self._folder / name
        self._counts: Counter[str] = Counter()
        self.scenes = find_scenes(options, self._folder)
        self.failed: list[Scene] = []

    def build(self, workers: Cluster | Threads) -> None:
        # A wrong flag or an unwritable folder ends the job before any scene is built.
        workers.submit(partial(check_program, self._options)).result()
        with suppress(FileNotFoundError):
            self._report.load(self._report_address)
        self._report.save(self._report_address)
        bar = tqdm(total=len(self.scenes), **_BAR)
        try:
            for results in self._run_tasks(workers):
                for result in results:
                    self._record(result, bar)
                if any(result.outcome != "unchanged" for result in results):
                    self._report.checkpoint(self._report_address)
        except (JobError, KeyboardInterrupt):
            self._report.save(self._report_address)
            raise
        finally:
            bar.close()

    def finish(self) -> None:
        self._report.keep_only(scene.name for scene in self.scenes)
        self._report.save(self._report_address)
        self._remove_leftovers()
        outcomes = ("built", "unchanged", "failed")
        counts = ", ".join(f"{self._counts[each]} {each}" for each in outcomes)
        print(printable(f"{counts}; the report is {self._report_address}"), flush=True)

    def _run_tasks(self, workers: Cluster | Threads) -> Iterator[list[Result]]:
        """Yields the results of each task as it ends, with exactly one per scene."""
        # Each future maps to its scenes and to the number of retries that are left.
        running: dict[Any, tuple[list[Scene], int]] = {}
        ended: SimpleQueue[Any] = SimpleQueue()

        def submit(chunk: list[Scene], retries: int) -> None:
            earlier = {scene: self._report.line(scene.name) for scene in chunk}
            future = workers.submit(Task(options, self._folder, earlier).run)
            running[future] = chunk, retries
            future.add_done_callback(ended.put)

        # Every task carries the options, so it leaves out what may be a long list.
        options = replace(self._options, inputs=[])
        start, total = 0, len(self.scenes)
        while start < total or running:
            room = _TASKS_PER_SLOT * workers.slots()
            while start < total and len(running) < room:
                # Chunks shrink towards the end, so that all workers finish together.
                size = options.chunk or min(_LARGEST_CHUNK, 1 + (total - start) // room)
                submit(self.scenes[start : start + size], options.retries)
                start += size
            future = ended.get()
            chunk, retries = running.pop(future)
            try:
                results = future.result()
            except JobError:
                raise
            except Exception as error:
                workers.check()
                if isinstance(error, CancelledError):
                    raise JobError(f"the job was cancelled: {error}") from None
                if len(chunk) > 1:
                    # Each scene is tried alone, so that one cannot fail the others.
                    for scene in chunk:
                        submit([scene], retries)
                elif retries > 0:
                    submit(chunk, retries - 1)
                else:
                    yield [Result.failure(chunk[0], describe(error))]
            else:
                yield results

    def _record(self, result: Result, bar: tqdm) -> None:
        """Reports a scene's result, and removes the outputs that it no longer has."""
        scene = result.scene
        earlier = scene.listed_in(self._report.line(scene.name))
        for file in set(earlier) - set(scene.files(result.line)):
            (self._folder / file).remove()
        self._report.add(scene.name, result.line)
        self._counts[result.outcome] += 1
        bar.update()
        if result.outcome == "failed":
            self.failed.append(scene)
            error = parse_line(result.line).get("error")
            bar.write(printable(f"warning: {scene.name}: {error}"), sys.stderr)
        elif result.outcome == "built" and bar.disable:
            done = f"{self._counts.total()}/{len(self.scenes)}"
            print(printable(f"[{done}] {scene.output}"), flush=True)

    def _remove_leftovers(self) -> None:
        """Removes this shard's failed outputs, and killed workers' `.part` files."""
        for scene in self.failed:
            # The scene may have failed because its output's path is unusable.
            with suppress(OSError):
                (self._folder / scene.output).remove()
        if self._folder.is_object:
            return
        ours = {
            (self._folder / file).path
            for scene in self.scenes
            for file in scene.files(self._report.line(scene.name))
        }
        ours.add(self._report_address.path)
        with suppress(OSError):
            for file in self._folder.files():
                draft = re.fullmatch(r"(.*)\.\w+\.part", file.path)
                if draft and draft[1] in ours:
                    file.remove()
