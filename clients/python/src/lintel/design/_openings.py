"""Steps that put doors and windows in the walls of rooms."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from lintel._edits import Edits
from lintel._errors import InvalidError
from lintel.design._draft import Draft, about, handle_of, quoted
from lintel.design._plan import (
    Face,
    Side,
    Span,
    faces_of,
    length_of,
    station_of,
    without,
)
from lintel.v1.scene_pb2 import Node

# The least wall, in metres, between an opening and a corner or another opening.
_PIER = 0.1


@dataclass(frozen=True)
class Door:
    """A door between two rooms, or between a room and "outside", where it is in
    nothing's way.
    """

    between: tuple[str, str] = about(
        'Two rooms, or a room and "outside". It opens into the second room if there '
        "is space, and an outside door opens inward."
    )
    side: Side | None = about(
        "The room's side for an outside door; by default the longest.", default=None
    )
    width: float = 0.9
    height: float = 2.1
    type: Literal[
        "hinged",
        "double",
        "sliding",
        "pocket",
        "folding",
        "garage_sectional",
        "opening",
    ] = about(
        '"opening" is a doorway with no door in it. Only half of a sliding door opens.',
        default="hinged",
    )
    glazed: bool = False
    threshold: bool = about("A strip of 2 cm on the floor.", default=True)
    color: str | None = about('Such as "#2f5548".', default=None)
    along: float = about(
        "Where to try first: 0 is the west or north end, and 1 the other.", default=0.5
    )
    id: str | None = None

    async def carry_out(self, draft: Draft) -> None:
        first, second = sorted(self.between, key=lambda name: name == "outside")
        room = await draft.room(first)
        other = None if second == "outside" else await draft.room(second)
        faces = await _free_faces(draft, room, other, self.side)
        words = [handle_of(each).lstrip("@") for each in (room, other) if each]
        id = self.id or await draft.free_id("_".join([*words, "door"]))
        if self.color:
            paint = Edits()
            paint.material(f"{id}_color", color=self.color, roughness=0.5)
            await draft.apply(paint)
        if not await draft.apply_best(self._choices(id, faces, into_own=other is None)):
            raise _no_space(
                f"a door of {self.width} m", first, second, self.side, faces
            )

    def _choices(self, id: str, faces: list[Face], into_own: bool) -> Iterator[Edits]:
        kind: dict[str, Any] = (
            {"bare": True} if self.type == "opening" else {"type": self.type}
        )
        if not self.threshold:
            kind["threshold"] = False
        if self.color:
            kind["slots"] = {"panel": f"{id}_color"}
        if self.glazed:
            kind["rows"] = [{"fill": "glass"}]
        # A garage door rolls inward, so it has no other way to open.
        for own in (into_own, not into_own)[: 1 if "garage" in self.type else 2]:
            for face, (low, high) in _longest_first(faces):
                for at in _places(
                    face, low + self.width / 2, high - self.width / 2, self.along
                ):
                    edits = Edits()
                    edits.door(
                        id,
                        face.wall.id,
                        at,
                        width=self.width,
                        height=self.height,
                        swings_back=own != face.front,
                        **kind,
                    )
                    yield edits


@dataclass(frozen=True)
class Windows:
    """Windows, spread evenly along an outside wall of a room, clear of its doors."""

    room: str
    side: Side | None = about(
        "By default the room's longest outside wall.", default=None
    )
    count: int | None = about("By default one for about every 3 m.", default=None)
    at: list[float] | None = about(
        "In place of `count`: the x, or on the east or west the z, of each one's "
        "middle.",
        default=None,
    )
    width: float = 1.2
    height: float = 1.3
    sill: float = about("The height of their bottom over the floor.", default=0.9)
    panes: int | None = about(
        "In each; by default one for about every 0.7 m.", default=None
    )

    async def carry_out(self, draft: Draft) -> None:
        room = await draft.room(self.room)
        faces = await _free_faces(draft, room, None, self.side)
        places = self._spread(faces) if self.at is None else self._given(faces, self.at)
        panes = [1] * min(self.panes or max(round(self.width / 0.7), 1), 32)
        size: dict[str, Any] = {
            "width": self.width,
            "height": self.height,
            "columns": panes,
        }
        for wall, at in places:
            id = await draft.free_id(f"{handle_of(room).lstrip('@')}_window")
            edits = Edits()
            edits.window(id, wall, round(at, 3), bottom=self.sill, **size)
            await draft.apply(edits)

    def _given(
        self, faces: list[Face], places: list[float]
    ) -> Iterator[tuple[str, float]]:
        """Yields the wall and the distance along it for each x or z of `places`."""
        stretches = _longest_first(faces)
        for place in places:
            for face, (low, high) in stretches:
                axis = "x" if face.side in ("north", "south") else "z"
                start, end = (
                    getattr(p, axis) for p in (face.wall.wall.start, face.wall.wall.end)
                )
                at = (place - start) / (end - start) * length_of(face.wall)
                if (
                    face.side == stretches[0][0].side
                    and low - 1e-6 <= at - self.width / 2 <= high - self.width + 1e-6
                ):
                    yield face.wall.id, at
                    break
            else:
                what = f"a window of {self.width} m at {place}"
                raise _no_space(what, self.room, "outside", self.side, faces)

    def _spread(self, faces: list[Face]) -> Iterator[tuple[str, float]]:
        """Yields the wall and the distance along it for each window."""
        stretches = [
            (face, span)
            for face, span in _longest_first(faces)
            if span[1] - span[0] >= self.width
        ]
        stretches = [each for each in stretches if each[0].side == stretches[0][0].side]
        lengths = [high - low for _, (low, high) in stretches]
        wanted = max(round(sum(lengths) / 3), 1) if self.count is None else self.count
        counts = self._shares(lengths, wanted)
        if wanted < 1 or (sum(counts) < wanted if self.count else not any(counts)):
            raise _no_space(
                f"{wanted} window(s) of {self.width} m",
                self.room,
                "outside",
                self.side,
                faces,
            )
        for (face, (low, high)), count in zip(stretches, counts, strict=True):
            for i in range(count):
                yield face.wall.id, low + (high - low) * (i + 0.5) / count

    def _shares(self, lengths: list[float], wanted: int) -> list[int]:
        """Gives each window in turn to the stretch that would then be least crowded."""
        counts = [0] * len(lengths)
        for _ in range(wanted if lengths else 0):
            best = max(range(len(lengths)), key=lambda i: lengths[i] / (counts[i] + 1))
            if lengths[best] / (counts[best] + 1) < self.width + (
                _PIER if counts[best] else 0
            ):
                break
            counts[best] += 1
        return counts


async def _free_faces(
    draft: Draft, room: Node, other: Node | None, side: Side | None
) -> list[Face]:
    """Returns the stretches of a room's walls that have `other`, or outside, behind
    them.
    """
    nodes = await draft.nodes()
    behind = [
        face
        for each in ([other] if other else await draft.rooms(room.parent))
        for face in faces_of(each, nodes)
    ]
    faces = []
    for face in faces_of(room, nodes):
        theirs = [
            s
            for f in behind
            if f.wall.id == face.wall.id and f.front != face.front
            for s in f.spans
        ]
        spans = without(face.spans, without(face.spans, theirs) if other else theirs)
        inset = [
            (low + _PIER, high - _PIER)
            for low, high in spans
            if high - low > 2 * _PIER + 0.1
        ]
        if inset and (other or side in (None, face.side)):
            faces.append(
                replace(face, spans=without(inset, _openings_in(face.wall, nodes)))
            )
    return faces


def _openings_in(wall: Node, nodes: Mapping[str, Node]) -> Iterator[Span]:
    for node in nodes.values():
        if node.parent == wall.id and node.WhichOneof("kind") in ("door", "window"):
            opening = node.door if node.HasField("door") else node.window
            middle, half = station_of(node, wall), opening.width / 2 + _PIER
            yield middle - half, middle + half


def _longest_first(faces: list[Face]) -> list[tuple[Face, Span]]:
    stretches = [(face, span) for face in faces for span in face.spans]
    return sorted(stretches, key=lambda each: round(each[1][0] - each[1][1], 3))


def _places(face: Face, low: float, high: float, share: float) -> list[float]:
    """Returns distances along a wall from `low` to `high`, the nearest to `share`
    first.
    """
    start, end = face.wall.wall.start, face.wall.wall.end
    wanted = min(max(share, 0), 1)
    if end.x + end.z < start.x + start.z:
        wanted = 1 - wanted
    shares = sorted(
        {wanted, *(i / 8 for i in range(9))}, key=lambda each: abs(each - wanted)
    )
    return (
        [round(low + (high - low) * each, 3) for each in shares]
        if high >= low - 1e-6
        else []
    )


def _no_space(
    what: str, room: str, other: str, side: Side | None, faces: list[Face]
) -> InvalidError:
    where = f"{quoted(room)} and {quoted(other)}" + (
        f" on its {side}" if side and other == "outside" else ""
    )
    if not faces:
        return InvalidError(f"there is no wall between {where}")
    free = ", ".join(
        f"{high - low:.2f} m on the {face.side}"
        for face, (low, high) in _longest_first(faces)
    )
    return InvalidError(
        f"there is no space for {what} between {where}; what is free: "
        f"{free or 'nothing'}"
    )
