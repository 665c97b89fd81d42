"""What a worker does: fetch a few scenes, have the program build them, store them.

The program alone judges what is unchanged, from the earlier lines and outputs
that are fetched with the scenes. A task is safe to repeat.
"""

import errno
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from lintel.batch._address import Address
from lintel.batch._program import Program
from lintel.batch._progress import Outcome
from lintel.batch._report import failure_line, parse_line
from lintel.batch._scenes import Scene

# At once, to hide a store's latency.
_TRANSFERS = 8
# The time that marks a copy of an earlier output, until the program writes it anew.
_LONG_AGO = 0


@dataclass(frozen=True)
class Result:
    scene: Scene
    outcome: Outcome
    line: bytes

    @staticmethod
    def failure(scene: Scene, error: str) -> "Result":
        return Result(scene, "failed", failure_line(scene.name, error))


@dataclass(frozen=True)
class Task:
    program: Program
    folder: Address
    # Each with its earlier line, which may be empty.
    scenes: dict[Scene, bytes]

    def run(self, scratch: str | None) -> list[Result]:
        """Raises if the storage or the program fails, and not if a scene does."""
        with (
            tempfile.TemporaryDirectory(prefix="lintel-", dir=scratch) as folder,
            ThreadPoolExecutor(_TRANSFERS) as pool,
        ):
            bench = _Bench(Path(folder), self.folder)
            fetched = pool.map(bench.fetch, self.scenes, self.scenes.values())
            results = [failure for failure in fetched if failure]
            failed = {result.scene for result in results}
            if ready := [scene for scene in self.scenes if scene not in failed]:
                names = [scene.name for scene in ready]
                earlier = self.scenes.values()
                lines = self.program.run(bench.inputs, bench.outputs, names, earlier)
                results += pool.map(partial(bench.store, lines), ready)
            return results


class _Bench:
    """Local copies of a task's files."""

    def __init__(self, scratch: Path, folder: Address) -> None:
        self._folder = folder
        self.inputs = scratch / "in"
        self.outputs = scratch / "out"
        self.inputs.mkdir()
        self.outputs.mkdir()

    def fetch(self, scene: Scene, earlier: bytes) -> Result | None:
        """Returns the scene's failure, if it has one already."""
        if not scene.name or "\n" in scene.name or scene.name[-1].isspace():
            return Result.failure(scene, "its name cannot be a line of a manifest")
        try:
            scene.source.download(self.inputs / scene.name)
        except FileNotFoundError:
            reason = os.strerror(errno.ENOENT)
            return Result.failure(scene, f"cannot read {scene.source}: {reason}")
        if parse_line(earlier).get("status") == "built":
            with suppress(FileNotFoundError):
                for file in scene.files(earlier):
                    (self._folder / file).download(self.outputs / file)
                    os.utime(self.outputs / file, (_LONG_AGO, _LONG_AGO))
        return None

    def store(self, lines: dict[str, bytes], scene: Scene) -> Result:
        line = lines[scene.name]
        if parse_line(line)["status"] != "built":
            return Result(scene, "failed", line)
        copies = {file: self.outputs / file for file in scene.files(line)}
        if all(copy.stat().st_mtime == _LONG_AGO for copy in copies.values()):
            return Result(scene, "unchanged", line)
        for file, copy in copies.items():
            (self._folder / file).upload(copy)
        return Result(scene, "built", line)
