"""The step that roofs a level."""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, Literal

from lintel._edits import Edits
from lintel._errors import InvalidError
from lintel.design._draft import Draft, about, quoted
from lintel.design._plan import Box, centrelines_of, thickness_of
from lintel.v1.scene_pb2 import Node

# The thickness of the walls of a roof that does not follow any.
_WALL = 0.2


@dataclass(frozen=True)
class Roof:
    """A roof over a level. Under a higher storey it covers only what that leaves open, so make it last."""

    level: str | None = about("By default the highest.", default=None)
    form: Literal["gable", "hip", "flat"] = "gable"
    pitch: float | None = about(
        "In degrees. By default 35, or less to stay under the windows of a higher storey.",
        default=None,
    )
    ridge: Literal["east-west", "north-south"] | None = about(
        "A gable's; by default the longer way.", default=None
    )
    overhang: float = 0.4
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
        if not upper and self.form != "flat" and own:
            await draft.apply(await self._over_walls(draft, level, own))
            return
        boxes = _left_open(own, upper)
        if not boxes:
            raise InvalidError(f"{quoted(level.id)} has no room that needs a roof")
        for box in boxes:
            await draft.apply(
                self._over_box(
                    await draft.free_id(self.id or "roof"), level, box, upper
                )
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
        """Returns a roof that follows the walls, with gables at the two far ends of its ridge."""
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

    def _over_box(self, id: str, level: Node, box: Box, upper: list[Box]) -> Edits:
        """Returns a roof that stops at the storey above, and so leans on its wall or runs into it."""
        beyond = [  # North, east, south and west, as the outline's edges are.
            box._replace(north=box.north - 0.01, south=box.north),
            box._replace(west=box.east, east=box.east + 0.01),
            box._replace(north=box.south, south=box.south + 0.01),
            box._replace(west=box.west - 0.01, east=box.west),
        ]
        abuts = [
            any(strip.shared_with(each).area > 1e-3 for each in upper)
            for strip in beyond
        ]
        ends = (1, 3) if self._runs_east(box) else (0, 2)
        edges: list[dict[str, Any]] = [
            {"index": i, "gable": True, "overhang": 0 if abuts[i] else None}
            for i in range(4)
            if abuts[i] or (self.form == "gable" and i in ends)
        ]
        slopes = self._slopes(_steepest(box, abuts, edges))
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


def _steepest(box: Box, abuts: list[bool], gables: list[dict[str, Any]]) -> float:
    """Returns the pitch at which a roof meets the storey above just under its sills."""
    sloping = set(range(4)) - {each["index"] for each in gables}
    runs = [
        (box.width if i % 2 else box.depth) / (2 if (i + 2) % 4 in sloping else 1)
        for i in sloping
    ]
    return math.atan(0.65 / min(runs)) if any(abuts) and runs else math.inf


def _set_back(box: Box, abuts: list[bool]) -> Box:
    """Moves the sides that abut, so that the roof's own walls touch the higher ones."""
    north, east, south, west = (_WALL * each for each in abuts)
    return Box(box.west + west, box.north + north, box.east - east, box.south - south)


def _left_open(rooms: list[Box], upper: list[Box]) -> list[Box]:
    """Returns rectangles that cover the parts of `rooms` which are under none of `upper`."""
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
