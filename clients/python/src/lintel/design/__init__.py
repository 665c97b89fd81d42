"""Edits in a designer's words, for `Session.design`.

    session.design([
        Level("ground"),
        Room("hall", size=(3, 6)),
        Room("kitchen", size=(4, 6), beside="hall", side="east"),
        Door(between=("hall", "kitchen")),
    ])

Each step sees what the steps before it made. North is -Z and east is +X, in the frame
of the level. A room is known by its id, by the id of its zone, or by its name.
"""

from lintel.design._draft import Designed, Step
from lintel.design._items import Item, Paint
from lintel.design._levels import CopyLevel, Level
from lintel.design._openings import Door, Windows
from lintel.design._roof_fittings import Chimney, Skylight
from lintel.design._roofs import Roof
from lintel.design._rooms import OpenPlan, Room, Terrace
from lintel.design._stairs import Guards, Stair

__all__ = [
    "Chimney",
    "CopyLevel",
    "Designed",
    "Door",
    "Guards",
    "Item",
    "Level",
    "OpenPlan",
    "Paint",
    "Roof",
    "Room",
    "Skylight",
    "Stair",
    "Step",
    "Terrace",
    "Windows",
]
