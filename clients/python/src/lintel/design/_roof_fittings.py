"""Steps that put skylights and chimneys in the roof over a room."""

from dataclasses import dataclass

import numpy as np

from lintel._edits import Edits
from lintel._errors import InvalidError
from lintel.design._ceilings import vault
from lintel.design._draft import Draft, about, handle_of, quoted
from lintel.design._plan import Point, Side, inside_of, places_in
from lintel.v1.scene_pb2 import Node

# Rays that look for the roof start this high, in metres.
_SKY = 1000


@dataclass(frozen=True)
class Skylight:
    """A skylight over a room, which it lights, and opens up to the roof with the rooms
    that are open to it. Make the roof first.
    """

    room: str
    size: tuple[float, float] = about(
        "[width, length up the slope] in metres.", default=(0.8, 1.1)
    )
    along: float = about(
        "Where to try first: 0 is the room's west end, and 1 its east.", default=0.5
    )

    async def carry_out(self, draft: Draft) -> None:
        room, reach = await draft.room(self.room), max(self.size) + 0.3
        id = await draft.free_id(f"{handle_of(room).lstrip('@')}_skylight")
        for x, z in places_in(inside_of(room), (reach, reach), None, self.along):
            corners = [
                (x + dx * reach, z + dz * reach)
                for dx in (-0.5, 0.5)
                for dz in (-0.5, 0.5)
            ]
            slope, *others = {await _slope_over(draft, room, each) for each in corners}
            segment = await _segment_of(draft, slope[0])
            if (
                not others
                and segment
                and (await draft.nodes())[slope[0]].parent == room.parent
            ):
                edits = Edits()
                edits.skylight(
                    id, segment, (x, z), width=self.size[0], length=self.size[1]
                )
                await draft.apply(edits)
                await vault(draft, room)
                return
        raise InvalidError(
            f"{quoted(self.room)} has no one slope of {reach:.2g} by {reach:.2g} m "
            "straight over it"
        )


@dataclass(frozen=True)
class Chimney:
    """A chimney against a wall of a room, from its floor up through the roof. Make the
    roof first.
    """

    room: str
    against: Side
    along: float = about(
        "Where to try first: 0 is the wall's west or north end, and 1 the other.",
        default=0.5,
    )
    width: float = about("Its width and its depth.", default=0.6)

    async def carry_out(self, draft: Draft) -> None:
        room, id = await draft.room(self.room), await draft.free_id("chimney")
        size, choices = (self.width, self.width), []
        for place in places_in(inside_of(room), size, self.against, self.along):
            roof, _ = await _slope_over(draft, room, place)
            if segment := await _segment_of(draft, roof):
                foot = -await _height_up_to(draft, room, roof)
                choices.append(edits := Edits())
                edits.chimney(
                    id, segment, place, width=self.width, depth=self.width, foot=foot
                )
        if not await draft.apply_best(choices):
            raise InvalidError(
                f"{quoted(self.room)} has no roof over its {self.against} side"
            )


async def _slope_over(draft: Draft, room: Node, point: Point) -> tuple[str, Point]:
    """Returns the id of the highest node over a point, or "", and the way that it
    slopes.
    """
    [level] = await draft.fork.query("Level", subtree=room.parent)
    x, y, z, _ = np.array([point[0], _SKY, point[1], 1]) @ np.reshape(
        level.world_matrix, (4, 4)
    )
    hit = await draft.fork.cast_ray((x, y, z), (0, -1, 0))
    if hit is None:
        return "", (0, 0)
    return hit.node, (round(hit.normal.x, 2), round(hit.normal.z, 2))


async def _segment_of(draft: Draft, roof: str) -> str | None:
    nodes = (await draft.nodes()).values()
    return next(
        (n.id for n in nodes if n.parent == roof and n.HasField("roof_segment")), None
    )


async def _height_up_to(draft: Draft, room: Node, roof: str) -> float:
    """Returns the height of the levels from a room's to that of the roof."""
    nodes = await draft.nodes()
    own, top = nodes[room.parent], nodes.get(nodes[roof].parent, nodes[room.parent])
    return sum(
        each.level.height
        for each in await draft.levels_in(own.parent)
        if own.level.ordinal <= each.level.ordinal <= top.level.ordinal
    )
