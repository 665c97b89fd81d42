"""`Edits`: a list of edits, with a method for writing each common one."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal, TypeAlias

from lintel import _authoring
from lintel._errors import InvalidError
from lintel._fields import fill
from lintel.v1 import geometry_pb2
from lintel.v1.edit_pb2 import Edit
from lintel.v1.scene_pb2 import Material

# A point is (x, z) in metres, on the floor plan. The y axis points up.
Point: TypeAlias = Iterable[float] | geometry_pb2.Point
Polygon: TypeAlias = Iterable[Point] | geometry_pb2.Polygon


class Edits:
    """A list of edits for `Session.apply`. Each method appends one.

    For example: `edits.wall("w", "ground", (0, 0), (5, 0), height=3)`.

    Keyword fields are named as in the .proto files. A message may be given as a dict, a
    point or vector as a tuple, a polygon as a list of points, and an enum's value in
    lower case, such as "arch". `position`, `rotation` and `scale` are shorthand for the
    fields of `transform`.
    """

    def __init__(self) -> None:
        self._edits: list[Edit] = []

    def __iter__(self) -> Iterator[Edit]:
        return iter(self._edits)

    def __len__(self) -> int:
        return len(self._edits)

    def add(self, *edits: Edit) -> None:
        """Adds `Edit` messages of the protocol, unchanged."""
        self._edits.extend(edits)

    def create(self, id: str, parent: str | None = None, **fields: Any) -> None:
        """Creates a node of any kind, as in `create("b", box={"size": (1, 2, 1)})`."""
        self.add(Edit(create=_authoring.node(id, {"parent": parent, **fields})))

    def update(self, id: str, **fields: Any) -> None:
        """Changes fields, as in `update("w", wall={"height": 3})`. None clears one."""
        self.add(Edit(update=_authoring.update(id, fields)))

    def attach(self, id: str, **components: Any) -> None:
        """Adds or replaces whole components, as in `attach("b", motion={...})`."""
        self.add(Edit(attach=_authoring.node(id, components)))

    def move(self, id: str, parent: str | None = None, *, before: str = "") -> None:
        """Moves a node to another parent, or `before` one of its siblings.

        With no `parent` the node keeps its parent. The parent "" is the scene's top.
        """
        self._add(move={"id": id, "parent": parent, "before": before})

    def delete(self, id: str) -> None:
        """Deletes a node and its subtree."""
        self._add(delete={"id": id})

    def material(self, id: str, **fields: Any) -> None:
        """Adds or replaces a material, for nodes to name in their `slots`."""
        material = Material()
        fill(material, fields, "material")
        edit = Edit()
        edit.configure.resources.materials[id].CopyFrom(material)
        self.add(edit)

    def track_rooms(self, on: bool = True) -> None:
        """Switches room detection on or off. Each room found gets a derived node."""
        self._switch("rooms", {} if on else None)

    def track_clashes(self, on: bool = True, *, tolerance: float | None = None) -> None:
        """Switches on or off the warnings for overlaps deeper than `tolerance`."""
        self._switch("clashes", {"tolerance": tolerance} if on else None)

    def level(self, id: str, parent: str | None = None, **fields: Any) -> None:
        """Creates a storey. `fields` are those of a level, or of any node."""
        self._create("level", id, parent, fields)

    def wall(
        self, id: str, level: str, start: Point, end: Point, **fields: Any
    ) -> None:
        """Creates a wall from one end of its centreline to the other."""
        self._create("wall", id, level, {"start": start, "end": end, **fields})

    def slab(self, id: str, level: str, outline: Polygon, **fields: Any) -> None:
        """Creates a floor."""
        self._create("slab", id, level, {"outline": outline, **fields})

    def item(self, id: str, parent: str | None = None, **fields: Any) -> None:
        """Creates a piece of furniture. `position` is the middle of its bottom."""
        self._create("item", id, parent, fields)

    def door(
        self, id: str, wall: str, at: float, *, bottom: float = 0, **fields: Any
    ) -> None:
        """Creates a door with its middle `at` metres from the wall's start."""
        self._create_opening("door", id, wall, at, bottom, fields)

    def window(
        self, id: str, wall: str, at: float, *, bottom: float = 0.9, **fields: Any
    ) -> None:
        """Creates a window, placed like a door and `bottom` metres above the base."""
        self._create_opening("window", id, wall, at, bottom, fields)

    def room(
        self,
        id: str,
        level: str,
        outline: Polygon,
        *,
        name: str = "",
        floor: bool = True,
        ceiling: bool = False,
        **wall_fields: Any,
    ) -> None:
        """Creates walls around a polygon, and reuses walls that are already there.

        For the id "hall", the walls are hall_wall_1 and so on, and the floor is
        hall_floor. A `name` also creates a zone of that name.
        """
        place = {"id": id, "parent": level, "outline": outline, "name": name}
        pieces = {"wall": wall_fields, "no_floor": not floor, "ceiling": ceiling}
        self._add(make_room=place | pieces)

    def insert_wall(
        self, id: str, level: str, start: Point, end: Point, **fields: Any
    ) -> None:
        """Creates a wall. Where it crosses another wall, both are split."""
        fields = {"start": start, "end": end, **fields}
        self.add(Edit(insert_wall=_authoring.node_of_kind("wall", id, level, fields)))

    def move_junction(self, wall: str, end: Literal["start", "end"], to: Point) -> None:
        """Moves a wall's end, with every end that meets it."""
        self._add(move_junction={"wall": wall, "end": end, "to": to})

    def split_wall(self, wall: str, at: Point, *, new_id: str = "") -> None:
        """Splits a wall in two at a point. The first half keeps the id."""
        self._add(split_wall={"wall": wall, "at": at, "new_id": new_id})

    def merge_walls(self, wall: str, other: str) -> None:
        """Lengthens `wall` over `other`, which is deleted."""
        self._add(merge_walls={"wall": wall, "other": other})

    def _add(self, **action: Any) -> None:
        edit = Edit()
        fill(edit, action)
        self.add(edit)

    def _switch(self, resource: str, fields: dict[str, Any] | None) -> None:
        """Replaces a session-wide resource, or clears it if `fields` is None."""
        mask = {"paths": [resource]}
        self._add(configure={"mask": mask, "resources": {resource: fields}})

    def _create(
        self, kind: str, id: str, parent: str | None, fields: dict[str, Any]
    ) -> None:
        self.add(Edit(create=_authoring.node_of_kind(kind, id, parent, fields)))

    def _create_opening(
        self,
        kind: str,
        id: str,
        wall: str,
        at: float,
        bottom: float,
        fields: dict[str, Any],
    ) -> None:
        if "position" in fields or "transform" in fields:
            raise InvalidError(
                f"node {id!r}: place it by at= and bottom=, or use create"
            )
        position = (at, bottom, 0)
        node = _authoring.node_of_kind(kind, id, wall, {"position": position, **fields})
        node.transform.position.y += getattr(node, kind).height / 2
        self.add(Edit(create=node))
