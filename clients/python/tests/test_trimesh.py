import io

import pytest
import trimesh
from support import HOUSE

import lintel


def geometry_of(scene: trimesh.Scene, frame: str) -> trimesh.Trimesh:
    geometry: trimesh.Trimesh = scene.geometry[scene.graph[frame][1]]
    return geometry


def test_a_wall_is_closed_and_lacks_its_opening(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.window("n", "w", 2, width=1, height=1, bare=True)
    wall = geometry_of(session.snapshot().to_trimesh(), "@w#0")
    assert wall.is_volume
    assert wall.volume == pytest.approx((4 * 2.5 - 1) * 0.2)


def test_parts_that_look_the_same_share_a_geometry(client: lintel.Client) -> None:
    session = client.create_session()
    with session.batch() as batch:
        batch.material("red", color="#ff0000", opacity=0.2)
        batch.create("world", box={})
        batch.create("twin", "world", box={}, position=(2, 0, 0))
        batch.create("red", box={}, position=(4, 0, 0), slots={"surface": "red"})
        batch.create("hidden", group={}, hidden=True)
        batch.create("inside", "hidden", sphere={})
    scene = session.snapshot().to_trimesh()
    assert (len(scene.geometry), len(scene.graph.nodes_geometry)) == (2, 3)
    assert scene.volume == pytest.approx(3)
    paint = geometry_of(scene, "@red#0").visual
    assert isinstance(paint, trimesh.visual.ColorVisuals)
    assert paint.main_color.tolist() == [255, 0, 0, 51]


def test_the_house_is_what_the_server_exports(client: lintel.Client) -> None:
    session = client.import_session(HOUSE)
    glb = session.export(zone_borders=True)
    exported = trimesh.load_scene(io.BytesIO(glb), "glb").to_mesh()
    mirrored = session.snapshot().to_trimesh().to_mesh()
    assert len(mirrored.faces) == len(exported.faces)
    assert mirrored.bounds == pytest.approx(exported.bounds, abs=1e-4)
    assert mirrored.center_mass == pytest.approx(exported.center_mass, abs=1e-3)
    assert mirrored.volume == pytest.approx(exported.volume, rel=1e-4)


def test_trimesh_can_write_the_scene(session: lintel.Session) -> None:
    glb = trimesh.exchange.gltf.export_glb(session.snapshot().to_trimesh())
    assert trimesh.load_scene(io.BytesIO(glb), "glb").volume == pytest.approx(2)
