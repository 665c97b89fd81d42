import asyncio
import subprocess
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import grpc
import pytest
from support import Server, one_group, one_wall

import lintel
from lintel.v1 import service_pb2, service_pb2_grpc

SECRET = "0123456789abcdef"


def test_no_server_says_how_to_start_one(dead_address: str) -> None:
    with (
        lintel.Client(dead_address, patience=float("inf")) as client,
        pytest.raises(lintel.UnavailableError, match=f"{dead_address}.*`lintel serve`"),
    ):
        client.list_sessions()


def test_asyncio_does_not_wait_for_a_wrong_address_either(dead_address: str) -> None:
    async def main() -> None:
        async with lintel.aio.Client(dead_address, patience=float("inf")) as client:
            await client.list_sessions()

    with pytest.raises(lintel.UnavailableError, match="no server answers"):
        asyncio.run(main())


class Takeover(service_pb2_grpc.SceneServiceServicer):
    """Refuses its first calls, as a replica does while a session changes owner."""

    refusals = 3

    def GetSession(  # noqa: N802
        self, request: service_pb2.GetSessionRequest, context: grpc.ServicerContext
    ) -> service_pb2.Session:
        if self.refusals:
            self.refusals -= 1
            context.abort(grpc.StatusCode.UNAVAILABLE, "it is changing owner")
        return service_pb2.Session(id=request.session_id)


@pytest.fixture
def busy_address() -> Iterator[str]:
    with ThreadPoolExecutor(1) as pool:
        server = grpc.server(pool)
        service_pb2_grpc.add_SceneServiceServicer_to_server(Takeover(), server)
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        yield f"127.0.0.1:{port}"
        server.stop(None).wait()


def test_a_first_call_outlasts_a_takeover(busy_address: str) -> None:
    with lintel.Client(busy_address) as client:
        assert client.get_session("s").id == "s"


def test_a_first_call_by_asyncio_outlasts_a_takeover(busy_address: str) -> None:
    async def main() -> str:
        async with lintel.aio.Client(busy_address) as client:
            return (await client.get_session("s")).id

    assert asyncio.run(main()) == "s"


def test_loopback_ignores_a_proxy(
    server: Server, dead_address: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    monkeypatch.setenv("grpc_proxy", f"http://{dead_address}")
    monkeypatch.setenv("no_grpc_proxy", "")
    monkeypatch.setenv("LINTEL_SERVER", server.address)
    with lintel.Client() as client:
        assert client.list_plugins()


def test_wrong_settings_are_explained(dead_address: str) -> None:
    with pytest.raises(lintel.InvalidError, match="HOST:PORT"):
        lintel.Client(f"http://{dead_address}")
    with pytest.raises(lintel.InvalidError, match="one line"):
        lintel.Client(dead_address, token="a\nb")
    with pytest.raises(lintel.InvalidError, match="both cert and key"):
        lintel.Client(dead_address, cert=__file__)


def test_a_closed_client_says_so(client: lintel.Client) -> None:
    client.close()
    with pytest.raises(lintel.LintelError, match="closed"):
        client.list_sessions()


def test_tokens_give_rights(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    (tokens := tmp_path / "tokens").write_text(f"token {SECRET} acme admin\n")
    (key := tmp_path / "key").write_text(2 * SECRET)
    with Server("--in-memory", "--tokens", tokens, "--signing-key", key) as server:
        with (
            lintel.Client(server.address) as stranger,
            pytest.raises(lintel.AccessError, match="LINTEL_TOKEN"),
        ):
            stranger.list_sessions()
        monkeypatch.setenv("LINTEL_TOKEN", f"{SECRET}\n")
        with lintel.Client(server.address) as owner:
            session = owner.create_session("s")
            view, edit = session.create_token(), session.create_token("edit", ttl=600)
        with lintel.Client(server.address, token=edit) as editor:
            editor.get_session("s").apply(one_wall())
        with lintel.Client(server.address, token=view) as viewer:
            session = viewer.get_session("s")
            assert "w" in session.snapshot().nodes
            with pytest.raises(lintel.AccessError):
                session.apply(one_group("g"))


def test_mutual_tls(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    command = (
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 "
        "-subj /CN=test -addext subjectAltName=IP:127.0.0.1 -keyout key -out cert"
    )
    subprocess.run(command.split(), cwd=tmp_path, check=True)
    cert, key = tmp_path / "cert", tmp_path / "key"
    flags = ("--tls-cert", cert, "--tls-key", key, "--tls-client-ca", cert)
    with Server("--in-memory", *flags) as server:
        monkeypatch.setenv("LINTEL_CA", str(cert))
        with lintel.Client(server.address, cert=cert, key=key) as client:
            assert client.list_sessions() == []
        with (
            lintel.Client(server.address, tls=False) as client,
            pytest.raises(lintel.UnavailableError, match="TLS"),
        ):
            client.list_sessions()


def test_a_limit_is_named() -> None:
    with (
        Server("--in-memory", "--max-sessions", "1") as server,
        lintel.Client(server.address) as client,
    ):
        client.create_session()
        with pytest.raises(lintel.LimitError, match="max-sessions"):
            client.create_session()
