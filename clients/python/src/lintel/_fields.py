"""Fills Protobuf messages from plain Python values, by their descriptors."""

import re
from collections.abc import Iterable, Mapping, MutableMapping, MutableSequence
from typing import Any

import numpy as np
from google.protobuf.message import Message

from lintel._errors import InvalidError, suggest

# These messages may be given as a tuple of their fields, such as (x, y, z).
_TUPLES = {"Layer", "Point", "Quaternion", "Scale", "Size", "Vector"}


def fill(message: Message, fields: Mapping[str, Any], path: str = "") -> None:
    """Sets each field that is not None. Errors start with `path`, such as "wall"."""
    known: Any = message.DESCRIPTOR.fields_by_name
    for name, value in fields.items():
        where = f"{path}.{name}" if path else name
        if name not in known:
            raise InvalidError(f"there is no field {where}; {suggest(name, known)}")
        if value is None:
            continue
        try:
            _set(message, known[name], value, where)
        except InvalidError:
            raise
        except (TypeError, ValueError) as error:
            raise InvalidError(f"{where} cannot be {value!r:.60}: {error}") from None


def _set(message: Message, field: Any, value: Any, path: str) -> None:
    if oneof := field.containing_oneof:
        rival = message.WhichOneof(oneof.name)
        if rival not in (None, field.name):
            raise InvalidError(f"{path} cannot be set together with {rival}")
    target = getattr(message, field.name)
    if isinstance(target, MutableMapping):
        _fill_map(target, field, value, path)
    elif isinstance(target, MutableSequence):
        _fill_list(target, field, value, path)
    elif isinstance(target, Message):
        _fill_message(target, value, path)
    else:
        setattr(message, field.name, _scalar(field, value, path))


def _fill_map(
    target: MutableMapping[Any, Any], field: Any, value: Any, path: str
) -> None:
    if not isinstance(value, Mapping):
        raise TypeError("it must be a dict")
    holds_messages = field.message_type.fields_by_name["value"].message_type
    for key, item in value.items():
        if item is not None and holds_messages:
            _fill_message(target[key], item, f"{path}[{key!r}]")
        elif item is not None:
            target[key] = item


def _fill_list(target: Any, field: Any, value: Any, path: str) -> None:
    if not _is_list(value):
        raise TypeError("it must be a list")
    if field.message_type:
        for index, item in enumerate(value):
            _fill_message(target.add(), item, f"{path}[{index}]")
    elif field.enum_type:
        target.extend(_scalar(field, item, path) for item in value)
    else:
        # Rows of numbers, such as a mesh's vertices, are sent as one flat list.
        target.extend(np.ravel(value).tolist())


def _fill_message(target: Message, value: Any, path: str) -> None:
    target.SetInParent()
    kind = target.DESCRIPTOR.name
    if isinstance(value, type(target)):
        target.CopyFrom(value)
    elif isinstance(value, Mapping):
        fill(target, value, path)
    elif kind == "Polygon" and _is_list(value):
        fill(target, {"points": value}, path)
    elif kind == "Property" and isinstance(value, str | int | float):
        name = {str: "text", bool: "flag"}.get(type(value), "number")
        fill(target, {name: value}, path)
    elif kind in _TUPLES:
        names = [field.name for field in target.DESCRIPTOR.fields]
        numbers = list(value) if _is_list(value) else []
        if len(numbers) != len(names):
            raise InvalidError(
                f"{path} must be ({', '.join(names)}), not {value!r:.60}"
            )
        fill(target, dict(zip(names, numbers, strict=True)), path)
    else:
        raise InvalidError(f"{path} must be a dict or a {kind}, not {value!r:.60}")


def _scalar(field: Any, value: Any, path: str) -> Any:
    if isinstance(value, np.generic):
        value = value.item()
    enum = field.enum_type
    if enum is None or not isinstance(value, str) or value in enum.values_by_name:
        return value
    # For example, "arch" stands for OPENING_SHAPE_ARCH of the enum OpeningShape.
    prefix = re.sub(r"(?<=.)(?=[A-Z])", "_", enum.name).upper() + "_"
    numbers = {v.name.removeprefix(prefix).lower(): v.number for v in enum.values}
    if value not in numbers:
        raise InvalidError(f"{path} cannot be {value!r}; {suggest(value, numbers)}")
    return numbers[value]


def _is_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)
