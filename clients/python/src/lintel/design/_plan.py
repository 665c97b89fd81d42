"""A floor plan's geometry: boxes, stretches of walls, and the rooms beside them."""

import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from lintel.v1.geometry_pb2 import Polygon
from lintel.v1.openings_pb2 import ANCHOR_END, ANCHOR_MIDDLE
from lintel.v1.scene_pb2 import Node

Side: TypeAlias = Literal["north", "east", "south", "west"]
Point: TypeAlias = tuple[float, float]
Span: TypeAlias = tuple[float, float]

DIRECTIONS: dict[Side, Point] = {
    "north": (0, -1),
    "east": (1, 0),
    "south": (0, 1),
    "west": (-1, 0),
}


class Box(NamedTuple):
    """A rectangle in plan, by the x or z of each side."""

    west: float
    north: float
    east: float
    south: float

    @staticmethod
    def around(points: Iterable[Point]) -> "Box":
        xs, zs = zip(*points, strict=True)
        return Box(min(xs), min(zs), max(xs), max(zs))

    @property
    def width(self) -> float:
        return self.east - self.west

    @property
    def depth(self) -> float:
        return self.south - self.north

    @property
    def area(self) -> float:
        return max(self.width, 0) * max(self.depth, 0)

    def corners(self) -> list[Point]:
        """Clockwise on a map from the north-west, so the edges are north, east, south,
        west.
        """
        west, north, east, south = (round(each, 6) for each in self)
        return [(west, north), (east, north), (east, south), (west, south)]

    def beyond(self, side: Side, depth: float) -> "Box":
        """Returns the strip of that depth outside one side."""
        return {
            "north": self._replace(north=self.north - depth, south=self.north),
            "east": self._replace(west=self.east, east=self.east + depth),
            "south": self._replace(north=self.south, south=self.south + depth),
            "west": self._replace(west=self.west - depth, east=self.west),
        }[side]

    def grown(self, margin: float) -> "Box":
        west, north, east, south = self
        return Box(west - margin, north - margin, east + margin, south + margin)

    def at(self, x_share: float, z_share: float) -> Point:
        """Returns a point by its shares of the width and depth, to a millimetre."""
        x, z = self.west + x_share * self.width, self.north + z_share * self.depth
        return round(x, 3), round(z, 3)

    def shared_with(self, other: "Box") -> "Box":
        low = map(max, self[:2], other[:2])
        return Box(*low, *map(min, self[2:], other[2:]))

    def __str__(self) -> str:
        return (
            f"x {self.west:.4g}..{self.east:.4g}, z {self.north:.4g}..{self.south:.4g}"
        )


def points_of(polygon: Polygon) -> list[Point]:
    return [(point.x, point.z) for point in polygon.points]


def without(spans: Iterable[Span], removed: Iterable[Span]) -> list[Span]:
    """Returns the parts of `spans` that none of `removed` covers."""
    rest = list(spans)
    for low, high in removed:
        pieces = (
            piece for a, b in rest for piece in ((a, min(b, low)), (max(a, high), b))
        )
        rest = [(a, b) for a, b in pieces if b - a > 1e-6]
    return rest


@dataclass(frozen=True)
class Face:
    """The stretches of one side of a straight wall that a room touches."""

    wall: Node
    front: bool
    # The room's side that the wall is on, and distances from the wall's start.
    side: Side
    spans: list[Span]


def thickness_of(wall: Node) -> float:
    return sum(layer.thickness for layer in wall.wall.layers) or wall.wall.thickness


def length_of(wall: Node) -> float:
    start, end = wall.wall.start, wall.wall.end
    return math.hypot(end.x - start.x, end.z - start.z)


def station_of(node: Node, wall: Node) -> float:
    """Returns how far the middle of a door or a window is from its wall's start."""
    anchor = (node.door if node.HasField("door") else node.window).anchor
    share = {ANCHOR_MIDDLE: 0.5, ANCHOR_END: 1}.get(anchor, 0)
    return share * length_of(wall) + node.transform.position.x


def faces_of(room: Node, nodes: Mapping[str, Node]) -> Iterator[Face]:
    """Yields the room's faces, but not those of curved walls or of roofs."""
    for each in room.room.faces:
        wall = nodes.get(each.wall)
        if wall is None or not wall.HasField("wall") or wall.wall.bulge:
            continue
        start, end, length = wall.wall.start, wall.wall.end, length_of(wall)
        dx, dz = (end.x - start.x) / length, (end.z - start.z) / length
        sign = 1 if each.front else -1
        local = [
            (
                (x - start.x) * dx + (z - start.z) * dz,
                sign * ((z - start.z) * dx - (x - start.x) * dz),
            )
            for x, z in points_of(room.room.outline)
        ]
        spans = [
            (max(min(a[0], b[0]), 0), min(max(a[0], b[0]), length))
            for a, b in zip(local, local[1:] + local[:1], strict=True)
            if abs(a[1] - b[1]) < 1e-3 and -1e-3 < a[1] < thickness_of(wall) + 1e-3
        ]
        out = (sign * dz, -sign * dx)
        side = max(DIRECTIONS, key=lambda name: -math.dist(DIRECTIONS[name], out))
        yield Face(wall, each.front, side, [(a, b) for a, b in spans if b > a])


def inside_of(room: Node) -> Box:
    return Box.around(points_of(room.room.outline))


def centrelines_of(room: Node, nodes: Mapping[str, Node]) -> Box:
    """Returns the room's box, out to the middle of the wall on each side."""
    half = {face.side: thickness_of(face.wall) / 2 for face in faces_of(room, nodes)}
    west, north, east, south = inside_of(room)
    sides = (
        west - half.get("west", 0),
        north - half.get("north", 0),
        east + half.get("east", 0),
        south + half.get("south", 0),
    )
    return Box(*(round(each, 6) for each in sides))


def places_in(
    room: Box, size: Point, against: Side | None, along: float
) -> list[Point]:
    """Returns places for the middle of something of that size, the most wanted first.

    They are against one side, or with None anywhere. There are none if it does not fit.
    """
    half_x, half_z = size[0] / 2, size[1] / 2
    free = Box(
        room.west + half_x, room.north + half_z, room.east - half_x, room.south - half_z
    )
    if min(free.width, free.depth) < 0:
        return []
    along = min(max(along, 0), 1)
    shares = sorted({along, *(i / 6 for i in range(7))}, key=lambda s: abs(s - along))
    if against is None:
        grid = [(x, z) for x in shares for z in shares]
        return [
            free.at(*each)
            for each in sorted(grid, key=lambda p: math.dist(p, (along, 0.5)))
        ]
    x, z = DIRECTIONS[against]
    return [free.at((x + 1) / 2, s) if x else free.at(s, (z + 1) / 2) for s in shares]
