import io
import json
from datetime import timedelta
from pathlib import Path

import pytest
from support import HOUSE, one_group

import lintel


def test_a_session_is_created_found_and_deleted(client: lintel.Client) -> None:
    session = client.create_session("mine", labels={"team": "a"}, ephemeral=True)
    info = client.get_session("mine").info()
    assert (info.id, dict(info.labels), info.ephemeral) == ("mine", {"team": "a"}, True)
    with pytest.raises(lintel.AlreadyExistsError, match="mine"):
        client.create_session("mine")
    session.delete()
    with pytest.raises(lintel.NotFoundError, match="mine"):
        client.get_session("mine")
    with pytest.raises(lintel.NotFoundError):
        session.delete()


def test_an_id_that_no_header_can_carry_is_refused(client: lintel.Client) -> None:
    with pytest.raises(lintel.InvalidError, match="letters, digits"):
        client.create_session("küche\n")


def test_a_list_spans_pages(client: lintel.Client) -> None:
    ids = [client.create_session(labels={"many": "yes"}).id for _ in range(101)]
    listed = client.list_sessions(labels={"many": "yes"})
    assert [info.id for info in listed] == sorted(ids)


def test_labels_merge_and_expiry_changes(session: lintel.Session) -> None:
    session.update(labels={"a": "1", "b": "2"}, ttl=timedelta(hours=1))
    info = session.update(labels={"a": ""})
    assert info.labels == {"b": "2"}
    assert info.HasField("expire_time")
    assert not session.update(never_expire=True).HasField("expire_time")


def test_a_fork_goes_its_own_way(session: lintel.Session) -> None:
    fork = session.fork(ttl=3600)
    fork.apply(one_group("g"))
    assert (session.info().node_count, fork.info().node_count) == (2, 3)


def test_a_scene_is_imported_from_a_path_bytes_or_a_file(client: lintel.Client) -> None:
    content = HOUSE.read_bytes()
    sessions = [
        client.import_session(HOUSE),
        client.import_session(str(HOUSE)),
        client.import_session(content),
        client.import_session(io.BytesIO(content)),
    ]
    count = len(json.loads(content)["nodes"])
    assert [session.info().node_count for session in sessions] == [count] * 4


def test_an_import_converts_units_and_warns(client: lintel.Client) -> None:
    nodes = [
        {"id": "a", "level": {"height": 300}},
        {"id": "b", "parent": "missing", "group": {}},
    ]
    session = client.import_session(json.dumps({"nodes": nodes}).encode(), units="cm")
    assert session.query("Level")[0].authored.level.height == pytest.approx(3)
    assert [warning.code for warning in session.warnings] == ["orphan"]


def test_a_file_that_is_no_scene_is_refused(client: lintel.Client) -> None:
    with pytest.raises(lintel.InvalidError, match="no scene"):
        client.import_session(b"hello")


@pytest.mark.parametrize(
    ("name", "start"), [("a.glb", b"glTF"), ("a.GLB", b"glTF"), ("a.lintel.json", b"{")]
)
def test_the_name_picks_the_format(
    session: lintel.Session, tmp_path: Path, name: str, start: bytes
) -> None:
    session.save(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)
    assert [path.name for path in tmp_path.iterdir()] == [name]


def test_a_failed_save_leaves_the_folder_as_it_was(
    session: lintel.Session, tmp_path: Path
) -> None:
    (tmp_path / "folder.glb").mkdir()
    (tmp_path / "old.glb").write_text("old")
    with pytest.raises(lintel.InvalidError, match=r"must end in one of \.glb"):
        session.save(tmp_path / "a.gltf")
    with pytest.raises(IsADirectoryError, match=r"folder\.glb"):
        session.save(tmp_path / "folder.glb")
    session.delete()
    with pytest.raises(lintel.NotFoundError):
        session.save(tmp_path / "old.glb")
    assert (tmp_path / "old.glb").read_text() == "old"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["folder.glb", "old.glb"]


def test_a_query_spans_pages(session: lintel.Session) -> None:
    ids = [f"g{index:04}" for index in range(1500)]
    with session.batch() as batch:
        for id in ids:
            batch.create(id, "ground", group={})
    assert [node.id for node in session.query("Group", subtree="ground")] == ids
    with pytest.raises(lintel.InvalidError, match="Wall"):
        session.query("Wal")


def test_the_clock_steps_and_rewinds(session: lintel.Session) -> None:
    assert session.clock(steps=90).time == pytest.approx(1.5)
    assert session.clock().step == 90
    assert session.clock(rewind=True, steps=2).step == 2
    assert session.clock(playing=True).playing


def test_the_server_describes_itself(client: lintel.Client) -> None:
    plugins = client.list_plugins()
    assert any("Wall" in plugin.archetypes for plugin in plugins)
    owners = {system.plugin for system in client.list_systems().systems}
    assert owners
    assert owners <= {plugin.name for plugin in plugins}
