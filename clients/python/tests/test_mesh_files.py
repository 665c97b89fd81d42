"""trimesh reads a house's OBJ, and finds Lintel's quantities."""

import re
import subprocess
from collections import Counter
from pathlib import Path

import pytest
import trimesh
from support import HOUSE, PROGRAM

import lintel

# Both files hold about seven digits.
CLOSE = 1e-4
# Their meshes are solids that overlap, which quantities count only once.
ASSEMBLED = ("door", "window", "stair", "fence", "trim")


@pytest.fixture
def house(client: lintel.Client) -> lintel.Session:
    return client.import_session(HOUSE)


def build(output: Path, *flags: str) -> None:
    subprocess.run([str(PROGRAM), "build", HOUSE, "-o", output, *flags], check=True)


def is_closed(mesh: trimesh.Trimesh) -> bool:
    """Each edge is run as often one way as the other, even where solids touch."""
    mesh.merge_vertices(merge_tex=True, merge_norm=True)
    edges = Counter(map(tuple, mesh.edges.tolist()))
    return all(edges[b, a] == count for (a, b), count in edges.items())


def test_each_object_of_the_obj_has_the_volume_of_its_node(
    house: lintel.Session, tmp_path: Path
) -> None:
    house.save(tmp_path / "house.obj")
    scene = trimesh.load_scene(
        tmp_path / "house.obj",
        split_objects=True,
        group_material=False,
        skip_materials=True,
    )
    found = {
        re.sub(r".* \((.*)\)", r"\1", name): mesh.volume
        for name, mesh in scene.geometry.items()
        if is_closed(mesh)
    }
    rows = {
        row.node + (" trim" if row.kind == "trim" else ""): row
        for row in house.quantities(["node"])
        if row.volume
    }
    assert {"north", "bay", "upper_floor", "front_door", "sofa"} < rows.keys()
    # A roof's own walls have a row of their own, but are part of its mesh.
    for name in [name for name in rows if name.endswith("/walls")]:
        rows[name[1:].removesuffix("/walls")].volume += rows.pop(name).volume
    assert found.keys() == rows.keys()

    for name, row in rows.items():
        if row.kind in ASSEMBLED:
            assert 0.7 * found[name] < row.volume <= (1 + CLOSE) * found[name], name
        else:
            assert row.volume == pytest.approx(found[name], rel=CLOSE), name
