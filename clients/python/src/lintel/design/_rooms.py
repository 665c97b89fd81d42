"""Steps that make rooms and terraces, and open rooms to each other."""

import math
from dataclasses import dataclass

from lintel._edits import Edits
from lintel._errors import InvalidError
from lintel.design._draft import Draft, about, handle_of, quoted, title_of
from lintel.design._plan import (
    DIRECTIONS,
    Box,
    Point,
    Side,
    centrelines_of,
    faces_of,
    length_of,
    thickness_of,
)
from lintel.design._stairs import railing

_FLOOR_THICKNESS = 0.2


@dataclass(frozen=True)
class Room:
    """A rectangular room with its walls and floor. It shares the walls of rooms that it
    touches.
    """

    id: str
    size: tuple[float, float] = about(
        "[west-east, north-south] in metres, between the walls' centrelines, so "
        "sizes add up."
    )
    beside: str | None = about(
        "A room to adjoin, on its `side`. Or give `at`.", default=None
    )
    side: Side | None = about(
        "The side of `beside` that this room is on.", default=None
    )
    shift: float = about(
        "Slides it east or south along that side. At 0 their west or north walls are "
        "in line.",
        default=0,
    )
    at: tuple[float, float] | None = about(
        "[x, z] of its north-west corner; by default [0, 0].", default=None
    )
    level: str | None = about(
        "By default that of `beside`, or the only level.", default=None
    )
    name: str | None = about("By default made from the id.", default=None)
    wall_thickness: float = 0.2

    async def carry_out(self, draft: Draft) -> None:
        if min(self.size) <= 2 * self.wall_thickness:
            raise InvalidError(f"room {quoted(self.id)} is too small for its walls")
        level, box = await self._place(draft)
        nodes = await draft.nodes()
        for other in await draft.rooms(level):
            theirs = centrelines_of(other, nodes)
            is_rectangle = len(other.room.outline.points) == 4
            if other.room.zone and is_rectangle and box.shared_with(theirs).area > 1e-4:
                raise InvalidError(
                    f"room {quoted(self.id)} at {box} would overlap "
                    f"{quoted(handle_of(other))} at {theirs}"
                )
        for corner in box.corners():
            await _split_walls_at(draft, level, corner)
        edits = Edits()
        name = self.name or title_of(self.id)
        edits.room(
            self.id, level, box.corners(), name=name, thickness=self.wall_thickness
        )
        edits.update(f"{self.id}_floor", slab={"thickness": _FLOOR_THICKNESS})
        await draft.apply(edits)

    async def _place(self, draft: Draft) -> tuple[str, Box]:
        width, depth = self.size
        if self.beside is None:
            level, (x, z) = (await draft.level(self.level)).id, self.at or (0, 0)
        elif self.side is None or self.at is not None:
            raise InvalidError("with beside, give side and not at")
        else:
            other = await draft.room(self.beside)
            level = (await draft.level(self.level or other.parent)).id
            west, north, east, south = centrelines_of(other, await draft.nodes())
            x = {"west": west - width, "east": east}.get(self.side, west + self.shift)
            z = {"north": north - depth, "south": south}.get(
                self.side, north + self.shift
            )
        return level, Box(x, z, x + width, z + depth)


@dataclass(frozen=True)
class OpenPlan:
    """Takes out the wall between two rooms. Both keep their names, and share their
    daylight.

    It also makes an L-shaped room from two.
    """

    between: tuple[str, str]

    async def carry_out(self, draft: Draft) -> None:
        nodes = await draft.nodes()
        first, second = [
            {face.wall.id: face for face in faces_of(await draft.room(name), nodes)}
            for name in self.between
        ]
        edits = Edits()
        for id, face in first.items():
            if id not in second or second[id].front == face.front:
                continue
            shared = min(
                sum(b - a for a, b in each.spans) for each in (face, second[id])
            )
            # The walls that it meets hide up to 0.35 m of each end.
            if shared > length_of(face.wall) - 2 * 0.35:
                edits.delete(id)
        if not edits:
            first_name, second_name = map(quoted, self.between)
            raise InvalidError(
                f"{first_name} and {second_name} have no wall of their own between "
                "them; "
                'try a door of the type "opening"'
            )
        await draft.apply(edits)


@dataclass(frozen=True)
class Terrace:
    """A paved floor outside a room. On a higher storey it is a balcony, with railings.

    Reach it by a door between that room and "outside".
    """

    id: str
    beside: str = about("A room.")
    side: Side = about("The side of that room that it is on.")
    depth: float = about("How far it reaches from the wall, in metres.")
    width: float | None = about(
        "By default that of the room, over its walls.", default=None
    )
    shift: float = about("Slides it east or south along the wall.", default=0)
    color: str = "#b9b4a8"

    async def carry_out(self, draft: Draft) -> None:
        room, nodes = await draft.room(self.beside), await draft.nodes()
        half = max((thickness_of(f.wall) for f in faces_of(room, nodes)), default=0) / 2
        rooms = [
            centrelines_of(each, nodes).grown(half)
            for each in await draft.rooms(room.parent)
        ]
        box = self._plan(centrelines_of(room, nodes).grown(half), rooms, half)
        edits, outside = Edits(), {"outside": True}
        edits.material(paving := f"{self.id}_color", color=self.color, roughness=0.9)
        # It is a little lower than the room's floor, which so keeps its place under the
        # wall.
        edits.slab(
            self.id,
            room.parent,
            box.corners(),
            elevation=round(room.room.floor_elevation - 0.02, 3),
            thickness=_FLOOR_THICKNESS - 0.02,
            keeps_outline=True,
            slots={"surface": paving, "side": paving},
            properties=outside,
        )
        zone = {"outline": box.corners()}
        edits.create(
            f"{self.id}_zone",
            room.parent,
            name=title_of(self.id),
            zone=zone,
            properties=outside,
        )
        if nodes[room.parent].level.ordinal > 0:
            limits, corners = (await draft.scene()).resources.checks, box.corners()
            for i, side in enumerate(DIRECTIONS):
                strip = box.beyond(side, 0.01)
                if (
                    sum(strip.shared_with(each).area for each in rooms)
                    < 0.95 * strip.area
                ):
                    fence = railing(corners[i], corners[(i + 1) % 4], self.id, limits)
                    edits.create(f"{self.id}_railing_{side}", room.parent, fence=fence)
        await draft.apply(edits)

    def _plan(self, beside: Box, rooms: list[Box], half: float) -> Box:
        """Returns its rectangle. The others reach to their walls' outer faces."""
        box = beside.beyond(self.side, self.depth)
        low, high = (
            ("west", "east") if self.side in ("north", "south") else ("north", "south")
        )
        start = getattr(box, low) + self.shift
        end = start + (self.width or getattr(box, high) - getattr(box, low))
        # An end that is within the wall of another wing stops at that wall's face.
        for room in rooms:
            if box._replace(**{low: start, high: end}).shared_with(room).area > 1e-6:
                if getattr(room, high) - start < 2 * half + 1e-6:
                    start = getattr(room, high)
                elif end - getattr(room, low) < 2 * half + 1e-6:
                    end = getattr(room, low)
        box = box._replace(**{low: start, high: end})
        if box.area == 0 or any(box.shared_with(each).area > 1e-4 for each in rooms):
            raise InvalidError(
                f"terrace {quoted(self.id)} at {box} would be empty, or in a room"
            )
        return box


async def _split_walls_at(draft: Draft, level: str, point: Point) -> None:
    """Splits each wall that runs through a corner, so that each face of a wall is all
    inside or all outside.
    """
    for node in (await draft.nodes()).values():
        if node.parent != level or not node.HasField("wall") or node.wall.bulge:
            continue
        parts = [math.dist(point, (p.x, p.z)) for p in (node.wall.start, node.wall.end)]
        if sum(parts) < length_of(node) + 1e-9 and min(parts) > thickness_of(node):
            edits = Edits()
            edits.split_wall(node.id, point, new_id=await draft.free_id(node.id))
            await draft.apply(edits)
