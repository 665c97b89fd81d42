"""What holds for the IFC of any scene."""

from collections import Counter
from collections.abc import Iterator

import pytest
from ifcopenshell.util.element import get_container, get_psets, get_type

from exported import EXAMPLE, HOUSE, REPOSITORY, Exported, triangles_of, volume_of
from validation import errors_in

FITTINGS = REPOSITORY / "tests/support/fittings.pascal.json"
REFERENCES = sorted(REPOSITORY.glob("tests/conformance/reference/*.scene.json"))
SAMPLES = sorted(REPOSITORY.glob("formats/ifc/samples/*.ifc"))
assert REFERENCES
assert SAMPLES


@pytest.fixture(
    scope="module",
    params=[EXAMPLE, HOUSE, FITTINGS, *REFERENCES, *SAMPLES],
    ids=lambda path: path.name.partition(".")[0],
)
def model(request: pytest.FixtureRequest) -> Iterator[Exported]:
    with Exported(request.param) as model:
        yield model


def test_it_is_valid_ifc4(model: Exported) -> None:
    assert model.ifc.schema == "IFC4"
    assert errors_in(model.path) == []


def test_every_other_shape_is_tessellated(model: Exported) -> None:
    """Walls are slow to tessellate, and the next test does so."""
    for product in model.ifc.by_type("IfcProduct"):
        if product.Representation and not product.is_a("IfcWall"):
            assert len(triangles_of(product)), product


def test_closed_face_sets_use_each_edge_twice(model: Exported) -> None:
    """This is buildingSMART's rule GEM001."""
    for faces in model.ifc.by_type("IfcTriangulatedFaceSet"):
        edges = Counter((t[k - 1], t[k]) for t in faces.CoordIndex for k in range(3))
        assert not faces.Closed or all(
            count == edges[b, a] == 1 for (a, b), count in edges.items()
        )


def test_walls_and_slabs_have_the_volumes_of_the_quantities(model: Exported) -> None:
    for kind, ifc_class in (("wall", "IfcWall"), ("slab", "IfcSlab")):
        expected = {
            id: row.get("volume", 0) for id, row in model.quantities(kind).items()
        }
        elements = {
            each.GlobalId if each.GlobalId in expected else tag: each
            for tag, each in model.tagged(ifc_class).items()
        }
        assert elements.keys() == expected.keys()
        for id, element in elements.items():
            # A pool's basin is a sheet, and a wall may be all opening.
            if expected[id] or (kind == "wall" and element.Representation):
                found = volume_of(triangles_of(element))
                assert found == pytest.approx(expected[id], rel=1e-3), id
                [stated] = get_psets(element, qtos_only=True).values()
                assert stated["NetVolume"] == pytest.approx(expected[id], abs=1e-8), id


def test_each_room_is_a_space(model: Exported) -> None:
    expected = sorted(row["netArea"] for row in model.quantities("room").values())
    found = []
    for space in model.ifc.by_type("IfcSpace"):
        triangles = triangles_of(space)
        area = volume_of(triangles) / (
            triangles[..., 2].max() - triangles[..., 2].min()
        )
        stated = get_psets(space)["Qto_SpaceBaseQuantities"]["NetFloorArea"]
        assert area == pytest.approx(stated, rel=1e-3)
        found.append(stated)
    assert sorted(found) == pytest.approx(expected)


def test_each_element_has_a_type_and_a_place(model: Exported) -> None:
    for element in model.ifc.by_type("IfcElement"):
        if not element.is_a("IfcOpeningElement"):
            assert get_type(element).is_a() == f"{element.is_a()}Type"
            assert get_container(element, should_get_direct=True), element


def test_guids_are_unique(model: Exported) -> None:
    guids = [entity.GlobalId for entity in model.ifc.by_type("IfcRoot")]
    assert len(set(guids)) == len(guids)
