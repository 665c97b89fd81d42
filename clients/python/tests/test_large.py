from typing import Any

import pytest
from support import Relay, contents, large_mesh

import lintel
from lintel._transport import Transport

MIB = 1 << 20


def test_a_large_mesh_goes_up_and_comes_down(session: lintel.Session) -> None:
    [edit] = edits = large_mesh("m")
    assert edit.ByteSize() > MIB
    session.apply(edits)
    node = session.snapshot(authored=True).nodes["m"]
    assert node.authored == edit.create
    assert node.parts[0].mesh.triangles.shape == (25_000, 3)


def test_a_large_file_is_exported_and_imported(
    client: lintel.Client, session: lintel.Session
) -> None:
    session.apply(large_mesh("m"))
    file = session.export("lintel")
    assert len(file) > MIB
    assert client.import_session(file).export("lintel") == file


def test_a_large_file_is_synced_across_a_break(
    session: lintel.Session, relayed: lintel.Session, relay: Relay
) -> None:
    draft = session.fork()
    draft.apply(large_mesh("m"))
    file = draft.export("lintel")
    relay.cut_after(3 * MIB // 2)
    assert relayed.sync(file).revision == 2
    assert (session.export("lintel"), relay.connections) == (file, 2)
    session.delete()
    with pytest.raises(lintel.NotFoundError, match="no session"):
        session.sync(file)


def test_a_large_answer_is_merged(client: lintel.Client) -> None:
    session = client.create_session()
    with session.batch() as batch:
        for index in range(3000):
            batch.create(f"{index:0250}", box={}, name="x" * 250)
    rows = session.quantities(["node"])
    assert sum(row.ByteSize() for row in rows) > MIB
    assert [int(row.node) for row in rows] == list(range(3000))


def test_a_large_inverse_is_fetched(session: lintel.Session) -> None:
    session.apply(large_mesh("m"))
    with session.batch(inverse=True) as batch:
        batch.delete("m")
    assert batch.result.inverse[0].create == next(iter(large_mesh("m"))).create


def test_large_content_survives_a_break_in_the_middle(
    session: lintel.Session, relayed: lintel.Session, relay: Relay
) -> None:
    relay.cut_after(3 * MIB // 2)
    assert relayed.apply(large_mesh("m")).revision == 2
    relay.cut_after(3 * MIB // 2)
    assert contents(relayed.snapshot()) == contents(session.snapshot())
    relay.cut_after(3 * MIB // 2)
    assert relayed.export("lintel") == session.export("lintel")
    assert relay.connections == 4


@pytest.mark.parametrize("lost_at", ["Upload", "Apply", "CreateSession"])
def test_uploads_name_their_session_and_start_again_if_lost(
    lost_at: str,
    client: lintel.Client,
    session: lintel.Session,
    monkeypatch: pytest.MonkeyPatch,
) -> None:
    start, losses, beginnings = Transport.start, [lost_at], []

    def spoil(self: Transport, method: str, request: Any, **options: Any) -> Any:
        if method == "Upload":
            named = dict(options["metadata"])["x-lintel-session"]
            if request.offset == 0:
                beginnings.append(named)
            assert named == beginnings[-1]
        if method in losses and request.upload_id:
            request.upload_id = losses.pop()
        return start(self, method, request, **options)

    monkeypatch.setattr(Transport, "start", spoil)
    assert session.apply(large_mesh("m")).revision == 2
    file = session.export("lintel")
    copy = client.import_session(file)
    assert copy.export("lintel") == file
    repeated = copy if lost_at == "CreateSession" else session
    assert beginnings == [session.id, repeated.id, copy.id]


def test_a_large_batch_for_a_deleted_session_is_not_repeated(
    session: lintel.Session,
) -> None:
    session.delete()
    with pytest.raises(lintel.NotFoundError, match="no session"):
        session.apply(large_mesh("m"))
