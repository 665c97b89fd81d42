"""Steps that make levels."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from google.protobuf.message import Message

from lintel._edits import Edits
from lintel.design._draft import Draft, about, has_flag, title_of
from lintel.v1 import rules_pb2
from lintel.v1.edit_pb2 import Edit
from lintel.v1.scene_pb2 import Node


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
        name = self.name or title_of(self.id)
        edits.level(
            self.id, building or None, name=name, ordinal=ordinal, height=self.height
        )
        await draft.apply(edits)


@dataclass(frozen=True)
class CopyLevel:
    """A new storey on top, like another but without its roof, stairs, railings,
    terraces and outside doors.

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
                or has_flag(node, "outside")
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
        levels = await draft.levels_in(source.parent)
        edits = Edits()
        edits.level(
            self.id,
            source.parent or None,
            name=self.name or title_of(self.id),
            ordinal=levels[-1].level.ordinal + 1,
            height=source.level.height,
            room_floors=source.level.room_floors or None,
            room_ceilings=source.level.room_ceilings or None,
        )
        await draft.apply([*edits, *(Edit(create=copy) for copy in copies)])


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
