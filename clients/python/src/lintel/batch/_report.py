"""Reading, saving and comparing reports, which have one JSON line for each scene."""

import json
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from lintel.batch._address import Address

# At most this share of a job's time is spent on saving its report.
_SAVING_SHARE = 0.1


def parse_line(line: bytes) -> dict[str, Any]:
    """Returns a line's fields, or {} if it is invalid, as when a kill cut it short."""
    try:
        entry = json.loads(line)
    except ValueError:
        return {}
    is_entry = isinstance(entry, dict) and isinstance(entry.get("scene"), str)
    return entry if is_entry else {}


class Report:
    """The latest line of each scene, exactly as `lintel batch` wrote it.

    Warnings can make lines long, so they are kept in a temporary file, not in memory.
    """

    def __init__(self) -> None:
        self._spool = tempfile.TemporaryFile()  # noqa: SIM115
        self._offsets: dict[str, int] = {}
        self._next_save = 0.0

    def close(self) -> None:
        self._spool.close()

    def load(self, address: Address) -> None:
        for line in address.lines():
            if entry := parse_line(line):
                self.add(entry["scene"], line.rstrip())

    def scenes(self) -> list[str]:
        return sorted(self._offsets)

    def line(self, scene: str) -> bytes:
        """Returns the scene's line, which is empty if the report lacks the scene."""
        if scene not in self._offsets:
            return b""
        self._spool.seek(self._offsets[scene])
        return self._spool.readline().rstrip()

    def add(self, scene: str, line: bytes) -> None:
        self._offsets[scene] = self._spool.seek(0, 2)
        self._spool.write(line + b"\n")

    def keep_only(self, scenes: Iterable[str]) -> None:
        self._offsets = {scene: self._offsets[scene] for scene in scenes}

    def save(self, address: Address) -> None:
        start = time.monotonic()
        with tempfile.NamedTemporaryFile() as file:
            file.writelines(self.line(scene) + b"\n" for scene in self.scenes())
            file.flush()
            address.upload(Path(file.name))
        self._next_save = start + (time.monotonic() - start) / _SAVING_SHARE

    def checkpoint(self, address: Address) -> None:
        """Saves if that is due. Each save is whole, so a long report is saved less."""
        if time.monotonic() >= self._next_save:
            self.save(address)


def differences(before: Report, after: Report) -> Iterator[str]:
    """Describes each scene that is new, is gone, or has a different output."""
    for scene in after.scenes():
        old, new = parse_line(before.line(scene)), parse_line(after.line(scene))
        if not old:
            yield f"new: {scene}"
        elif old.get("hash") != new.get("hash"):
            yield f"changed: {scene}: was {_describe(old)}, now {_describe(new)}"
    yield from (f"gone: {scene}" for scene in before.scenes() if not after.line(scene))


def _describe(entry: dict[str, Any]) -> str:
    if entry.get("status") != "built":
        return "failed"
    triangles = int(entry.get("triangles", 0))
    return f"{entry.get('nodes', 0)} nodes and {triangles} triangles"
