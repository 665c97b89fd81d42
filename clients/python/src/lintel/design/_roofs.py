"""The step that roofs a level."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from lintel._edits import Edits
from lintel._errors import InvalidError
from lintel.design._ceilings import add_ceilings, vault
from lintel.design._draft import Draft, about, has_flag, quoted
from lintel.design._plan import (
    DIRECTIONS,
    Box,
    centrelines_of,
    length_of,
    points_of,
    station_of,
    thickness_of,
)
from lintel.v1.scene_pb2 import Node

# The thickness of the walls of a roof that does not follow any.
_WALL = 0.2


@dataclass(frozen=True)
class Roof:
    """A roof over a level, with ceilings in the rooms under it.

    Under a higher storey it covers only what that leaves open, so make it after that
    storey's windows.
    """

    level: str | None = about("By default the highest.", default=None)
    form: Literal["gable", "hip", "flat"] = about(
        "A flat one falls by 1.5°.", default="gable"
    )
    pitch: float | None = about(
        "In degrees. By default 35, or less to stay under the windows or the top of "
        "a storey that it meets.",
        default=None,
    )
    ridge: Literal["east-west", "north-south"] | None = about(
        "A gable's; by default the longer way.", default=None
    )
    overhang: float = 0.4
    vaulted: list[str] | None = about(
        "Rooms that are open up to the roof.", default=None
    )
    id: str | None = None

    async def carry_out(self, draft: Draft) -> None:
        nodes, rooms = await draft.nodes(), await draft.rooms()
        highest = max(
            rooms, key=lambda room: nodes[room.parent].level.ordinal, default=None
        )
        level = await draft.level(self.level or (highest.parent if highest else None))
        above = await draft.level_above(level)
        own = [centrelines_of(room, nodes) for room in rooms if room.parent == level.id]
        upper = [
            centrelines_of(room, nodes)
            for room in rooms
            if above and room.parent == above.id
        ]
        upper += _terraces_on(above, nodes) if above and upper else []
        boxes = _left_open(own, upper)
        self._check(level, nodes)
        if not boxes:
            raise InvalidError(f"{quoted(level.id)} has no room that needs a roof")
        if not upper and self.form != "flat":
            await draft.apply(await self._over_walls(draft, level, own))
        else:
            for box in boxes:
                id = await draft.free_id(self.id or "roof")
                rise = _free_height(box, above, nodes) if above else math.inf
                await draft.apply(self._over_box(id, level, box, upper, rise))
        await add_ceilings(draft, level, boxes)
        for name in self.vaulted or ():
            await vault(draft, await draft.room(name))

    def _check(self, level: Node, nodes: Mapping[str, Node]) -> None:
        if self.pitch is not None and not 0 < self.pitch <= 80:
            raise InvalidError("a roof's pitch must be above 0, and at most 80 degrees")
        for node in nodes.values():
            if node.parent == level.id and node.HasField("roof"):
                raise InvalidError(
                    f"{quoted(level.id)} has the roof {quoted(node.id)}; delete that "
                    "first"
                )

    def _runs_east(self, box: Box) -> bool:
        return self.ridge == "east-west" if self.ridge else box.width >= box.depth

    def _slopes(self, steepest: float = math.inf) -> dict[str, Any]:
        usual = min(math.radians(35), steepest)
        return {
            "pitch": usual if self.pitch is None else math.radians(self.pitch),
            "overhang": self.overhang,
            "wall_height": 0,
        }

    async def _over_walls(self, draft: Draft, level: Node, rooms: list[Box]) -> Edits:
        """Returns a roof that follows the walls, with gables at the two far ends of its
        ridge.
        """
        box = Box.around(corner for room in rooms for corner in room.corners())
        axis, ends = ("x", box[::2]) if self._runs_east(box) else ("z", box[1::2])
        nodes = await draft.nodes()
        outside = [
            nodes[f.wall]
            for f in (await draft.fork.rooms(levels=[level.id])).outside
            if f.wall in nodes
        ]
        gables = {
            wall.id
            for wall in outside
            for end in ends
            if all(
                abs(getattr(p, axis) - end) < thickness_of(wall)
                for p in (wall.wall.start, wall.wall.end)
            )
        }
        edits = Edits()
        id = self.id or await draft.free_id("roof")
        edits.roof(
            id,
            level.id,
            gables=sorted(gables) if self.form == "gable" else (),
            **self._slopes(),
        )
        return edits

    def _over_box(
        self, id: str, level: Node, box: Box, upper: list[Box], rise: float
    ) -> Edits:
        """Returns a roof that stops at the storey above, and so leans on its wall or
        runs into it.
        """
        # The sides are in the order of the outline's edges.
        beyond = [box.beyond(side, 0.01) for side in DIRECTIONS]
        abuts = [any(s.shared_with(each).area > 1e-3 for each in upper) for s in beyond]
        ends = (1, 3) if self._runs_east(box) else (0, 2)
        edges: list[dict[str, Any]] = [
            {"index": i, "gable": True, "overhang": 0 if abuts[i] else None}
            for i in range(4)
            if abuts[i] or (self.form == "gable" and i in ends)
        ]
        slopes = self._slopes(_steepest(box, edges, rise) if any(abuts) else math.inf)
        if self.form == "flat" or len(edges) == 4:
            # It falls just enough to drain, toward a free side.
            fall = abuts.index(False) if False in abuts else 0
            slopes["pitch"] = math.radians(1.5)
            edges = [
                {"index": i, "gable": True, "overhang": 0 if abuts[i] else None}
                for i in range(4)
                if i != fall
            ]
        edits = Edits()
        edits.roof(
            id,
            level.id,
            outline=_set_back(box, abuts).corners(),
            wall_thickness=_WALL,
            elevation=level.level.height,
            edges=edges,
            **slopes,
        )
        return edits


def _terraces_on(level: Node, nodes: Mapping[str, Node]) -> list[Box]:
    """Returns the plans of a level's terraces, out to the middle of the walls."""
    return [
        Box.around(points_of(node.slab.outline)).grown(_WALL / 2)
        for node in nodes.values()
        if node.parent == level.id
        and node.HasField("slab")
        and has_flag(node, "outside")
    ]


def _free_height(box: Box, above: Node, nodes: Mapping[str, Node]) -> float:
    """Returns how far a roof over `box` may rise before it covers a window of `above`,
    or its top.
    """
    heights = [above.level.height - 0.4]
    for node in nodes.values():
        wall = nodes.get(node.parent)
        if (
            node.WhichOneof("kind") in ("door", "window")
            and wall
            and wall.parent == above.id
            and wall.HasField("wall")
        ):
            start, end = wall.wall.start, wall.wall.end
            share = station_of(node, wall) / length_of(wall)
            x, z = (
                start.x + share * (end.x - start.x),
                start.z + share * (end.z - start.z),
            )
            if box.shared_with(Box(x - 0.3, z - 0.3, x + 0.3, z + 0.3)).area > 0:
                opening = node.door if node.HasField("door") else node.window
                heights.append(node.transform.position.y - opening.height / 2)
    # The roof's own thickness takes the rest.
    return max(min(heights) - 0.25, 0.2)


def _steepest(box: Box, gables: list[dict[str, Any]], rise: float) -> float:
    """Returns the pitch at which a roof rises by `rise`."""
    sloping = set(range(4)) - {each["index"] for each in gables}
    runs = [
        (box.width if i % 2 else box.depth) / (2 if (i + 2) % 4 in sloping else 1)
        for i in sloping
    ]
    return math.atan(rise / min(runs)) if runs else math.inf


def _set_back(box: Box, abuts: list[bool]) -> Box:
    """Moves the sides that abut, so that the roof's own walls touch the higher ones."""
    north, east, south, west = (_WALL * each for each in abuts)
    return Box(box.west + west, box.north + north, box.east - east, box.south - south)


def _left_open(rooms: list[Box], upper: list[Box]) -> list[Box]:
    """Returns rectangles that cover the parts of `rooms` which are under none of
    `upper`.
    """
    xs = sorted({x for box in rooms + upper for x in box[::2]})
    zs = sorted({z for box in rooms + upper for z in box[1::2]})
    cells = [
        cell
        for north, south in pairwise(zs)
        for west, east in pairwise(xs)
        for cell in [Box(west, north, east, south)]
        if any(cell.shared_with(each).area > 0 for each in rooms)
        and not any(cell.shared_with(each).area > 0 for each in upper)
    ]
    return _joined(_joined(cells))


def _joined(boxes: list[Box]) -> list[Box]:
    """Joins each box to an earlier one with which it makes a rectangle."""
    joined: list[Box] = []
    for box in boxes:
        for i, other in enumerate(joined):
            both = Box.around([*box.corners(), *other.corners()])
            if abs(both.area - box.area - other.area) < 1e-6:
                joined[i] = both
                break
        else:
            joined.append(box)
    return joined
