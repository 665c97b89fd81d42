"""Steps that furnish and paint."""

import math
from dataclasses import dataclass
from typing import Literal

from lintel._edits import Edits
from lintel._errors import InvalidError
from lintel.design._draft import Draft, about, quoted, title_of
from lintel.design._plan import DIRECTIONS, Point, Side, inside_of, places_in

_GAP = 0.01
# The materials that paint what names no other.
_DEFAULTS = {
    "outside_walls": ("wall/exterior", "slab/side", "roof/edge"),
    "inside_walls": ("wall/interior",),
    "roofs": ("roof/top",),
    "floors": ("slab/surface",),
    "doors": ("door/panel",),
    "frames": ("door/frame", "window/frame", "skylight/frame"),
    "roof_edges": ("roof/wall",),
    "railings": (
        "stair/railing",
        "fence/posts",
        "fence/infill",
        "fence/base",
        "fence/rail",
    ),
}


@dataclass(frozen=True)
class Item:
    """A piece of furniture, as a box: against a wall of a room, in its middle, or at a
    point.
    """

    id: str
    room: str = about("Its room, or with `at` any room of its level.")
    size: tuple[float, float, float] = about("[width, height, depth] in metres.")
    against: Side | None = about(
        "The wall at its back. Absent: it stands in the middle.", default=None
    )
    along: float = about(
        "Where to try first: 0 is the wall's west or north end, and 1 the other.",
        default=0.5,
    )
    at: tuple[float, float] | None = about(
        "[x, z] of its middle. `against` then only turns it.", default=None
    )
    name: str | None = None
    color: str | None = about('Such as "#8a6a4a".', default=None)

    async def carry_out(self, draft: Draft) -> None:
        room = await draft.room(self.room)
        paint = Edits()
        if self.color:
            paint.material(f"{self.id}_color", color=self.color, roughness=0.8)
        await draft.apply(paint)
        width, _, depth = (each + 2 * _GAP for each in self.size)
        size = (depth, width) if self.against in ("east", "west") else (width, depth)
        box = inside_of(room)
        places = (
            [self.at] if self.at else places_in(box, size, self.against, self.along)
        )
        if not await draft.apply_best(self._at(room.parent, each) for each in places):
            raise InvalidError(
                f"{quoted(self.id)} does not fit that way in {quoted(self.room)}, "
                f"which is {box.width:.4g} by {box.depth:.4g} m inside"
            )

    def _at(self, level: str, place: Point) -> Edits:
        back_x, back_z = DIRECTIONS[self.against or "north"]
        edits = Edits()
        edits.item(
            self.id,
            level,
            name=self.name or title_of(self.id),
            size=self.size,
            position=(place[0], 0, place[1]),
            yaw=math.atan2(-back_x, -back_z),
            slots={"body": f"{self.id}_color"} if self.color else None,
        )
        return edits


@dataclass(frozen=True)
class Paint:
    """A plain colour for all of one sort of surface, but those with their own."""

    what: Literal[
        "outside_walls",
        "inside_walls",
        "roofs",
        "floors",
        "doors",
        "frames",
        "roof_edges",
        "railings",
    ]
    color: str = about('Such as "#a4573f".')

    async def carry_out(self, draft: Draft) -> None:
        edits = Edits()
        for slot in _DEFAULTS[self.what]:
            edits.material(f"default:{slot}", color=self.color, roughness=0.85)
        await draft.apply(edits)
