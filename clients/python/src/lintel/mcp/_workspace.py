"""What an agent's tools share: the open session, its undo history, and the folders."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

import lintel
from lintel.design._draft import quoted
from lintel.v1.edit_pb2 import Edit


@dataclass
class Workspace:
    client: lintel.Client
    # The viewer's address, with no path.
    viewer: str
    folders: Sequence[Path]
    # True if sessions outlive this process.
    is_kept: bool
    # The edits that undo each batch of the open session, the latest last.
    history: list[list[Edit]] = field(default_factory=list)
    _session: lintel.Session | None = None

    @property
    def session(self) -> lintel.Session:
        if self._session is None:
            raise lintel.InvalidError("no scene is open; call open first")
        return self._session

    def open(self, session: lintel.Session) -> None:
        self._session = session
        self.history.clear()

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
