import pytest
from support import SQUARE

import lintel


def walls(session: lintel.Session) -> dict[str, tuple[float, ...]]:
    """Each as start x, start z, end x, end z."""
    found = {node.id: node.authored.wall for node in session.query("Wall")}
    return {id: (w.start.x, w.start.z, w.end.x, w.end.z) for id, w in found.items()}


def test_a_room_shares_a_wall_and_lists_what_it_made(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.room("r", "ground", SQUARE, name="Study", ceiling=True, thickness=0.3)
    made = [node for node in session.query() if node.id in batch.result.created]
    kinds = sorted(node.kind for node in made)
    assert kinds == ["ceiling", "slab", "wall", "wall", "wall", "zone"]
    assert {n.authored.wall.thickness for n in made if n.kind == "wall"} == {0.3}


def test_a_room_may_lack_a_floor(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.room("r", "ground", SQUARE, floor=False)
    assert (len(walls(session)), session.query("Slab")) == (4, [])


def test_a_junction_takes_its_walls_along(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.wall("v", "ground", (4, 0), (4, 3))
        batch.move_junction("w", "end", (5, 1))
    assert walls(session) == {"w": (0, 0, 5, 1), "v": (5, 1, 4, 3)}


def test_a_wall_splits_and_merges(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.split_wall("w", (1, 0), new_id="v")
    assert batch.result.created == ["v"]
    assert walls(session) == {"w": (0, 0, 1, 0), "v": (1, 0, 4, 0)}
    with session.batch() as batch:
        batch.merge_walls("w", "v")
    assert walls(session) == {"w": (0, 0, 4, 0)}


def test_a_split_through_a_door_is_refused_by_name(session: lintel.Session) -> None:
    edits = lintel.Edits()
    edits.door("front_door", "w", at=2)
    edits.split_wall("w", (2, 0))
    with pytest.raises(lintel.RefusedError, match=r"edit 1.*front_door"):
        session.apply(edits)


def test_an_inserted_wall_splits_at_a_crossing(session: lintel.Session) -> None:
    with session.batch() as batch:
        batch.insert_wall("", "ground", (1, -1), (1, 1), thickness=0.3)
    pieces = {(0, 0, 1, 0), (1, 0, 4, 0), (1, -1, 1, 0), (1, 0, 1, 1)}
    assert set(walls(session).values()) == pieces
    assert set(batch.result.created) == set(walls(session)) - {"w"}
