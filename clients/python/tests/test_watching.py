from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import HOUSE, catch_up, contents, one_group

import lintel


def test_a_mesh_is_arrays(session: lintel.Session) -> None:
    mesh = session.snapshot().nodes["w"].parts[0].mesh
    assert np.ptp(mesh.positions, axis=0) == pytest.approx([4, 2.5, 0.2])
    assert np.linalg.norm(mesh.normals, axis=1) == pytest.approx(1)
    assert mesh.uvs.shape == (len(mesh.positions), 2)
    assert not mesh.positions.flags.writeable
    painted = np.concatenate([mesh.triangles[rows] for _, rows in mesh.sections])
    assert np.array_equal(painted, mesh.triangles)


def test_world_matrices_agree_with_the_server(client: lintel.Client) -> None:
    session = client.import_session(HOUSE)
    with session.batch() as batch:
        batch.create("a", group={}, rotation=(1, 2, 3, 4), scale=(1, -2, 3))
        batch.create("b", "a", box={}, rotation=(0, 1, 0, 2), position=(1, 2, 3))
    mirror = session.snapshot()
    reports = session.query()
    assert {report.id for report in reports} == set(mirror.nodes)
    for report in reports:
        expected = np.reshape(report.world_matrix, (4, 4)).T
        assert mirror.nodes[report.id].world_matrix == pytest.approx(expected, abs=1e-5)


def test_a_mirror_always_equals_a_fresh_snapshot(session: lintel.Session) -> None:
    steps: list[Callable[[lintel.Edits], None]] = [
        lambda e: e.door("d", "w", 1),
        lambda e: e.door("e", "w", 3),
        lambda e: e.update("d", door={"open": 1}),
        lambda e: e.update("w", wall={"thickness": 0.3}, name="Wall"),
        lambda e: e.material("oak", color="#b98d5b"),
        lambda e: e.update("d", slots={"panel": "oak"}),
        lambda e: e.update("e", position=(4, 1, 0)),
        lambda e: e.move("e", before="d"),
        lambda e: e.delete("e"),
        lambda e: e.level("upper", ordinal=1),
        lambda e: e.move("w", "upper"),
        lambda e: e.update("upper", hidden=True),
        lambda e: e.delete("upper"),
        lambda e: e.create("w", box={}),
    ]
    with session.watch() as watch:
        assert next(watch).reset
        for step in steps:
            with session.batch() as batch:
                step(batch)
            catch_up(watch, batch.result.revision)
            assert contents(watch.mirror) == contents(session.snapshot())
    assert len(watch.mirror.meshes) == 1


def test_an_update_names_what_changed(session: lintel.Session) -> None:
    with session.watch() as watch:
        next(watch)
        with session.batch() as batch:
            batch.create("g", group={})
            batch.delete("w")
        assert next(watch) == lintel.Update(2, False, frozenset("g"), frozenset("w"))


def test_a_scale_outlasts_motion(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.create("b", box={}, scale=(2, 3, 4), motion={"velocity": (1, 0, 0)})
    with session.watch() as watch:
        next(watch)
        session.clock(steps=120)
        assert next(watch).changed == {"b"}
    box = watch.mirror.nodes["b"]
    assert box.position == pytest.approx((2, 0, 0))
    assert box.scale == (2, 3, 4)
    assert watch.mirror.clock.step == 120


def test_a_slot_falls_back_on_its_default(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.material("oak", color="#b98d5b")
        batch.update("w", slots={"interior": "oak", "exterior": "missing"})
    mirror = session.snapshot()
    wall = mirror.nodes["w"]
    assert wall.material("interior").color == "#b98d5b"
    assert wall.material("exterior") == mirror.materials["default:wall/exterior"]


def test_assets_and_figures_come_and_go(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.item("sofa", "ground", asset={"uri": "sofa.glb"})
        batch.create("sign", label={"text": "Exit"})
    with session.watch(authored=True) as watch:
        next(watch)
        sofa, sign = watch.mirror.nodes["sofa"], watch.mirror.nodes["sign"]
        assert (sofa.model and sofa.model.asset.uri) == "sofa.glb"
        assert (sign.figure and sign.figure.label.text) == "Exit"
        assert (sofa.authored and sofa.authored.parent) == "ground"
        with session.batch() as batch:
            batch.update("sofa", item={"asset": None})
            batch.update("ground", hidden=True)
        next(watch)
    assert (sofa.model, sofa.hidden, sofa.visible) == (None, False, False)


def test_a_filter_leaves_carriers(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.door("d", "w", 1)
        batch.create("b", box={})
    nodes = session.snapshot("Door").nodes
    assert {id: node.carrier for id, node in nodes.items()} == {
        "ground": True,
        "w": True,
        "d": False,
    }
    assert set(session.snapshot(subtree="b").nodes) == {"b"}


def test_a_mirror_resumes_only_under_the_same_filter(session: lintel.Session) -> None:
    mirror = session.snapshot()
    session.apply(one_group("g"))
    with session.watch(mirror=mirror) as watch:
        assert next(watch) == lintel.Update(2, False, frozenset("g"), frozenset())
    with session.watch(mirror=mirror, authored=True) as watch:
        assert next(watch).reset


@pytest.mark.parametrize("closed", ["watch", "client"])
def test_closing_ends_an_iteration_in_another_thread(
    client: lintel.Client, session: lintel.Session, closed: str
) -> None:
    watch = session.watch()
    next(watch)
    with ThreadPoolExecutor(1) as pool:
        rest = pool.submit(list, watch)
        session.info()
        (watch if closed == "watch" else client).close()
        assert rest.result() == []


def test_deleting_the_session_ends_its_watch(session: lintel.Session) -> None:
    with session.watch() as watch:
        next(watch)
        session.delete()
        with pytest.raises(lintel.NotFoundError):
            next(watch)
