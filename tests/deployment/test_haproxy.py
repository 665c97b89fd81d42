"""HAProxy before two servers that share nothing, so each shows what it was sent."""

import os
import signal
import time
from collections.abc import Iterator

import pytest

import lintel
from programs import (
    DEPLOY,
    PROGRAM,
    Server,
    fetch,
    free_ports,
    run,
    running,
    serving,
    wait_until,
)

CONFIG = DEPLOY / "haproxy.cfg"
NAMES = [f"session-{number}" for number in range(32)]


@pytest.fixture
def replicas() -> Iterator[list[Server]]:
    command = (PROGRAM, "serve", "--in-memory")
    with serving(*command) as first, serving(*command) as second:
        yield [first, second]


@pytest.fixture
def proxy(replicas: list[Server]) -> Iterator[Server]:
    grpc, http = (f"127.0.0.1:{port}" for port in free_ports(2))
    env = {**os.environ, "LINTEL_BIND_GRPC": grpc, "LINTEL_BIND_HTTP": http}
    for number, replica in enumerate(replicas, 1):
        env[f"LINTEL_HOST_{number}"] = "127.0.0.1"
        env[f"LINTEL_GRPC_PORT_{number}"] = replica.grpc.split(":")[1]
        env[f"LINTEL_HTTP_PORT_{number}"] = replica.http.split(":")[1]
    run("haproxy", "-c", "-f", CONFIG, env=env)
    with running("haproxy", "-db", "-f", CONFIG, env=env) as process:
        wait_until(lambda: fetch(http, "/readyz"), process)
        yield Server(process, grpc, http)


def count_sessions(http: str, name: str) -> int:
    """Those of the server that the name leads to."""
    metrics = fetch(http, "/metrics", {"x-lintel-session": name})
    return int(metrics.split("\nlintel_sessions ")[1].split()[0])


def test_both_ports_send_a_session_to_one_replica(
    proxy: Server, replicas: list[Server]
) -> None:
    with lintel.Client(proxy.grpc) as client:
        for name in NAMES:
            before = count_sessions(proxy.http, name)
            client.create_session(name)
            assert count_sessions(proxy.http, name) == before + 1
        assert [client.get_session(name).id for name in NAMES] == NAMES
    assert (
        min(count_sessions(replica.http, "") for replica in replicas) >= len(NAMES) / 4
    )


def test_calls_to_a_frozen_replica_are_cut_and_go_elsewhere(
    proxy: Server, replicas: list[Server]
) -> None:
    replicas[0].process.send_signal(signal.SIGSTOP)
    start = time.monotonic()
    with pytest.raises(OSError, match=r"50\d|closed"):
        [count_sessions(proxy.http, name) for name in NAMES]
    assert time.monotonic() - start < 5
    assert {count_sessions(proxy.http, name) for name in NAMES} == {0}
