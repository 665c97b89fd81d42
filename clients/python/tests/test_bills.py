"""The bill of a small house, against figures that are worked out by hand."""

import csv
import math
import re

import pytest
from built import EXAMPLE, build, cottage, opening, walls_round

from lintel import Client


def properties(**values):
    kinds = {str: "text", int: "number", float: "number"}
    return {"properties": {name: {kinds[type(v)]: v} for name, v in values.items()}}


def house():
    layers = [
        {"material": "brick", "thickness": 0.1},
        {"material": "wool", "thickness": 0.2},
    ]
    walls = walls_round(
        [(0, 0), (6, 0), (6, 4), (0, 4)],
        layers=layers,
        reference="REFERENCE_BACK",
        skirting={"side": "SIDE_INTERIOR"},
    )
    chair = {"parent": "level", "name": "Chair", "item": {}}
    nodes = [
        *walls,
        opening(
            "door", "w0", 2, 1, **properties(unit_price=300, product_code="=D-7", kg=40)
        ),
        opening("window", "w1", 2, 2, **properties(mark="F9")),
        {"id": "c1", **chair, **properties(unit_price=19.99, maker="Oak", kg=4)},
        {"id": "c2", **chair, **properties(unit_price=19.99, maker="Oak", kg=4)},
        {"id": "c3", **chair, **properties(unit_price=19.99, maker="Elm", kg=5)},
    ]
    materials = {
        "brick": {"name": "Brick", **properties(unit_price=50, product_code="B1")},
        "wool": properties(unit_price=80, unit="m³"),
        "skirting": properties(unit_price=2),
    }
    return {"resources": {"materials": materials}, "nodes": nodes}


def bill_of(scene, tmp_path, *flags):
    warnings = build(scene, tmp_path / "out.bill.csv", *flags)
    with (tmp_path / "out.bill.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file)), warnings


def figures(rows, name, *columns):
    [row] = [row for row in rows if name in (row["name"], row["mark"], row["section"])]
    return [float(row[column]) for column in columns]


def test_layers_lines_and_products_are_measured_and_priced(tmp_path):
    rows, warnings = bill_of(house(), tmp_path)
    assert "not-priced" not in warnings
    brick, wool, skirting = 19.6 * 2.5 - 4, (18.4 * 2.5 - 4) * 0.2, 17.6 - 1
    assert figures(rows, "Brick", "area_m2", "volume_m3", "price") == pytest.approx(
        [brick, brick / 10, 50 * brick]
    )
    assert figures(rows, "wool", "quantity", "price") == pytest.approx(
        [wool, 80 * wool]
    )
    assert figures(rows, "skirting", "length_m", "price") == pytest.approx(
        [skirting, 2 * skirting]
    )
    assert figures(rows, "Chair", "count", "price") == [3, 59.97]
    assert figures(rows, "D1", "width_m", "height_m", "price") == [1, 2, 300]
    assert figures(rows, "F9", "area_m2") == [2]
    assert figures(rows, "R1", "area_m2") == pytest.approx([5.4 * 3.4])
    total = 50 * brick + 80 * wool + 2 * skirting + 59.97 + 300
    assert figures(rows, "total", "price") == pytest.approx([total])
    assert "'=D-7" in [row["product_code"] for row in rows]


def test_properties_split_rows_and_are_totalled(tmp_path):
    rows, _ = bill_of(house(), tmp_path, "--properties", "maker,kg")
    chairs = [
        (row["maker"], row["count"], row["kg"])
        for row in rows
        if row["name"] == "Chair"
    ]
    assert chairs == [("Elm", "1", "5"), ("Oak", "2", "8")]
    assert rows[-1]["kg"] == "53"


def test_feet_change_the_figures_but_not_the_price(tmp_path):
    metric, _ = bill_of(house(), tmp_path)
    imperial, _ = bill_of(house(), tmp_path, "--feet")
    assert figures(imperial, "D1", "width_ft") == pytest.approx([1 / 0.3048])
    assert imperial[-1]["price"] == metric[-1]["price"]


def test_a_price_that_cannot_be_read_is_reported(tmp_path):
    nodes = cottage()
    nodes[-1].update(properties(unit_price="12,50"))
    rows, warnings = bill_of(nodes, tmp_path)
    assert warnings["not-priced"]["message"].startswith(f"{nodes[-1]['id']}: ")
    assert rows[-1]["price"] == "0"


def test_the_bill_agrees_with_the_quantities(client: Client, tmp_path):
    rows, _ = bill_of(EXAMPLE, tmp_path)
    kinds = {
        row.kind: row for row in client.import_session(EXAMPLE).quantities(["kind"])
    }
    for line in ("ridge", "hip", "valley", "eave", "verge"):
        assert figures(rows, line, "length_m") == pytest.approx([kinds[line].length])
    for kind in ("wall", "slab", "roof", "stair"):
        volumes = [float(row["volume_m3"] or 0) for row in rows if row["kind"] == kind]
        assert math.fsum(volumes) == pytest.approx(kinds[kind].volume, rel=1e-4), kind


def test_schedules_have_the_plans_marks_in_any_scope(tmp_path):
    rows, _ = bill_of(EXAMPLE, tmp_path)
    for level, name in [("ground", "Ground floor"), ("upper", "Upper floor")]:
        build(EXAMPLE, tmp_path / "out.svg", "--levels", level)
        marks = re.findall(r">([DWR]\d+)[ <]", (tmp_path / "out.svg").read_text())
        assert sorted(marks) == sorted(
            row["mark"] for row in rows if row["level"] == name
        )


def test_a_weight_is_the_same_in_a_bill_in_feet(tmp_path):
    scene = house()
    scene["resources"]["materials"]["brick"] = properties(kg=200)
    for flags in ((), ("--feet",)):
        rows, _ = bill_of(scene, tmp_path, "--properties", "kg", *flags)
        assert float(rows[-1]["kg"]) == pytest.approx(53 + 200 * (19.6 * 2.5 - 4))


def test_a_node_with_no_solid_can_have_a_price(tmp_path):
    nodes = cottage()
    nodes[0] |= {"name": "Shell", **properties(unit_price=9000)}
    nodes[-1] |= properties(unit_price=70)
    nodes[-1]["door"]["bare"] = True
    rows, _ = bill_of(nodes, tmp_path)
    assert figures(rows, "Shell", "price") == [9000]
    assert figures(rows, "total", "price") == [9070]
