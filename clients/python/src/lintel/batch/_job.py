"""A whole job, from finding its scenes to summing up."""

import re
from collections.abc import Sequence
from contextlib import closing, suppress

from lintel.batch._address import Address
from lintel.batch._errors import JobError
from lintel.batch._flags import Options
from lintel.batch._program import Program
from lintel.batch._progress import Progress, say
from lintel.batch._report import Report, differences, parse_line
from lintel.batch._runner import Runner, Threads
from lintel.batch._scenes import Scene, find_scenes
from lintel.batch._spread import spread
from lintel.batch._task import Result, Task


def run(options: Options) -> None:
    """Raises `JobError` at the end if any scene failed."""
    with Report() as old, Report() as report:
        # First, since it may be the very report that this run replaces.
        if options.compare:
            old.load(Address.parse(options.compare))
        job = _Job(options, report)
        with closing(_runner_for(options)) as runner:
            job.build(runner)
        job.finish()
        if options.compare:
            lines = list(differences(old, report))
            for line in lines or [f"nothing differs from {options.compare}"]:
                say(line)
    if job.failed:
        raise JobError(f"{len(job.failed)} of {len(job.scenes)} scenes failed")


def _runner_for(options: Options) -> Runner:
    if not options.scheduler:
        return Threads(options.threads)
    # Dask is slow to import, and need not be installed.
    from lintel.batch._cluster import Cluster

    return Cluster(options.scheduler)


class _Job:
    def __init__(self, options: Options, report: Report) -> None:
        self._options = options
        self._report = report
        self._program = Program(options.program, options.flags)
        self._folder = Address.parse(options.output)
        shard, count = options.shard
        name = "report.jsonl" if count == 1 else f"report-{shard}-of-{count}.jsonl"
        self._report_address = self._folder / name
        self.scenes = find_scenes(options, self._folder)
        self.failed: list[Scene] = []
        self._progress = Progress(len(self.scenes))

    def build(self, runner: Runner) -> None:
        runner.submit(self._program.check)
        runner.next_ended().result()
        with suppress(FileNotFoundError):
            self._report.load(self._report_address)
        # A folder that cannot be written should not cost any building.
        self._report.save(self._report_address)
        try:
            with self._progress:
                for results in spread(runner, self.scenes, self._task, self._options):
                    self._record(results)
        except (JobError, KeyboardInterrupt):
            self._report.save(self._report_address)
            raise

    def finish(self) -> None:
        self._report.keep_only(scene.name for scene in self.scenes)
        self._report.save(self._report_address)
        self._remove_leftovers()
        counts = self._progress.counts
        say(
            f"{counts['built']} built, {counts['unchanged']} unchanged, "
            f"{counts['failed']} failed; the report is {self._report_address}"
        )

    def _task(self, scenes: Sequence[Scene]) -> Task:
        earlier = {scene: self._report.line(scene.name) for scene in scenes}
        return Task(self._program, self._folder, earlier)

    def _record(self, results: list[Result]) -> None:
        for result in results:
            scene, text = result.scene, result.scene.output
            self._remove_superseded(result)
            self._report.add(scene.name, result.line)
            if result.outcome == "failed":
                self.failed.append(scene)
                text = f"{scene.name}: {parse_line(result.line).get('error')}"
            self._progress.count(result.outcome, text)
        if any(result.outcome != "unchanged" for result in results):
            self._report.checkpoint(self._report_address)

    def _remove_superseded(self, result: Result) -> None:
        """What a scene's earlier line lists and its new one does not."""
        scene = result.scene
        earlier = scene.listed_in(self._report.line(scene.name))
        for file in set(earlier) - set(scene.files(result.line)):
            (self._folder / file).remove()

    def _remove_leftovers(self) -> None:
        """Failed scenes' outputs and killed workers' drafts, of this shard only."""
        for scene in self.failed:
            # The scene may have failed because no such file can be there.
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
