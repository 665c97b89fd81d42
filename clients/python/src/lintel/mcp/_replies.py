"""The words of the tools' replies. Any text that holds a scene's names is quoted as
JSON.
"""

import json
import re
from collections.abc import Iterable, Sequence

from lintel.design import Designed
from lintel.design._draft import quoted
from lintel.v1.answers_pb2 import Finding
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


def changes(designed: Designed) -> list[str]:
    """Says what was made and deleted, and which warnings came and went."""
    by_kind: dict[str, list[str]] = {}
    for node in designed.made:
        by_kind.setdefault(node.WhichOneof("kind") or "group", []).append(node.id)
    lines = [f"made {kind}: {ids(made)}" for kind, made in by_kind.items()]
    lines += [f"changed: {ids(designed.changed)}"] if designed.changed else []
    lines += [f"deleted: {ids(designed.deleted)}"] if designed.deleted else []
    result = designed.result
    came = warnings("new warning", [*result.warnings, *result.raised])
    went = warnings("warning gone", result.cleared)
    return [*lines, *((came + went) or ["No warning came or went."])]
