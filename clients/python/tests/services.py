"""A Dask cluster and an S3 server: real programs, on free ports of loopback."""

import json
import shutil
import socket
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from rebuilding import environment, started, until

_DASK = (sys.executable, "-m", "dask")
_LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard")
_HTTP = ("--dashboard-address", "127.0.0.1:0")


@dataclass
class Cluster:
    address: str
    scheduler: subprocess.Popen[str]
    workers: list[subprocess.Popen[str]]


@contextmanager
def dask_cluster(folder: Path, env: Mapping[str, str]) -> Iterator[Cluster]:
    """Two workers of one thread. Nothing restarts one that is killed."""
    log = folder / "scheduler.log"
    port = _free_ports(1)[0]
    address = f"tcp://127.0.0.1:{port}"
    common = (*_LOOPBACK, *_HTTP)
    with ExitStack() as stack:
        stderr = stack.enter_context(log.open("w"))
        command = (*_DASK, "scheduler", *common, "--port", str(port))
        scheduler = stack.enter_context(started(*command, env=env, stderr=stderr))
        flags = ("--no-nanny", "--nthreads", "1", "--local-directory", folder)
        command = (*_DASK, "worker", address, *common, *flags)
        workers = [stack.enter_context(started(*command, env=env)) for _ in range(2)]
        until(lambda: log.read_text().count("Starting worker compute stream") == 2)
        yield Cluster(address, scheduler, workers)


def is_building(worker: subprocess.Popen[str]) -> bool:
    """Whether it has started a program."""
    with suppress(OSError):
        threads = Path(f"/proc/{worker.pid}/task").iterdir()
        return any((thread / "children").read_text() for thread in threads)
    return False


@contextmanager
def s3_server(folder: Path) -> Iterator[dict[str, str]]:
    """Yields the environment of a process that uses it."""
    weed = shutil.which("weed")
    assert weed, "put SeaweedFS's `weed` on PATH"
    key = {"accessKey": "tester", "secretKey": "only-for-tests"}
    user = {"name": "tester", "credentials": [key], "actions": ["Admin"]}
    (folder / "s3.json").write_text(json.dumps({"identities": [user]}))
    parts = ("master", "volume", "filer", "s3")
    names = [f"{part}.port{kind}" for part in parts for kind in ("", ".grpc")]
    ports = dict(zip(names, _free_ports(len(names)), strict=True))
    with started(
        *(weed, "server", "-s3", "-s3.config=s3.json", "-dir=."),
        *("-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false"),
        *("-filer.localSocket=filer.sock", "-s3.localSocket=s3.sock"),
        *("-s3.port.iceberg=0", "-volume.max=100", "-volume.minFreeSpace=0"),
        *("-master.volumeSizeLimitMB=64", "-master.electionTimeout=500ms"),
        *(f"-{name}={port}" for name, port in ports.items()),
        cwd=folder,
    ) as server:
        until(lambda: server.poll() is not None or _listens(ports["s3.port"]))
        assert server.poll() is None, "SeaweedFS did not start"
        yield environment(
            AWS_ENDPOINT_URL=f"http://127.0.0.1:{ports['s3.port']}",
            AWS_ACCESS_KEY_ID=key["accessKey"],
            AWS_SECRET_ACCESS_KEY=key["secretKey"],
            AWS_DEFAULT_REGION="us-east-1",
        )


def _free_ports(count: int) -> list[int]:
    with ExitStack() as stack:
        held = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
        return [stack.enter_context(each).getsockname()[1] for each in held]


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
