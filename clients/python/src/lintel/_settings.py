"""A client's address, token and TLS settings, from arguments or the environment."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

import grpc

from lintel._errors import InvalidError
from lintel._files import StrPath

_LOOPBACK = re.compile(r"(dns:/*)?(127\.[\d.]+|localhost|\[::1\])(:\d+)?", re.I)


@dataclass(frozen=True)
class Settings:
    server: str
    token: str = field(repr=False)
    # The connection is not encrypted if this is None.
    credentials: grpc.ChannelCredentials | None
    timeout: float | None
    patience: float
    wait_for_server: bool

    def channel_options(self) -> list[tuple[str, int]]:
        return [
            # A proxy named in the environment cannot reach this machine's loopback.
            ("grpc.enable_http_proxy", int(not _LOOPBACK.fullmatch(self.server))),
            # This keeps a new client from inheriting another client's back-off.
            ("grpc.use_local_subchannel_pool", 1),
            ("grpc.initial_reconnect_backoff_ms", 100),
            ("grpc.max_reconnect_backoff_ms", 2_000),
            # Pings let a watch with no updates notice a dead connection.
            ("grpc.keepalive_time_ms", 15_000),
            ("grpc.keepalive_timeout_ms", 15_000),
            ("grpc.http2.max_pings_without_data", 0),
        ]


def find_server(server: str | None) -> str:
    server = server or os.environ.get("LINTEL_SERVER") or "127.0.0.1:7450"
    if server.startswith(("http://", "https://")):
        raise InvalidError(f"the server must be HOST:PORT, not the URL {server}")
    return server


def find_token(token: str | None) -> str:
    token = (os.environ.get("LINTEL_TOKEN", "") if token is None else token).strip()
    if not (token.isascii() and token.isprintable()):
        raise InvalidError("the token must be one line of printable ASCII")
    return token


def find_credentials(
    tls: bool | None, ca: StrPath | None, cert: StrPath | None, key: StrPath | None
) -> grpc.ChannelCredentials | None:
    if tls is False:
        if ca or cert or key:
            raise InvalidError("ca, cert and key cannot go with tls=False")
        return None
    roots = _read(ca, "LINTEL_CA")
    chain = _read(cert, "LINTEL_CERT")
    secret = _read(key, "LINTEL_KEY")
    if (chain is None) != (secret is None):
        raise InvalidError("mutual TLS needs both cert and key")
    switch = os.environ.get("LINTEL_TLS", "").lower()
    wanted = tls or switch not in ("", "0", "false", "no", "off")
    if wanted or roots is not None or chain is not None:
        return grpc.ssl_channel_credentials(roots, secret, chain)
    return None


def _read(path: StrPath | None, variable: str) -> bytes | None:
    path = path or os.environ.get(variable)
    return Path(path).read_bytes() if path else None
