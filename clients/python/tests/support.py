"""A real server, a connection that can be broken, and a scene to start from."""

import os
import re
import socket
import struct
import subprocess
import threading
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

import lintel

PROJECT = Path(__file__).resolve().parents[1]
REPOSITORY = PROJECT.parents[1]
HOUSE = REPOSITORY / "tests" / "support" / "house.lintel.json"
PROGRAM = os.environ.get("LINTEL_PROGRAM")
SQUARE = [(0, 0), (4, 0), (4, 4), (0, 4)]


class Server:
    """`lintel serve` on a free port of loopback, which it keeps across restarts."""

    def __init__(self, *flags: str | Path) -> None:
        self._flags = flags
        self.address = "127.0.0.1:0"
        self.start()

    def start(self) -> None:
        assert PROGRAM, "set LINTEL_PROGRAM to the path of the server's program"
        ports = ["--listen", self.address, "--http", "127.0.0.1:0"]
        self._process = subprocess.Popen(
            [PROGRAM, "serve", *ports, *self._flags],
            stdout=subprocess.PIPE,
            text=True,
            env={k: v for k, v in os.environ.items() if not k.startswith("LINTEL_")},
        )
        assert self._process.stdout
        match = re.search(r"listening on (\S+),", self._process.stdout.readline())
        assert match, "the server did not start"
        self.address = match[1]

    def kill(self) -> None:
        self._process.kill()
        self._process.communicate()

    def restart(self) -> None:
        self.kill()
        self.start()

    def __enter__(self) -> "Server":
        return self

    def __exit__(self, *_: object) -> None:
        if self._process.returncode is None:
            self.kill()


class Relay:
    """Passes bytes to a server and back, until told to lose some."""

    def __init__(self, server: Server) -> None:
        host, port = server.address.split(":")
        self._server = (host, int(port))
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"127.0.0.1:{self._listener.getsockname()[1]}"
        self.connections = 0
        self._sockets: list[socket.socket] = []
        self._muted: set[socket.socket] = set()
        self._budget: int | None = None
        self._threads = [threading.Thread(target=self._accept)]
        self._threads[0].start()

    def mute(self) -> None:
        """Drops what the server says on the connections that are open now."""
        self._muted = set(self._sockets[1::2])

    def cut(self) -> None:
        """Breaks the connections that are open now."""
        for end in list(self._sockets):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def cut_after(self, size: int) -> None:
        """Cuts once, when that many more bytes have passed in either direction."""
        self._budget = size

    def __enter__(self) -> "Relay":
        return self

    def __exit__(self, *_: object) -> None:
        self._listener.shutdown(socket.SHUT_RDWR)
        self._threads[0].join()
        self.cut()
        for thread in self._threads:
            thread.join()
        for end in (self._listener, *self._sockets):
            end.close()

    def _accept(self) -> None:
        with suppress(OSError):
            while True:
                near, _ = self._listener.accept()
                far = socket.create_connection(self._server)
                self.connections += 1
                self._sockets += [near, far]
                for ends in ((near, far), (far, near)):
                    self._threads.append(threading.Thread(target=self._pump, args=ends))
                    self._threads[-1].start()

    def _pump(self, source: socket.socket, sink: socket.socket) -> None:
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if self._spend(len(data)):
                    self.cut()
                elif source not in self._muted:
                    sink.sendall(data)

    def _spend(self, size: int) -> bool:
        """Whether that uses up the budget."""
        if (budget := self._budget) is None:
            return False
        self._budget = budget - size if budget > size else None
        return budget <= size


def one_wall() -> lintel.Edits:
    """The wall "w", of 4 by 2.5 by 0.2 m along X, on the level "ground"."""
    edits = lintel.Edits()
    edits.level("ground")
    edits.wall("w", "ground", (0, 0), (4, 0), thickness=0.2)
    return edits


def one_group(id: str) -> lintel.Edits:
    edits = lintel.Edits()
    edits.create(id, group={})
    return edits


def large_mesh(id: str) -> lintel.Edits:
    """25,000 loose triangles: over 1 MiB as an edit, in an update and in a file."""
    corners = np.random.default_rng(1).uniform(-10, 10, (75_000, 3))
    edits = lintel.Edits()
    edits.create(id, mesh={"positions": corners})
    return edits


def png_of(side: int) -> bytes:
    """A square of noise, which takes three bytes a pixel."""

    def chunk(kind: bytes, data: bytes) -> bytes:
        checksum = zlib.crc32(kind + data)
        return len(data).to_bytes(4, "big") + kind + data + checksum.to_bytes(4, "big")

    noise = np.random.default_rng(1)
    rows = b"".join(b"\0" + noise.bytes(3 * side) for _ in range(side))
    header = chunk(b"IHDR", struct.pack(">IIBBBBB", side, side, 8, 2, 0, 0, 0))
    pixels = chunk(b"IDAT", zlib.compress(rows))
    return b"\x89PNG\r\n\x1a\n" + header + pixels + chunk(b"IEND", b"")


def contents(mirror: lintel.Mirror) -> dict[str, Any]:
    """All that a mirror holds, in a form that compares by value."""
    nodes = {
        id: (
            (node.kind, node.name, node.hidden, node.slots, node.diagnostics),
            [child.id for child in node.children],
            node.world_matrix.tolist(),
            [(part.mesh.id, part.matrix.tolist()) for part in node.parts],
        )
        for id, node in mirror.nodes.items()
    }
    return {
        "nodes": nodes,
        "roots": [node.id for node in mirror.roots],
        "meshes": set(mirror.meshes),
        "materials": dict(mirror.materials),
    }


def catch_up(watch: lintel.Watch, revision: int) -> None:
    while watch.mirror.revision < revision:
        next(watch)
