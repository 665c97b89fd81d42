"""ezdxf, PDFium, shapely and trimesh read the drawings, and compare them with the
model.
"""

import itertools
import json
import math
import re
from collections import Counter

import ezdxf
import numpy as np
import pypdfium2
import pytest
import shapely
import trimesh
from built import CASES, EXAMPLE, build, cottage, opening, run, walls_round
from ezdxf.tools.text import plain_text

from lintel.design import Level, Roof, Room

TURNED = CASES / "reference" / "building_rotated_three_levels.scene.json"
APARTMENTS = CASES / "reference" / "apartments.scene.json"


def drawn(scene, tmp_path, *flags):
    build(scene, tmp_path / "out.dxf", *flags)
    return ezdxf.readfile(tmp_path / "out.dxf").modelspace()


def figure_of(dimension):
    return dimension.get_geometry_block().query("TEXT").first.dxf.text


def chains_of(space):
    """Returns the figures of each chain of a square plan, in order along it."""
    chains = {}
    for each in space.query("DIMENSION"):
        a, b, line = each.dxf.defpoint2, each.dxf.defpoint3, each.dxf.defpoint
        level = abs(a.y - b.y) < 1e-3
        key = (level, round(line.y if level else line.x))
        chains.setdefault(key, []).append(((a + b)[not level], figure_of(each)))
    return [" ".join(text for _, text in sorted(chain)) for chain in chains.values()]


def lines_of(space, pattern):
    polylines = [e for e in space.query("LWPOLYLINE") if re.match(pattern, e.dxf.layer)]
    return [np.array(each.get_points("xy")) / 1000 for each in polylines]


def texts_of(space):
    return [plain_text(each.dxf.text) for each in space.query("TEXT")]


def box(id, position, size, **more):
    position, size = (dict(zip("xyz", v, strict=True)) for v in (position, size))
    return {
        "id": id,
        "box": {},
        "transform": {"position": position, "scale": size},
        **more,
    }


def test_chains_set_out_every_wall_and_opening(tmp_path):
    assert Counter(chains_of(drawn(cottage(), tmp_path))) == {
        "6300": 2,
        "4300": 2,
        "300 2300 100 3300 300": 2,
        "300 3700 300": 2,
        "3750 1200 1350": 1,
        "800 450": 1,
    }


def test_feet_and_inches(tmp_path):
    nodes = walls_round(
        [(0, 0), (3.6576, 0), (3.6576, 3.06705), (0, 3.06705)], thickness=0.1524
    )
    space = drawn(nodes, tmp_path, "--feet")
    assert set(chains_of(space)) == {
        "12'-6\"",
        "10'-6 3/4\"",
        '6" 11\'-6" 6"',
        '6" 9\'-6 3/4" 6"',
    }
    assert {"R1 · 110.0 ft²", 'feet, at 1/4" = 1\'-0"'} <= set(texts_of(space))
    assert max(
        each.get_measurement() for each in space.query("DIMENSION")
    ) == pytest.approx(150)


def test_a_slanting_wall_is_measured_along_itself(tmp_path):
    nodes = walls_round(
        [(0, 0), (8, 0), (8, 3), (4, 6), (0, 6)], reference="REFERENCE_BACK"
    )
    space = drawn([*nodes, opening("door", "w2", 2, 0.9)], tmp_path)
    slanting = [
        figure_of(each)
        for each in space.query("DIMENSION")
        if min(map(abs, (each.dxf.defpoint2 - each.dxf.defpoint3).vec2)) > 1
    ]
    assert sorted(slanting) == ["1550", "2550", "900"]


@pytest.mark.parametrize("scene", [EXAMPLE, TURNED, APARTMENTS])
def test_every_view_passes_the_audit_and_each_figure_is_its_length(scene, tmp_path):
    space = drawn(scene, tmp_path, "--view", "all")
    auditor = space.doc.audit()
    assert (auditor.errors, auditor.fixes) == ([], [])
    dimensions = space.query("DIMENSION")
    assert len(dimensions) > 20
    for each in dimensions:
        length = each.dxf.defpoint2.distance(each.dxf.defpoint3)
        assert int(figure_of(each)) == pytest.approx(length, abs=0.51)


@pytest.mark.parametrize(
    ("axis", "place"), [("x", 4.23), ("x", 7.41), ("z", 5.07), ("z", 9.9)]
)
def test_a_section_cuts_the_area_that_a_slice_of_the_glb_has(axis, place, tmp_path):
    flags = ("--omit", "zones")
    build(EXAMPLE, tmp_path / "out.glb", *flags)
    normal = np.eye(3)["xyz".index(axis)]
    scene, faces = trimesh.load_scene(tmp_path / "out.glb"), []
    # A solid is a glTF node's mesh, which trimesh splits by material.
    parts = {}
    for frame in scene.graph.nodes_geometry:
        matrix, name = scene.graph[frame]
        parent = scene.graph.transforms.parents[frame]
        parts.setdefault((parent, matrix.tobytes()), []).append(
            scene.geometry[name].copy().apply_transform(matrix)
        )
    for meshes in parts.values():
        lines = trimesh.intersections.mesh_plane(
            trimesh.util.concatenate(meshes), normal, normal * place
        )
        flat = np.delete(lines, "xyz".index(axis), axis=2).round(5)
        faces += inside_of(flat)
    build(
        EXAMPLE,
        tmp_path / "out.svg",
        "--view",
        f"section:{axis}={place}",
        "--scale",
        "1",
        *flags,
    )
    svg = (tmp_path / "out.svg").read_text()
    cut = []
    for group in re.findall(r'<g class="cut".*?</g>', svg):
        for path in re.findall(r'd="(M[^"]*Z)" fill="#', group):
            rings = [
                np.array(re.findall(r"[-\d.]+", r), float).reshape(-1, 2) / 1000
                for r in path.split("Z")[:-1]
            ]
            cut.append(shapely.make_valid(shapely.Polygon(rings[0], rings[1:])))
    expected = shapely.union_all(faces).area
    assert expected > 3
    assert shapely.union_all(cut).area == pytest.approx(expected, rel=2e-3)


def inside_of(segments):
    """Returns the faces that segments enclose an odd number of times."""
    noded = shapely.union_all(
        [shapely.LineString(each) for each in segments], grid_size=1e-4
    )
    inside = []
    for face in shapely.get_parts(shapely.polygonize(shapely.get_parts(noded))):
        x, y = face.representative_point().coords[0]
        a, b = segments[:, 0], segments[:, 1]
        spans = (a[:, 1] > y) != (b[:, 1] > y)
        a, b = a[spans], b[spans]
        crossings = a[:, 0] + (y - a[:, 1]) / (b[:, 1] - a[:, 1]) * (b[:, 0] - a[:, 0])
        if np.count_nonzero(crossings > x) % 2 == 1:
            inside.append(face)
    return inside


def test_an_elevation_has_only_the_lines_that_show(tmp_path):
    nodes = [box("near", (0, 1, 5), (2, 2, 1)), box("far", (1, 1.5, 0), (2, 3, 1))]

    def length_from(side):
        lines = lines_of(drawn(nodes, tmp_path, "--view", side), "A-ELEV-BOX")
        return sum(math.dist(*line) for line in lines)

    # The ground hides the feet. From the south, 2 m of the far box's left side are
    # hidden.
    assert length_from("south") == pytest.approx(6 + 6, abs=0.01)
    assert length_from("north") == pytest.approx(8 + 3, abs=0.01)


def test_a_section_marks_the_levels_and_the_ground(tmp_path):
    space = drawn(EXAMPLE, tmp_path, "--view", "section:z=5")
    assert {"-2.600  Cellar", "±0.000  Ground floor", "+2.800  Upper floor"} <= set(
        texts_of(space)
    )
    [ground] = lines_of(space, "A-SECT-GROUND")
    assert (ground[0, 1], ground[-1, 1]) == (0, 0)
    assert ground[:, 1].min() == pytest.approx(-2.8)


def test_the_roof_plan_and_the_attic(tmp_path):
    assert texts_of(drawn(EXAMPLE, tmp_path, "--view", "roof")).count("42°") == 4
    lines = lines_of(drawn(EXAMPLE, tmp_path, "--levels", "upper"), "A-ROOF-OTLN")
    z = -max(line[:, 1].min() for line in lines)
    hit = run("ray", EXAMPLE, "--from", f"2,2.81,{z}", "--direction", "0,1,0", "--json")
    assert json.loads(hit.stdout)["hit"]["point"]["y"] == pytest.approx(
        2.8 + 1.5, abs=1e-3
    )


def test_the_north_arrow_and_the_sides_follow_true_north(tmp_path):
    scene = {"resources": {"project": {"north": math.pi / 2}}, "nodes": cottage()}
    arrow = next(
        line
        for line in lines_of(drawn(scene, tmp_path), "A-ANNO-SYMB")
        if len(line) == 4
    )
    assert (arrow[0] - arrow[2]) / math.dist(arrow[0], arrow[2]) == pytest.approx(
        (-1, 0)
    )
    walls = np.concatenate(
        lines_of(drawn(scene, tmp_path, "--view", "north"), "A-ELEV-WALL")
    )
    assert np.ptp(walls[:, 0]) == pytest.approx(4.3)


@pytest.mark.parametrize("scene", [EXAMPLE, APARTMENTS])
@pytest.mark.parametrize("flags", [(), ("--paper", "a4"), ("--feet",)])
def test_no_two_labels_overlap(scene, flags, tmp_path):
    build(scene, tmp_path / "out.pdf", *flags)
    for page in pypdfium2.PdfDocument(tmp_path / "out.pdf"):
        texts = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_TEXT])
        boxes = [
            shapely.Polygon(each.get_quad_points()).buffer(-0.15) for each in texts
        ]
        assert len(boxes) > 8
        assert not any(a.intersects(b) for a, b in itertools.combinations(boxes, 2))


def test_a_sheet_is_at_its_true_scale(tmp_path):
    build(
        cottage(),
        tmp_path / "out.pdf",
        "--view",
        "plans",
        "--paper",
        "a4",
        "--scale",
        "100",
    )
    [page] = pypdfium2.PdfDocument(tmp_path / "out.pdf")
    points = 72 / 25.4
    assert page.get_size() == pytest.approx((297 * points, 210 * points), abs=0.01)
    assert "1:100 on A4" in page.get_textpage().get_text_bounded()
    dark = np.array(page.render(scale=10 / points).to_pil().convert("L")) < 80
    widest = max(
        len(max(row.tobytes().split(b"\0"), key=len)) for row in dark[200:-300]
    )
    # Ten pixels are a millimetre. Dimension lines run as far as the walls, and no
    # further.
    assert widest == pytest.approx(630, abs=12)


NAMES = [
    "Küche <&> (a\\b) %%d ^",
    "Гостиная",
    "Κουζίνα",
    "غرفة",
    "סלון",
    "रसोई",
    "ห้องนอน",
    "客厅",
    "台所です",
    "거실",
]


@pytest.mark.parametrize("name", NAMES)
def test_text_in_any_script_stays_text(name, tmp_path):
    nodes = cottage()
    nodes[0]["name"] = name
    assert "no-glyph" not in build(nodes, tmp_path / "out.pdf", "--view", "plans")
    [page] = pypdfium2.PdfDocument(tmp_path / "out.pdf")
    # PDFium gives right-to-left text in the order that it is shown in.
    text = page.get_textpage().get_text_bounded()
    assert name in text or name[::-1] in text
    texts = [
        ezdxf.decode_dxf_unicode(each.dxf.text)
        for each in drawn(nodes, tmp_path).query("TEXT")
    ]
    assert name.replace("%", "%%%").replace("^", "^ ") in texts


def test_a_character_with_no_font_is_reported(tmp_path):
    nodes = cottage()
    nodes[0]["name"] = "𓉐"
    assert "𓉐" in build(nodes, tmp_path / "out.pdf")["no-glyph"]["message"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--view nort", 'there is no view "nort"; give all, plans'),
        ("--view section:w=1", "a section needs an axis"),
        ("--paper a9", "paper must be one of"),
        ("--paper a4 --scale 20", "do not fit on the paper"),
        ("--samples 4", "a .pdf file has no option samples"),
    ],
)
def test_wrong_options_are_refused(flags, message, tmp_path):
    result = run("build", EXAMPLE, "-o", tmp_path / "out.pdf", *flags.split())
    assert (result.returncode != 0, message in result.stderr) == (True, True), (
        result.stderr
    )
    assert list(tmp_path.iterdir()) == []


def test_a_curved_wall_has_its_radius_and_its_windows_true_width(tmp_path):
    nodes = walls_round([(0, 0), (8, 0), (8, 6), (0, 6)], thickness=0.2)
    nodes[1]["wall"]["bulge"] = 2
    space = drawn([*nodes, opening("window", "w0", 2, 1.2)], tmp_path)
    assert "R 5000" in texts_of(space)
    figures = [figure_of(each) for each in space.query("DIMENSION")]
    assert str(round(10_000 * math.sin(0.6 / 5))) in figures
    assert len(figures) < 30


def test_a_turned_building_has_a_square_roof_plan_and_sections(tmp_path):
    roof = drawn(TURNED, tmp_path, "--view", "roof")
    assert sorted(chains_of(roof)) == ["4200", "5200"]
    for axis, width in (("x", 4.2), ("z", 5.2)):
        space = drawn(TURNED, tmp_path, "--view", f"section:{axis}")
        cut = np.concatenate(lines_of(space, "A-SECT-CUT"))
        assert np.ptp(cut[:, 0]) == pytest.approx(width, abs=1e-3)


def test_the_views_of_all_count_toward_the_limit(tmp_path):
    result = run("build", EXAMPLE, "-o", tmp_path / "out.pdf", *["--view=all"] * 3)
    assert "at most 26 views" in result.stderr


def test_the_roof_of_a_lower_wing_is_not_in_the_plan_above(client, tmp_path):
    session = client.create_session()
    steps = [
        Level("ground"),
        Room("a", (5, 6)),
        Room("b", (4, 6), beside="a", side="east"),
    ]
    session.design([*steps, Level("up"), Room("c", (5, 6), level="up"), Roof("ground")])
    session.save(scene := tmp_path / "wing.lintel.json")
    assert set(chains_of(drawn(scene, tmp_path, "--levels", "up"))) == {
        "5200",
        "6200",
        "200 4800 200",
        "200 5800 200",
    }
