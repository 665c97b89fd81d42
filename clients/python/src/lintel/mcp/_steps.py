"""The steps of the tool `edit`: their schema, and reading them from JSON."""

import dataclasses
import inspect
import re
from collections.abc import Mapping
from typing import Any

from google.protobuf import json_format
from pydantic import TypeAdapter, ValidationError

from lintel import design
from lintel._errors import InvalidError, suggest
from lintel.mcp._reference import comment_on, schema_of
from lintel.v1.edit_pb2 import Edit

_HELPERS: dict[str, Any] = {
    re.sub(r"\B(?=[A-Z])", "_", name).lower(): getattr(design, name)
    for name in design.__all__
    if name != "Step" and hasattr(getattr(design, name), "carry_out")
}
# `room` and the tool `set_parameters` do the work of the two that are left out.
_EDITS: dict[str, Any] = {
    field.name: field
    for field in Edit.DESCRIPTOR.fields
    if field.name not in ("make_room", "set_parameters")
}


def schema_of_arguments(arguments: Any) -> dict[str, Any]:
    """Returns the JSON schema of a dataclass, in the plain form that every client
    takes.
    """
    schema: dict[str, Any] = _plain(TypeAdapter(arguments).json_schema())
    return schema | {
        "description": " ".join((inspect.getdoc(arguments) or "").split()),
        "additionalProperties": False,
    }


def read_arguments(arguments: Any, values: Mapping[str, Any]) -> Any:
    """Makes a dataclass from JSON. The error names the field that is wrong."""
    known = [field.name for field in dataclasses.fields(arguments)]
    for name in values:
        if name not in known:
            raise InvalidError(f"there is no field {name!r}; {suggest(name, known)}")
    try:
        return TypeAdapter(arguments).validate_python(values)
    except ValidationError as error:
        faults = (
            f"{'.'.join(map(str, each['loc']))}: {each['msg']}"
            for each in error.errors()
        )
        raise InvalidError("; ".join(faults)) from None


def schema_of_step() -> dict[str, Any]:
    properties = {
        name: schema_of_arguments(helper) for name, helper in _HELPERS.items()
    }
    for name, field in _EDITS.items():
        description = comment_on(field) or comment_on(field.message_type)
        depth = 0 if name in ("attach", "insert_wall") else 1
        properties[name] = schema_of(field.message_type, depth) | {
            "description": description
        }
    return {
        "type": "object",
        "description": "An object with exactly one of these keys.",
        "properties": properties,
    }


def read_step(index: int, step: Mapping[str, Any]) -> design.Step | Edit:
    try:
        if len(step) != 1 or not isinstance(values := next(iter(step.values())), dict):
            raise InvalidError(
                'it must have one key, as in {"room": {"id": "hall", "size": [3, 4]}}'
            )
        [name] = step
        if name in _HELPERS:
            helper: design.Step = read_arguments(_HELPERS[name], values)
            return helper
        if name not in _EDITS:
            raise InvalidError(
                f"there is no step {name!r}; {suggest(name, [*_HELPERS, *_EDITS])}"
            )
        return json_format.ParseDict(dict(step), Edit())
    except (InvalidError, json_format.ParseError) as error:
        raise InvalidError(f"step {index}: {error}") from None


def _plain(schema: Any) -> Any:
    """Drops titles and nulls, and gives a tuple one type of item."""
    if not isinstance(schema, dict):
        return schema
    plain = {
        key: _plain(value)
        for key, value in schema.items()
        if key != "title" and value is not None
    }
    if "anyOf" in plain:
        plain |= _plain(plain.pop("anyOf")[0])
    if "prefixItems" in plain:
        plain["items"] = plain.pop("prefixItems")[0]
    return plain
