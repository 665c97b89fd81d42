"""The calls that name a session."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from google.protobuf.duration_pb2 import Duration
from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message

from lintel import _apply, _authoring, _exports, _files, _sync
from lintel._attempts import Attempts, PassingError
from lintel._batch import Batch
from lintel._connection import Connection
from lintel._errors import InvalidError, LintelError, NotFoundError, UnavailableError
from lintel._exports import ExportOptions, Grouping, Scope
from lintel._fields import fill
from lintel._mirror import Mirror
from lintel._watch import Watch
from lintel.v1 import answers_pb2, query_pb2, update_pb2
from lintel.v1 import service_pb2 as pb
from lintel.v1.edit_pb2 import Edit

if TYPE_CHECKING:
    from typing_extensions import Unpack

M = TypeVar("M", bound=Message)


class Session:
    """One scene on a server. Get one from a `Client`.

    `warnings` has what importing its file found, if this object came from that.
    """

    def __init__(
        self,
        connection: Connection,
        id: str,
        warnings: Iterable[update_pb2.Diagnostic] = (),
    ) -> None:
        self.id = id
        self.warnings = list(warnings)
        self._connection = connection

    def __repr__(self) -> str:
        return f"<Session {self.id!r}>"

    async def info(self) -> pb.Session:
        """Its revision, size, labels and state, as they are now."""
        request = pb.GetSessionRequest(session_id=self.id)
        return await self._attempts().call("GetSession", request, pb.Session)

    async def update(
        self,
        *,
        labels: Mapping[str, str] | None = None,
        ttl: float | timedelta | None = None,
        never_expire: bool = False,
        lift_quarantine: bool = False,
    ) -> pb.Session:
        """Changes how it is kept. Labels merge, and an empty value removes one."""
        if never_expire and ttl is not None:
            raise InvalidError("give either ttl or never_expire")
        request = pb.UpdateSessionRequest(
            session_id=self.id,
            labels=labels,
            ttl=_duration(ttl),
            never_expire=never_expire or None,
            lift_quarantine=lift_quarantine,
        )
        return await self._attempts().call("UpdateSession", request, pb.Session)

    async def fork(
        self,
        id: str | None = None,
        *,
        labels: Mapping[str, str] | None = None,
        ttl: float | timedelta | None = None,
        ephemeral: bool = False,
    ) -> "Session":
        """A new session with a copy of this one's scene."""
        request = pb.ForkSessionRequest(
            session_id=self.id,
            fork_id=id or random_id(),
            options=session_options(labels, ttl, ephemeral),
            request_id=random_id(),
        )
        fork = await self._attempts().call("ForkSession", request, pb.Session)
        return Session(self._connection, fork.id)

    async def delete(self) -> None:
        """Deletes it for good."""
        attempts = self._attempts()
        request = pb.DeleteSessionRequest(session_id=self.id)
        try:
            await attempts.call("DeleteSession", request, Empty)
        except NotFoundError:
            if not attempts.repeating:
                raise

    async def create_token(
        self,
        right: Literal["view", "edit"] = "view",
        *,
        ttl: float | timedelta | None = None,
    ) -> str:
        """A signed token for this session alone. It lasts an hour by default."""
        if right not in ("view", "edit"):
            raise InvalidError(f"right must be 'view' or 'edit', not {right!r}")
        request = pb.CreateTokenRequest(
            session_id=self.id, right=f"RIGHT_{right.upper()}", ttl=_duration(ttl)
        )
        attempts = self._attempts()
        reply = await attempts.call("CreateToken", request, pb.CreateTokenResponse)
        return reply.token

    async def apply(
        self,
        edits: Iterable[Edit],
        *,
        wait: bool = False,
        dry_run: bool = False,
        expected_revision: int | None = None,
        inverse: bool = False,
    ) -> _apply.Result:
        """Applies edits whole, or raises `RefusedError` and applies none.

        `wait` answers once they are built, with the warnings raised and cleared.
        `dry_run` answers but changes nothing. `expected_revision` raises
        `ConflictError` if the session is at another. `inverse` asks for the undo.
        """
        request = pb.ApplyRequest(
            session_id=self.id,
            edits=edits,
            wait=wait,
            dry_run=dry_run,
            expected_revision=expected_revision,
            return_inverse=inverse,
        )
        return await _apply.apply(self._connection, request)

    def batch(
        self,
        *,
        wait: bool = False,
        dry_run: bool = False,
        expected_revision: int | None = None,
        inverse: bool = False,
    ) -> Batch:
        """Collects edits in a `with` block, and ends it with `apply`."""
        send = partial(
            self.apply,
            wait=wait,
            dry_run=dry_run,
            expected_revision=expected_revision,
            inverse=inverse,
        )
        return Batch(send)

    async def sync(
        self, source: _files.Source, *, units: _files.Units = "m", force: bool = False
    ) -> _sync.Synced:
        """Makes the session match a whole scene file, by one batch of differences.

        `source` and `units` are as in `Client.import_session`. It may raise
        `RefusedError`, like `apply`. A file with no nodes raises `InvalidError`,
        unless `force` is true.
        """
        request = pb.SyncRequest(
            session_id=self.id, units=_files.units_named(units), force=force
        )
        file = await self._connection.transport.offload(partial(_files.read, source))
        return await _sync.sync(self._attempts(), request, file)

    def watch(
        self,
        query: str = "",
        *,
        subtree: str = "",
        authored: bool = False,
        mirror: Mirror | None = None,
    ) -> Watch:
        """Follows the nodes that `query` selects within `subtree`; by default all.

        `authored` also mirrors what clients have set. Given the `mirror` of an
        earlier watch with the same arguments, it gets only what that has missed.
        """
        request = self._watch_request(query, subtree, authored)
        return Watch(self._connection, request, mirror or Mirror())

    async def snapshot(
        self, query: str = "", *, subtree: str = "", authored: bool = False
    ) -> Mirror:
        """A mirror of the scene as it is now, with every acknowledged batch built."""
        request = self._watch_request(query, subtree, authored)
        async with Watch(self._connection, request, Mirror(), endless=False) as watch:
            async for _ in watch:
                return watch.mirror
        raise LintelError("the client is closed")

    async def query(
        self, query: str = "", *, subtree: str = ""
    ) -> list[query_pb2.NodeReport]:
        """The nodes that a query such as "Door, Window" selects, in order of id.

        Many take several calls, between which the scene may change.
        """
        selection = query_pb2.Filter(query=query, subtree=subtree)
        request = query_pb2.QueryRequest(
            session_id=self.id, filter=selection, page_size=1000
        )
        attempts = self._attempts()
        nodes: list[query_pb2.NodeReport] = []
        while True:
            page = await attempts.call("Query", request, query_pb2.QueryResponse)
            nodes.extend(page.nodes)
            if not page.next_page_token:
                return nodes
            request.page_token = page.next_page_token

    async def clock(
        self, *, rewind: bool = False, steps: int = 0, playing: bool | None = None
    ) -> update_pb2.Clock:
        """Rewinds, steps, and plays or pauses, in that order; or only reads it.

        Steps without a rewind are not safe to repeat, so they are tried once.
        """
        request = pb.UpdateClockRequest(
            session_id=self.id, rewind=rewind, steps=steps, playing=playing
        )
        attempts = self._attempts()
        call = attempts.call_once if steps and not rewind else attempts.call
        try:
            return await call("UpdateClock", request, update_pb2.Clock)
        except PassingError as failure:
            raise UnavailableError(
                f"the clock may or may not have stepped; read it to see ({failure})"
            ) from None

    async def quantities(
        self, group_by: Sequence[Grouping] = (), **scope: "Unpack[Scope]"
    ) -> list[answers_pb2.Quantity]:
        """Counts, lengths, areas and volumes; by default a row for each kind."""
        request = answers_pb2.ComputeQuantitiesRequest(session_id=self.id)
        fill(request, {"group_by": group_by, "scope": scope})
        reply = answers_pb2.ComputeQuantitiesResponse()
        return list((await self._merge("ComputeQuantities", request, reply)).rows)

    async def rooms(self, **scope: "Unpack[Scope]") -> answers_pb2.FindRoomsResponse:
        """The `rooms`, the `doors` that join them, and the wall faces `outside`."""
        request = answers_pb2.FindRoomsRequest(session_id=self.id)
        fill(request, {"scope": scope})
        return await self._merge("FindRooms", request, answers_pb2.FindRoomsResponse())

    async def clashes(self) -> list[update_pb2.Diagnostic]:
        """What collides now, whether or not the scene tracks clashes."""
        request = answers_pb2.FindClashesRequest(session_id=self.id)
        reply = answers_pb2.FindClashesResponse()
        return list((await self._merge("FindClashes", request, reply)).clashes)

    async def check_placement(
        self, /, id: str | None = None, parent: str | None = None, **fields: Any
    ) -> answers_pb2.CheckPlacementResponse:
        """Whether a node `fits`, and its `clashes` if not. It changes nothing.

        The arguments are those of `Edits.create`. With the id of a node that
        exists, they are changes to it.
        """
        node = _authoring.node(id, {"parent": parent, **fields})
        request = answers_pb2.CheckPlacementRequest(session_id=self.id, node=node)
        reply = answers_pb2.CheckPlacementResponse
        return await self._attempts().call("CheckPlacement", request, reply)

    async def cast_ray(
        self,
        origin: Iterable[float],
        direction: Iterable[float],
        **scope: "Unpack[Scope]",
    ) -> answers_pb2.CastRayResponse.Hit | None:
        """The first thing that a ray hits. Both vectors are (x, y, z) in the world."""
        request = answers_pb2.CastRayRequest(session_id=self.id)
        fill(request, {"origin": origin, "direction": direction, "scope": scope})
        attempts = self._attempts()
        reply = await attempts.call("CastRay", request, answers_pb2.CastRayResponse)
        return reply.hit if reply.HasField("hit") else None

    async def export(
        self, format: str = "glb", **options: "Unpack[ExportOptions]"
    ) -> bytes:
        """The content of a file. `format` is its suffix, such as "lintel.json".

        Each thing that the file lacks is issued as an `ExportWarning`.
        """
        content, _ = await self._export(_exports.request_for(format, options))
        return content

    async def save(
        self, path: _files.StrPath, **options: "Unpack[ExportOptions]"
    ) -> None:
        """Exports to a file whose name picks the format. It is whole or untouched.

        An OBJ gets its MTL beside it, of the same revision.
        """
        request = _exports.request_to_save(Path(path), options)
        main, materials = await self._export(request)
        contents = [(Path(path), main)]
        if request.with_materials:
            beside = Path(path).parent / request.options.material_file
            contents.insert(0, (beside, materials))
        for file, content in contents:
            write = partial(_files.write_atomically, file, content)
            await self._connection.transport.offload(write)

    async def _export(self, request: pb.ExportRequest) -> tuple[bytes, bytes]:
        request.session_id = self.id
        return await _exports.export(self._attempts(), request)

    async def _merge(self, method: str, request: Message, whole: M) -> M:
        for part in await self._attempts().call_stream(method, request, type(whole)):
            whole.MergeFrom(part)
        return whole

    def _attempts(self) -> Attempts:
        return Attempts(self._connection, self.id)

    def _watch_request(
        self, query: str, subtree: str, authored: bool
    ) -> pb.WatchRequest:
        selection = query_pb2.Filter(query=query, subtree=subtree)
        return pb.WatchRequest(
            session_id=self.id, filter=selection, include_authored=authored
        )


def random_id() -> str:
    """A repeated call must name the same session, so the server cannot pick its id."""
    return secrets.token_hex(8)


def session_options(
    labels: Mapping[str, str] | None, ttl: float | timedelta | None, ephemeral: bool
) -> pb.SessionOptions:
    return pb.SessionOptions(labels=labels, ttl=_duration(ttl), ephemeral=ephemeral)


def _duration(time: float | timedelta | None) -> Duration | None:
    if time is None:
        return None
    duration = Duration()
    duration.FromTimedelta(
        time if isinstance(time, timedelta) else timedelta(seconds=time)
    )
    return duration
