"""What the IFC of the example house says, and what lasts when the house changes."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from ifcopenshell.util.element import (
    get_container,
    get_material,
    get_parts,
    get_psets,
    get_type,
)

from exported import HOUSE, Entity, Exported, bounds_of, triangles_of
from validation import errors_in


@pytest.fixture(scope="module")
def house() -> Iterator[Exported]:
    with Exported(HOUSE) as house:
        yield house


@pytest.fixture
def nodes() -> dict[str, Any]:
    """The house's, by id, for a test to change."""
    return {node["id"]: node for node in json.loads(HOUSE.read_bytes())["nodes"]}


def export(nodes: dict[str, Any], folder: Path) -> Exported:
    scene = folder / "changed.lintel.json"
    resources = {"project": {"id": "The Smiths' house"}}
    scene.write_text(json.dumps({"resources": resources, "nodes": [*nodes.values()]}))
    return Exported(scene)


def outline(whole: Entity) -> dict[str, Any]:
    parts = (part for part in get_parts(whole) if not part.is_a("IfcSpace"))
    return {f"{part.is_a()} {part.Name}": outline(part) for part in parts}


def test_the_spatial_structure(house: Exported) -> None:
    storeys = {
        "IfcBuildingStorey Ground floor": {},
        "IfcBuildingStorey Upper floor": {},
    }
    [project] = house.ifc.by_type("IfcProject")
    assert outline(project) == {"IfcSite Plot": {"IfcBuilding House": storeys}}
    walls = house.tagged("IfcWall")
    ground, upper = get_container(walls["north"]), get_container(walls["upper_north"])
    assert (ground.Name, ground.Elevation) == ("Ground floor", 0)
    assert (upper.Name, upper.Elevation) == ("Upper floor", 2.9)
    assert sorted(space.LongName or "" for space in get_parts(ground)) == [
        "",
        "",
        "Kitchen",
    ]
    assert len(get_parts(upper)) == 2


def test_a_space_reaches_from_its_floor_to_what_is_over_it(house: Exported) -> None:
    [kitchen] = (s for s in house.ifc.by_type("IfcSpace") if s.LongName == "Kitchen")
    low, high = bounds_of(triangles_of(kitchen))
    figures = get_psets(kitchen)["Qto_SpaceBaseQuantities"]
    assert [low[2], high[2]] == pytest.approx([0.1, 2.7], abs=1e-5)
    assert figures["Height"] == pytest.approx(high[2] - low[2])
    assert figures["NetVolume"] == pytest.approx(
        figures["NetFloorArea"] * figures["Height"]
    )


def test_it_is_in_metres_with_z_up_and_not_mirrored(house: Exported) -> None:
    """Lintel's z points at the reader of a plan, and IFC's y away."""
    low, high = bounds_of(triangles_of(house.tagged("IfcWall")["upper_east"]))
    assert [*low[:2], *high] == pytest.approx([9.85, -7.15, 10.15, 0.15, 5.5], abs=1e-5)


@pytest.mark.parametrize(
    ("id", "ifc_class"),
    [
        ("living_ceiling", "IfcCovering"),
        ("front_door", "IfcDoor"),
        ("porthole", "IfcWindow"),
        ("roof", "IfcRoof"),
        ("stair", "IfcStair"),
        ("porch_column_1", "IfcColumn"),
        ("garden_fence", "IfcRailing"),
        ("sofa", "IfcFurniture"),
    ],
)
def test_each_kind_has_its_class(house: Exported, id: str, ifc_class: str) -> None:
    assert id in house.tagged(ifc_class)


def test_walls_of_one_thickness_share_a_type(house: Exported) -> None:
    types = {id: get_type(wall) for id, wall in house.tagged("IfcWall").items()}
    assert types["north"] == types["bay"] != types["spine"]
    assert (types["north"].Name, types["spine"].Name) == ("Wall 300", "Wall 120")


def test_doors_and_windows_fill_openings_in_their_walls(
    house: Exported, nodes: dict[str, Any]
) -> None:
    expected = {
        id: node["parent"]
        for id, node in nodes.items()
        if node.keys() & {"door", "window"} and "wall" in nodes[node["parent"]]
    }
    openings = house.tagged("IfcOpeningElement")
    hosts = {
        id: opening.VoidsElements[0].RelatingBuildingElement.Tag
        for id, opening in openings.items()
    }
    # The stair's well is the opening with no tag.
    assert hosts == {**expected, None: "upper_floor"}
    for id, opening in openings.items():
        fillings = [each.RelatedBuildingElement.Tag for each in opening.HasFillings]
        assert fillings == ([] if id in ("living_door", None) else [id])


def test_an_opening_is_where_its_window_is(house: Exported) -> None:
    window = house.tagged("IfcWindow")["west_window"]
    assert (window.OverallWidth, window.OverallHeight) == (1.2, 1.3)
    hole = bounds_of(triangles_of(window.FillsVoids[0].RelatingOpeningElement))
    assert hole[:, 1:] == pytest.approx(
        bounds_of(triangles_of(window))[:, 1:], abs=0.06
    )
    assert hole[:, :2] == pytest.approx(np.array([[-0.16, -2.2], [0.16, -1]]))


def test_a_wall_states_its_quantities(house: Exported) -> None:
    stated = get_psets(house.tagged("IfcWall")["north"])["Qto_WallBaseQuantities"]
    row = house.quantities("wall")["north"]
    assert (stated["Length"], stated["GrossSideArea"]) == pytest.approx(
        (10, row["grossArea"])
    )
    assert stated["GrossSideArea"] - stated["NetSideArea"] == pytest.approx(
        2 * 1.2 * 1.3
    )


def test_a_wall_is_an_extrusion_with_an_axis_and_layers(house: Exported) -> None:
    wall = house.tagged("IfcWall")["north"]
    shapes = wall.Representation.Representations
    assert [each.RepresentationType for each in shapes] == ["SweptSolid", "Curve2D"]
    usage = get_material(wall)
    assert (usage.DirectionSense, usage.OffsetFromReferenceLine) == ("NEGATIVE", 0.15)
    assert [each.LayerThickness for each in usage.ForLayerSet.MaterialLayers] == [0.3]
    for ifc_class in ("IfcSlab", "IfcWall"):
        bodies = [each.Representation for each in house.ifc.by_type(ifc_class)]
        types = [each.Representations[0].RepresentationType for each in bodies]
        assert types.count("Tessellation") < len(types) / 2


def test_outside_walls_and_their_doors_are_external(house: Exported) -> None:
    walls = house.tagged("IfcWall")
    for id, external in (("north", True), ("spine", False)):
        common = get_psets(walls[id])["Pset_WallCommon"]
        assert (common["IsExternal"], common["LoadBearing"]) == (external, external)
    door = house.tagged("IfcDoor")["front_door"]
    assert get_psets(door)["Pset_DoorCommon"]["IsExternal"]
    assert "SWING" in get_type(door).OperationType


def test_a_space_lists_what_bounds_it(house: Exported) -> None:
    [kitchen] = (s for s in house.ifc.by_type("IfcSpace") if s.LongName == "Kitchen")
    sides = {
        each.RelatedBuildingElement.Tag: each.InternalOrExternalBoundary
        for each in kitchen.BoundedBy
    }
    assert (sides["north"], sides["spine"]) == ("EXTERNAL", "INTERNAL")


def test_users_properties_are_written(nodes: dict[str, Any], tmp_path: Path) -> None:
    nodes["spine"]["properties"] = {
        "code": {"text": "W-12"},
        "Costs.Area": {"number": 2.5, "measure": "IfcAreaMeasure"},
        "Costs.Depth": {"number": 0, "measure": "IfcPositiveLengthMeasure"},
        "Pset_WallCommon.LoadBearing": {"flag": True},
    }
    with export(nodes, tmp_path) as changed:
        assert errors_in(changed.path) == []
        sets = get_psets(changed.tagged("IfcWall")["spine"])
        assert (sets["Properties"]["code"], sets["Costs"]["Area"]) == ("W-12", 2.5)
        assert sets["Pset_WallCommon"]["LoadBearing"]


def test_guids_outlast_edits(nodes: dict[str, Any], tmp_path: Path) -> None:
    def guids(model: Exported) -> dict[str, tuple[str, str | None]]:
        products = model.ifc.by_type("IfcProduct")
        return {
            each.GlobalId: (each.is_a(), getattr(each, "Tag", None))
            for each in products
        }

    with export(nodes, tmp_path) as house:
        kept = {guid: what for guid, what in guids(house).items() if what[1] != "sofa"}
    nodes["kitchen_wall"]["wall"] |= {"start": {"z": 3.5}, "end": {"x": 5, "z": 3.5}}
    nodes["ground"]["name"] = "Renamed"
    del nodes["sofa"]
    with export(dict(reversed(nodes.items())), tmp_path) as changed:
        assert guids(changed) == kept


def test_names_survive(nodes: dict[str, Any], tmp_path: Path) -> None:
    name = """<Café> & "l'été" \\X2\\ /* ;#1=$ 居間 🏠"""
    for id in ("site", "house", "ground", "north", "front_door", "kitchen"):
        nodes[id]["name"] = name
    nodes["sofa"]["id"] = name
    with export(nodes, tmp_path) as changed:
        assert errors_in(changed.path) == []
        named = {
            each.is_a()
            for each in changed.ifc.by_type("IfcProduct")
            if each.Name == name
        }
        assert named == {
            "IfcSite",
            "IfcBuilding",
            "IfcBuildingStorey",
            "IfcWall",
            "IfcDoor",
        }
        assert name in [space.LongName for space in changed.ifc.by_type("IfcSpace")]
        assert name in changed.tagged("IfcFurniture")


def test_the_validator_notices_a_broken_rule() -> None:
    with Exported(HOUSE) as broken:
        broken.ifc.by_type("IfcQuantityVolume")[0].VolumeValue = -1.0
        broken.ifc.write(broken.path)
        [error] = errors_in(broken.path)
        assert "IfcQuantityVolume" in error
