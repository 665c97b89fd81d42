"""Running real programs on loopback."""

import os
import re
import signal
import socket
import subprocess
import time
import urllib.request
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[2]
DEPLOY = REPOSITORY / "deploy"
RELEASE = DEPLOY / "release"
HOUSE = REPOSITORY / "examples" / "house.lintel.json"
PROGRAM = Path(os.environ["LINTEL_PROGRAM"]).resolve()

Word = str | Path


class CommandError(Exception):
    """Its text is all that the command printed."""


def run(*command: Word, **options) -> str:
    """Returns the standard output."""
    result = subprocess.run(command, capture_output=True, text=True, **options)
    if result.returncode != 0:
        raise CommandError(f"{result.stdout}{result.stderr}exit {result.returncode}")
    return result.stdout


@contextmanager
def running(*command: Word, **options) -> Iterator[subprocess.Popen]:
    """Kills it afterwards, with its children."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


def wait_until(condition: Callable[[], object], process: subprocess.Popen) -> None:
    """Until `condition` is true and raises nothing, or the process ends."""
    deadline = time.monotonic() + 120
    while True:
        with suppress(OSError, CommandError):
            if condition():
                return
        assert process.poll() is None, f"{process.args[0]} has ended"
        assert time.monotonic() < deadline, f"waited too long for {process.args[0]}"
        time.sleep(0.05)


def free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
        return [stack.enter_context(held).getsockname()[1] for held in sockets]


def fetch(address: str, path: str, headers: dict[str, str] | None = None) -> str:
    request = urllib.request.Request(f"http://{address}{path}", headers=headers or {})
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    try:
        with direct.open(request, timeout=30) as response:
            return response.read().decode()
    except urllib.error.HTTPError as error:
        error.close()
        raise


@dataclass
class Server:
    process: subprocess.Popen
    grpc: str
    http: str


@contextmanager
def serving(*command: Word, **options) -> Iterator[Server]:
    """Runs a command that ends in `lintel serve` and any flags, on free ports."""
    ports = ("--listen=127.0.0.1:0", "--http=127.0.0.1:0")
    with running(*command, *ports, stdout=subprocess.PIPE, **options) as process:
        greeting = process.stdout.readline().decode()
        match = re.search(r"listening on (\S+),.* http://([^/]+)", greeting)
        assert match, f"the server did not start: {greeting}"
        yield Server(process, *match.groups())


def version() -> str:
    return run(PROGRAM, "--version").split()[1]


def unknown_variables(names: list[str]) -> set[str]:
    """Those that begin with LINTEL_, and which the server would silently ignore."""
    known = re.findall(r"Env:(\w+)", run(PROGRAM, "serve", "--help"))
    return {name for name in names if name.startswith("LINTEL_")} - set(known)
