"""What an agent's tools share: the open session, its undo history, and the folders."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import lintel
from lintel.design import Designed
from lintel.design._draft import quoted
from lintel.v1.scene_pb2 import Scene


@dataclass
class Workspace:
    client: lintel.Client
    # The viewer's address, with no path.
    viewer: str
    folders: Sequence[Path]
    # True if sessions outlive this process.
    is_kept: bool
    # The batches of the open session that can be undone, the latest last.
    history: list[Designed] = field(default_factory=list)
    _session: lintel.Session | None = None

    @property
    def session(self) -> lintel.Session:
        if self._session is None:
            raise lintel.InvalidError("no scene is open; call open first")
        return self._session

    def open(self, session: lintel.Session) -> None:
        if self._session is None or self._session.id != session.id:
            self.history.clear()
        self._session = session

    def undo(self) -> lintel.Result:
        """Takes back the latest batch, unless someone has since changed its nodes."""
        designed, revision = self.history[-1], self.session.info().revision
        nodes = {n.id: n for n in Scene.FromString(self.session.export("lintel")).nodes}
        for node in [*designed.made, *designed.changed]:
            if nodes.get(node.id, node) != node:
                raise lintel.InvalidError(
                    f"someone else has since changed {quoted(node.id)}, and to undo "
                    "would lose their work"
                )
        inverse = designed.result.inverse
        result = self.session.apply(inverse, wait=True, expected_revision=revision)
        self.history.pop()
        return result

    def path_of(self, name: str) -> Path:
        """Returns where a file really is, past any links. Raises unless that is in a
        folder.

        A relative name is taken from the first folder.
        """
        if not self.folders:
            raise lintel.InvalidError(
                "lintel-mcp was started with no folder, so it reads and writes no files"
            )
        path = (self.folders[0] / name).resolve()
        if not any(folder in path.parents for folder in self.folders):
            allowed = ", ".join(quoted(str(folder)) for folder in self.folders)
            raise lintel.InvalidError(
                f"{quoted(name)} is outside the folders that may be used: {allowed}"
            )
        return path
