"""`Session`: the calls that read or change one scene on a server."""

import secrets
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from google.protobuf.empty_pb2 import Empty
from google.protobuf.message import Message

from lintel import _apply, _authoring, _exports, _files, _sync
from lintel._attempts import Attempts, TransientError
from lintel._batch import Batch
from lintel._connection import Connection
from lintel._errors import InvalidError, LintelError, NotFoundError, UnavailableError
from lintel._exports import ExportOptions, Grouping, Scope
from lintel._fields import fill
from lintel._mirror import Mirror
from lintel._watch import Watch
from lintel.design._draft import Designed, Step, design
from lintel.v1 import answers_pb2, query_pb2, update_pb2
from lintel.v1 import service_pb2 as pb
from lintel.v1.edit_pb2 import Edit

if TYPE_CHECKING:
    from typing_extensions import Unpack

M = TypeVar("M", bound=Message)


class Session:
    """One scene on a server. Get one from a `Client`.

    If `import_session` returned this object, `warnings` has the import's warnings.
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
        """Fetches the session's current revision, size, labels and state."""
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
        """Changes the session's labels or expiry, or lifts its quarantine.

        `labels` are merged with the present ones, and an empty value removes a label.
        """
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
        """Creates a new session with a copy of this one's scene."""
        request = pb.ForkSessionRequest(
            session_id=self.id,
            fork_id=id or random_id(),
            options=session_options(labels, ttl, ephemeral),
            request_id=random_id(),
        )
        fork = await self._attempts().call("ForkSession", request, pb.Session)
        return Session(self._connection, fork.id)

    async def delete(self) -> None:
        """Deletes the session permanently."""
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
        """Returns a signed token for this session only, valid an hour by default."""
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
        """Applies all of the edits, or raises `RefusedError` and applies none.

        `wait` delays the reply until the geometry is built, and adds the warnings that
        were raised and cleared. `dry_run` replies but changes nothing.
        `expected_revision` raises `ConflictError` if the session is at another
        revision. `inverse` asks for the edits that undo the batch.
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
        """Collects edits in a `with` block, and calls `apply` when the block ends."""
        send = partial(
            self.apply,
            wait=wait,
            dry_run=dry_run,
            expected_revision=expected_revision,
            inverse=inverse,
        )
        return Batch(send)

    async def design(
        self, steps: Sequence[Step | Edit], *, dry_run: bool = False
    ) -> Designed:
        """Carries out steps from `lintel.design`, and plain edits, as one batch.

        They are worked out on a short-lived fork, so the token must be able to make
        sessions. A step that cannot be done raises `InvalidError`, and an edit by
        someone else in the meantime `ConflictError`. Nothing changes then.
        """
        return await design(self, steps, dry_run)

    async def sync(
        self,
        source: _files.Source,
        *,
        units: _files.Units | None = None,
        layers: Sequence[str] = (),
        force: bool = False,
    ) -> _sync.Synced:
        """Makes the session match a whole scene file, by one batch of differences.

        `source`, `units` and `layers` are as in `Client.import_session`. It may raise
        `RefusedError`, like `apply`. A file with no nodes raises `InvalidError`,
        unless `force` is true.
        """
        request = pb.SyncRequest(
            session_id=self.id,
            units=_files.units_named(units),
            layers=_files.layers_named(layers),
            force=force,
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

        `authored` also mirrors what clients have set. To resume an earlier watch with
        the same arguments, pass its `mirror`: the server then sends only what it
        missed.
        """
        request = self._watch_request(query, subtree, authored)
        return Watch(self._connection, request, mirror or Mirror())

    async def snapshot(
        self, query: str = "", *, subtree: str = "", authored: bool = False
    ) -> Mirror:
        """Returns a mirror of the scene, once every acknowledged batch is built."""
        request = self._watch_request(query, subtree, authored)
        async with Watch(self._connection, request, Mirror(), endless=False) as watch:
            async for _ in watch:
                return watch.mirror
        raise LintelError("the client is closed")

    async def query(
        self, query: str = "", *, subtree: str = ""
    ) -> list[query_pb2.NodeReport]:
        """Lists the nodes that a query such as "Door, Window" selects, sorted by id.

        A long list is fetched in pages, and the scene may change between them.
        """
        selection = query_pb2.Filter(query=query, subtree=subtree)
        request = query_pb2.QueryRequest(
            session_id=self.id, filter=selection, page_size=1000
        )
        pages = self._attempts().call_pages("Query", request, query_pb2.QueryResponse)
        return [node for page in await pages for node in page.nodes]

    async def clock(
        self, *, rewind: bool = False, steps: int = 0, playing: bool | None = None
    ) -> update_pb2.Clock:
        """Controls the clock that drives the scene's motion, and returns its state.

        It rewinds, then steps, then plays or pauses. With no argument it only reads.
        Stepping without a rewind is not safe to repeat, so that call is never retried.
        """
        request = pb.UpdateClockRequest(
            session_id=self.id, rewind=rewind, steps=steps, playing=playing
        )
        attempts = self._attempts()
        call = attempts.call_once if steps and not rewind else attempts.call
        try:
            return await call("UpdateClock", request, update_pb2.Clock)
        except TransientError as failure:
            raise UnavailableError(
                f"the clock may or may not have stepped; read it to see ({failure})"
            ) from None

    async def quantities(
        self, group_by: Sequence[Grouping] = (), **scope: "Unpack[Scope]"
    ) -> list[answers_pb2.Quantity]:
        """Returns counts, lengths, areas and volumes; by default one row per kind."""
        request = answers_pb2.ComputeQuantitiesRequest(session_id=self.id)
        fill(request, {"group_by": group_by, "scope": scope})
        reply = answers_pb2.ComputeQuantitiesResponse()
        return list((await self._merge("ComputeQuantities", request, reply)).rows)

    async def rooms(self, **scope: "Unpack[Scope]") -> answers_pb2.FindRoomsResponse:
        """Finds the `rooms`, the `doors` between them, and wall faces `outside`."""
        request = answers_pb2.FindRoomsRequest(session_id=self.id)
        fill(request, {"scope": scope})
        return await self._merge("FindRooms", request, answers_pb2.FindRoomsResponse())

    async def clashes(self) -> list[update_pb2.Diagnostic]:
        """Finds the nodes that collide, whether or not the scene tracks clashes."""
        request = answers_pb2.FindClashesRequest(session_id=self.id)
        reply = answers_pb2.FindClashesResponse()
        return list((await self._merge("FindClashes", request, reply)).clashes)

    async def check(self) -> list[answers_pb2.Finding]:
        """Finds what makes the building unfit to live in, if anything."""
        request = answers_pb2.CheckSceneRequest(session_id=self.id)
        reply = answers_pb2.CheckSceneResponse()
        return list((await self._merge("CheckScene", request, reply)).findings)

    async def describe(
        self, *, room: str = "", max_bytes: int = 0, **scope: "Unpack[Scope]"
    ) -> str:
        """Returns a short text of the levels, rooms, doors and warnings."""
        request = answers_pb2.DescribeSceneRequest(session_id=self.id)
        fill(request, {"room": room, "max_bytes": max_bytes, "scope": scope})
        reply = answers_pb2.DescribeSceneResponse
        return (await self._attempts().call("DescribeScene", request, reply)).text

    async def check_placement(
        self, /, id: str | None = None, parent: str | None = None, **fields: Any
    ) -> answers_pb2.CheckPlacementResponse:
        """Reports whether a node `fits`, and its `clashes` if not. Nothing changes.

        The arguments are those of `Edits.create`. If a node with this id exists, they
        are the changes to try on it.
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
        """Returns a ray's nearest hit, or None. Vectors are (x, y, z) in the world."""
        request = answers_pb2.CastRayRequest(session_id=self.id)
        fill(request, {"origin": origin, "direction": direction, "scope": scope})
        attempts = self._attempts()
        reply = await attempts.call("CastRay", request, answers_pb2.CastRayResponse)
        return reply.hit if reply.HasField("hit") else None

    async def export(
        self, format: str = "glb", **options: "Unpack[ExportOptions]"
    ) -> bytes:
        """Returns the scene as a file's bytes. `format` is a suffix, such as "ifc".

        Anything that the file leaves out is reported as an `ExportWarning`.
        """
        content, _ = await self._export(_exports.request_for(format, options))
        return content

    async def save(
        self, path: _files.StrPath, **options: "Unpack[ExportOptions]"
    ) -> None:
        """Exports to a file, in the format of its suffix. The write is atomic.

        An OBJ gets an MTL file beside it, from the same revision of the scene.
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
    """Returns a new id. The client picks it, so a retry names the same session."""
    return secrets.token_hex(8)


def session_options(
    labels: Mapping[str, str] | None, ttl: float | timedelta | None, ephemeral: bool
) -> pb.SessionOptions:
    return pb.SessionOptions(labels=labels, ttl=_duration(ttl), ephemeral=ephemeral)


def _duration(time: float | timedelta | None) -> timedelta | None:
    if time is None or isinstance(time, timedelta):
        return time
    return timedelta(seconds=time)
