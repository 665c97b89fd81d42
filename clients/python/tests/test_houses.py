import math
import re
from collections.abc import Callable
from typing import Any

import pytest
from support import REPOSITORY, SQUARE, catch_up

import lintel
from lintel.v1 import query_pb2


def run_examples(client: lintel.Client, *headings: str) -> lintel.Session:
    """Runs the first example under each heading of the manual, in one new session."""
    session = client.create_session()
    manual = (REPOSITORY / "docs" / "python.md").read_text("utf-8")
    for heading in headings:
        match = re.search(f"### {heading}\n.*?```python\n(.*?)```", manual, re.S)
        assert match
        exec(match[1], {"session": session})
    return session


def report(session: lintel.Session, id: str) -> query_pb2.NodeReport:
    return next(node for node in session.query(subtree=id) if node.id == id)


def bounds(session: lintel.Session, id: str) -> list[float]:
    box = report(session, id).bounds
    return [getattr(corner, axis) for corner in (box.min, box.max) for axis in "xyz"]


def test_parameters_move_what_is_bound_and_reach_a_mirror(
    client: lintel.Client,
) -> None:
    session = run_examples(client, "Parameters")
    assert session.rooms().rooms[0].room.area == pytest.approx(9.9 * 5.9)
    with session.watch() as watch:
        next(watch)
        width, area = (watch.mirror.parameters[name] for name in ("width", "area"))
        assert (width.value, width.min, width.max, width.step) == (10, 6, 12, 0.1)
        assert (area.value, area.unit) == (60, "m²")
        with session.batch() as batch:
            batch.remove_parameter("area")
            batch.set_parameters(width=11)
        catch_up(watch, batch.result.revision)
        assert {n: p.value for n, p in watch.mirror.parameters.items()} == {"width": 11}


def test_a_bound_field_is_set_only_with_its_binding_removed(
    session: lintel.Session,
) -> None:
    with session.batch() as batch:
        batch.parameter("size", 2)
        batch.door("d", "w", 0, bindings={"transform.position.x": "size"})
        batch.bind("w", "wall.height", "size + 1")
    with pytest.raises(lintel.RefusedError) as caught, session.batch() as batch:
        batch.update("d", at=1)
    assert caught.value.code == "not_owner"
    with session.batch() as batch:
        batch.update("d", at=1, bindings={"transform.position.x": None})
        batch.unbind("w", "wall.height")
        batch.set_parameters(size=3)
    door, wall = (report(session, id).authored for id in "dw")
    assert (door.transform.position.x, wall.wall.height) == (1, 3)
    assert not door.bindings
    assert not wall.bindings


def test_the_manuals_house_is_built_whole_and_follows_its_width(
    client: lintel.Client,
) -> None:
    session = run_examples(client, "Parameters", "Roofs and stairs")
    nodes = session.snapshot().nodes
    assert [warning for node in nodes.values() for warning in node.diagnostics] == []
    assert all(nodes[id].parts for id in ("lookout", "skylight", "chimney", "beam"))
    wall = nodes["home_wall_1"]
    assert [
        {wall.material(slot).color for slot, _ in part.mesh.sections}
        for part in wall.parts
    ] == [{"#a5553a"}, {"#f1ece2"}]
    assert report(session, "door").world_matrix[12] == pytest.approx(10 - 2)
    verge = bounds(session, "roof")[3]
    with session.batch() as batch:
        batch.set_parameters(width=12)
    assert report(session, "door").world_matrix[12] == pytest.approx(12 - 2)
    assert bounds(session, "roof")[3] == pytest.approx(verge + 2)


def test_at_moves_a_node_and_keeps_its_height(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.window("n", "w", 1, bottom=1, height=1)
        batch.create("b", box={}, position=(1, 2, 3))
    with session.batch(inverse=True) as batch:
        batch.update("n", at=2.5, window={"width": 1})
        batch.update("b", at=(4, 0), yaw=math.pi / 2)
    assert report(session, "n").world_matrix[12:15] == [2.5, 1.5, 0]
    # The box's +Z now points along +X.
    turned = [1, 0, 0, 0, 4, 2, 0]
    assert report(session, "b").world_matrix[8:15] == pytest.approx(turned)
    session.apply(batch.result.inverse)
    assert report(session, "b").world_matrix[8:15] == [0, 0, 1, 0, 1, 2, 3]


@pytest.mark.parametrize(
    ("options", "box"),
    [
        ({}, [-0.5, 0, 0, 0.5, 2.5, 4]),
        ({"yaw": math.pi / 2, "rise": 1.2, "well": None}, [0, 0, -0.5, 4, 1.2, 0.5]),
        ({"shape": "L", "steps": (10, 6)}, [-0.5, 0, 0, 2, 2.5, 3.5]),
        ({"shape": "L", "turn": "right", "rise": 2}, [-2.5, 0, 0, 0.5, 2, 3]),
        ({"shape": "U", "steps": 15, "width": 0.8}, [-0.4, 0, 0, 1.2, 2.5, 2.8]),
    ],
)
def test_stairs_are_straight_or_turn(
    session: lintel.Session, options: dict[str, Any], box: list[float]
) -> None:
    with session.batch(wait=True) as batch:
        batch.stair("s", "ground", (0, 0), going=0.25, **options)
    assert bounds(session, "s") == pytest.approx(box, abs=1e-5)
    assert batch.result.raised == []


def test_a_roof_with_an_outline_stands_at_its_elevation(
    session: lintel.Session,
) -> None:
    with session.batch() as batch:
        batch.roof("r", "ground", outline=SQUARE, elevation=2.2, gables=[1], name="R")
    assert report(session, "r").authored.name == "R"
    segment = report(session, "r_segment")
    assert segment.world_matrix[13] == 2.2
    [edge] = segment.authored.roof_segment.edges
    assert (edge.index, edge.gable) == (1, True)


@pytest.mark.parametrize(
    ("mistake", "advice"),
    [
        (lambda e: e.roof("a", "l", form="gable"), "form would have no effect"),
        (lambda e: e.roof("a", "l", outline=SQUARE), "elevation= together"),
        (lambda e: e.roof("a", "l", gables="w"), "must be a list"),
        (lambda e: e.roof("a", "l", ptich=1), "did you mean 'pitch'"),
        (lambda e: e.stair("a", "l", (0, 0), shape="Z"), "choose from straight, L, U"),
        (lambda e: e.stair("a", "l", (0, 0), shape="L", steps=1), "needs 2 flight"),
        (lambda e: e.stair("a", "l", (0, 0), step_count=9), "give shape= and steps="),
        (lambda e: e.dormer("a", "s", (1, 2, 3)), r"at must be x or \(x, z\)"),
        (lambda e: e.update("a", at=1, position=(0, 0, 0)), "either at or position"),
        (lambda e: e.item("a", yaw=1, rotation=(0, 0, 0, 1)), "either yaw or rotation"),
        (lambda e: e.item("a", yaw="north"), "yaw must be a finite number"),
        (lambda e: e.set_parameters(width="wide"), "values cannot be"),
    ],
)
def test_a_mistake_is_explained_and_adds_no_edit(
    mistake: Callable[[lintel.Edits], None], advice: str
) -> None:
    edits = lintel.Edits()
    with pytest.raises(lintel.InvalidError, match=advice):
        mistake(edits)
    assert len(edits) == 0
