"""What all calls to one server share."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from lintel._settings import Settings
from lintel._transport import Transport


class Connection:
    """Thread-safe if its transport is."""

    def __init__(self, settings: Settings, transport: Transport) -> None:
        self.settings = settings
        self.transport = transport
        # Whether the server has ever been connected to.
        self.reached = False
        self._spare_identities: list[tuple[str, int]] = []

    @contextmanager
    def identity(self) -> Iterator[tuple[str, int]]:
        """Lends the client id and sequence that make one batch safe to repeat.

        An id has one batch in flight at a time, so no number of concurrent
        batches can push its answer out of the server's memory.
        """
        try:
            client_id, sequence = self._spare_identities.pop()
        except IndexError:
            client_id, sequence = secrets.token_hex(16), 1
        try:
            yield client_id, sequence
        finally:
            self._spare_identities.append((client_id, sequence + 1))
