import os
import socket
from collections.abc import Iterator
from pathlib import Path

import pytest
from support import Relay, Server, one_wall

import lintel


@pytest.fixture(autouse=True)
def _no_variables(monkeypatch: pytest.MonkeyPatch) -> None:
    for name in [name for name in os.environ if name.startswith("LINTEL_")]:
        monkeypatch.delenv(name)


@pytest.fixture(scope="session")
def server() -> Iterator[Server]:
    with Server("--in-memory") as server:
        yield server


@pytest.fixture
def stored_server(tmp_path: Path) -> Iterator[Server]:
    """One that a test may restart."""
    with Server("--data", tmp_path / "data") as server:
        yield server


@pytest.fixture
def relay(server: Server) -> Iterator[Relay]:
    with Relay(server) as relay:
        yield relay


@pytest.fixture
def dead_address() -> Iterator[str]:
    """A port that is held, so that nothing can listen on it."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture
def client(server: Server) -> Iterator[lintel.Client]:
    with lintel.Client(server.address) as client:
        yield client


@pytest.fixture
def session(client: lintel.Client) -> lintel.Session:
    """It has `one_wall`, at revision 1."""
    session = client.create_session()
    session.apply(one_wall())
    return session


@pytest.fixture
def relayed(relay: Relay, session: lintel.Session) -> Iterator[lintel.Session]:
    """The same session, through the relay."""
    with lintel.Client(relay.address) as client:
        yield client.get_session(session.id)
