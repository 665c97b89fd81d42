import pytest
from support import SQUARE

import lintel

CRATE = {"item": {"size": (1, 1, 1)}}


@pytest.fixture
def hall(client: lintel.Client) -> lintel.Session:
    """A square room, 3.8 m between its walls, with a door and a crate in its middle."""
    session = client.create_session()
    with session.batch() as batch:
        batch.level("ground")
        batch.level("upper", ordinal=1)
        batch.room("hall", "ground", SQUARE, name="Hall", floor=False, thickness=0.2)
        batch.door("door", "hall_wall_1", at=1, width=1, height=2)
        batch.create("crate", "ground", position=(2, 0, 2), **CRATE)
    return session


def test_quantities_are_grouped_and_scoped(hall: lintel.Session) -> None:
    by_kind = {row.kind: row for row in hall.quantities()}
    assert (by_kind["wall"].count, by_kind["wall"].length) == (4, 16)
    assert by_kind["wall"].volume == pytest.approx((16 * 2.5 - 2) * 0.2)
    nodes = {row.node for row in hall.quantities(["node"], omit=["walls", "rooms"])}
    assert nodes == {"crate", "hall_zone"}
    assert hall.quantities(levels=["upper"]) == []


def test_rooms_are_found(hall: lintel.Session) -> None:
    found = hall.rooms()
    [node], [door] = found.rooms, found.doors
    assert (node.name, node.room.area) == ("Hall", pytest.approx(3.8**2))
    assert {door.front_room, door.back_room} == {node.id, ""}
    assert len(found.outside) == 4
    assert not hall.rooms(levels=["upper"]).rooms


def test_rooms_are_tracked_on_request(hall: lintel.Session) -> None:
    for on, expected in ((True, [hall.rooms().rooms[0].id]), (False, [])):
        with hall.batch() as batch:
            batch.track_rooms(on)
        assert [node.id for node in hall.query("Room")] == expected


def test_clashes_are_listed_and_tracked_on_request(hall: lintel.Session) -> None:
    assert hall.clashes() == []
    with hall.batch(wait=True) as untracked:
        untracked.update("crate", position=(3.5, 0, 2))
    [clash] = hall.clashes()
    assert (clash.code, untracked.result.raised) == ("clash-item-wall", [])
    with hall.batch(wait=True) as lenient:
        lenient.track_clashes(tolerance=0.15)
    with hall.batch(wait=True) as on:
        on.track_clashes()
    with hall.batch(wait=True) as off:
        off.track_clashes(False)
    assert lenient.result.raised == []
    assert on.result.raised == off.result.cleared == [clash]


def test_a_placement_is_checked_and_not_made(hall: lintel.Session) -> None:
    assert hall.check_placement(parent="ground", position=(3, 0, 3), **CRATE).fits
    beside = hall.check_placement("new", "ground", position=(2.5, 0, 2), **CRATE)
    assert not beside.fits
    assert [set(clash.nodes) for clash in beside.clashes] == [{"new", "crate"}]
    assert not hall.check_placement("crate", position=(4, 0, 2)).fits
    with pytest.raises(lintel.InvalidError, match="nowhere"):
        hall.check_placement(parent="nowhere", **CRATE)
    assert hall.info().revision == 1


def test_a_ray_hits_the_nearest_thing(hall: lintel.Session) -> None:
    hit = hall.cast_ray((1, 0.5, 2), (1, 0, 0))
    assert hit
    assert (hit.node, hit.distance, hit.normal.x) == ("crate", pytest.approx(0.5), -1)
    behind = hall.cast_ray((1, 0.5, 2), (1, 0, 0), omit=["items"])
    assert behind
    assert (behind.kind, behind.point.x) == ("wall", pytest.approx(3.9))
    assert hall.cast_ray((1, 0.5, 2), (0, 1, 0)) is None


def test_a_wrong_question_is_explained(hall: lintel.Session) -> None:
    with pytest.raises(lintel.InvalidError, match="did you mean 'level'"):
        hall.quantities(["levels"])
    with pytest.raises(lintel.InvalidError, match="must be a list"):
        hall.rooms(levels="ground")
    with pytest.raises(lintel.InvalidError, match='no level has the id "attic"'):
        hall.rooms(levels=["attic"])
    with pytest.raises(lintel.InvalidError, match=r"origin must be \(x, y, z\)"):
        hall.cast_ray((0, 0), (1, 0, 0))
