"""Exporting a session's scene as a file, and the options for that."""

import inspect
import warnings
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal, TypeAlias, TypedDict

from lintel import _files
from lintel._attempts import Attempts
from lintel._errors import InvalidError, suggest
from lintel._fields import fill
from lintel.v1 import format_pb2
from lintel.v1.service_pb2 import ExportRequest, ExportResponse
from lintel.v1.update_pb2 import Diagnostic

Grouping: TypeAlias = Literal["level", "kind", "node", "material"]


class Scope(TypedDict, total=False):
    """Selects part of a scene, as in `levels=["ground"], omit=["roofs"]`."""

    levels: Sequence[str]
    omit: Sequence[str]


class ExportOptions(Scope, total=False):
    """The keywords of `export`, `save` and `build`. Each is for some formats only."""

    # These four are for GLB.
    compress: bool
    animations: bool
    profile: Literal["pascal"]
    zone_borders: bool
    # For drawings and prints, a scale of 100 is 1:100.
    scale: float
    # For drawings, and for a picture, which has one: "plans", "north", "section:x=3".
    views: Sequence[str]
    # For drawings and bills.
    feet: bool
    # For PDF, such as "a3".
    paper: str
    # These three are for PNG.
    width: int
    height: int
    samples: int
    # These two are for prints. The thickness is in millimetres on the printer.
    min_thickness: float
    stack: bool
    # For a bill, these properties split its rows, or are totalled.
    properties: Sequence[str]
    # For OBJ, this names the MTL file.
    material_file: str
    # For CSV, each combination of these gets a row.
    group_by: Sequence[Grouping]


class ExportWarning(UserWarning):
    """An export left something out. `diagnostic` has a code and the nodes' ids."""

    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic)
        self.diagnostic = diagnostic

    def __str__(self) -> str:
        return self.diagnostic.message


def options_message(options: Mapping[str, Any]) -> format_pb2.ExportOptions:
    known = ExportOptions.__annotations__
    for name in options:
        if name not in known:
            raise InvalidError(f"there is no option {name}; {suggest(name, known)}")
    rest = dict(options)
    scope = {name: rest.pop(name, None) for name in Scope.__annotations__}
    message = format_pb2.ExportOptions()
    fill(message, {"scope": scope, **rest})
    return message


def request_to_save(path: Path, options: ExportOptions) -> ExportRequest:
    """Returns the request for the format of `path`. An OBJ also asks for its MTL."""
    request = request_for(_files.format_of(path), options)
    if request.format == format_pb2.FORMAT_OBJ:
        name = options.get("material_file") or f"{path.stem}.mtl"
        request.options.material_file = name
        request.with_materials = True
    return request


def request_for(format: str, options: ExportOptions) -> ExportRequest:
    return ExportRequest(
        format=_files.format_named(format), options=options_message(options)
    )


async def export(attempts: Attempts, request: ExportRequest) -> tuple[bytes, bytes]:
    """Returns the file's bytes, and those of its MTL if that was requested."""
    chunks = await attempts.call_stream("Export", request, ExportResponse)
    _warn(chunks[0].warnings)
    data = b"".join(chunk.data for chunk in chunks)
    return data[chunks[0].materials_size :], data[: chunks[0].materials_size]


def _warn(diagnostics: Iterable[Diagnostic]) -> None:
    """Issues warnings, attributed to the user's line that called into this package."""
    frame, level = inspect.currentframe(), 1
    while frame and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    for diagnostic in diagnostics:
        warnings.warn(ExportWarning(diagnostic), stacklevel=level)
