"""DXF plans become walls: those that ezdxf writes, and Lintel's own."""

import json
import math
from itertools import pairwise

import ezdxf
import pytest
from built import CASES, EXAMPLE, build, cottage, rooms_of, run

import lintel


def two_rooms(version="R2018", unit=1000, layer="Walls"):
    """Draws the faces of 3.7 by 3.7 m and 1.9 by 3.7 m, with a door between them."""
    document = ezdxf.new(version, units={1000: 4, 1: 6}.get(unit, 0))
    space = document.modelspace()

    def draw(*points, on=layer):
        for a, b in pairwise(points):
            space.add_line([unit * v for v in a], [unit * v for v in b], {"layer": on})

    draw((1, 0), (0, 0), (0, 4.3), (6.3, 4.3), (6.3, 0), (2.2, 0), (2.2, 0.3), (4, 0.3))
    draw((4, 0.3), (4, 1), (4.1, 1), (4.1, 0.3), (6, 0.3), (6, 4), (4.1, 4), (4.1, 1.8))
    draw((4.1, 1.8), (4, 1.8), (4, 4), (0.3, 4), (0.3, 0.3), (1, 0.3), (1, 0))
    draw((1, 0.15), (2.2, 0.15), on="Fenster")
    space.add_arc((4 * unit, unit), 0.8 * unit, 90, 180, dxfattribs={"layer": "Türen"})
    text = {"layer": "Räume", "height": 0.2 * unit, "insert": (2 * unit, 2 * unit)}
    space.add_text("Küche", dxfattribs=text)
    return document


TWO_ROOMS = [(7.03, None), (13.69, "Küche")]


def nodes_of(path, *flags):
    output = path.with_name("read.lintel.json")
    warnings = build(path, output, *flags)
    return json.loads(output.read_text())["nodes"], warnings


@pytest.mark.parametrize("version", ["R12", "R2000", "R2018"])
@pytest.mark.parametrize("form", ["asc", "bin"])
def test_pairs_of_faces_become_walls_with_their_openings(version, form, tmp_path):
    two_rooms(version).saveas(tmp_path / "plan.dxf", fmt=form)
    assert rooms_of(tmp_path / "plan.dxf") == TWO_ROOMS
    nodes, warnings = nodes_of(tmp_path / "plan.dxf")
    assert (
        sorted(n["wall"]["thickness"] for n in nodes if "wall" in n)
        == [0.1] + [0.3] * 4
    )
    widths = {
        kind: n[kind]["width"]
        for n in nodes
        for kind in ("door", "window")
        if kind in n
    }
    assert widths == {"door": 0.8, "window": 1.2}
    assert set(warnings) - {"not-in-metres"} == {"dxf-read"}


@pytest.mark.parametrize("unit", [1, 100, 1 / 0.0254, 1000])
def test_units_are_the_files_or_are_found_with_a_warning(unit, tmp_path):
    document = two_rooms(unit=unit)
    document.saveas(tmp_path / "plan.dxf")
    assert ("not-in-metres" in nodes_of(tmp_path / "plan.dxf")[1]) == (
        document.units == 0
    )
    if unit != 1 / 0.0254:
        assert rooms_of(tmp_path / "plan.dxf") == TWO_ROOMS
    else:
        assert rooms_of(tmp_path / "plan.dxf", "--units", "in") == TWO_ROOMS


def test_centrelines_arcs_and_widths(tmp_path):
    document = ezdxf.new(units=6)
    points = [(0, 0, 0), (4, 0, 0), (4, 3, 1), (0, 3, 0)]
    document.modelspace().add_lwpolyline(
        points, "xyb", close=True, dxfattribs={"const_width": 0.2}
    )
    document.saveas(tmp_path / "plan.dxf")
    [(area, _)] = rooms_of(tmp_path / "plan.dxf")
    assert area == pytest.approx(3.8 * 2.9 + math.pi * 1.9**2 / 2, rel=2e-3)
    assert (
        "4 walls were read from centrelines"
        in nodes_of(tmp_path / "plan.dxf")[1]["dxf-read"]["message"]
    )


def test_blocks_are_placed_turned_and_mirrored(tmp_path):
    document = ezdxf.new(units=6)
    block = document.blocks.new("Room", base_point=(1, 1))
    block.add_lwpolyline([(1, 1), (4, 1), (4, 3), (1, 3)], close=True)
    attributes = {"layer": "wall", "rotation": 90, "xscale": -2}
    document.modelspace().add_blockref("Room", (500_000, 20), attributes)
    document.saveas(tmp_path / "plan.dxf")
    nodes, _ = nodes_of(tmp_path / "plan.dxf")
    origin = nodes[0]["transform"]["position"]
    starts = [n["wall"]["start"] for n in nodes if "wall" in n]
    corners = {(p["x"] + origin["x"], -p["z"] - origin["z"]) for p in starts}
    assert corners == {(500_000, 20), (500_000, 14), (499_998, 14), (499_998, 20)}


def test_layers_are_chosen_and_the_rest_is_counted(client, tmp_path):
    document = two_rooms(layer="01 New")
    space = document.modelspace()
    space.add_spline([(0, 0), (1, 5), (9, 9)], dxfattribs={"layer": "01 New"})
    space.add_line((9000, 0), (9000, 3000), {"layer": "01 New"})
    document.saveas(path := tmp_path / "plan.dxf")
    assert (
        "give --layers among those that have lines: 01 New ("
        in run("rooms", path).stderr
    )
    assert 'no layer "old" has lines' in run("rooms", path, "--layers", "old").stderr
    message = nodes_of(path, "--layers", "*new")[1]["dxf-not-understood"]["message"]
    assert message.endswith("1 × SPLINE, 1 × line with no parallel face")
    session = client.import_session(path, layers=["01 new"])
    assert len(session.query("Wall")) == 5
    assert session.sync(path, layers=["01 new"]).edit_count == 0
    assert client.build(path, "svg", layers=["01*"]).content.count(b'class="wall"') == 5
    with pytest.raises(lintel.InvalidError, match="must be a list"):
        client.import_session(path, layers="01 New")


def test_a_damaged_file_is_refused_with_its_cause(tmp_path):
    document = two_rooms()
    document.saveas(path := tmp_path / "plan.dxf")
    whole = path.read_text()
    loop = document.blocks.new("Loop")
    loop.add_blockref("Loop", (0, 0))
    document.modelspace().add_blockref("Loop", (0, 0))
    document.saveas(path)
    for text, cause in [
        (path.read_text(), "blocks hold themselves"),
        (whole[: whole.rindex("  0\nLINE")], "is cut off"),
        (whole.replace("6300.0", "6x00", 1), "the group at line"),
        ("AC1032\0\0\0", "is a DWG drawing"),
    ]:
        path.write_text(text)
        assert cause in run("rooms", path).stderr


def has_rooms(path):
    return "room" in path.name or path.name.startswith(
        ("apartments", "roof_follows", "walls_layered")
    )


@pytest.mark.parametrize("flags", [(), ("--feet",)])
@pytest.mark.parametrize(
    "scene",
    [EXAMPLE, *filter(has_rooms, sorted(CASES.glob("*/*.scene.json")))],
    ids=lambda path: path.name,
)
def test_a_plan_reads_back_to_the_same_rooms(scene, flags, tmp_path):
    build(scene, tmp_path / "plan.dxf", *flags)
    before, after = rooms_of(scene), rooms_of(tmp_path / "plan.dxf")
    assert [area for area, _ in after] == pytest.approx(
        [area for area, _ in before], rel=2e-3
    )
    assert sorted(name for _, name in after) == sorted(
        name or "Room" for _, name in before
    )


def test_the_faces_alone_read_back_too(tmp_path):
    build(cottage(), tmp_path / "plan.dxf")
    document = ezdxf.readfile(tmp_path / "plan.dxf")
    for entity in document.modelspace().query('*[layer ? "A-(AREA|WALL-HEAD).*"]'):
        entity.destroy()
    document.saveas(tmp_path / "plan.dxf")
    assert rooms_of(tmp_path / "plan.dxf") == [(8.51, None), (12.21, None)]
    nodes, _ = nodes_of(tmp_path / "plan.dxf")
    assert [sum(kind in n for n in nodes) for kind in ("wall", "door", "window")] == [
        5,
        1,
        1,
    ]


def test_doors_and_bare_openings_read_back_as_they_were(tmp_path):
    build(EXAMPLE, tmp_path / "plan.dxf", "--levels", "ground")
    doors = [n["door"] for n in nodes_of(tmp_path / "plan.dxf")[0] if "door" in n]
    read = sorted((door["width"], door.get("bare", False)) for door in doors)
    assert read == [(0.85, False), (1, False), (1.4, True)]


@pytest.mark.parametrize("layer", ["A-WALL-SYSTEM", "Bathroom walls", "Stage wall"])
def test_other_words_do_not_hide_a_layer_of_walls(layer, tmp_path):
    two_rooms(layer=layer).saveas(tmp_path / "plan.dxf")
    assert rooms_of(tmp_path / "plan.dxf") == TWO_ROOMS


@pytest.mark.parametrize("hide", ["freeze", "off"])
def test_a_hidden_layer_is_read_only_if_it_is_asked_for(hide, tmp_path):
    document = two_rooms()
    getattr(document.layers.add("Old walls"), hide)()
    for x in (1000, 1100):
        document.modelspace().add_line((x, 300), (x, 4000), {"layer": "Old walls"})
    document.saveas(path := tmp_path / "plan.dxf")
    assert rooms_of(path) == TWO_ROOMS
    assert nodes_of(path)[1]["dxf-read"]["message"].endswith("but not on Old walls")
    assert len(rooms_of(path, "--layers", "*walls")) == 3


def test_a_stray_line_does_not_change_the_units(tmp_path):
    document = two_rooms(unit=1)
    document.modelspace().add_line((5000, 0), (5001, 0), {"layer": "Walls"})
    document.saveas(path := tmp_path / "plan.dxf")
    assert rooms_of(path) == TWO_ROOMS
    assert "make no walls" in run("rooms", path, "--units", "mm").stderr


def test_an_array_of_blocks_is_limited_by_what_it_expands_to(tmp_path):
    document = two_rooms()
    document.blocks.new("Tree").add_circle((0, 0), 400)
    trees = document.modelspace().add_blockref("Tree", (0, 0), {"layer": "Planting"})
    trees.grid((300, 300), (1000, 1000))
    document.saveas(path := tmp_path / "plan.dxf")
    assert rooms_of(path) == TWO_ROOMS
    trees.dxf.layer = "Walls"
    document.saveas(path)
    assert "layer Walls: a plan may have at most 500,000" in run("rooms", path).stderr
