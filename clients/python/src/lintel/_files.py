"""Files on the client's side: their formats, and reading and writing them."""

import os
import secrets
from collections.abc import Sequence
from pathlib import Path
from typing import IO, Literal, TypeAlias

from lintel._errors import InvalidError, suggest
from lintel.v1 import format_pb2

StrPath: TypeAlias = str | os.PathLike[str]
# A source is a file's path, its content, or the open file.
Source: TypeAlias = StrPath | bytes | IO[bytes]
Units: TypeAlias = Literal["m", "cm", "mm", "ft", "in"]

# Each format by its suffix: FORMAT_LINTEL_JSON has "lintel.json", and so on.
_FORMATS = {
    name.removeprefix("FORMAT_").lower().replace("three_", "3").replace("_", "."): name
    for name, number in format_pb2.Format.items()
    if number != format_pb2.FORMAT_UNSPECIFIED
}

_UNITS = {
    "m": format_pb2.UNITS_METRES,
    "cm": format_pb2.UNITS_CENTIMETRES,
    "mm": format_pb2.UNITS_MILLIMETRES,
    "ft": format_pb2.UNITS_FEET,
    "in": format_pb2.UNITS_INCHES,
}


def units_named(name: str | None) -> format_pb2.Units:
    if name is None:
        return format_pb2.UNITS_UNSPECIFIED
    if name not in _UNITS:
        raise InvalidError(f"units must be one of {', '.join(_UNITS)}, not {name!r}")
    return _UNITS[name]


def layers_named(names: Sequence[str]) -> list[str]:
    if isinstance(names, str):
        raise InvalidError(f"layers must be a list of names, such as [{names!r}]")
    return list(names)


def format_named(name: str) -> str:
    """Returns the protocol's name for a suffix: "glb" gives "FORMAT_GLB"."""
    if name not in _FORMATS:
        raise InvalidError(f"there is no format {name!r}; {suggest(name, _FORMATS)}")
    return _FORMATS[name]


def format_of(path: Path) -> str:
    """Returns the longest suffix that fits, so "a.bill.csv" is not a plain CSV."""
    for name in sorted(_FORMATS, key=len, reverse=True):
        if path.name.lower().endswith(f".{name}"):
            return name
    raise InvalidError(f"{path}: the name must end in one of .{', .'.join(_FORMATS)}")


def read(source: Source) -> bytes:
    if isinstance(source, str | os.PathLike):
        return Path(source).read_bytes()
    content = source if isinstance(source, bytes) else source.read()
    if not isinstance(content, bytes):
        raise InvalidError('the file must be opened in binary mode, with "rb"')
    return content


def write_atomically(path: Path, content: bytes) -> None:
    """Writes a temporary file and renames it, so `path` is never half written."""
    draft = path.with_name(f".lintel-{secrets.token_hex(8)}")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        draft.unlink(missing_ok=True)
