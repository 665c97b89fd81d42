"""Files on the client's side: their formats, and reading and writing them."""

import os
import secrets
from pathlib import Path
from typing import IO, Literal, TypeAlias

from lintel._errors import InvalidError, suggest
from lintel.v1 import format_pb2

StrPath: TypeAlias = str | os.PathLike[str]
# A source is a file's path, its content, or the open file.
Source: TypeAlias = StrPath | bytes | IO[bytes]
Units: TypeAlias = Literal["m", "cm", "mm", "ft", "in"]

# These are the formats' suffixes: FORMAT_LINTEL_JSON gives "lintel.json", and so on.
_FORMATS = [
    name.removeprefix("FORMAT_").lower().replace("_", ".")
    for name, number in format_pb2.Format.items()
    if number != format_pb2.FORMAT_UNSPECIFIED
]

_UNITS = {
    "m": format_pb2.UNITS_METRES,
    "cm": format_pb2.UNITS_CENTIMETRES,
    "mm": format_pb2.UNITS_MILLIMETRES,
    "ft": format_pb2.UNITS_FEET,
    "in": format_pb2.UNITS_INCHES,
}


def units_named(name: str) -> format_pb2.Units:
    if name not in _UNITS:
        raise InvalidError(f"units must be one of {', '.join(_UNITS)}, not {name!r}")
    return _UNITS[name]


def format_named(name: str) -> str:
    """Returns the protocol's name for a suffix: "glb" gives "FORMAT_GLB"."""
    if name not in _FORMATS:
        raise InvalidError(f"there is no format {name!r}; {suggest(name, _FORMATS)}")
    return "FORMAT_" + name.upper().replace(".", "_")


def format_of(path: Path) -> str:
    for name in _FORMATS:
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
