"""Works design steps out on a fork, and applies their edits as one batch."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import count, islice
from typing import TYPE_CHECKING, Any, Protocol

from lintel._apply import Result
from lintel._errors import InvalidError, RefusedError, suggest
from lintel.v1.answers_pb2 import Finding
from lintel.v1.edit_pb2 import Edit
from lintel.v1.scene_pb2 import Node, Scene

if TYPE_CHECKING:
    from lintel._session import Session

# The findings by which one place for a door, an item or a stair is worse than another.
_OBSTACLES = ("clash", "door-blocked", "passage", "stair")
_MOST_TRIES = 96


def about(description: str, **default: Any) -> Any:
    """Declares a step's field, with the words that a tool's schema shows for it."""
    return field(metadata={"description": description}, **default)


def quoted(text: str) -> str:
    """Returns a scene's name as a JSON string, so that it stays data in a message."""
    return json.dumps(text[:256], ensure_ascii=not text.isprintable())


def has_flag(node: Node, name: str) -> bool:
    return name in node.properties and node.properties[name].flag


def title_of(id: str) -> str:
    return id.replace("_", " ").capitalize()


class Step(Protocol):
    """Anything that can turn itself into edits of a draft."""

    async def carry_out(self, draft: "Draft") -> None: ...


@dataclass(frozen=True)
class Designed:
    """What `Session.design` did. `result` has the warnings, and the inverse."""

    result: Result
    # The nodes that it made and changed, and the ids of those that it deleted.
    made: list[Node]
    changed: list[Node]
    deleted: list[str]
    # What `Session.check` finds afterwards.
    findings: list[Finding]


class Draft:
    """A fork of a session, with the edits that have been kept in it."""

    def __init__(self, fork: "Session") -> None:
        self.fork = fork
        self.edits: list[Edit] = []
        self._scene: Scene | None = None

    async def scene(self) -> Scene:
        if self._scene is None:
            self._scene = Scene.FromString(await self.fork.export("lintel"))
        return self._scene

    async def nodes(self) -> dict[str, Node]:
        return {node.id: node for node in (await self.scene()).nodes}

    async def apply(self, edits: Iterable[Edit]) -> None:
        batch = list(edits)
        if batch:
            await self.fork.apply(batch)
        self.edits += batch
        self._scene = None

    async def apply_best(self, choices: Iterable[Iterable[Edit]]) -> bool:
        """Applies the first choice that is in nothing's way, or else the least so.

        Returns False if there is no choice.
        """
        before = await self._obstacles()
        tried: list[tuple[int, list[Edit]]] = []
        for choice in islice(choices, _MOST_TRIES):
            trial = await self.fork.apply(
                edits := list(choice), inverse=True, wait=True
            )
            faults = (await self._obstacles() - before).total() + len(trial.raised)
            tried.append((faults, edits))
            await self.fork.apply(trial.inverse)
            if tried[-1][0] == 0:
                break
        if tried:
            await self.apply(min(tried, key=lambda each: each[0])[1])
        return bool(tried)

    async def free_id(self, stem: str) -> str:
        """Returns `stem`, or if it is taken, the first free id such as "door_2"."""
        nodes = await self.nodes()
        ids = (stem if number == 1 else f"{stem}_{number}" for number in count(1))
        return next(id for id in ids if id not in nodes)

    async def level(self, id: str | None) -> Node:
        """Returns the level with that id or name, or with None the only level."""
        levels = [node for node in (await self.scene()).nodes if node.HasField("level")]
        found = [each for each in levels if id in (None, each.id)]
        found = found or [each for each in levels if each.name == id]
        if len(found) == 1:
            return found[0]
        hint = (
            suggest(id, [each.id for each in levels[:20]])
            if levels
            else "make one first"
        )
        raise InvalidError(
            f"there is no level {quoted(id)}; {hint}" if id else f"give a level; {hint}"
        )

    async def levels_in(self, building: str) -> list[Node]:
        """Returns a building's levels, from the lowest."""
        nodes = (await self.scene()).nodes
        levels = [n for n in nodes if n.HasField("level") and n.parent == building]
        return sorted(levels, key=lambda node: node.level.ordinal)

    async def level_above(self, level: Node) -> Node | None:
        levels = await self.levels_in(level.parent)
        return next((n for n in levels if n.level.ordinal > level.level.ordinal), None)

    async def rooms(self, level: str | None = None) -> list[Node]:
        return list((await self.fork.rooms(levels=[level] if level else [])).rooms)

    async def room(self, name: str) -> Node:
        rooms = await self.rooms()
        found = [r for r in rooms if name in (r.id, r.room.zone, handle_of(r))]
        found = found or [
            room for room in rooms if room.name.casefold() == name.casefold()
        ]
        if len(found) == 1:
            return found[0]
        hint = suggest(name, [handle_of(room) for room in (found or rooms)[:30]])
        problem = "several rooms are called" if found else "there is no room"
        raise InvalidError(f"{problem} {quoted(name)}; {hint}")

    async def findings(self) -> list[Finding]:
        """Returns all that the check finds, even what the scene has it skip."""
        if not (await self.scene()).resources.checks.skip:
            return await self.fork.check()
        unskip = Edit(configure={"mask": {"paths": ["checks.skip"]}})
        inverse = (await self.fork.apply([unskip], inverse=True)).inverse
        findings = await self.fork.check()
        await self.fork.apply(inverse)
        return findings

    async def _obstacles(self) -> Counter[tuple[str, ...]]:
        findings = await self.findings()
        return Counter(
            (f.code, *f.nodes) for f in findings if f.code.startswith(_OBSTACLES)
        )


def handle_of(room: Node) -> str:
    """Returns the shortest id by which steps know a room."""
    return room.room.zone.removesuffix("_zone") or room.id


async def design(
    session: "Session", steps: Sequence[Step | Edit], dry_run: bool
) -> Designed:
    revision = (await session.info()).revision
    draft = Draft(await session.fork(ephemeral=True, ttl=600))
    try:
        before = await draft.nodes()
        for index, step in enumerate(steps):
            try:
                await (
                    draft.apply([step])
                    if isinstance(step, Edit)
                    else step.carry_out(draft)
                )
            except (InvalidError, RefusedError) as error:
                cause = re.sub(r"^the batch was refused at edit \d+: ", "", str(error))
                raise InvalidError(f"step {index}: {cause}") from None
        after, findings = await draft.nodes(), await draft.fork.check()
    finally:
        await draft.fork.delete()
    result = await session.apply(
        draft.edits,
        wait=True,
        dry_run=dry_run,
        expected_revision=revision,
        inverse=not dry_run,
    )
    made = [node for id, node in after.items() if id not in before]
    changed = [node for id, node in after.items() if before.get(id, node) != node]
    deleted = [id for id in before if id not in after]
    return Designed(result, made, changed, deleted, findings)
