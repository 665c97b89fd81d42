import os
from collections.abc import Iterator

import pytest

from programs import PROGRAM, Server, serving


@pytest.fixture(scope="session", autouse=True)
def _no_variables() -> Iterator[None]:
    """The user's own settings would lead the programs to other servers."""
    with pytest.MonkeyPatch.context() as patch:
        for name in set(os.environ) - {"LINTEL_CACHE"}:
            if name.startswith(
                ("LINTEL_", "PG", "ETCD_", "DOCKER_", "COMPOSE_", "OTEL_")
            ):
                patch.delenv(name)
        patch.setenv("no_proxy", "127.0.0.1")
        yield


@pytest.fixture
def server() -> Iterator[Server]:
    with serving(PROGRAM, "serve", "--in-memory") as server:
        yield server
