"""Roofs and stairs, each of which is a node with segments as its children."""

from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal, TypeAlias

from lintel._authoring import Fields, node_of_kind
from lintel._errors import InvalidError, suggest
from lintel.v1.scene_pb2 import Node

StairShape: TypeAlias = Literal["straight", "L", "U"]
Turn: TypeAlias = Literal["left", "right"]

# A roof holds the mesh, so it takes these fields. Its segment takes the rest.
_OF_ROOF = ("name", "slots", "hidden", "disabled")
_NOT_WITH_OUTLINE = ("form", "width", "depth", "trim")
# A stair of flights reads these fields from its segments.
_OF_STAIR_SEGMENT = ("width", "filled", "thickness")
_NOT_WITH_FLIGHTS = ("form", "step_count", "inner_radius", "sweep", "landing_depth")
_LANDING_COUNTS = {"straight": 0, "L": 1, "U": 2}


def roof(
    id: str,
    level: str,
    gables: Iterable[str | int],
    elevation: float | None,
    fields: Fields,
) -> list[Node]:
    """Makes a roof and its segment. `Edits.roof` describes the arguments."""
    _refuse(id, fields, _NOT_WITH_OUTLINE, "give gables= or outline=")
    follows_walls = fields.get("outline") is None
    if follows_walls != (elevation is None):
        raise InvalidError(f"node {id!r}: give outline= and elevation= together")
    if isinstance(gables, str):
        raise InvalidError(f"node {id!r}: gables must be a list, not {gables!r}")
    of_roof, of_segment = _split(fields, _OF_ROOF)
    key = "wall" if follows_walls else "index"
    edges = [{key: gable, "gable": True} for gable in gables]
    of_segment["edges"] = [*edges, *(fields.get("edges") or ())]
    if follows_walls:
        of_segment["follows_walls"] = True
    else:
        of_roof["position"] = (0, elevation, 0)
    return [
        node_of_kind("roof", id, level, of_roof),
        node_of_kind("roof_segment", f"{id}_segment", id, of_segment),
    ]


def stair(
    id: str,
    level: str,
    shape: StairShape,
    turn: Turn,
    steps: int | Sequence[int],
    going: float,
    fields: Fields,
) -> list[Node]:
    """Makes a stair and its segments. `Edits.stair` describes the arguments."""
    _refuse(id, fields, _NOT_WITH_FLIGHTS, "give shape= and steps=")
    _check_choice(id, "shape", shape, _LANDING_COUNTS)
    _check_choice(id, "turn", turn, ("left", "right"))
    counts = _step_counts(id, shape, steps)
    shared, of_stair = _split(fields, _OF_STAIR_SEGMENT)
    rise = fields.get("rise")

    def segment(name: str, **own: Any) -> Node:
        return node_of_kind("stair_segment", f"{id}_{name}", id, shared | own)

    def flight(number: int, count: int) -> Node:
        return segment(
            f"flight_{number}",
            step_count=count,
            length=count * going,
            height=None if rise is None else rise * count / sum(counts),
            attachment=turn if number > 1 else None,
        )

    first, *rest = (flight(i + 1, count) for i, count in enumerate(counts))
    # Each landing is a square, after which the stair turns by a right angle.
    square = {"landing": True, "length": first.stair_segment.width}
    landings = [
        segment(f"landing_{i + 1}", attachment=turn if i > 0 else None, **square)
        for i in range(_LANDING_COUNTS[shape])
    ]
    whole = node_of_kind("stair", id, level, {"well": {}, **of_stair})
    return [whole, first, *landings, *rest]


def _step_counts(id: str, shape: StairShape, steps: int | Sequence[int]) -> list[int]:
    """Returns each flight's steps. The lower flight gets the odd one of a total."""
    flights = 1 if shape == "straight" else 2
    if isinstance(steps, Iterable):
        counts = list(steps)
    else:
        counts = [steps] if flights == 1 else [steps - steps // 2, steps // 2]
    if len(counts) != flights or min(counts) < 1:
        raise InvalidError(
            f"node {id!r}: steps cannot be {steps!r}; the shape {shape!r} needs"
            f" {flights} flight(s) of at least one step"
        )
    return counts


def _split(
    fields: Fields, names: Collection[str]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Returns the fields that have one of the names, and then the others."""
    named = {name: value for name, value in fields.items() if name in names}
    return named, {name: value for name, value in fields.items() if name not in names}


def _refuse(id: str, fields: Fields, names: Collection[str], advice: str) -> None:
    for name in names:
        if name in fields:
            raise InvalidError(
                f"node {id!r}: {name} would have no effect; {advice}, or use create"
            )


def _check_choice(id: str, name: str, value: str, choices: Collection[str]) -> None:
    if value not in choices:
        hint = suggest(value, choices)
        raise InvalidError(f"node {id!r}: {name} cannot be {value!r}; {hint}")
