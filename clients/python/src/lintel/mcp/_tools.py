"""The tools. Each is a dataclass of its arguments, whose comments the agent reads."""

import io
import json
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Protocol
from urllib.parse import quote

import pypdfium2
from google.protobuf.json_format import MessageToDict
from PIL import ImageOps

import lintel
from lintel.design import Step
from lintel.design._draft import about, quoted
from lintel.mcp import _replies
from lintel.mcp._reference import reference
from lintel.mcp._steps import read_step
from lintel.mcp._workspace import Workspace
from lintel.v1.edit_pb2 import Edit

# A reply is lines of text, and the bytes of PNG images.
Reply = Sequence[str | bytes]
_LONGEST_REPLY = 12_000


class Tool(Protocol):
    name: ClassVar[str]
    # "reads" changes nothing. "adds" makes something new, and "changes" may replace
    # what is there.
    effect: ClassVar[Literal["reads", "adds", "changes"]]

    def run(self, workspace: Workspace) -> Reply: ...


@dataclass
class Open:
    """Starts an empty scene, or opens a session or a file (Lintel, Pascal Editor, IFC
    or DXF). Call it first.
    """

    name = "open"
    effect = "adds"
    session: str | None = about(
        "A session's id. It is made if there is none with that id.", default=None
    )
    file: str | None = about("A file to import, as a new session.", default=None)
    units: Literal["m", "cm", "mm", "ft", "in"] | None = about(
        "The file's, if they are not metres.", default=None
    )
    layers: list[str] | None = about("A DXF file's layers of walls.", default=None)

    def run(self, workspace: Workspace) -> Reply:
        workspace.open(session := self._session(workspace))
        return [
            f"Session {session.id} is open. A person can watch and edit it at "
            f"{workspace.viewer}/?session={quote(session.id)}",
            *(
                []
                if workspace.is_kept
                else ["It ends with this server; export a .lintel.json to keep it."]
            ),
            *_replies.warnings("in the file:", session.warnings),
            session.describe(max_bytes=3000),
        ]

    def _session(self, workspace: Workspace) -> lintel.Session:
        client = workspace.client
        if self.file is not None:
            path = workspace.path_of(self.file)
            if not path.is_file():
                raise lintel.InvalidError(f"there is no file {quoted(self.file)}")
            return client.import_session(
                path, self.session, units=self.units, layers=self.layers or ()
            )
        try:
            return client.create_session(self.session)
        except lintel.AlreadyExistsError:
            return client.get_session(self.session or "")


@dataclass
class Describe:
    """Lists the levels, rooms, sizes, doors, windows and warnings, as short text."""

    name = "describe"
    effect = "reads"
    levels: list[str] | None = about("Only these levels.", default=None)
    room: str | None = about("Only this room, with the ids of its walls.", default=None)
    max_bytes: int = about("The longest reply.", default=6000)

    def run(self, workspace: Workspace) -> Reply:
        return [
            workspace.session.describe(
                room=self.room or "", max_bytes=self.max_bytes, levels=self.levels or ()
            )
        ]


@dataclass
class EditScene:
    """Carries out steps in order, as one batch: all or none. The reply ends with the
    check.

    A whole house fits in one call: each level and its rooms, then stairs, doors,
    windows, items and roofs. Example: [{"level": {"id": "ground"}}, {"room": {"id":
    "hall", "size": [3, 6]}}, {"room": {"id": "kitchen", "size": [4, 6], "beside":
    "hall", "side": "east"}}, {"door": {"between": ["hall", "outside"]}}, {"door":
    {"between": ["hall", "kitchen"]}}, {"windows": {"room": "kitchen"}}, {"roof": {}}].
    To rearrange rooms, undo and send them again. For anything else there are create,
    update and delete, whose nodes have the fields that `reference` gives: {"update":
    {"node": {"id": "hall_door", "door": {"width": 1}}}}. An update keeps the fields
    that it leaves out, but replaces a position, a point or a list whole. Nodes have
    radians where the other steps have degrees.
    """

    name = "edit"
    effect = "changes"
    steps: list[dict[str, Any]]
    dry_run: bool = about("Says what would happen, and changes nothing.", default=False)

    def run(self, workspace: Workspace) -> Reply:
        return _carry_out(
            workspace,
            [read_step(i, step) for i, step in enumerate(self.steps)],
            self.dry_run,
        )


@dataclass
class SetParameters:
    """Sets the scene's parameters, which `describe` lists. All that is bound to them
    follows.
    """

    name = "set_parameters"
    effect = "changes"
    values: dict[str, float]

    def run(self, workspace: Workspace) -> Reply:
        edits = lintel.Edits()
        edits.set_parameters(**self.values)
        return _carry_out(workspace, list(edits), dry_run=False)


@dataclass
class Undo:
    """Takes back the latest call of edit or set_parameters."""

    name = "undo"
    effect = "changes"

    def run(self, workspace: Workspace) -> Reply:
        if not workspace.history:
            raise lintel.InvalidError("there is nothing to undo")
        result = workspace.undo()
        return [
            f"Undone; {len(workspace.history)} more can be.",
            *_replies.warnings("new warning", result.raised),
            *_replies.warnings("warning gone", result.cleared),
        ]


@dataclass
class Query:
    """Gives nodes as JSON, with their fields and their bounds in the world."""

    name = "query"
    effect = "reads"
    id: str = about("Only this node and those beneath it.", default="")
    kinds: str = about('Such as "door, window". By default every kind.', default="")

    def run(self, workspace: Workspace) -> Reply:
        kinds = re.sub(r"(?:^|_|(?<=[, ]))([a-z])", lambda m: m[1].upper(), self.kinds)
        nodes = workspace.session.query(kinds, subtree=self.id)
        return _rows(
            [_json(node.authored) | {"bounds": _json(node.bounds)} for node in nodes]
        )


@dataclass
class Measure:
    """Gives counts, lengths, areas and volumes, measured from the built solids."""

    name = "measure"
    effect = "reads"
    by: list[Literal["level", "kind", "node", "material"]] | None = about(
        "By default each kind has a row.", default=None
    )
    levels: list[str] | None = None

    def run(self, workspace: Workspace) -> Reply:
        return _rows(
            [
                _json(row)
                for row in workspace.session.quantities(
                    self.by or (), levels=self.levels or ()
                )
            ]
        )


@dataclass
class Check:
    """Finds rooms that cannot be reached or have no window or roof, narrow doors and
    passages, bad stairs, unguarded drops and clashes. Its limits are no building code.
    `reference` CheckLimits lists them, and a step such as {"configure": {"resources":
    {"checks": {"min_door_width": 0.9}}}} sets them.
    """

    name = "check"
    effect = "reads"

    def run(self, workspace: Workspace) -> Reply:
        return _replies.findings(workspace.session.check())


@dataclass
class Look:
    """Shows the scene as an image: a rendered picture, or a dimensioned drawing."""

    name = "look"
    effect = "reads"
    view: str = about(
        'A side or a corner such as "north" or "south-east"; "plans"; "above", which '
        "is a level with its roof "
        'off; "top"; "roof"; a section such as "section:x=3"; or the id of a camera.',
        default="south-east",
    )
    levels: list[str] | None = about("Only these levels.", default=None)
    drawing: bool = about(
        'Gives lines and heights in place of a picture. "plans" and "roof" always do.',
        default=False,
    )

    def run(self, workspace: Workspace) -> Reply:
        options: lintel.ExportOptions = {
            "views": [self.view],
            "levels": self.levels or (),
        }
        with _noting_warnings() as notes:
            if self.drawing or self.view in ("plans", "roof", "schedules"):
                images = _pages_of(workspace.session.export("pdf", **options))
            else:
                options |= {"width": 1024, "height": 640}
                images = [workspace.session.export("png", **options)]
        return [*images, *notes]


@dataclass
class Export:
    """Writes a file, in the format of its suffix: .lintel.json (the scene itself), .pdf
    or .dxf or .svg (drawings), .png, .bill.csv, .glb, .ifc, .3mf, .stl, .obj, .csv or
    .pascal.json.
    """

    name = "export"
    effect = "changes"
    file: str
    views: list[str] | None = about(
        "For drawings and pictures, as for `look`.", default=None
    )
    levels: list[str] | None = None
    scale: float | None = about("For drawings and prints: 100 is 1:100.", default=None)
    feet: bool = about("For drawings and bills.", default=False)
    overwrite: bool = False

    def run(self, workspace: Workspace) -> Reply:
        path = workspace.path_of(self.file)
        beside = [".mtl"] if path.suffix.lower() == ".obj" else []
        for each in [
            path,
            *(workspace.path_of(str(path.with_suffix(s))) for s in beside),
        ]:
            if each.exists() and not self.overwrite:
                raise lintel.InvalidError(
                    f"{quoted(each.name)} exists; give another name, or overwrite"
                )
        with _noting_warnings() as notes:
            workspace.session.save(
                path,
                views=self.views or (),
                levels=self.levels or (),
                scale=self.scale or 0,
                feet=self.feet,
            )
        return [f"Wrote {quoted(str(path))}, {path.stat().st_size} bytes.", *notes]


@dataclass
class Reference:
    """Gives the fields of kinds of node, such as "wall" or "dormer", or of messages,
    such as "Material", for the steps create, update and configure. "Node" lists every
    kind.
    """

    name = "reference"
    effect = "reads"
    of: list[str]

    def run(self, workspace: Workspace) -> Reply:
        return [reference(name) for name in self.of[:20]]


TOOLS: list[Any] = [
    Open,
    Describe,
    EditScene,
    SetParameters,
    Undo,
    Query,
    Measure,
    Check,
    Look,
    Export,
    Reference,
]


def _carry_out(
    workspace: Workspace, steps: Sequence[Step | Edit], dry_run: bool
) -> Reply:
    designed = workspace.session.design(steps, dry_run=dry_run)
    if not dry_run and designed.result.inverse:
        workspace.history.append(designed)
    heading = (
        "A dry run; nothing has changed. It would give:"
        if dry_run
        else f"Revision {designed.result.revision}."
    )
    return [heading, *_replies.changes(designed), *_replies.findings(designed.findings)]


def _json(message: Any) -> dict[str, Any]:
    """Returns a message as JSON values, with its numbers to a tenth of a millimetre."""
    text = json.dumps(MessageToDict(message, preserving_proto_field_name=True))
    values: dict[str, Any] = json.loads(
        text, parse_float=lambda digits: round(float(digits), 4)
    )
    return values


def _rows(rows: Sequence[dict[str, Any]]) -> Reply:
    lines: list[str] = []
    room = _LONGEST_REPLY
    for row in rows:
        line = json.dumps(row, separators=(",", ":"))
        if (room := room - len(line)) < 0:
            return [*lines, f"{len(rows) - len(lines)} more do not fit; ask for less."]
        lines.append(line)
    return lines or ["There is none."]


@contextmanager
def _noting_warnings() -> Iterator[list[str]]:
    """Fills the list with the export's warnings, once the block ends."""
    notes: list[str] = []
    with warnings.catch_warnings(record=True) as issued:
        warnings.simplefilter("always", lintel.ExportWarning)
        yield notes
    ours = [
        each.message
        for each in issued
        if isinstance(each.message, lintel.ExportWarning)
    ]
    notes += _replies.warnings("warning", [each.diagnostic for each in ours])


def _pages_of(pdf: bytes) -> list[str | bytes]:
    """Returns the first few sheets as images, without borders and title blocks."""
    most, side = 4, 1400
    document = pypdfium2.PdfDocument(pdf)
    images: list[str | bytes] = []
    for page in list(document)[:most]:
        scale = 2.4 * side / page.get_width()
        sheet = page.render(scale=scale, crop=(32, 72, 32, 32)).to_pil().convert("RGB")
        drawing = ImageOps.expand(
            sheet.crop(ImageOps.invert(sheet).getbbox()), 20, "white"
        )
        drawing.thumbnail((side, side))
        drawing.save(file := io.BytesIO(), "PNG")
        images.append(file.getvalue())
    if len(document) > most:
        images.append(f"{len(document) - most} more sheets are not shown; give levels.")
    return images
