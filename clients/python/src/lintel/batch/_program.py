"""Running `lintel batch` on a temporary folder."""

import os
import secrets
import shutil
import subprocess
import tempfile
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from lintel._errors import LintelError
from lintel.batch._errors import JobError, UsageError
from lintel.batch._report import parse_line


@dataclass(frozen=True)
class Program:
    # None leaves each worker to find its own.
    path: str | None
    flags: Sequence[str]

    def check(self, scratch: str | None) -> None:
        """Finds a missing program or a wrong flag before any scene is blamed."""
        with tempfile.TemporaryDirectory(dir=scratch) as folder:
            self.run(Path(folder), Path(folder), ["absent.json"], [])

    def run(
        self, inputs: Path, outputs: Path, names: list[str], earlier: Iterable[bytes]
    ) -> dict[str, bytes]:
        """Returns the line of each of `names`, given their `earlier` ones."""
        # Unlike a folder, a manifest takes hidden files and any suffix.
        manifest = inputs / secrets.token_hex(16)
        manifest.write_bytes("".join(f"./{name}\n" for name in names).encode())
        report = outputs / "report.jsonl"
        report.write_bytes(b"\n".join(earlier))
        self._call(f"--manifest={manifest}", f"--output={outputs}")
        lines = report.read_bytes().splitlines()
        found = {parse_line(line)["scene"]: line for line in lines}
        if found.keys() != set(names):
            raise UsageError(
                f"`lintel batch` took part of `{' '.join(self.flags)}` for an input; "
                "give the inputs before the flags"
            )
        return found

    def _call(self, *flags: str) -> None:
        # The other cores have tasks of their own.
        command = [self._find(), "batch", *self.flags, "--threads=1", *flags]
        ended = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
        said = ended.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        if ended.returncode == 2:
            raise UsageError(said.removeprefix("error: "))
        # It exits with 1 for a failed scene too, but then it has summed up.
        if ended.returncode and b"; the report is " not in ended.stdout:
            reason = f": {said.removeprefix('error: ')}" if said else ""
            raise LintelError(
                f"`lintel batch` ended with the status {ended.returncode}{reason}"
            )

    def _find(self) -> str:
        name = self.path or os.environ.get("LINTEL_PROGRAM") or "lintel"
        if found := shutil.which(name):
            return found
        raise JobError(
            f"a worker cannot find the program {name}; name it by --program or "
            "LINTEL_PROGRAM, or put it on PATH"
        )
