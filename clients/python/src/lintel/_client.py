"""The asyncio client: calls that create or find sessions, or that need none."""

from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import TYPE_CHECKING, ClassVar

from lintel import _files, _large, _settings
from lintel._attempts import Attempts
from lintel._build import Built, build
from lintel._connection import Connection
from lintel._exports import ExportOptions, options_message
from lintel._files import Source, StrPath, Units
from lintel._images import Image, read_image
from lintel._session import Session, random_id, session_options
from lintel._transport import AsyncioTransport, Transport
from lintel.v1 import engine_pb2
from lintel.v1 import service_pb2 as pb

if TYPE_CHECKING:
    from typing_extensions import Unpack


class BaseClient:
    """The settings that the blocking and asyncio clients share."""

    _transport_type: ClassVar[type[Transport]]

    def __init__(
        self,
        server: str | None = None,
        *,
        token: str | None = None,
        tls: bool | None = None,
        ca: StrPath | None = None,
        cert: StrPath | None = None,
        key: StrPath | None = None,
        timeout: float | None = None,
        patience: float = 60,
        wait_for_server: bool = False,
    ) -> None:
        """Sets up a client, which connects when it is first used.

        `server` is HOST:PORT, by default 127.0.0.1:7450. `ca`, `cert` and `key` are PEM
        files, and imply `tls`. These and `token` default to the variables
        LINTEL_SERVER, LINTEL_TOKEN and so on.

        `timeout` limits any call but a watch, in seconds, including its retries. If the
        server goes away, calls are retried for `patience` seconds. If it has never been
        reached they fail at once, unless `wait_for_server` is true.
        """
        settings = _settings.Settings(
            server=_settings.find_server(server),
            token=_settings.find_token(token),
            credentials=_settings.find_credentials(tls, ca, cert, key),
            timeout=timeout,
            patience=patience,
            wait_for_server=wait_for_server,
        )
        self._connection = Connection(settings, self._transport_type(settings))


class Client(BaseClient):
    """A client for asyncio. Any number of tasks of one event loop may share it."""

    _transport_type = AsyncioTransport

    async def __aenter__(self) -> "Client":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Disconnects, and ends the client's watches. Sessions stay on the server."""
        await self._connection.transport.close()

    async def create_session(
        self,
        id: str | None = None,
        *,
        labels: Mapping[str, str] | None = None,
        ttl: float | timedelta | None = None,
        ephemeral: bool = False,
    ) -> Session:
        """Creates an empty session, with a random id by default.

        The server deletes it after `ttl` seconds, if that is given. An `ephemeral`
        session is kept only in the server's memory.
        """
        request = _creation(id, session_options(labels, ttl, ephemeral))
        attempts = Attempts(self._connection, request.session_id)
        made = await attempts.call("CreateSession", request, pb.Session)
        return Session(self._connection, made.id)

    async def import_session(
        self,
        source: Source,
        id: str | None = None,
        *,
        units: Units | None = None,
        layers: Sequence[str] = (),
        labels: Mapping[str, str] | None = None,
        ttl: float | timedelta | None = None,
        ephemeral: bool = False,
    ) -> Session:
        """Creates a session from a Lintel, Pascal Editor, IFC or DXF file.

        `source` is the file's path, its content, or the open file. `units` is the unit
        of the file's lengths: by default metres, or what a DXF file states. `layers`
        names those of a DXF file that hold its walls.
        """
        request = _creation(id, session_options(labels, ttl, ephemeral))
        request.units = _files.units_named(units)
        request.layers.extend(_files.layers_named(layers))
        content = await self._connection.transport.offload(lambda: _files.read(source))
        attempts = Attempts(self._connection, request.session_id)
        made = await _large.call_with_file(
            content, attempts, "CreateSession", request, pb.Session
        )
        return Session(self._connection, made.id, made.warnings)

    async def build(
        self,
        source: Source,
        format: str = "glb",
        *,
        units: Units | None = None,
        layers: Sequence[str] = (),
        **options: "Unpack[ExportOptions]",
    ) -> Built:
        """Converts a scene file to another format, without creating a session.

        `source`, `units` and `layers` are as in `import_session`. `format` and
        `options` are as in `Session.export`.
        """
        request = pb.BuildRequest(
            format=_files.format_named(format),
            units=_files.units_named(units),
            layers=_files.layers_named(layers),
            options=options_message(options),
        )
        content = await self._connection.transport.offload(lambda: _files.read(source))
        attempts = Attempts(self._connection)
        return await attempts.repeat(lambda: build(attempts, request, content))

    async def read_image(self, uri: str) -> Image:
        """Fetches the image with a texture's `uri`, or raises `NotFoundError`."""
        return await read_image(Attempts(self._connection), uri)

    async def get_session(self, id: str) -> Session:
        """Returns an existing session, or raises `NotFoundError`."""
        session = Session(self._connection, id)
        await session.info()
        return session

    async def list_sessions(
        self, *, labels: Mapping[str, str] | None = None
    ) -> list[pb.Session]:
        """Describes the sessions that have all of `labels`, in order of id."""
        request = pb.ListSessionsRequest(labels=labels)
        attempts = Attempts(self._connection)
        pages = attempts.call_pages("ListSessions", request, pb.ListSessionsResponse)
        return [session for page in await pages for session in page.sessions]

    async def list_systems(self) -> engine_pb2.ListSystemsResponse:
        """Lists the systems that compute geometry, and their dependency graph."""
        request = engine_pb2.ListSystemsRequest()
        reply = engine_pb2.ListSystemsResponse
        return await Attempts(self._connection).call("ListSystems", request, reply)

    async def list_plugins(self) -> list[engine_pb2.PluginCard]:
        """Lists the server's plugins, with the names that a query may use."""
        request = engine_pb2.ListPluginsRequest()
        reply = engine_pb2.ListPluginsResponse
        cards = await Attempts(self._connection).call("ListPlugins", request, reply)
        return list(cards.plugins)


def _creation(id: str | None, options: pb.SessionOptions) -> pb.CreateSessionRequest:
    return pb.CreateSessionRequest(
        session_id=id or random_id(), options=options, request_id=random_id()
    )
