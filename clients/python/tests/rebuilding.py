"""Folders of scenes, the two batch commands, and what they leave behind."""

import cmath
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from support import PROGRAM, PROJECT

T = TypeVar("T")
Ended = subprocess.CompletedProcess[str]

PYTHON = (sys.executable, "-m", "lintel.batch")
NATIVE = (str(PROGRAM), "batch")


def scene_of(length: float) -> str:
    wall = {"id": "w", "parent": "l", "wall": {"start": {}, "end": {"x": length}}}
    return json.dumps({"nodes": [{"id": "l", "level": {}}, wall]})


def slow_scene() -> str:
    """A hip over a jagged ring, all of whose slopes compete in the middle."""
    corners = (
        cmath.rect(500 + i * i % 7 / 3, cmath.tau * i / 3000) for i in range(3000)
    )
    outline = {"points": [{"x": each.real, "z": each.imag} for each in corners]}
    hip = {"id": "hip", "parent": "roof", "roofSegment": {"outline": outline}}
    return json.dumps({"nodes": [{"id": "roof", "roof": {}}, hip]})


def many_scenes(count: int) -> dict[str, str]:
    """One in a hundred is cut short."""
    return {
        f"{i % 7}/{i}.json": scene_of(i + 1)[: 30 if i % 100 == 50 else None]
        for i in range(count)
    }


def fill(folder: Path, files: Mapping[str, str]) -> Path:
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, "utf-8")
    return folder


def environment(**variables: str) -> dict[str, str]:
    """None of the user's own settings for AWS, Dask, fsspec or proxies."""
    return {
        "PATH": os.environ["PATH"],
        "HOME": os.devnull,
        "PYTHONPATH": str(PROJECT / "src"),
        "LINTEL_PROGRAM": str(PROGRAM),
        "AWS_EC2_METADATA_DISABLED": "true",
        **variables,
    }


@contextmanager
def started(
    *command: str | Path, env: Mapping[str, str] | None = None, **options: Any
) -> Iterator[subprocess.Popen[str]]:
    env = env or environment()
    with subprocess.Popen(command, env=env, text=True, **options) as process:
        try:
            yield process
        finally:
            process.kill()


def run(*command: str | Path, env: Mapping[str, str] | None = None) -> Ended:
    env = env or environment()
    return subprocess.run(command, env=env, text=True, capture_output=True, timeout=240)


def until(condition: Callable[[], T], seconds: float = 120) -> T:
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.01)
    return value


def peak_memory(*command: str | Path) -> int:
    """In bytes, of a command that must succeed. Unlike rusage, without its children."""
    peaks = []
    with started(*command, stdout=subprocess.DEVNULL) as process:

        def has_ended() -> bool:
            status = Path(f"/proc/{process.pid}/status").read_text()
            peaks.extend(map(int, re.findall(r"VmHWM:\s+(\d+) kB", status)))
            return process.poll() is not None

        until(has_ended)
    assert process.returncode == 0
    return peaks[-1] * 1024


def read_lines(process: subprocess.Popen[str], count: int) -> None:
    assert process.stdout
    for _ in range(count):
        assert process.stdout.readline(), "the job ended early"


def counts_in(said: str) -> tuple[int, ...]:
    """Built, unchanged and failed."""
    match = re.search(r"(\d+) built, (\d+) unchanged, (\d+) failed", said)
    assert match, said
    return tuple(map(int, match.groups()))


def report_in(folder: Path) -> list[dict[str, Any]]:
    """The lines of all its reports in order of scene, without their times."""
    lines = [
        json.loads(re.sub(rb'"seconds":[^,]+,', b"", line))
        for report in folder.glob("*.jsonl")
        for line in report.read_bytes().splitlines()
    ]
    return sorted(lines, key=lambda entry: entry["scene"])


def outputs_in(folder: Path) -> dict[str, bytes]:
    return {
        str(file.relative_to(folder)): file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file() and file.suffix != ".jsonl"
    }


def assert_same(folder: Path, expected: Path) -> None:
    assert report_in(folder) == report_in(expected)
    assert outputs_in(folder) == outputs_in(expected)
