from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import SQUARE, one_group

import lintel
from lintel.v1 import edit_pb2, elements_pb2, geometry_pb2, openings_pb2, scene_pb2


def authored(session: lintel.Session, id: str) -> scene_pb2.Node:
    return next(node.authored for node in session.query() if node.id == id)


def test_a_batch_commits_when_its_block_ends(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.slab(
            "floor", "ground", np.array(SQUARE), holes=[[(1, 1), (2, 1), (1, 2)]]
        )
        batch.door("d", "w", 1, height=2, type="sliding", name="Door")
        batch.window("n", "w", 3, bottom=1, width=1, height=1, shape="arch")
        batch.item(
            "sofa", "ground", size=(2, 1, 1), scale=(1, 2, 1), position=(1, 0, 2)
        )
        assert session.info().revision == 1
    assert batch.result.revision == 2
    door, window, sofa = (authored(session, id) for id in ("d", "n", "sofa"))
    assert (door.name, door.door.type) == ("Door", openings_pb2.Door.TYPE_SLIDING)
    assert (door.transform.position.x, door.transform.position.y) == (1, 1)
    assert window.transform.position.y == 1.5
    assert window.window.shape == openings_pb2.OPENING_SHAPE_ARCH
    assert (sofa.item.scale.y, sofa.transform.HasField("scale")) == (2, False)
    assert authored(session, "floor").slab.holes[0].points[2].z == 2


def test_an_exception_sends_nothing(session: lintel.Session) -> None:
    batch = session.batch()
    with pytest.raises(ZeroDivisionError), batch:  # noqa: PT012
        batch.delete("w")
        raise ZeroDivisionError
    assert session.info().revision == 1
    with pytest.raises(lintel.LintelError, match="only after"):
        _ = batch.result


def test_an_edit_outside_the_block_is_not_lost_in_silence(
    session: lintel.Session,
) -> None:
    with pytest.raises(lintel.LintelError, match="inside its `with` block"):
        session.batch().delete("w")
    with session.batch() as batch:
        batch.update("w", name="Wall")
    with pytest.raises(lintel.LintelError, match="inside its `with` block"):
        batch.delete("w")
    with pytest.raises(lintel.LintelError, match="one block"), batch:
        pass


def test_generated_messages_are_accepted(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.add(edit_pb2.Edit(create=scene_pb2.Node(id="g", group={})))
        batch.create("z", "ground", level=None, group=elements_pb2.Group())
        batch.update("w", wall={"end": geometry_pb2.Point(x=7)})
    assert [node.id for node in session.query("Group")] == ["g", "z"]
    assert authored(session, "w").wall.end.x == 7


def test_an_update_keeps_other_fields_and_none_clears(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.update("w", name="W", slots={"edge": "a", "interior": "b"})
        batch.update("w", extensions={"my.Tag": b"\x08\x01"})
        batch.slab("s", "ground", SQUARE, holes=[[(1, 1), (2, 1), (1, 2)]])
        batch.create("g", group={}, position=(1, 2, 3), scale=(2, 2, 2))
    with session.batch() as batch:
        batch.update("w", wall={"thickness": None, "height": 3}, name=None)
        batch.update("w", slots={"edge": None}, extensions={"my.Tag": None})
        batch.update("s", slab={"holes": []})
        batch.update("g", position=(4, 5, 6))
    node = authored(session, "w")
    assert (node.wall.end.x, node.wall.height, node.name) == (4, 3, "")
    assert not node.wall.HasField("thickness")
    assert (dict(node.slots), len(node.extensions)) == ({"interior": "b"}, 0)
    assert not authored(session, "s").slab.holes
    transform = authored(session, "g").transform
    assert (transform.position.x, transform.scale.x) == (4, 2)


def test_nodes_move_and_go(session: lintel.Session) -> None:
    with session.batch() as batch:
        for id in "abc":
            batch.create(id, "ground", group={})
        batch.move("c", before="a")
        batch.move("b", "")
        batch.delete("w")
    mirror = session.snapshot()
    assert [node.id for node in mirror.roots] == ["ground", "b"]
    assert [node.id for node in mirror.nodes["ground"].children] == ["c", "a"]


def test_attaching_over_a_component_warns(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.create("b", box={}, motion={"velocity": (1, 0, 0)})
        batch.attach("b", motion={"angular_velocity": (0, 1, 0)})
    assert [list(warning.nodes) for warning in batch.result.warnings] == [["b"]]
    assert not authored(session, "b").motion.HasField("velocity")


def test_a_refusal_names_the_edit_node_field_and_reason(
    session: lintel.Session,
) -> None:
    edits = one_group("g")
    edits.update("w", wall={"thickness": -1})
    with pytest.raises(lintel.RefusedError) as caught:
        session.apply(edits)
    error = caught.value
    assert (error.code, error.edit_index) == ("invalid_value", 1)
    assert (error.node, error.field) == ("w", "wall.thickness")
    assert str(error) == (
        "the batch was refused at edit 1: node 'w': "
        "wall.thickness must be above 0, but is -1"
    )
    assert session.info().node_count == 2


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda e: e.level("a", hieght=3), "level.hieght; did you mean 'height'"),
        (lambda e: e.item("a", postion=(0, 0, 0)), "did you mean 'position'"),
        (lambda e: e.create("a", bx={}), "did you mean 'box'"),
        (lambda e: e.update("a", wall={"bluge": 1}), "'a'.*did you mean 'bulge'"),
        (lambda e: e.update("a", thickness=1), "as in wall={'thickness'"),
        (lambda e: e.material("a", colour="#000000"), "did you mean 'color'"),
        (lambda e: e.door("a", "w", 1, type="slidng"), "did you mean 'sliding'"),
        (lambda e: e.door("a", "w", 1, position=(0, 0, 0)), "place it by at="),
        (lambda e: e.wall("a", "l", (0, 0, 0), (1, 1)), r"start must be \(x, z\)"),
        (lambda e: e.slab("a", "l", [(0, 0), 5]), r"outline.points\[1\] must be"),
        (lambda e: e.level("a", height="tall"), "level.height cannot be 'tall'"),
        (lambda e: e.create("a", box={}, sphere={}), "together with box"),
        (lambda e: e.create("a", box=True), "must be a dict or a Box"),
        (lambda e: e.update("a", slots=["oak"]), "must be a dict"),
        (lambda e: e.update("a", transform={}, scale=(1, 1, 1)), "either transform"),
        (lambda e: e.move_junction("a", "middle", (0, 0)), "choose from.*start, end"),
    ],
)
def test_a_mistake_is_explained_before_anything_is_sent(
    mistake: Callable[[lintel.Edits], None], advice: str
) -> None:
    edits = lintel.Edits()
    with pytest.raises(lintel.InvalidError, match=advice):
        mistake(edits)
    assert len(edits) == 0


def test_a_stale_revision_is_a_conflict(session: lintel.Session) -> None:
    with pytest.raises(lintel.ConflictError):
        session.apply(one_group("g"), expected_revision=0)
    assert session.apply(one_group("g"), expected_revision=1).revision == 2


def test_an_inverse_undoes_and_its_inverse_redoes(session: lintel.Session) -> None:
    before = session.export("lintel.json")
    with session.batch(inverse=True) as batch:
        batch.delete("w")
    after = session.export("lintel.json")
    undone = session.apply(batch.result.inverse, inverse=True)
    assert session.export("lintel.json") == before != after
    redone = session.apply(undone.inverse)
    assert session.export("lintel.json") == after
    with pytest.raises(lintel.LintelError, match="inverse=True"):
        _ = redone.inverse


def test_waiting_tells_what_was_raised_and_cleared(session: lintel.Session) -> None:
    with session.batch(wait=True) as bad:
        bad.door("d", "w", at=4)
    with session.batch(wait=True) as good:
        good.update("d", position=(2, 1.05, 0))
    assert [warning.code for warning in bad.result.raised] == ["opening-off-wall"]
    assert (good.result.raised, good.result.cleared) == ([], bad.result.raised)


def test_a_dry_run_changes_nothing(session: lintel.Session) -> None:
    with session.batch(dry_run=True, wait=True) as batch:
        batch.door("d", "w", at=4)
    assert [warning.code for warning in batch.result.raised] == ["opening-off-wall"]
    assert (batch.result.revision, session.info().node_count) == (1, 2)
    assert session.apply(one_group("g")).revision == 2


def test_threads_share_a_client(session: lintel.Session) -> None:
    with ThreadPoolExecutor(8) as pool:
        results = pool.map(session.apply, (one_group(f"g{i}") for i in range(64)))
    assert sorted(result.revision for result in results) == list(range(2, 66))
