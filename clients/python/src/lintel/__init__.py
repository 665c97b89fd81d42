"""A client of Lintel, a geometry server for buildings.

Start at `Client`, which blocks, or at `lintel.aio.Client` for asyncio.
"""

from lintel import aio
from lintel._apply import Result
from lintel._blocking import Batch, Client, Session, Watch
from lintel._build import Built
from lintel._edits import Edits
from lintel._errors import (
    AccessError,
    AlreadyExistsError,
    ConflictError,
    InvalidError,
    LimitError,
    LintelError,
    NotFoundError,
    RefusedError,
    UnavailableError,
)
from lintel._exports import ExportOptions, ExportWarning
from lintel._images import Image
from lintel._mesh import Mesh, Part
from lintel._mirror import Mirror, Update
from lintel._node import Node
from lintel._sync import Synced

__all__ = [
    "AccessError",
    "AlreadyExistsError",
    "Batch",
    "Built",
    "Client",
    "ConflictError",
    "Edits",
    "ExportOptions",
    "ExportWarning",
    "Image",
    "InvalidError",
    "LimitError",
    "LintelError",
    "Mesh",
    "Mirror",
    "Node",
    "NotFoundError",
    "Part",
    "RefusedError",
    "Result",
    "Session",
    "Synced",
    "UnavailableError",
    "Update",
    "Watch",
    "aio",
]
