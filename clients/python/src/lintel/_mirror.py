"""`Mirror`: a local copy of a session's built scene, kept current by updates."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from typing import TYPE_CHECKING

from lintel._errors import LintelError
from lintel._mesh import Mesh, Part, decode_mesh, decode_transform
from lintel._node import Node, Tables
from lintel.v1 import scene_pb2
from lintel.v1 import update_pb2 as pb

if TYPE_CHECKING:
    import trimesh


@dataclass(frozen=True)
class Update:
    """The ids of the nodes that one update changed in a mirror, or removed from it.

    If `reset` is true, the mirror was emptied first. `changed` includes new nodes, but
    not those that only moved with their parents. A node that was replaced is in both
    `changed` and `removed`.
    """

    revision: int
    reset: bool
    changed: frozenset[str]
    removed: frozenset[str]


class Mirror:
    """A local copy of a session's hierarchy, poses, meshes and materials.

    It changes only while you ask its watch for the next update, and never shows half an
    update. `resources` is filled only by a watch with `authored=True`.
    """

    def __init__(self) -> None:
        self._forget()

    def _forget(self) -> None:
        self.revision = 0
        self.clock = pb.Clock()
        self.resources = scene_pb2.Resources()
        self._parameters = scene_pb2.Parameters()
        self._cursor = pb.Cursor()
        # This is the serialised watch request. Only the same request can resume from
        # the cursor, which marks the last update applied.
        self._source = b""
        self._tables = Tables()
        self._nodes: dict[str, Node] = {}
        self._meshes: dict[int, Mesh] = {}
        self._mesh_users: Counter[int] = Counter()
        self._released_meshes: set[int] = set()

    @property
    def nodes(self) -> Mapping[str, Node]:
        """All nodes, by id."""
        return self._nodes

    @property
    def roots(self) -> list[Node]:
        """The nodes at the top of the scene, in order."""
        return self._tables.children_of(0)

    @property
    def meshes(self) -> Mapping[int, Mesh]:
        """The meshes that at least one node uses, by id."""
        return self._meshes

    @property
    def materials(self) -> Mapping[str, scene_pb2.Material]:
        """All materials by id, including the default ones."""
        return self._tables.materials

    @property
    def parameters(self) -> Mapping[str, scene_pb2.Parameter]:
        """The scene's parameters by name, with the values that the meshes show."""
        return self._parameters.by_name

    def to_trimesh(self) -> "trimesh.Scene":
        """Converts the visible nodes. Parts that look the same share one geometry."""
        from lintel._trimesh import to_scene

        return to_scene(self.roots)

    def _apply(self, update: pb.SceneUpdate, source: bytes) -> Update:
        """Applies an update. A failure empties the mirror, so its watch starts over."""
        try:
            summary = self._change(update)
        except BaseException as error:
            self._forget()
            if isinstance(error, LookupError | ValueError):
                raise LintelError("the server's update does not fit") from error
            raise
        self._source = source
        return summary

    def _change(self, update: pb.SceneUpdate) -> Update:
        base = pb.Cursor(
            incarnation=update.cursor.incarnation, sequence=update.from_sequence
        )
        if update.reset:
            self._forget()
        elif base != self._cursor:
            raise ValueError("it does not follow the last one")
        removed = frozenset(self._remove(handle) for handle in update.removed)
        self._set_shared(update)
        changed = {self._put(node) for node in update.nodes}
        changed.update(self._set_poses(update.poses))
        self._drop_unused_meshes()
        self.revision = update.revision
        self.clock = deepcopy(update.clock)
        self._cursor = deepcopy(update.cursor)
        return Update(update.revision, update.reset, frozenset(changed), removed)

    # Pieces of an update are copied, since a reference to any piece of a message would
    # keep all of it in memory.
    def _set_shared(self, update: pb.SceneUpdate) -> None:
        for id in update.removed_materials:
            self._tables.materials.pop(id, None)
        for id, material in update.materials.items():
            self._tables.materials[id] = deepcopy(material)
        for mesh in update.meshes:
            self._meshes[mesh.id] = decode_mesh(mesh)
        if update.HasField("resources"):
            self.resources = deepcopy(update.resources)
        if update.HasField("parameters"):
            self._parameters = deepcopy(update.parameters)

    def _remove(self, handle: int) -> str:
        node = self._tables.nodes.pop(handle)
        del self._nodes[node.id]
        self._unlink(node)
        self._release_meshes(node)
        return node.id

    def _put(self, update: pb.NodeUpdate) -> str:
        if update.id:
            node = Node(update.id, update.kind, update.handle, self._tables)
            self._tables.nodes[update.handle] = self._nodes[update.id] = node
        node = self._tables.nodes[update.handle]
        if update.id or update.HasField("link"):
            self._unlink(node)
            node._parent, node._order = update.link.parent, update.link.order
            self._tables.children.setdefault(node._parent, set()).add(update.handle)
        if update.HasField("parts"):
            self._set_parts(node, update.parts.parts)
        _describe(node, update)
        return node.id

    def _unlink(self, node: Node) -> None:
        self._tables.children.get(node._parent, set()).discard(node._handle)

    def _set_parts(self, node: Node, parts: Sequence[pb.Part]) -> None:
        self._release_meshes(node)
        node.parts = [
            Part(self._meshes[part.mesh], decode_transform(part.transform))
            for part in parts
        ]
        self._mesh_users.update(part.mesh for part in parts)

    def _release_meshes(self, node: Node) -> None:
        ids = [part.mesh.id for part in node.parts]
        self._mesh_users.subtract(ids)
        self._released_meshes.update(ids)

    def _drop_unused_meshes(self) -> None:
        for id in self._released_meshes:
            if self._mesh_users[id] == 0:
                del self._meshes[id], self._mesh_users[id]
        self._released_meshes.clear()

    def _set_poses(self, poses: pb.Poses) -> list[str]:
        nodes = self._tables.nodes
        positions, rotations = _rows(poses.positions, 3), _rows(poses.rotations, 4)
        for handle, *pose in zip(poses.handles, positions, rotations, strict=True):
            nodes[handle].position, nodes[handle].rotation = pose
        scales = _rows(poses.scales, 3)
        for handle, scale in zip(poses.scaled_handles, scales, strict=True):
            nodes[handle].scale = scale
        return [nodes[handle].id for handle in (*poses.handles, *poses.scaled_handles)]


def _describe(node: Node, update: pb.NodeUpdate) -> None:
    node.kind = update.kind or node.kind
    if update.HasField("label"):
        label = update.label
        node.name, node.hidden, node.carrier = label.name, label.hidden, label.carrier
    if update.HasField("slots"):
        node.slots = dict(update.slots.materials)
    if update.HasField("diagnostics"):
        node.diagnostics = [deepcopy(each) for each in update.diagnostics.diagnostics]
    if update.HasField("model"):
        node.model = deepcopy(update.model) if update.model.HasField("asset") else None
    if update.HasField("figure"):
        figure = update.figure
        node.figure = deepcopy(figure) if figure.WhichOneof("kind") else None
    if update.HasField("authored"):
        node.authored = deepcopy(update.authored)


def _rows(column: Sequence[float], width: int) -> Iterator[tuple[float, ...]]:
    return zip(*[iter(column)] * width, strict=True)
