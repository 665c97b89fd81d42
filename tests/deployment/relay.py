"""A TCP relay that breaks a connection in the middle of the server's reply."""

import select
import socket
import socketserver
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress


class Relay(socketserver.ThreadingTCPServer):
    """Passes each connection to `address` on to the server at `target`."""

    request_queue_size = 128

    def __init__(self, target: str) -> None:
        super().__init__(("127.0.0.1", 0), socketserver.BaseRequestHandler)
        host, port = target.split(":")
        self._target = (host, int(port))
        self.address = f"127.0.0.1:{self.server_address[1]}"
        self.cuts = 0
        self._plan: tuple[int, Callable[[], object]] | None = None

    def cut_after(self, size: int, action: Callable[[], object] = lambda: None) -> None:
        """Cuts the next connection on which the server sends over `size` bytes.

        Exactly `size` bytes get through, and `action` runs before the cut.
        """
        self._plan = (size, action)

    def finish_request(self, request: socket.socket, _address: object) -> None:
        with suppress(OSError), socket.create_connection(self._target) as server:
            self._pump(request, server)

    def _pump(self, client: socket.socket, server: socket.socket) -> None:
        passed = 0
        while True:
            source = select.select([client, server], [], [])[0][0]
            if not (data := source.recv(1 << 16)):
                return
            if source is client:
                server.sendall(data)
            elif self._plan is None or passed + len(data) <= self._plan[0]:
                client.sendall(data)
                passed += len(data)
            else:
                (size, action), self._plan = self._plan, None
                client.sendall(data[: max(size - passed, 0)])
                self.cuts += 1
                action()
                return


@contextmanager
def relaying(target: str) -> Iterator[Relay]:
    """Runs a relay. On leaving, it waits for the relay's connections to end."""
    with Relay(target) as relay:
        threading.Thread(target=relay.serve_forever, args=(0.02,)).start()
        try:
            yield relay
        finally:
            relay.shutdown()
