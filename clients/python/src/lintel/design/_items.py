"""Steps that furnish and paint."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from lintel._edits import Edits
from lintel._errors import InvalidError
from lintel.design._draft import Draft, about, quoted
from lintel.design._plan import DIRECTIONS, Box, Side, inside_of

_GAP = 0.01
# The materials that paint what names no other.
_DEFAULTS = {
    "outside_walls": ("wall/exterior", "slab/side", "roof/edge"),
    "inside_walls": ("wall/interior",),
    "roofs": ("roof/top",),
    "floors": ("slab/surface",),
    "doors": ("door/panel",),
}


@dataclass(frozen=True)
class Item:
    """A piece of furniture, as a box: against a wall of a room, or in its middle."""

    id: str
    room: str
    size: tuple[float, float, float] = about(
        "[width, height, depth] in metres. Its back is as wide as it is."
    )
    against: Side | None = about(
        "The wall at its back. Absent: it stands in the middle.", default=None
    )
    along: float = about(
        "Where to try first: 0 is the wall's west or north end, and 1 the other.",
        default=0.5,
    )
    name: str | None = None
    color: str | None = about('Such as "#8a6a4a".', default=None)

    async def carry_out(self, draft: Draft) -> None:
        room = await draft.room(self.room)
        paint = Edits()
        if self.color:
            paint.material(f"{self.id}_color", color=self.color, roughness=0.8)
        await draft.apply(paint)
        if not await draft.apply_best(
            self._choices(room.parent, box := inside_of(room))
        ):
            raise InvalidError(
                f"{quoted(self.id)} does not fit that way in {quoted(self.room)}, "
                f"which is {box.width:.4g} by {box.depth:.4g} m inside"
            )

    def _choices(self, level: str, room: Box) -> Iterator[Edits]:
        back = DIRECTIONS[self.against or "north"]
        width, _, depth = self.size
        half_x, half_z = (
            each / 2 + _GAP for each in ((depth, width) if back[0] else (width, depth))
        )
        free = Box(
            room.west + half_x,
            room.north + half_z,
            room.east - half_x,
            room.south - half_z,
        )
        if min(free.width, free.depth) < 0:
            return
        shares = sorted(
            {self.along, *(i / 6 for i in range(7))},
            key=lambda each: abs(each - self.along),
        )
        if self.against:
            places = [
                ((back[0] + 1) / 2, s) if back[0] else (s, (back[1] + 1) / 2)
                for s in shares
            ]
        else:
            places = sorted(
                ((x, z) for x in shares for z in shares),
                key=lambda p: math.dist(p, (self.along, 0.5)),
            )
        for x, z in places:
            edits = Edits()
            edits.item(
                self.id,
                level,
                name=self.name or self.id.replace("_", " "),
                size=self.size,
                position=(
                    round(free.west + x * free.width, 3),
                    0,
                    round(free.north + z * free.depth, 3),
                ),
                yaw=math.atan2(-back[0], -back[1]),
                slots={"body": f"{self.id}_color"} if self.color else None,
            )
            yield edits


@dataclass(frozen=True)
class Paint:
    """A colour for all of one sort of surface, except those that name a material."""

    what: Literal["outside_walls", "inside_walls", "roofs", "floors", "doors"]
    color: str = about('Such as "#a4573f".')

    async def carry_out(self, draft: Draft) -> None:
        edits = Edits()
        for slot in _DEFAULTS[self.what]:
            edits.material(f"default:{slot}", color=self.color, roughness=0.85)
        await draft.apply(edits)
