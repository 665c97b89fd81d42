"""The state that all of a client's calls to its server share."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager

from lintel._settings import Settings
from lintel._transport import Transport


class Connection:
    """A client's settings and transport. It is thread-safe if the transport is."""

    def __init__(self, settings: Settings, transport: Transport) -> None:
        self.settings = settings
        self.transport = transport
        # This becomes true when the client first connects to the server.
        self.reached = False
        self._spare_identities: list[tuple[str, int]] = []

    @contextmanager
    def identity(self) -> Iterator[tuple[str, int]]:
        """Lends a client id and a sequence number for one batch.

        The server recognises a resent batch by this pair, and repeats its reply. It
        remembers only an id's latest replies, so concurrent batches get different ids.
        """
        try:
            client_id, sequence = self._spare_identities.pop()
        except IndexError:
            client_id, sequence = secrets.token_hex(16), 1
        try:
            yield client_id, sequence
        finally:
            self._spare_identities.append((client_id, sequence + 1))
