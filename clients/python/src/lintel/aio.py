"""The client for asyncio. It is `lintel.Client`, with every call awaited."""

from lintel._batch import Batch
from lintel._client import Client
from lintel._session import Session
from lintel._watch import Watch

__all__ = ["Batch", "Client", "Session", "Watch"]
