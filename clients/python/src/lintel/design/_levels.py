"""Steps that make levels and rooms."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message

from lintel._edits import Edits
from lintel._errors import InvalidError
from lintel.design._draft import Draft, about, handle_of, quoted
from lintel.design._plan import Box, Side, centrelines_of
from lintel.v1 import rules_pb2
from lintel.v1.edit_pb2 import Edit
from lintel.v1.scene_pb2 import Node

_FLOOR_THICKNESS = 0.2


@dataclass(frozen=True)
class Level:
    """A storey, on top of those that there are."""

    id: str
    name: str | None = None
    height: float = about("From floor to floor, in metres.", default=2.8)

    async def carry_out(self, draft: Draft) -> None:
        levels = [
            node for node in (await draft.scene()).nodes if node.HasField("level")
        ]
        edits = Edits()
        building = levels[0].parent if levels else await draft.free_id("building")
        if not levels:
            edits.create(building, building={})
        ordinal = max(
            (n.level.ordinal + 1 for n in levels if n.parent == building), default=0
        )
        name = self.name or _title_of(self.id)
        edits.level(
            self.id, building or None, name=name, ordinal=ordinal, height=self.height
        )
        await draft.apply(edits)


@dataclass(frozen=True)
class Room:
    """A rectangular room with its walls and floor. It shares the walls of rooms that it touches."""

    id: str
    size: tuple[float, float] = about(
        "[west-east, north-south] in metres, between the walls' centrelines, so sizes add up."
    )
    beside: str | None = about(
        "A room to adjoin, on its `side`. Or give `at`.", default=None
    )
    side: Side | None = about(
        "The side of `beside` that this room is on.", default=None
    )
    shift: float = about(
        "Slides it east or south along that side. At 0 their west or north walls are in line.",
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
                    f"room {quoted(self.id)} at {box} would overlap {quoted(handle_of(other))} at {theirs}"
                )
        edits = Edits()
        name = self.name or _title_of(self.id)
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
class CopyLevel:
    """A new storey on top, like another but without its roof, stairs, railings and outside doors.

    Each copy's id is the new level's, "_", and the original's: "upper_hall".
    """

    source: str = about("The level to copy.")
    id: str = about("The id of the new level.")
    name: str | None = None

    async def carry_out(self, draft: Draft) -> None:
        source = await draft.level(self.source)
        passages = (await draft.fork.rooms(levels=[source.id])).doors
        outside = {
            each.door for each in passages if not (each.front_room and each.back_room)
        }
        ids, copies = {source.id: self.id}, []
        for node in (await draft.scene()).nodes:
            is_left = (
                node.WhichOneof("kind") in ("roof", "stair", "fence")
                or node.id in outside
            )
            if node.parent in ids and not is_left:
                ids[node.id] = f"{self.id}_{node.id}"
                copies.append(Node.FromString(node.SerializeToString()))
        for copy in copies:
            copy.id, copy.parent = ids[copy.id], ids[copy.parent]
            # The copy's hole must not take the GlobalId of the original's.
            if copy.ifc.HasField("opening_id"):
                copy.ifc.ClearField("opening_id")
            _rename_references(copy, ids)
        levels = [
            n
            for n in (await draft.scene()).nodes
            if n.HasField("level") and n.parent == source.parent
        ]
        edits = Edits()
        edits.level(
            self.id,
            source.parent or None,
            name=self.name or _title_of(self.id),
            ordinal=max(each.level.ordinal for each in levels) + 1,
            height=source.level.height,
            room_floors=source.level.room_floors or None,
            room_ceilings=source.level.room_ceilings or None,
        )
        await draft.apply([*edits, *(Edit(create=copy) for copy in copies)])


def _title_of(id: str) -> str:
    return id.replace("_", " ").capitalize()


def _rename_references(message: Message, ids: Mapping[str, str]) -> None:
    """Points each field that names a copied node at its copy."""
    rule: Any = rules_pb2.rule
    for field, value in message.ListFields():
        if isinstance(value, Message):
            _rename_references(value, ids)
        elif field.message_type and not field.message_type.GetOptions().map_entry:
            for each in value:
                _rename_references(each, ids)
        elif isinstance(value, str) and field.GetOptions().Extensions[rule].node_id:
            setattr(message, field.name, ids.get(value, value))
