"""Steps that make stairs, and guard the drops beside them."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any

from lintel._assemblies import StairShape, Turn
from lintel._edits import Edits
from lintel._errors import InvalidError
from lintel.design._draft import Draft, about, has_flag, quoted
from lintel.design._plan import DIRECTIONS, Box, Point, Side, inside_of
from lintel.v1.answers_pb2 import Finding
from lintel.v1.rooms_pb2 import CheckLimits
from lintel.v1.scene_pb2 import Node

_SHAPES: tuple[StairShape, ...] = ("straight", "L", "U")
_TURNS: tuple[Turn, ...] = ("left", "right")
# The flag of a railing that `Guards` made, and that a later stair may remake.
_AUTOMATIC = "automatic_guard"
# Floor of this depth at the end of a stair leaves space for a door beside it.
_ROOMY = 1.15


@dataclass(frozen=True)
class Guards:
    """Railings along every edge that `check` finds unguarded, such as a balcony's."""

    level: str | None = about("By default every level.", default=None)

    async def carry_out(self, draft: Draft) -> None:
        level = (await draft.level(self.level)).id if self.level else None
        limits = (await draft.scene()).resources.checks
        nodes, done = await draft.nodes(), []
        # One railing may guard two edges, so each is followed by a new check.
        while drop := next(
            (
                f
                for f in await draft.findings()
                if _wants_railing(f, nodes)
                and level in (None, f.level)
                and f.edge not in done
            ),
            None,
        ):
            done.append(drop.edge)
            start, end = ((point.x, point.z) for point in drop.edge)
            fence = railing(start, end, drop.nodes[0], limits)
            edits, id = Edits(), await draft.free_id(f"{drop.level}_railing")
            edits.create(id, drop.level, fence=fence, properties={_AUTOMATIC: True})
            await draft.apply(edits)


def _wants_railing(finding: Finding, nodes: Mapping[str, Node]) -> bool:
    """True for a drop, but not at a door of the ground floor, which needs steps."""
    level = nodes.get(finding.level)
    is_at_door = len(finding.nodes) > 1
    return (
        finding.code == "drop-unguarded"
        and level is not None
        and not (is_at_door and level.level.ordinal <= 0)
    )


def railing(start: Point, end: Point, slab: str, limits: CheckLimits) -> dict[str, Any]:
    """Returns a fence just within a slab's edge, which runs clockwise on a map."""
    inset = 0.03 / math.dist(start, end)
    dx, dz = (start[1] - end[1]) * inset, (end[0] - start[0]) * inset
    return {
        "start": (round(start[0] + dx, 3), round(start[1] + dz, 3)),
        "end": (round(end[0] + dx, 3), round(end[1] + dz, 3)),
        "support": {"slab": slab},
        "height": limits.min_guard_height + 0.05,
        "thickness": 0.04,
        "base_height": 0.06,
        "post_size": 0.05,
        "post_spacing": 0.4,
    }


@dataclass(frozen=True)
class Stair:
    """A stair from a room to a room over it, with its well and railings. Make both
    rooms first.

    Inside their walls the two must share 0.9 by 5.3 m for a straight stair, 3.5 by 3.7
    for an L, or 1.8 by 3.7 for a U, with a way of 0.8 m past it to any other door. It
    keeps clear of doors.
    """

    room: str = about("The room that it starts in.")
    to: str | None = about(
        "The room that it arrives in; by default any over `room`.", default=None
    )
    shape: StairShape | None = about("By default the first that fits.", default=None)
    against: Side | None = about("A wall to stand against.", default=None)
    climbs: Side | None = about("The way that its first flight goes up.", default=None)
    width: float = 0.9
    id: str | None = None

    async def carry_out(self, draft: Draft) -> None:
        room = await draft.room(self.room)
        level = await draft.level(room.parent)
        above = await draft.level_above(level)
        if above is None:
            raise InvalidError(
                f"{quoted(self.room)} has no level above it; make that, and its "
                "rooms, first"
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
        # The railings round a well on its own level are made again, to suit it.
        unguard = Edits()
        for node in (await draft.nodes()).values():
            if node.parent == level.id and has_flag(node, _AUTOMATIC):
                unguard.delete(node.id)
        await draft.apply(unguard)
        if not await draft.apply_best(
            self._choices(id, level.id, spaces, steps, limits)
        ):
            raise self._no_space(spaces[0], steps, limits)
        for each in [level, above] if unguard else [above]:
            await Guards(each.id).carry_out(draft)

    def _choices(
        self, id: str, level: str, spaces: list[Box], steps: int, limits: CheckLimits
    ) -> Iterator[Edits]:
        shapes = [self.shape] if self.shape else _SHAPES
        ways = [DIRECTIONS[self.climbs]] if self.climbs else list(DIRECTIONS.values())
        least = _least_floor(limits)
        depths = sorted({least, max(least, _ROOMY)}, reverse=True)
        for space, shape, clear, (dx, dz), turn in product(
            spaces, shapes, depths, ways, _TURNS
        ):
            if shape == "straight" and turn == "right":
                continue
            # The stair's own +Z is (dx, dz), and its +X is to the left.
            own = self._footprint(shape, turn, steps, _going(limits), clear).corners()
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
        self, shape: StairShape, turn: Turn, steps: int, going: float, clear: float
    ) -> Box:
        """Returns its plan in its own frame, with `clear` floor at both ends."""
        half = self.width / 2
        lower, upper = (steps - steps // 2) * going, steps // 2 * going
        if shape == "straight":
            return Box(-half, -clear, half, lower + upper + clear)
        across = half + (upper + clear if shape == "L" else self.width)
        west, east = (-half, across) if turn == "left" else (-across, half)
        return Box(west, -clear, east, lower + self.width)

    def _corners(self, space: Box, box: Box) -> Iterator[Point]:
        """Yields the places of the stair's origin that put `box` in a corner of
        `space`.
        """
        if box.width > space.width + 1e-6 or box.depth > space.depth + 1e-6:
            return
        xs = {"west": space.west - box.west, "east": space.east - box.east}
        zs = {"north": space.north - box.north, "south": space.south - box.south}
        for (x_side, x), (z_side, z) in product(xs.items(), zs.items()):
            if self.against in (None, x_side, z_side):
                yield round(x, 4), round(z, 4)

    def _no_space(self, space: Box, steps: int, limits: CheckLimits) -> InvalidError:
        boxes = {
            shape: self._footprint(
                shape, "left", steps, _going(limits), _least_floor(limits)
            )
            for shape in _SHAPES
        }
        needs = ", ".join(
            f"{box.width:.2f} by {box.depth:.2f} m ({shape})"
            for shape, box in boxes.items()
        )
        return InvalidError(
            f"{quoted(self.room)} and the room over it share {space.width:.2f} by "
            f"{space.depth:.2f} m "
            f"inside their walls, and a stair needs {needs}"
        )


def _going(limits: CheckLimits) -> float:
    return max(limits.min_going, 0.25)


def _least_floor(limits: CheckLimits) -> float:
    return limits.min_passage_width + 0.02
