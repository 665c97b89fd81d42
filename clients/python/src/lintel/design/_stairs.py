"""Steps that make stairs, and guard the drops beside them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from lintel._assemblies import StairShape, Turn
from lintel._edits import Edits
from lintel._errors import InvalidError
from lintel.design._draft import Draft, about, quoted
from lintel.design._plan import DIRECTIONS, Box, Point, Side, inside_of
from lintel.v1.rooms_pb2 import CheckLimits

_SHAPES: tuple[StairShape, ...] = ("straight", "L", "U")
_TURNS: tuple[Turn, ...] = ("left", "right")


@dataclass(frozen=True)
class Guards:
    """Railings along every edge that `check` finds unguarded, such as a balcony's."""

    level: str | None = about("By default every level.", default=None)

    async def carry_out(self, draft: Draft) -> None:
        level = (await draft.level(self.level)).id if self.level else None
        height = (await draft.scene()).resources.checks.min_guard_height + 0.05
        for finding in await draft.fork.check():
            if (
                finding.code != "drop-unguarded"
                or not finding.level
                or level not in (None, finding.level)
            ):
                continue
            # The floor is to the left of the edge, and the railing stands just on it.
            start, end = finding.edge
            inset = 0.03 / math.hypot(end.x - start.x, end.z - start.z)
            dx, dz = (start.z - end.z) * inset, (end.x - start.x) * inset
            edits = Edits()
            fence = {
                "start": (round(start.x + dx, 3), round(start.z + dz, 3)),
                "end": (round(end.x + dx, 3), round(end.z + dz, 3)),
                "support": {"slab": finding.nodes[0]},
                "height": height,
                "thickness": 0.04,
                "base_height": 0.06,
                "post_size": 0.05,
                "post_spacing": 0.4,
            }
            edits.create(await draft.free_id("railing"), finding.level, fence=fence)
            await draft.apply(edits)


@dataclass(frozen=True)
class Stair:
    """A stair from a room to a room over it, with its well and railings. Make both rooms first.

    Between their centrelines the two must share about 2 by 6 m for a straight stair, 3.2 by 4
    for an L, or 3 by 4.2 for a U. It keeps clear of their doors.
    """

    room: str = about("The room that it starts in.")
    to: str | None = about(
        "The room that it arrives in; by default any over `room`.", default=None
    )
    shape: StairShape | None = about("By default the first that fits.", default=None)
    against: Side | None = about("A wall to stand against.", default=None)
    width: float = 0.9
    id: str | None = None

    async def carry_out(self, draft: Draft) -> None:
        room = await draft.room(self.room)
        level = await draft.level(room.parent)
        above = await draft.level_above(level)
        if above is None:
            raise InvalidError(
                f"{quoted(self.room)} has no level above it; make that, and its rooms, first"
            )
        targets = (
            [await draft.room(self.to)] if self.to else await draft.rooms(above.id)
        )
        spaces = [
            inside_of(room).shared_with(inside_of(each))
            for each in targets
            if each.parent == above.id
        ]
        spaces.sort(key=lambda box: -box.area)
        if not spaces or spaces[0].area == 0:
            raise InvalidError(
                f"no such room of {quoted(above.id)} is over {quoted(self.room)}"
            )
        limits = (await draft.scene()).resources.checks
        steps = math.ceil(
            (level.level.height + above.level.offset)
            / max(0.95 * limits.max_riser, 0.05)
        )
        id = self.id or await draft.free_id("stair")
        if not await draft.apply_best(
            self._choices(id, level.id, spaces, steps, limits)
        ):
            raise self._no_space(spaces[0], steps, limits)
        await Guards(above.id).carry_out(draft)

    def _choices(
        self, id: str, level: str, spaces: list[Box], steps: int, limits: CheckLimits
    ) -> Iterator[Edits]:
        shapes = [self.shape] if self.shape else _SHAPES
        for space, shape, (dx, dz), turn in product(
            spaces, shapes, DIRECTIONS.values(), _TURNS
        ):
            if shape == "straight" and turn == "right":
                continue
            # The stair's own +Z is (dx, dz), and its +X is to the left.
            own = self._footprint(shape, turn, steps, limits).corners()
            box = Box.around((x * dz + z * dx, z * dz - x * dx) for x, z in own)
            for at in self._corners(space, box):
                edits = Edits()
                edits.stair(
                    id,
                    level,
                    at,
                    shape=shape,
                    turn=turn,
                    steps=steps,
                    going=_going(limits),
                    width=self.width,
                    yaw=math.atan2(dx, dz),
                    railing="both",
                    filled=False,
                    thickness=0.15,
                )
                yield edits

    def _footprint(
        self, shape: StairShape, turn: Turn, steps: int, limits: CheckLimits
    ) -> Box:
        """Returns the plan of the stair in its own frame, with the floor at both of its ends."""
        clear, half = limits.min_passage_width + 0.02, self.width / 2
        lower, upper = (
            (steps - steps // 2) * _going(limits),
            steps // 2 * _going(limits),
        )
        if shape == "straight":
            return Box(-half, -clear, half, lower + upper + clear)
        across = half + (upper + clear if shape == "L" else self.width)
        west, east = (-half, across) if turn == "left" else (-across, half)
        return Box(west, -clear, east, lower + self.width)

    def _corners(self, space: Box, box: Box) -> Iterator[Point]:
        """Yields the places of the stair's origin that put `box` in a corner of `space`."""
        if box.width > space.width + 1e-6 or box.depth > space.depth + 1e-6:
            return
        xs = {"west": space.west - box.west, "east": space.east - box.east}
        zs = {"north": space.north - box.north, "south": space.south - box.south}
        for (x_side, x), (z_side, z) in product(xs.items(), zs.items()):
            if self.against in (None, x_side, z_side):
                yield round(x, 4), round(z, 4)

    def _no_space(self, space: Box, steps: int, limits: CheckLimits) -> InvalidError:
        boxes = {
            shape: self._footprint(shape, "left", steps, limits) for shape in _SHAPES
        }
        needs = ", ".join(
            f"{box.width:.2f} by {box.depth:.2f} m ({shape})"
            for shape, box in boxes.items()
        )
        return InvalidError(
            f"{quoted(self.room)} and the room over it share {space.width:.2f} by {space.depth:.2f} m "
            f"inside their walls, and a stair needs {needs}"
        )


def _going(limits: CheckLimits) -> float:
    return max(limits.min_going, 0.25)
