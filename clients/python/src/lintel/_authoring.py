"""Turns keyword arguments into nodes."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any

from lintel._errors import InvalidError, suggest
from lintel._fields import fill
from lintel.v1.edit_pb2 import Edit
from lintel.v1.geometry_pb2 import Point
from lintel.v1.scene_pb2 import Node

Fields = Mapping[str, Any]
PointLike = Iterable[float] | Point

_FIELDS: Any = Node.DESCRIPTOR.fields_by_name
_KINDS = {field.name for field in Node.DESCRIPTOR.oneofs_by_name["kind"].fields}
# These keywords are shorthand for the fields of `transform`.
_POSE = ("position", "rotation", "yaw", "scale")
_COMMON = [*(name for name in _FIELDS if name not in _KINDS), *_POSE]
_MAPS = ("slots", "bindings", "extensions")


def node(id: str | None, fields: Fields) -> Node:
    """Makes a Node from `fields`, which may include shorthand such as `yaw`."""
    message = Node()
    try:
        fill(message, {**_nest_pose(fields), "id": id})
    except InvalidError as error:
        raise InvalidError(f"node {id!r}: {error}") from None
    return message


def node_of_kind(kind: str, id: str, parent: str | None, fields: Fields) -> Node:
    """Makes a node of one kind from fields such as `height=3, name="Hall"`.

    A field is looked up in the kind's message first (`height`), then in Node (`name`).
    """
    own = _FIELDS[kind].message_type.fields_by_name
    for name in fields:
        if name not in own and name not in _COMMON:
            hint = suggest(name, [*own, *_COMMON])
            raise InvalidError(f"node {id!r}: there is no field {kind}.{name}; {hint}")
    component = {name: value for name, value in fields.items() if name in own}
    common = {name: value for name, value in fields.items() if name not in own}
    return node(id, {"parent": parent, **common, kind: component})


def update(id: str, at: float | PointLike | None, fields: Fields) -> Edit.Update:
    """Makes an update edit. None or an empty list clears a field.

    In `slots`, `bindings` and `extensions`, a value of None removes that entry.
    """
    if at is not None:
        fields = placed(id, at, fields)
    edit = Edit.Update(node=node(id, fields))
    if at is not None:
        # With these in the mask, the position keeps its other coordinates.
        axes = fields["position"]
        edit.mask.paths.extend(f"transform.position.{axis}" for axis in axes)
    if cleared := list(_cleared_paths(_nest_pose(fields))):
        edit.mask.paths.extend(cleared)
    edit.node.slots.update(dict.fromkeys(_cleared_keys(fields.get("slots")), ""))
    edit.node.bindings.update(dict.fromkeys(_cleared_keys(fields.get("bindings")), ""))
    edit.remove_extensions.extend(_cleared_keys(fields.get("extensions")))
    return edit


def placed(id: str, at: float | PointLike, fields: Fields) -> Fields:
    """Returns `fields` with a `position` made from `at`: an x, or a point (x, z)."""
    if "position" in fields or "transform" in fields:
        raise InvalidError(f"node {id!r}: give either at or position")
    if isinstance(at, Point):
        at = (at.x, at.z)
    if not isinstance(at, Iterable):
        return {**fields, "position": {"x": at}}
    if isinstance(at, str | Mapping) or len(numbers := list(at)) != 2:
        raise InvalidError(f"node {id!r}: at must be x or (x, z), not {at!r:.60}")
    return {**fields, "position": dict(zip("xz", numbers, strict=True))}


def _nest_pose(fields: Fields) -> Fields:
    for name in fields:
        if name not in _FIELDS and name not in _POSE:
            hint = suggest(name, [*_FIELDS, *_POSE])
            raise InvalidError(f"there is no field {name}; {_nesting(name) or hint}")
    pose = {name: fields[name] for name in _POSE if name in fields}
    if not pose:
        return fields
    if "transform" in fields:
        raise InvalidError(f"give either transform or {', '.join(pose)}")
    rest = {name: value for name, value in fields.items() if name not in pose}
    if "yaw" in pose:
        if "rotation" in pose:
            raise InvalidError("give either yaw or rotation")
        pose["rotation"] = _rotation_by(pose.pop("yaw"))
    return {**rest, "transform": pose}


def _rotation_by(yaw: float | None) -> dict[str, float] | None:
    """Returns the quaternion that turns by `yaw` radians about Y."""
    if yaw is None:
        return None
    try:
        return {"y": math.sin(yaw / 2), "w": math.cos(yaw / 2)}
    except (TypeError, ValueError):
        raise InvalidError(f"yaw must be a finite number, not {yaw!r:.60}") from None


def _nesting(name: str) -> str | None:
    """Returns advice if `name` belongs inside a kind, as `height` does in `wall`."""
    for kind, field in _FIELDS.items():
        if kind in _KINDS and name in field.message_type.fields_by_name:
            return f"put it inside the node's kind, as in {kind}={{{name!r}: ...}}"
    return None


def _cleared_paths(fields: Fields) -> Iterator[str]:
    for name, value in fields.items():
        if value is None:
            yield name
        elif isinstance(value, Mapping) and name not in _MAPS:
            yield from (f"{name}.{key}" for key in value if _is_nothing(value[key]))


def _is_nothing(value: object) -> bool:
    if isinstance(value, Sized) and not isinstance(value, str | bytes | Mapping):
        return len(value) == 0
    return value is None


def _cleared_keys(entries: Fields | None) -> list[str]:
    return [key for key, value in (entries or {}).items() if value is None]
