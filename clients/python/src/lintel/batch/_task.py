"""A worker's task: download a few scenes, run `lintel batch`, upload what it built.

The scenes' earlier outputs and report lines are copied too, so that the program can
judge which scenes are unchanged. A task is safe to repeat.
"""

import json
import os
import secrets
import shutil
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from lintel._errors import LintelError
from lintel.batch._address import Address
from lintel.batch._flags import Options
from lintel.batch._messages import JobError, UsageError
from lintel.batch._report import parse_line
from lintel.batch._scenes import Scene

# A task transfers this many scenes at once, to hide an object store's latency.
_TRANSFERS = 8
# Copies of earlier outputs get this modification time. A copy that still has it
# after the run was not rebuilt, and needs no upload.
_LONG_AGO = 0
_REPORT = "report.jsonl"


@dataclass(frozen=True)
class Result:
    """What happened to one scene, and its new line of the report."""

    scene: Scene
    outcome: Literal["built", "unchanged", "failed"]
    line: bytes

    @staticmethod
    def failure(scene: Scene, error: str) -> "Result":
        entry = {"scene": scene.name, "status": "failed", "error": error}
        line = json.dumps(entry, ensure_ascii=False, separators=(",", ":"))
        return Result(scene, "failed", line.encode(errors="replace"))


@dataclass(frozen=True)
class Task:
    """Builds the keys of `earlier`, whose values are their last report lines."""

    options: Options
    destination: Address
    earlier: dict[Scene, bytes]

    def run(self, scratch: str | None) -> list[Result]:
        """Returns a result for each scene. Raises if storage or the program fails."""
        with (
            tempfile.TemporaryDirectory(prefix="lintel-", dir=scratch) as inputs,
            tempfile.TemporaryDirectory(prefix="lintel-", dir=scratch) as outputs,
            ThreadPoolExecutor(_TRANSFERS) as pool,
        ):
            download = partial(self._download, Path(inputs), Path(outputs))
            results = [each for each in pool.map(download, self.earlier) if each]
            failed = {result.scene for result in results}
            if ready := [scene for scene in self.earlier if scene not in failed]:
                Path(outputs, _REPORT).write_bytes(b"\n".join(self.earlier.values()))
                names = [scene.name for scene in ready]
                lines = _run_program(self.options, Path(inputs), Path(outputs), names)
                results += pool.map(partial(self._upload, Path(outputs)), ready, lines)
            return results

    def _download(self, inputs: Path, outputs: Path, scene: Scene) -> Result | None:
        """Fetches a scene and its earlier outputs, or returns why it cannot build."""
        if not scene.name or "\n" in scene.name or scene.name[-1].isspace():
            return Result.failure(scene, "its name cannot be a line of a manifest")
        try:
            scene.source.download(inputs / scene.name)
        except FileNotFoundError:
            reason = f"cannot read {scene.source}: No such file or directory"
            return Result.failure(scene, reason)
        if parse_line(self.earlier[scene]).get("status") == "built":
            with suppress(FileNotFoundError):
                for file in scene.files(self.earlier[scene]):
                    (self.destination / file).download(outputs / file)
                    os.utime(outputs / file, (_LONG_AGO, _LONG_AGO))
        return None

    def _upload(self, outputs: Path, scene: Scene, line: bytes) -> Result:
        if parse_line(line)["status"] != "built":
            return Result(scene, "failed", line)
        files = scene.files(line)
        if all((outputs / file).stat().st_mtime == _LONG_AGO for file in files):
            return Result(scene, "unchanged", line)
        for file in files:
            (self.destination / file).upload(outputs / file)
        return Result(scene, "built", line)


def check_program(options: Options, scratch: str | None) -> None:
    """Raises if the program is missing or refuses the flags. It builds nothing."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        _run_program(options, Path(folder), Path(folder), ["absent.json"])


def _run_program(
    options: Options, inputs: Path, outputs: Path, names: list[str]
) -> list[bytes]:
    """Builds the files `names` of `inputs`, and returns the report line of each."""
    wanted = options.program or os.environ.get("LINTEL_PROGRAM") or "lintel"
    if not (program := shutil.which(wanted)):
        raise JobError(
            f"a worker cannot find the program {wanted}; name it by --program or "
            "LINTEL_PROGRAM, or put it on PATH"
        )
    # Given the folder instead, the program would skip hidden files and odd suffixes.
    manifest = inputs / secrets.token_hex(16)
    manifest.write_bytes("".join(f"./{name}\n" for name in names).encode())
    # A task gets one thread, because the other cores run other tasks.
    command = [program, "batch", *options.program_flags, "--threads=1"]
    command += [f"--manifest={manifest}", f"--output={outputs}"]
    ended = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
    errors = ended.stderr.decode(errors="replace").strip()
    reason = errors.rpartition("\n")[2].removeprefix("error: ")
    if ended.returncode == 2:
        raise UsageError(reason)
    # The status is also 1 if only a scene failed, but then the summary is printed.
    if ended.returncode and b"; the report is " not in ended.stdout:
        status = f"`lintel batch` ended with the status {ended.returncode}"
        raise LintelError(f"{status}: {reason}" if reason else status)
    lines = (outputs / _REPORT).read_bytes().splitlines()
    by_name = {parse_line(line)["scene"]: line for line in lines}
    if by_name.keys() != set(names):
        raise UsageError(
            f"`lintel batch` took part of `{' '.join(options.program_flags)}` for an "
            "input; give the inputs before the flags"
        )
    return [by_name[name] for name in names]
