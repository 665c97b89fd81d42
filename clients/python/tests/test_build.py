import asyncio
import itertools
import json
from concurrent.futures import ThreadPoolExecutor

import grpc
import pytest
from support import HOUSE, Relay, large_mesh

import lintel
from lintel.v1.service_pb2 import BuildResponse
from lintel.v1.service_pb2_grpc import (
    SceneServiceServicer,
    add_SceneServiceServicer_to_server,
)


def test_a_file_is_built_as_a_session_would_be(client: lintel.Client) -> None:
    before = client.list_sessions()
    built = client.build(HOUSE, compress=True)
    assert client.list_sessions() == before
    assert built.content == client.import_session(HOUSE).export(compress=True)


def test_units_are_converted_and_warnings_returned(client: lintel.Client) -> None:
    wall = {"id": "w", "parent": "l", "wall": {"start": {}, "end": {"x": 400}}}
    point = {"id": "p", "parent": "l", "wall": {"start": {}, "end": {}}}
    scene = json.dumps({"nodes": [{"id": "l", "level": {}}, wall, point]}).encode()
    nodes = json.loads(client.build(scene, "lintel.json", units="cm").content)["nodes"]
    assert next(n for n in nodes if n["id"] == "w")["wall"]["end"] == {"x": 4}
    assert [warning.nodes for warning in client.build(scene).warnings] == [["p"]]


def test_a_large_file_survives_a_break(session: lintel.Session, relay: Relay) -> None:
    session.apply(large_mesh("m"))
    file = session.export("lintel")
    with lintel.Client(relay.address, wait_for_server=True) as client:
        relay.cut_after(len(file) // 2)
        assert client.build(file, "lintel").content == file
    assert relay.connections == 2


def test_asyncio_builds_too(session: lintel.Session, relay: Relay) -> None:
    session.apply(large_mesh("m"))
    file = session.export("lintel")

    async def build() -> lintel.Built:
        async with lintel.aio.Client(relay.address, wait_for_server=True) as client:
            relay.cut_after(len(file) // 2)
            with pytest.raises(lintel.InvalidError):
                await client.build(b"{" * len(file))
            return await client.build(file, "lintel")

    assert asyncio.run(build()).content == file


def test_a_write_that_fails_inside_grpc_is_tried_again() -> None:
    """A broken connection gives this status only by a race, so a server gives it."""
    calls = itertools.count()

    class Flaky(SceneServiceServicer):
        def Build(self, _requests, context):  # noqa: N802
            if next(calls) == 0:
                context.abort(grpc.StatusCode.INTERNAL, "Internal error from Core")
            yield BuildResponse(data=b"built")

    async def build(port: int) -> lintel.Built:
        async with lintel.aio.Client(f"127.0.0.1:{port}") as client:
            return await client.build(b"{}")

    with ThreadPoolExecutor() as threads:
        server = grpc.server(threads)
        add_SceneServiceServicer_to_server(Flaky(), server)
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        try:
            assert asyncio.run(build(port)).content == b"built"
        finally:
            server.stop(None).wait()


@pytest.mark.parametrize("file", [b"", b"{"])
def test_what_is_no_scene_is_invalid(client: lintel.Client, file: bytes) -> None:
    with pytest.raises(lintel.InvalidError):
        client.build(file)
