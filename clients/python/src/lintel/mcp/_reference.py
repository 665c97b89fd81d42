"""The .proto files as an agent reads them: as JSON schemas, and as text with their
comments.
"""

import functools
from collections.abc import Iterator
from importlib import resources
from typing import Any

from google.protobuf import descriptor_pb2, text_format

from lintel._errors import InvalidError, suggest
from lintel.v1 import rules_pb2
from lintel.v1.edit_pb2 import Edit
from lintel.v1.scene_pb2 import Node

# Protobuf's descriptors have no types that hold for all of its implementations.
Descriptor = Any
_RULE: Any = rules_pb2.rule
_TYPES = {
    1: "integer",
    2: "integer",
    3: "integer",
    4: "integer",
    5: "number",
    6: "number",
    7: "boolean",
}


def comment_on(descriptor: Descriptor) -> str:
    return _comments().get(descriptor.full_name, "")


def schema_of(message: Descriptor, depth: int) -> dict[str, Any]:
    """Returns the JSON schema of a message, with the fields of `depth` levels of
    messages.
    """
    if message.full_name == "google.protobuf.FieldMask":
        return {"type": "string"}
    if depth == 0:
        return {"type": "object"}
    # A node has some seventy kinds, which the tool `reference` gives one at a time.
    fields = [each for each in message.fields if not _is_kind(each)]
    return {
        "type": "object",
        "properties": {each.name: _schema_of_field(each, depth) for each in fields},
    }


def reference(name: str) -> str:
    """Returns the fields of a kind of node, such as "wall", or of any message, such as
    "Material".
    """
    known = _messages()
    if name not in known:
        raise InvalidError(
            f"there is no kind or message {name!r}; {suggest(name, known)}"
        )
    lines = [f"{known[name].name}: {comment_on(known[name])}"]
    for field in known[name].fields:
        facts = [_type_of(field)]
        if field.has_default_value:
            value = field.default_value
            if field.enum_type:
                value = field.enum_type.values_by_number[value].name
            facts.append(f"default {value}")
        rule = field.GetOptions().Extensions[_RULE]
        facts += (
            [text_format.MessageToString(rule, as_one_line=True)]
            if rule.ByteSize()
            else []
        )
        about = comment_on(field)
        if _is_kind(field) and not about:
            about = comment_on(field.message_type).partition(". ")[0]
        lines.append(f"  {field.name} ({'; '.join(facts)}) {about}".rstrip())
    return "\n".join(lines)


def _is_kind(field: Descriptor) -> bool:
    return bool(
        field.containing_oneof
        and field.containing_oneof.full_name == "lintel.v1.Node.kind"
    )


def _is_map(field: Descriptor) -> bool:
    return bool(field.message_type and field.message_type.GetOptions().map_entry)


def _schema_of_field(field: Descriptor, depth: int) -> dict[str, Any]:
    if _is_map(field):
        return {"type": "object"}
    if field.message_type:
        schema = schema_of(field.message_type, depth - 1)
    elif field.enum_type:
        schema = {
            "type": "string",
            "enum": [value.name for value in field.enum_type.values],
        }
    else:
        schema = {"type": _TYPES.get(field.cpp_type, "string")}
    return {"type": "array", "items": schema} if field.is_repeated else schema


def _type_of(field: Descriptor) -> str:
    if _is_map(field):
        return f"map to {_type_of(field.message_type.fields_by_name['value'])}"
    if field.enum_type:
        one = " | ".join(value.name for value in field.enum_type.values if value.number)
    else:
        one = (
            field.message_type.name
            if field.message_type
            else _TYPES.get(field.cpp_type, "string")
        )
    return f"list of {one}" if field.is_repeated else one


@functools.cache
def _messages() -> dict[str, Descriptor]:
    """Returns each kind by its field's name, and each message that an edit can hold by
    its own.
    """
    found: dict[str, Descriptor] = {
        f.name: f.message_type for f in Node.DESCRIPTOR.fields if _is_kind(f)
    }
    seen, waiting = set(), [Edit.DESCRIPTOR]
    while waiting:
        message: Descriptor = waiting.pop()
        if message.full_name not in seen and message.full_name.startswith("lintel."):
            seen.add(message.full_name)
            if not message.GetOptions().map_entry:
                found.setdefault(message.name, message)
            waiting += [
                field.message_type for field in message.fields if field.message_type
            ]
    return found


@functools.cache
def _comments() -> dict[str, str]:
    """Returns the comment before each message and field, by its full name."""
    data = resources.files("lintel.v1").joinpath("commented.binpb").read_bytes()
    comments = {}
    for file in descriptor_pb2.FileDescriptorSet.FromString(data).file:
        by_path = {
            tuple(each.path): each.leading_comments
            for each in file.source_code_info.location
        }
        for name, path in _paths(
            file.package, (file.MESSAGE_TYPE_FIELD_NUMBER,), file.message_type
        ):
            comments[name] = " ".join(by_path.get(path, "").split())
    return comments


def _paths(
    scope: str, path: tuple[int, ...], messages: Any
) -> Iterator[tuple[str, tuple[int, ...]]]:
    for index, message in enumerate(messages):
        name, own = f"{scope}.{message.name}", (*path, index)
        yield name, own
        for number, field in enumerate(message.field):
            yield f"{name}.{field.name}", (*own, message.FIELD_FIELD_NUMBER, number)
        yield from _paths(
            name, (*own, message.NESTED_TYPE_FIELD_NUMBER), message.nested_type
        )
