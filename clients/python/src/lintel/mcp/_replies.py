"""The words of the tools' replies. Any text that holds a scene's names is quoted as
JSON.
"""

import json
import math
import re
from collections.abc import Iterable, Sequence

from lintel.design import Designed
from lintel.design._draft import quoted
from lintel.v1.answers_pb2 import Finding
from lintel.v1.scene_pb2 import Node
from lintel.v1.update_pb2 import Diagnostic

_MOST_LINES = 25
_MOST_IDS = 60


def sentence(text: str) -> str:
    """Returns a message of the server, which may hold ids, as one JSON string."""
    return json.dumps(text[:600], ensure_ascii=not text.isprintable())


def ids(names: Sequence[str]) -> str:
    shown = [
        name if re.fullmatch(r"[\w@/$.-]+", name, re.ASCII) else quoted(name)
        for name in names[:_MOST_IDS]
    ]
    return ", ".join(shown) + (
        f" and {len(names) - _MOST_IDS} more" if len(names) > _MOST_IDS else ""
    )


def limited(lines: Sequence[str]) -> list[str]:
    rest = len(lines) - _MOST_LINES
    return [*lines[:_MOST_LINES], *([f"… and {rest} more"] if rest > 0 else [])]


def warnings(heading: str, diagnostics: Iterable[Diagnostic]) -> list[str]:
    return limited(
        [f"{heading} {each.code}: {sentence(each.message)}" for each in diagnostics]
    )


def findings(found: Sequence[Finding]) -> list[str]:
    if not found:
        return ["The check passes."]
    lines = [
        f"{each.code}: {sentence(each.message)} Remedy: {each.remedy}."
        for each in found
    ]
    return [f"The check has {len(found)} finding(s):", *limited(lines)]


def _place_of(node: Node) -> str:
    position, rotation = node.transform.position, node.transform.rotation
    yaw = 2 * math.atan2(rotation.y, rotation.w)
    side = ("south", "east", "north", "west")[round(2 * yaw / math.pi) % 4]
    place = f"[{position.x:.4g}, {position.z:.4g}]"
    if node.HasField("stair"):
        return f"{ids([node.id])} has its foot at {place}, and climbs {side}"
    return f"{ids([node.id])} has its middle at {place}, and faces {side}"


def changes(designed: Designed) -> list[str]:
    """Says what was made and deleted, and which warnings came and went."""
    by_kind: dict[str, list[str]] = {}
    for node in designed.made:
        by_kind.setdefault(node.WhichOneof("kind") or "group", []).append(node.id)
    lines = [f"made {kind}: {ids(made)}" for kind, made in by_kind.items()]
    placed = [n for n in designed.made if n.HasField("item") or n.HasField("stair")]
    lines += limited([_place_of(node) for node in placed])
    changed = [node.id for node in designed.changed]
    lines += [f"changed: {ids(changed)}"] if changed else []
    lines += [f"deleted: {ids(designed.deleted)}"] if designed.deleted else []
    result = designed.result
    came = warnings("new warning", [*result.warnings, *result.raised])
    went = warnings("warning gone", result.cleared)
    return [*lines, *((came + went) or ["No warning is new, and none is gone."])]
