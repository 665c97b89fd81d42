"""`Edits`: a list of edits, with a method for writing each common one."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, TypeAlias

from lintel import _assemblies, _authoring
from lintel._errors import InvalidError
from lintel._fields import fill
from lintel.v1 import geometry_pb2
from lintel.v1.edit_pb2 import Edit
from lintel.v1.scene_pb2 import Material, Parameter

# A point is (x, z) in metres, on the floor plan. The y axis points up.
Point: TypeAlias = Iterable[float] | geometry_pb2.Point
Polygon: TypeAlias = Iterable[Point] | geometry_pb2.Polygon
Vector: TypeAlias = Iterable[float] | geometry_pb2.Vector


class Edits:
    """A list of edits for `Session.apply`. Each method appends to it.

    For example: `edits.wall("w", "ground", (0, 0), (5, 0), height=3)`.

    Keyword fields are named as in the .proto files. A message may be given as a dict, a
    point, vector or layer as a tuple, a polygon as a list of points, and an enum's
    value in lower case, such as "arch". `position`, `rotation` and `scale` are
    shorthand for the fields of `transform`, and `yaw` for a rotation by that many
    radians about Y.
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

    def update(
        self, id: str, *, at: float | Point | None = None, **fields: Any
    ) -> None:
        """Changes fields, as in `update("w", wall={"height": 3})`. None clears one.

        `at` moves the node and keeps its height: a door or window to that distance
        along its wall, or another node to a point (x, z).
        """
        self.add(Edit(update=_authoring.update(id, at, fields)))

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

    def parameter(
        self,
        name: str,
        value: float | str,
        *,
        min: float | None = None,
        max: float | None = None,
        step: float | None = None,
        unit: str | None = None,
    ) -> None:
        """Adds or replaces a parameter: a number, or an expression over others."""
        source = "expression" if isinstance(value, str) else "value"
        fields = {source: value, "min": min, "max": max, "step": step, "unit": unit}
        parameter = Parameter()
        fill(parameter, fields, name)
        edit = Edit()
        edit.configure.resources.parameters[name].CopyFrom(parameter)
        self.add(edit)

    def set_parameters(self, /, **values: float) -> None:
        """Sets parameters, as in `set_parameters(width=9)`. Bound fields follow."""
        self._add(set_parameters={"values": values})

    def remove_parameter(self, name: str) -> None:
        """Removes a parameter, which no expression may still use."""
        edit = Edit()
        edit.configure.remove_parameters.append(name)
        self.add(edit)

    def bind(self, id: str, path: str, expression: str) -> None:
        """Ties a field to parameters, as in `bind("w", "wall.end.x", "width + 1")`."""
        self.update(id, bindings={path: expression})

    def unbind(self, id: str, path: str) -> None:
        """Frees a bound field, which keeps its value."""
        self.update(id, bindings={path: None})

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
        """Creates a wall along its centreline, or the face that `reference` names."""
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
        """Creates a door with its middle `at` metres along the wall, from `anchor`."""
        self._create_opening("door", id, wall, at, bottom, fields)

    def window(
        self, id: str, wall: str, at: float, *, bottom: float = 0.9, **fields: Any
    ) -> None:
        """Creates a window, placed like a door and `bottom` metres above the base."""
        self._create_opening("window", id, wall, at, bottom, fields)

    def beam(
        self, id: str, parent: str, start: Vector, end: Vector, **fields: Any
    ) -> None:
        """Creates a beam. By default its ends (x, y, z) are on its underside."""
        self._create("beam", id, parent, {"start": start, "end": end, **fields})

    def roof(
        self,
        id: str,
        level: str,
        *,
        gables: Iterable[str | int] = (),
        outline: Polygon | None = None,
        elevation: float | None = None,
        **fields: Any,
    ) -> None:
        """Creates a roof that follows the level's outside walls.

        It is hipped, except over the walls whose ids are in `gables`. A roof with an
        `outline` follows nothing: it stands at `elevation`, and its `gables` are
        indices of edges. For the id "roof", the segment is roof_segment. It gets all
        `fields` but `name`, `slots`, `hidden` and `disabled`.
        """
        fields = {"outline": outline, **fields}
        nodes = _assemblies.roof(id, level, gables, elevation, fields)
        self.add(*(Edit(create=node) for node in nodes))

    def dormer(self, id: str, segment: str, at: Point, **fields: Any) -> None:
        """Creates a dormer, with the middle of its front on the slope over `at`."""
        self._create("dormer", id, segment, _authoring.placed(id, at, fields))

    def skylight(self, id: str, segment: str, at: Point, **fields: Any) -> None:
        """Creates a skylight, with its centre on the slope over `at`."""
        self._create("skylight", id, segment, _authoring.placed(id, at, fields))

    def chimney(self, id: str, segment: str, at: Point, **fields: Any) -> None:
        """Creates a chimney, with its axis through `at`."""
        self._create("chimney", id, segment, _authoring.placed(id, at, fields))

    def stair(
        self,
        id: str,
        level: str,
        at: Point,
        *,
        shape: _assemblies.StairShape = "straight",
        turn: _assemblies.Turn = "left",
        steps: int | Sequence[int] = 16,
        going: float = 0.27,
        **fields: Any,
    ) -> None:
        """Creates a stair to the next floor, in which it cuts its well.

        The middle of its foot is at `at`, and it sets off along +Z, turned by `yaw`.
        `steps` is a total, or a number for each flight. `going` is a tread's depth.
        For the id "stair", the segments are stair_flight_1, stair_landing_1 and so on.
        They get the fields `width`, `filled` and `thickness`.
        """
        placed = _authoring.placed(id, at, fields)
        nodes = _assemblies.stair(id, level, shape, turn, steps, going, placed)
        self.add(*(Edit(create=node) for node in nodes))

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
        self, kind: str, id: str, parent: str | None, fields: _authoring.Fields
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
