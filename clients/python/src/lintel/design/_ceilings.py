"""Gives the rooms under a roof their ceilings, or opens them up to it."""

from lintel._edits import Edits
from lintel.design._draft import Draft, handle_of
from lintel.design._plan import Box, inside_of, points_of
from lintel.v1.scene_pb2 import Node


async def add_ceilings(draft: Draft, level: Node, roofed: list[Box]) -> None:
    """Gives a ceiling to each room under one of `roofed` that has none."""
    nodes, edits = await draft.nodes(), Edits()
    for room in [] if level.level.room_ceilings else await draft.rooms(level.id):
        is_roofed = any(inside_of(room).shared_with(box).area > 0 for box in roofed)
        if is_roofed and not _ceilings_of(room, nodes):
            id = await draft.free_id(f"{handle_of(room).lstrip('@')}_ceiling")
            ceiling = {"outline": points_of(room.room.outline)}
            edits.create(id, level.id, ceiling=ceiling)
    await draft.apply(edits)


async def vault(draft: Draft, room: Node) -> None:
    """Opens a room, and those open to it, up to the roof. Their partitions rise."""
    nodes, found = await draft.nodes(), await draft.fork.rooms(levels=[room.parent])
    space = [room]
    for part in space:
        space += [
            each for each in found.rooms if _touch(part, each) and each not in space
        ]
    walls = {face.wall for part in space for face in part.room.faces}
    edits = Edits()
    for id in sorted({id for part in space for id in _ceilings_of(part, nodes)}):
        edits.delete(id)
    for id in sorted(walls - {face.wall for face in found.outside}):
        if id in nodes and nodes[id].HasField("wall"):
            edits.update(id, wall={"top": "roof"})
    await draft.apply(edits)


def _touch(room: Node, other: Node) -> bool:
    """True if two rooms have no wall between them."""
    shared = inside_of(room).shared_with(inside_of(other))
    return abs(min(shared.width, shared.depth)) < 1e-3 < max(shared.width, shared.depth)


def _ceilings_of(room: Node, nodes: dict[str, Node]) -> list[str]:
    box = inside_of(room)
    return [
        node.id
        for node in nodes.values()
        if node.parent == room.parent
        and node.HasField("ceiling")
        and Box.around(points_of(node.ceiling.outline)).shared_with(box).area
        > box.area / 2
    ]
