"""A Lintel server of the MCP server's own, on free ports of loopback."""

import ctypes
import os
import re
import shutil
import signal
import subprocess
import sys


def _end_with_parent() -> None:
    """Has Linux stop the server even if this process is killed outright."""
    set_parent_death_signal = 1
    ctypes.CDLL(None).prctl(set_parent_death_signal, signal.SIGTERM)


class PrivateServer:
    """Runs `lintel serve` until its `with` block ends. Exits if it cannot start."""

    def __init__(self, data: str | None, assets: str | None) -> None:
        program = shutil.which(os.environ.get("LINTEL_PROGRAM") or "lintel")
        if program is None:
            sys.exit(
                "error: there is no `lintel` on the path; install it, or give --server"
            )
        flags = ["--listen", "127.0.0.1:0", "--http", "127.0.0.1:0"]
        flags += ["--data", data] if data else ["--in-memory"]
        flags += ["--assets", assets] if assets else []
        self._process = subprocess.Popen(
            [program, "serve", *flags],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=_end_with_parent,
        )
        greeting = self._process.stdout.readline() if self._process.stdout else ""
        found = re.search(r"listening on (\S+),.*?(http://[^/\s]+)", greeting)
        if found is None:
            self.__exit__()
            sys.exit(f"error: {program} did not start to serve")
        self.address, self.viewer = found.groups()

    def __enter__(self) -> "PrivateServer":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.terminate()
        self._process.communicate()
