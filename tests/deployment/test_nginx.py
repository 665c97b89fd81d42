"""The C++ and Python clients behind nginx, with the settings that the manual gives.

The command line stands for the C++ client, on which it is built.
"""

import asyncio
import http.client
import json
import re
import signal
import socket
import subprocess
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import grpc
import pytest

import lintel
from lintel.v1.service_pb2 import Session, WatchRequest
from lintel.v1.service_pb2_grpc import (
    SceneServiceServicer,
    add_SceneServiceServicer_to_server,
)
from lintel.v1.update_pb2 import SceneUpdate
from programs import (
    PROGRAM,
    REPOSITORY,
    CommandError,
    Server,
    Word,
    free_ports,
    run,
    running,
    wait_until,
)
from relay import Relay, relaying
from round_trip import load_the_viewer

CAPPED = ("prlimit", f"--data={2 << 30}", "--cpu=60")
# Every reply that lists the scene's boxes is several times longer than this.
MID_REPLY = 30_000
BOXES = 500
each_signal = pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM], ids=repr)

# This lets nginx run in the foreground, as any user, and write only in its own folder.
FRAME = """
daemon off;
master_process off;
pid nginx.pid;
events {}
http {
    access_log off;
    client_body_temp_path body;
    proxy_temp_path proxy;
    fastcgi_temp_path fastcgi;
    uwsgi_temp_path uwsgi;
    scgi_temp_path scgi;
    include lintel.conf;
}
"""


def free_addresses() -> list[str]:
    return [f"127.0.0.1:{port}" for port in free_ports(2)]


def accepts(address: str) -> bool:
    host, port = address.split(":")
    with socket.create_connection((host, int(port))):
        return True


@contextmanager
def nginx_before(grpc_target: str, http_target: str, folder: Path) -> Iterator[Server]:
    """Runs nginx with the manual's settings, in which only the addresses change."""
    manual = (REPOSITORY / "docs" / "deployment.md").read_text()
    [settings] = re.findall(r"```nginx\n(.*?)```", manual, re.DOTALL)
    own = free_addresses()
    addresses = {
        "8450": own[0],
        "8451": own[1],
        "7450": grpc_target,
        "7451": http_target,
    }
    settings = re.sub(r"127\.0\.0\.1:(\d+)", lambda old: addresses[old[1]], settings)
    (folder / "lintel.conf").write_text(settings)
    (folder / "nginx.conf").write_text(FRAME)
    flags = ("-p", folder, "-c", "nginx.conf", "-e", "stderr")
    with running(*CAPPED, "nginx", *flags) as process:
        wait_until(lambda: all(map(accepts, own)), process)
        yield Server(process, *own)


class StoredServer:
    """A server that keeps its data and its ports across restarts."""

    def __init__(self, data: Path, cleanup: ExitStack) -> None:
        self.grpc, self.http = free_addresses()
        self._flags = (f"--data={data}", f"--listen={self.grpc}", f"--http={self.http}")
        self._cleanup = cleanup
        self._start()

    def restart(self, how: signal.Signals = signal.SIGKILL) -> None:
        self._process.send_signal(how)
        self._process.wait(timeout=30)
        self._start()

    def _start(self) -> None:
        command = (*CAPPED, PROGRAM, "serve", *self._flags)
        self._process = self._cleanup.enter_context(
            running(*command, stdout=subprocess.PIPE)
        )
        assert b"listening" in self._process.stdout.readline()


@pytest.fixture
def server(tmp_path: Path) -> Iterator[StoredServer]:
    with ExitStack() as cleanup:
        yield StoredServer(tmp_path / "data", cleanup)


@pytest.fixture
def relay(server: StoredServer) -> Iterator[Relay]:
    """Stands between nginx and the server, to break a reply at a chosen byte."""
    with relaying(server.grpc) as relay:
        yield relay


@pytest.fixture
def proxy(server: StoredServer, relay: Relay, tmp_path: Path) -> Iterator[Server]:
    with nginx_before(relay.address, server.http, tmp_path) as proxy:
        yield proxy


@pytest.fixture
def session(proxy: Server) -> Iterator[lintel.Session]:
    """The session "s", at revision 1, with many boxes in the group "boxes"."""
    with lintel.Client(proxy.grpc, timeout=30) as client:
        session = client.create_session("s")
        with session.batch() as batch:
            batch.create("boxes", group={})
            for number in range(BOXES):
                batch.create(f"box{number}", "boxes", box={}, name="box " * 50)
        yield session


def cli(proxy: Server, *words: Word) -> str:
    return run(*CAPPED, PROGRAM, *words, "--server", proxy.grpc, timeout=30)


@contextmanager
def started_cli(proxy: Server, *words: Word) -> Iterator[subprocess.Popen]:
    command = ("timeout", "60", *CAPPED, PROGRAM, *words, "--server", proxy.grpc)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with running(*command, **pipes, text=True, bufsize=1) as process:
        yield process


def next_json(process: subprocess.Popen) -> dict:
    line = process.stdout.readline()
    assert line, "the command has ended"
    return json.loads(line)


def send(editor: subprocess.Popen, edit: dict, **fields: object) -> int:
    """Has `lintel edit` apply one edit, and returns the new revision."""
    print(json.dumps({"edits": [edit], **fields}), file=editor.stdin)
    reply = next_json(editor)
    assert "error" not in reply
    return int(reply["revision"])


def create(id: str) -> dict:
    return {"create": {"id": id, "group": {}}}


@each_signal
def test_watches_and_edits_outlast_restarts(
    server: StoredServer, proxy: Server, session: lintel.Session, how: signal.Signals
) -> None:
    with (
        started_cli(proxy, "watch", "s", "--json") as viewer,
        started_cli(proxy, "edit", "s") as editor,
        session.watch() as watch,
    ):
        for revision in (2, 3, 4):
            assert send(editor, create(f"g{revision}")) == revision
            while int(next_json(viewer)["revision"]) < revision:
                pass
            while watch.mirror.revision < revision:
                next(watch)
            server.restart(how)
        assert {node.id for node in watch.mirror.roots} == {"boxes", "g2", "g3", "g4"}


def test_cpp_batch_whose_reply_is_cut_is_applied_once(
    server: StoredServer, relay: Relay, proxy: Server, session: lintel.Session
) -> None:
    with started_cli(proxy, "edit", "s") as editor:
        relay.cut_after(MID_REPLY, server.restart)
        assert send(editor, {"delete": {"id": "boxes"}}, returnInverse=True) == 2
        assert send(editor, create("g")) == 3
    assert (relay.cuts, session.info().revision) == (1, 3)


def test_python_batch_whose_reply_is_cut_is_applied_once(
    server: StoredServer, relay: Relay, session: lintel.Session
) -> None:
    edits = lintel.Edits()
    edits.delete("boxes")
    relay.cut_after(MID_REPLY, server.restart)
    result = session.apply(edits, inverse=True)
    assert (relay.cuts, result.revision, session.info().revision) == (1, 2, 2)
    session.apply(result.inverse)
    assert len(session.query("Box")) == BOXES


@pytest.mark.usefixtures("session")
def test_cpp_reads_that_are_cut_start_again(
    server: StoredServer, relay: Relay, proxy: Server, tmp_path: Path
) -> None:
    def export() -> bytes:
        cli(proxy, "export", "s", "-o", tmp_path / "s.glb")
        return (tmp_path / "s.glb").read_bytes()

    def snapshot() -> int:
        return len(json.loads(cli(proxy, "watch", "s", "--once", "--json"))["nodes"])

    for cuts, read in enumerate(
        [export, snapshot, lambda: cli(proxy, "query", "s", "Box")], 1
    ):
        whole = read()
        relay.cut_after(MID_REPLY, server.restart)
        assert (read(), relay.cuts) == (whole, cuts)


def test_python_reads_that_are_cut_start_again(
    server: StoredServer, relay: Relay, proxy: Server, session: lintel.Session
) -> None:
    async def export_with_asyncio() -> bytes:
        async with lintel.aio.Client(proxy.grpc, timeout=30) as client:
            return await (await client.get_session("s")).export()

    reads = [
        session.export,
        lambda: set(session.snapshot().nodes),
        lambda: session.query("Box"),
        lambda: asyncio.run(export_with_asyncio()),
    ]
    for cuts, read in enumerate(reads, 1):
        whole = read()
        relay.cut_after(MID_REPLY, server.restart)
        assert (read(), relay.cuts) == (whole, cuts)


@pytest.mark.usefixtures("session")
@each_signal
def test_an_idle_edit_stream_does_not_use_up_its_patience(
    server: StoredServer, relay: Relay, proxy: Server, how: signal.Signals
) -> None:
    patience = 2
    with started_cli(proxy, "edit", "s", f"--wait={patience}s") as editor:
        assert send(editor, create("before")) == 2
        server.restart(how)
        # The passing of this time is what is tested.
        time.sleep(patience + 0.5)
        relay.cut_after(0)
        assert send(editor, create("after")) == 3
    assert relay.cuts == 1


@pytest.mark.usefixtures("session")
def test_an_edit_stream_may_carry_any_amount(proxy: Server) -> None:
    """By default, nginx ends a call whose messages add up to 1 MiB."""
    mesh = {"positions": [0, 0, 0, 1, 0, 0, 0, 1, 0] * 20_000}
    with started_cli(proxy, "edit", "s", "--wait=0s") as editor:
        for revision in (2, 3, 4):
            edit = {"create": {"id": f"m{revision}", "mesh": mesh}}
            assert send(editor, edit) == revision


def test_browsers_get_the_viewer_and_each_update_at_once(
    proxy: Server, session: lintel.Session
) -> None:
    load_the_viewer(proxy.http)
    request = WatchRequest(session_id="s").SerializeToString()
    body = len(request).to_bytes(5, "big") + request
    headers = {
        "content-type": "application/grpc-web+proto",
        "origin": f"http://{proxy.http}",
    }
    with closing(http.client.HTTPConnection(proxy.http, timeout=30)) as connection:
        connection.request("POST", "/lintel.v1.SceneService/Watch", body, headers)
        response = connection.getresponse()
        assert response.status == 200
        for revision in (1, 2):
            size = int.from_bytes(response.read(5), "big")
            assert SceneUpdate.FromString(response.read(size)).revision == revision
            with session.batch() as batch:
                batch.create(f"g{revision}", group={})


class Faulty(SceneServiceServicer):
    """Ends calls with INTERNAL, which the real server cannot be made to do."""

    def __init__(self) -> None:
        self.failures = 0

    def GetSession(self, request, _context):  # noqa: N802
        return Session(id=request.session_id)

    def Watch(self, request, context):  # noqa: N802
        yield SceneUpdate(reset=True)
        self._fail(request, context)

    def _fail(self, _request, context):
        self.failures += 1
        # The third failure is of another kind, which ends a client that retries.
        codes = grpc.StatusCode
        context.abort(codes.INTERNAL if self.failures < 3 else codes.DATA_LOSS, "a bug")

    Query = Export = Edit = _fail


@pytest.fixture
def faulty(tmp_path: Path) -> Iterator[tuple[Faulty, Server]]:
    with ThreadPoolExecutor() as threads:
        service, server = Faulty(), grpc.server(threads)
        add_SceneServiceServicer_to_server(service, server)
        address = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
        server.start()
        try:
            with nginx_before(address, address, tmp_path) as proxy:
                yield service, proxy
        finally:
            server.stop(None).wait()


@pytest.mark.parametrize(
    "words",
    [
        ["watch", "s"],
        ["query", "s", "Box"],
        ["edit", "s", REPOSITORY / "examples" / "edits.jsonl"],
    ],
    ids=lambda words: words[0],
)
def test_cpp_does_not_retry_the_servers_own_internal(
    faulty: tuple[Faulty, Server], words: list[Word]
) -> None:
    service, proxy = faulty
    with pytest.raises(CommandError, match="a bug"):
        cli(proxy, *words)
    assert service.failures == 1


@pytest.mark.parametrize("method", ["snapshot", "query", "export"])
def test_python_does_not_retry_the_servers_own_internal(
    faulty: tuple[Faulty, Server], method: str
) -> None:
    service, proxy = faulty
    with (
        lintel.Client(proxy.grpc) as client,
        pytest.raises(lintel.LintelError, match=r"^a bug$"),
    ):
        getattr(client.get_session("s"), method)()
    assert service.failures == 1
