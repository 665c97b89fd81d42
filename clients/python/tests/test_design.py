"""Steps in a designer's words make what they say, and the result passes the check."""

import json

import pytest
from support import REPOSITORY

import lintel
from lintel.design import (
    Chimney,
    CopyLevel,
    Door,
    Guards,
    Item,
    Level,
    OpenPlan,
    Paint,
    Roof,
    Room,
    Skylight,
    Stair,
    Terrace,
    Windows,
)
from lintel.v1.edit_pb2 import Edit

GROUND = [
    Level("ground"),
    Room("hall", (4, 7)),
    Room("kitchen", (4, 3), beside="hall", side="east"),
    Room("living", (4, 4), beside="kitchen", side="south"),
    Door(("hall", "outside"), side="south"),
    Door(("hall", "kitchen")),
    Door(("hall", "living")),
    *(Windows(room) for room in ("hall", "kitchen", "living")),
]


@pytest.fixture
def home(client):
    session = client.create_session()
    session.design(GROUND)
    return session


def node_of(session, id):
    return next(
        each for each in session.query("", subtree=id) if each.authored.id == id
    )


def bounds_of(session, id):
    box = node_of(session, id).bounds
    return [round(v, 3) for p in (box.min, box.max) for v in (p.x, p.y, p.z)]


def test_rooms_share_walls_and_doors_join_them(home):
    found = home.rooms()
    names = {room.id: room.name for room in found.rooms}
    areas = {room.name: room.room.area for room in found.rooms}
    assert areas == pytest.approx(
        {"Hall": 3.8 * 6.8, "Kitchen": 3.8 * 2.8, "Living": 3.8 * 3.8}
    )
    joined = {
        d.door: {names.get(d.front_room), names.get(d.back_room)} for d in found.doors
    }
    assert joined == {
        "hall_door": {"Hall", None},
        "hall_kitchen_door": {"Hall", "Kitchen"},
        "hall_living_door": {"Hall", "Living"},
    }
    assert {each.code for each in home.check()} == {"room-open-to-sky"}


def test_only_the_outside_has_the_outside_paint(home):
    home.design([Room("store", (2, 3.5), beside="hall", side="west")])
    found = home.rooms()
    for room in found.rooms:
        for face in room.room.faces:
            wall = node_of(home, face.wall).authored.wall
            assert face.front or wall.back == wall.SIDE_INTERIOR


def test_windows_are_spread_evenly(home):
    made = home.design(
        [Windows("living", side="south", count=2, width=1, panes=3)]
    ).made
    boxes = [bounds_of(home, node.id) for node in made]
    assert sorted((box[0] + box[3]) / 2 for box in boxes) == pytest.approx([5.1, 6.9])
    assert [len(node.window.columns) for node in made] == [3, 3]


@pytest.mark.parametrize(
    ("place", "plan"),
    [
        ({"against": "east"}, [6.89, 4, 7.89, 6]),
        ({}, [5, 4.5, 7, 5.5]),
        ({"at": (6.5, 6)}, [5.5, 5.5, 7.5, 6.5]),
    ],
)
def test_an_item_stands_where_it_is_asked(home, place, plan):
    home.design([Item("sofa", "living", (2, 0.8, 1), color="#884422", **place)])
    west, _, north, east, _, south = bounds_of(home, "sofa")
    assert [west, north, east, south] == pytest.approx(plan, abs=0.01)


def test_an_item_keeps_clear_of_a_door(home):
    designed = home.design([Item("chest", "living", (1, 1, 0.5), against="west")])
    assert not [each for each in designed.findings if each.code.startswith("clash")]


@pytest.mark.parametrize("shape", ["straight", "L", "U"])
@pytest.mark.parametrize("storeys", [2, 3])
def test_copied_storeys_with_stairs_and_a_roof_pass(home, shape, storeys):
    steps = [CopyLevel("ground", f"l{i}") for i in range(1, storeys)]
    steps += [Stair(room, shape=shape) for room in ("hall", "l1_hall")[: storeys - 1]]
    designed = home.design([*steps, Roof()])
    assert designed.findings == home.check() == []
    assert len(home.rooms().rooms) == 3 * storeys
    assert designed.result.raised == []


@pytest.mark.parametrize("form", ["gable", "hip", "flat"])
def test_a_lower_roof_stays_under_the_windows_above_it(home, form):
    steps = [
        Level("upper"),
        Room("attic", (4, 7), level="upper"),
        Windows("attic", side="east"),
        Stair("hall"),
        Roof(form=form),
        Roof("ground", form=form, id="lower"),
    ]
    assert home.design(steps).findings == []
    assert bounds_of(home, "lower")[4] < bounds_of(home, "attic_window")[1]


def test_a_roof_has_ceilings_but_where_a_room_is_open_to_it(home):
    steps = [
        OpenPlan(("kitchen", "living")),
        Roof(form="hip"),
        Skylight("living"),
        Chimney("living", "east"),
    ]
    designed = home.design(steps)
    assert (designed.findings, designed.result.raised) == ([], [])
    assert [node.authored.id for node in home.query("Ceiling")] == ["hall_ceiling"]
    heights = {room.name: room.room.clear_height for room in home.rooms().rooms}
    assert heights["Hall"] < 2.8 < min(heights["Kitchen"], heights["Living"])
    assert bounds_of(home, "chimney")[1] == pytest.approx(0, abs=0.06)


def test_a_balcony_has_railings_and_guards_replaces_one(home):
    home.design([CopyLevel("ground", "upper"), Stair("hall"), Roof()])
    steps = [
        Terrace("balcony", "upper_living", "east", depth=1.5),
        Door(("upper_living", "outside"), side="east", glazed=True),
        Terrace("patio", "living", "south", depth=3),
    ]
    assert home.design(steps).findings == []
    assert bounds_of(home, "balcony")[3] == 9.6
    with home.batch() as batch:
        batch.delete("balcony_railing_east")
    assert [each.code for each in home.check()] == ["drop-unguarded"]
    assert home.design([Guards()]).findings == []


def test_paint_covers_what_it_names(home):
    home.design([Roof(), Paint("outside_walls", "#112233")])
    materials = json.loads(home.export("lintel.json"))["resources"]["materials"]
    assert materials["default:wall/exterior"]["color"] == "#112233"
    assert home.cast_ray((-5, 3.5, 3.5), (1, 0, 0)).slot == "edge"
    assert materials["default:roof/edge"]["color"] == "#112233"


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (Room("den", (3, 3), at=(1, 1)), 'would overlap "hall"'),
        (
            Room("den", (3, 3), beside="hal", side="west"),
            'there is no room "hal"; did you mean',
        ),
        (Door(("kitchen", "outside"), side="west"), "there is no wall between"),
        (Windows("kitchen", side="east", count=4), "what is free: 2.60 m on the east"),
        (Item("bus", "living", (9, 2, 2)), "is 3.8 by 3.8 m inside"),
        (Stair("hall"), "has no level above it"),
        (Skylight("living"), "has no one slope"),
        (Terrace("patio", "hall", "east", 2), "would be empty, or in a room"),
    ],
)
def test_a_step_that_cannot_be_done_says_why_and_changes_nothing(
    client, home, step, cause
):
    sessions = len(client.list_sessions())
    with pytest.raises(lintel.InvalidError, match=f"^step 1: .*{cause}"):
        home.design([Paint("roofs", "#000000"), step])
    assert (home.info().revision, len(client.list_sessions())) == (1, sessions)


def test_a_dry_run_changes_nothing_and_the_inverse_undoes(home):
    before = home.export("lintel.json")
    assert home.design([Roof()], dry_run=True).findings == []
    assert home.export("lintel.json") == before
    home.apply(home.design([Roof(), OpenPlan(("hall", "living"))]).result.inverse)
    assert home.export("lintel.json") == before


def test_the_example_in_the_documentation_passes(server, monkeypatch, capsys):
    page = (REPOSITORY / "docs" / "agents.md").read_text("utf-8")
    monkeypatch.setenv("LINTEL_SERVER", server.address)
    exec(page.split("```python")[1].split("```")[0], {})
    assert capsys.readouterr().out.endswith(" nodes; 0 findings\n")


def codes(designed):
    return [each.code for each in designed.findings]


def test_windows_can_be_lined_up(home):
    made = home.design([Windows("living", side="south", at=[5, 7], width=1)]).made
    assert [bounds_of(home, node.id)[0] for node in made] == pytest.approx(
        [4.5, 6.5], abs=0.11
    )


def test_a_stair_climbs_as_asked_and_spares_a_users_fence(home):
    with home.batch() as batch:
        batch.create("railing", "ground", fence={"start": (-3, 0), "end": (-3, 5)})
        batch.add(Edit(configure={"resources": {"checks": {"skip": ["drop"]}}}))
    designed = home.design(
        [CopyLevel("ground", "upper"), Stair("hall", climbs="south")]
    )
    assert (designed.changed, designed.deleted) == ([], [])
    assert node_of(home, "stair").authored.transform.rotation.y == 0
    assert "upper_railing" in [node.id for node in designed.made]


def test_guards_leave_the_front_door_open(home):
    with home.batch() as batch:
        batch.update("ground", level={"offset": 0.8})
    [finding] = home.design([Roof(), Guards()]).findings
    assert finding.nodes == ["hall_floor", "hall_door"]
    assert finding.remedy.startswith("build steps or a terrace")


def test_a_terrace_leaves_the_house_as_it_was_and_is_not_copied(home):
    before = [bounds_of(home, id) for id in ("living_floor", "living_window")]
    home.design([Terrace("patio", "living", "east", 3), CopyLevel("ground", "upper")])
    assert [bounds_of(home, id) for id in ("living_floor", "living_window")] == before
    assert bounds_of(home, "patio") == [8.1, -0.15, 2.9, 11.1, 0.03, 7.1]
    assert home.query("Slab", subtree="upper")[-1].id == "upper_living_floor"


def test_a_roof_leaves_a_roof_terrace_open(home):
    steps = [
        Level("upper"),
        Room("attic", (4, 7), level="upper"),
        Terrace("deck", "attic", "east", 2),
        Door(("attic", "outside"), side="east"),
        Windows("attic", side="west"),
        Stair("hall"),
        Roof(),
        Roof("ground", id="lower"),
    ]
    assert home.design(steps).findings == []
    assert home.cast_ray((5.5, 20, 3.5), (0, -1, 0)).node == "deck"


def test_one_balcony_is_no_way_to_another(home):
    steps = [CopyLevel("ground", "up"), Stair("hall"), Roof()]
    steps += [Edit(delete={"id": "up_hall_living_door"})]
    for room, side in (("up_hall", "north"), ("up_living", "south")):
        steps += [Terrace(side, room, side, 1.5), Door((room, "outside"), side=side)]
    [finding] = home.design(steps).findings
    assert (finding.code, finding.nodes) == ("room-unreachable", ["up_living_zone"])


@pytest.mark.parametrize(("width", "found"), [(0.94, ["passage-narrow"]), (0.95, [])])
def test_an_open_plan_shares_its_light_and_needs_a_way_through(client, width, found):
    steps = [
        Level("ground"),
        Room("a", (4, 4)),
        Room("b", (4, width), beside="a", side="east", shift=1),
        Room("c", (4, 4), beside="b", side="east", shift=-1),
        OpenPlan(("a", "b")),
        OpenPlan(("b", "c")),
        Door(("a", "outside"), side="west"),
        Windows("a", side="north"),
        Roof(),
    ]
    assert codes(client.create_session().design(steps)) == found


def test_a_room_that_has_lost_a_wall_does_not_pass(home):
    designed = home.design([Edit(delete={"id": "living_wall_2"}), Roof()])
    assert [(f.code, f.nodes[0]) for f in designed.findings] == [
        ("room-not-enclosed", "living_zone")
    ]
    assert designed.findings[0].figure == pytest.approx(4, abs=0.25)


def test_a_skylight_finds_the_roof_of_a_building_that_was_moved(home):
    with home.batch() as batch:
        batch.update("building", position=(30, 0, 5), yaw=1)
    assert home.design([Roof(), Skylight("living")]).result.raised == []
    with pytest.raises(lintel.InvalidError, match='has the roof "roof"'):
        home.design([Roof(form="hip")])
