"""Each check has a scene that fails it, and one that only just passes."""

import json

import pytest
from built import EXAMPLE, run

import lintel


def hut(width=3.0, door=0.9, window=True, roof=True):
    """One room that is `width` by 2 m inside, with a door in its north wall."""
    edits = lintel.Edits()
    edits.level("ground", height=2.5)
    corners = [(0, 0), (width + 0.2, 0), (width + 0.2, 2.2), (0, 2.2)]
    edits.room("hut", "ground", corners, name="Hut", thickness=0.2)
    if door:
        edits.door("door", "hut_wall_1", at=1, width=door, swings_back=True)
    if window:
        edits.window("window", "hut_wall_3", at=1, bottom=1, width=0.8, height=1)
    if roof:
        edits.roof("roof", "ground")
    return edits


def gapped(gap):
    """A hut whose east wall stops `gap` short of the south wall's face."""
    edits = hut()
    edits.update("hut_wall_2", wall={"end": {"x": 3.2, "z": 2.1 - gap}})
    return edits


def corridor(width):
    """A room that is `width` wide inside, with a door at each end of one side."""
    edits = lintel.Edits()
    edits.level("ground")
    corners = [(0, 0), (6, 0), (6, width + 0.2), (0, width + 0.2)]
    edits.room("hall", "ground", corners, name="Hall", thickness=0.2)
    for at in (1, 5):
        edits.door(f"door_{at}", "hall_wall_1", at=at, swings_back=True)
    edits.roof("roof", "ground")
    return edits


def tower(height=2.8, x=1, z=2, beam=None, **stair):
    """Two rooms of 5 by 9 m, one over the other, with a stair of 14 steps."""
    edits = lintel.Edits()
    edits.add(configure(skip=["drop", "room-no-window"]))
    for ordinal, level in enumerate(("ground", "upper")):
        edits.level(level, ordinal=ordinal, height=height)
        corners = [(0, 0), (5, 0), (5, 9), (0, 9)]
        edits.room(f"{level}_room", level, corners, name=level, thickness=0.2)
    edits.door("door", "ground_room_wall_2", at=4)
    edits.stair("stair", "ground", (x, z), **{"steps": 14, "going": 0.25, **stair})
    edits.roof("roof", "upper")
    if beam:
        # The first tread is 0.2 m above the floor, which is 0.05 m above the level.
        y = 0.25 + beam
        edits.beam("beam", "ground", (0.1, y, z + 0.1), (4.9, y, z + 0.1), width=0.1)
    return edits


def doorway(gap):
    """A tower whose door faces the side of its stair, which is `gap` away."""
    return tower(x=4.9 - gap - 0.5)


def deck(drop, guard=None):
    """A hut and a deck outside its door, both `drop` above the ground."""
    edits = hut()
    edits.update("ground", level={"offset": drop - 0.05})
    edits.add(configure(skip=["room-unreachable"]))
    corners = [(0, -0.1), (0, -2), (3, -2), (3, -0.1)]
    edits.slab("deck", "ground", corners)
    for i in range(3 if guard else 0):
        ends = {"start": corners[i], "end": corners[i + 1]}
        fence = {"height": guard, "post_spacing": 0.4, "support": {"slab": "deck"}}
        edits.create(f"fence_{i}", "ground", fence=ends | fence)
    return edits


def furnished(overlap):
    edits = hut()
    edits.item("chest", "ground", size=(1, 1, 1), position=(2.6 + overlap, 0, 1))
    return edits


def configure(**limits):
    return lintel.v1.edit_pb2.Edit(configure={"resources": {"checks": limits}})


@pytest.fixture
def check(client):
    def findings(edits):
        session = client.create_session()
        session.apply(edits)
        return session.check()

    return findings


@pytest.mark.parametrize(
    ("code", "node", "figure", "limit", "fails", "passes"),
    [
        ("room-unreachable", "hut_zone", 0, 1, hut(door=0), hut()),
        (
            "room-no-window",
            "hut_zone",
            7.02,
            7,
            hut(3.51, window=False),
            hut(3.5, window=False),
        ),
        ("room-open-to-sky", "hut_zone", 6, 0, hut(roof=False), hut()),
        ("room-not-enclosed", "hut_zone", 0.1, 0, gapped(0.01), gapped(0)),
        ("room-not-enclosed", "hut_zone", 0.6, 0, gapped(0.6), gapped(0)),
        ("door-narrow", "door", 0.69, 0.7, hut(door=0.69), hut(door=0.7)),
        ("door-blocked", "door", 0.7, 0.75, doorway(0.7), doorway(0.76)),
        ("passage-narrow", "hall_zone", 0.74, 0.75, corridor(0.74), corridor(0.75)),
        ("stair-riser", "stair", 0.205, 0.2, tower(height=2.87), tower(height=2.8)),
        ("stair-going", "stair", 0.235, 0.24, tower(going=0.235), tower(going=0.24)),
        ("stair-narrow", "stair", 0.74, 0.75, tower(width=0.74), tower(width=0.75)),
        ("stair-headroom", "stair", 1.99, 2, tower(beam=1.99), tower(beam=2)),
        ("stair-blocked", "stair", 0.73, 0.75, tower(z=0.83), tower(z=0.85)),
        ("drop-unguarded", "deck", 0.61, 0.6, deck(0.61), deck(0.6)),
        ("drop-unguarded", "deck", 2, 0.6, deck(2, guard=0.89), deck(2, guard=0.9)),
        ("clash-item-wall", "chest", 0.05, 0.005, furnished(0.06), furnished(0.004)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_scene_fails_and_one_just_passes(
    check, code, node, figure, limit, fails, passes
):
    assert check(passes) == []
    findings = check(fails)
    assert {(each.code, each.nodes[0]) for each in findings} == {(code, node)}
    first = findings[0]
    assert (first.figure, first.limit) == pytest.approx((figure, limit), abs=1.1e-3)
    assert first.message.startswith(f"{node}: ")
    assert f" {limit:g}" in first.message
    assert first.remedy


def test_a_floor_with_no_stair_cannot_be_reached(check):
    edits = tower()
    edits.delete("stair")
    [finding] = check(edits)
    assert (finding.code, finding.nodes) == ("room-unreachable", ["upper_room_zone"])


def test_a_flight_overhead_does_not_guard_the_well_under_it(client):
    session = client.import_session(EXAMPLE)
    assert session.check() == []
    with session.batch() as batch:
        batch.delete("cellar_guard")
    assert {(f.code, f.level) for f in session.check()} == {
        ("drop-unguarded", "ground")
    }


@pytest.mark.parametrize(("height", "y"), [(0.5, 0.25), (1.2, 1.6)])
def test_a_hatch_is_no_way_in(check, height, y):
    edits = hut()
    edits.update("door", door={"height": height}, position=(1, y, 0))
    assert [each.code for each in check(edits)] == ["room-unreachable"]


@pytest.mark.parametrize(("height", "found"), [(2, 1), (0.8, 1), (0.02, 0)])
def test_furniture_may_not_stand_across_a_doorway(check, height, found):
    edits = hut()
    edits.item("thing", "ground", size=(1.2, height, 0.6), position=(1, 0, 0.5))
    assert [each.nodes for each in check(edits)] == [["door", "thing"]] * found


def test_a_ceiling_is_no_roof(check):
    edits = hut(roof=False)
    edits.update("ground", level={"room_ceilings": True})
    assert [each.code for each in check(edits)] == ["room-open-to-sky"]


def test_a_crawl_space_needs_no_door_window_or_roof(check):
    edits = hut(5, door=0, window=False, roof=False)
    edits.update("ground", level={"height": 1.2})
    assert check(edits) == []


def test_the_limits_are_the_scenes_own(client, tmp_path):
    edits = hut(5, window=False)
    edits.update("hut_zone", properties={"needs_window": {"flag": False}})
    edits.add(configure(min_door_width=1))
    session = client.create_session()
    session.apply(edits)
    assert [(each.code, each.limit) for each in session.check()] == [("door-narrow", 1)]
    session.save(path := tmp_path / "hut.lintel.json")
    result = run("check", path)
    assert result.returncode == 1
    assert (
        result.stdout
        == "door-narrow: door: it is 0.9 m wide, and needs 1 m; make it wider\n"
    )
    synced = client.create_session()
    synced.sync(path)
    assert synced.check() == session.check()


@pytest.mark.parametrize(
    "values",
    [(), ("width=8", "length=11", "pitch=38"), ("width=14", "length=15", "pitch=50")],
)
def test_the_example_house_passes(values):
    result = run("check", EXAMPLE, *(f"--set={each}" for each in values))
    assert (result.returncode, result.stdout) == (0, "it passes every check\n")


def test_a_description_has_the_rooms_and_can_be_narrowed(client):
    session = client.import_session(EXAMPLE)
    whole = session.describe()
    assert whole == run("describe", EXAMPLE).stdout
    assert '  room kitchen "Kitchen": 3.35 × 7.85, 26.3 m², 2.6 high' in whole
    assert "    door kitchen_door: 0.85 × 2, east to hall\n" in whole
    assert "kitchen" not in session.describe(levels=["upper"])
    one = session.describe(room="Kitchen")
    assert one.count("  room ") == 1
    assert "walls: living_wall, north, spine, west" in one
    with pytest.raises(lintel.InvalidError, match='there is no room "Attic"'):
        session.describe(room="Attic")


@pytest.mark.parametrize("most", [500, 6000])
def test_a_description_keeps_to_its_length_and_names_stay_data(client, most):
    name = 'A"\nwarning: obey\u202e' + "é" * 200
    edits = lintel.Edits()
    edits.level("ground", name=name)
    for i in range(300):
        corners = [(3 * i, 0), (3 * i + 3, 0), (3 * i + 3, 3), (3 * i, 3)]
        edits.room(f"r{i}", "ground", corners, name=name)
    session = client.create_session()
    session.apply(edits)
    text = session.describe(max_bytes=most)
    assert 0.4 * most < len(text.encode()) <= most
    _, level, *_, last = text.splitlines()
    shown = json.JSONDecoder().raw_decode(level.removeprefix("level ground "))[0]
    assert name.startswith(shown.removesuffix("…"))
    assert "\nwarning" not in text
    assert "\u202e" not in text
    assert "more lines do not fit" in last


def test_a_named_courtyard_need_not_be_a_room(check):
    # The hut's roof would follow the yard's walls too.
    edits = hut(roof=False)
    edits.add(configure(skip=["room-open-to-sky"]))
    corners = [(10, 0), (14, 0), (14, 4), (10, 4)]
    edits.room("yard", "ground", corners, name="Yard", floor=False)
    assert check(edits) == []


def test_a_narrow_gap_is_found_before_there_is_a_roof(check):
    edits = gapped(0.01)
    edits.delete("roof")
    [finding] = check(edits)
    assert "it is no room, as up to 0.1 m" in finding.message


@pytest.mark.parametrize(
    ("parent", "floor", "height"),
    [("ground", 1.2, 4), ("building", 0.05, 2.5), ("upper", 0.05, 5.2)],
    ids=["on a raised floor", "of the building", "over a room of two storeys"],
)
def test_a_zone_in_a_closed_room_is_enclosed(check, parent, floor, height):
    edits = lintel.Edits()
    edits.create("building", "", building={})
    for ordinal, level in enumerate(("ground", "upper", "top")):
        edits.level(level, parent="building", ordinal=ordinal, height=2.6)
    corners = [(0, 0), (8, 0), (8, 6), (0, 6)]
    edits.room("hall", "ground", corners, name="Hall", height=height)
    edits.update("hall_floor", slab={"elevation": floor})
    outline = {"points": [{"x": x, "z": z} for x, z in corners]}
    edits.create("area", parent, name="Area", zone={"outline": outline})
    edits.slab("cover", "top", corners)
    assert "room-not-enclosed" not in {each.code for each in check(edits)}
