"""What any deployed server must be able to do."""

from pathlib import Path

import lintel
from programs import fetch


def build_a_room(address: str, folder: Path, token: str | None = None) -> None:
    """Creates the session `room`, edits it, and gets its model back."""
    with lintel.Client(address, token=token) as client:
        session = client.create_session("room")
        with session.batch() as batch:
            batch.level("ground", height=2.7)
            batch.room("hall", "ground", [(0, 0), (5, 0), (5, 4), (0, 4)])
        session.save(folder / "room.glb")
    model = (folder / "room.glb").read_bytes()
    assert model.startswith(b"glTF")
    assert b"hall_wall_1" in model


def load_the_viewer(address: str) -> None:
    assert "viewer.js" in fetch(address, "/")
    assert "x-lintel-session" in fetch(address, "/viewer.js")
