import json
from pathlib import Path

import pytest
from support import Server, one_group

import lintel


def test_only_the_difference_is_committed(
    session: lintel.Session, tmp_path: Path
) -> None:
    with pytest.warns(lintel.ExportWarning, match="prefix"):
        session.save(file := tmp_path / "a.pascal.json")
    assert session.sync(file) == lintel.Synced(revision=1, edit_count=0, warnings=[])
    scene = json.loads(file.read_text())
    scene["nodes"]["wall_w"]["thickness"] = 0.4
    with session.watch() as watch:
        next(watch)
        synced = session.sync(json.dumps(scene).encode())
        assert (synced.revision, synced.edit_count) == (2, 1)
        assert next(watch).changed == {"w"}
    assert session.quantities()[0].volume == pytest.approx(4 * 2.5 * 0.4)


def test_units_are_converted_and_warnings_returned(session: lintel.Session) -> None:
    wall = {"id": "w", "parent": "ground", "wall": {"start": {}, "end": {"x": 600}}}
    orphan = {"id": "orphan", "parent": "nobody", "group": {}}
    file = json.dumps({"nodes": [{"id": "ground", "level": {}}, wall, orphan]})
    [warning] = session.sync(file.encode(), units="cm").warnings
    assert "orphan" in warning.nodes
    assert session.quantities()[0].length == pytest.approx(6)


def test_what_is_no_scene_changes_nothing(session: lintel.Session) -> None:
    with pytest.raises(lintel.InvalidError, match="no scene"):
        session.sync(b"hello")
    assert session.info().revision == 1


def test_a_refusal_is_raised() -> None:
    groups = [{"id": id, "group": {}} for id in "abc"]
    with (
        Server("--in-memory", "--max-batch-edits", "2") as server,
        lintel.Client(server.address) as client,
    ):
        session = client.create_session()
        session.apply(one_group("g"))
        with pytest.raises(lintel.RefusedError):
            session.sync(json.dumps({"nodes": groups}).encode())
        assert [node.id for node in session.query()] == ["g"]
