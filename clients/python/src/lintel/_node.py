"""A node of a mirror: the built result that a viewer draws."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from lintel._mesh import Matrix, Part, compose
from lintel.v1 import figures_pb2, scene_pb2, update_pb2


@dataclass
class Tables:
    """The lookup tables that the nodes of one mirror share.

    `nodes` and `children` are keyed by handle: the integer that stands for a node's id
    in updates. Handle 0 is the top of the scene.
    """

    nodes: dict[int, "Node"] = field(default_factory=dict)
    children: dict[int, set[int]] = field(default_factory=dict)
    materials: dict[str, scene_pb2.Material] = field(default_factory=dict)

    def children_of(self, handle: int) -> list["Node"]:
        children = [self.nodes[child] for child in self.children.get(handle, ())]
        return sorted(children, key=lambda child: child._order)


class Node:
    """A node of a `Mirror`. Updates change it in place, until it is removed.

    After an update with `reset`, look the node up again. Its position, rotation and
    scale are relative to its parent, and `rotation` is a quaternion (x, y, z, w).
    `carrier` is true if the watch's filter selects only a descendant of this node.
    `authored` is what clients have set, if the watch has `authored=True`.
    """

    def __init__(self, id: str, kind: str, handle: int, tables: Tables) -> None:
        self.id = id
        self.kind = kind
        self.name = ""
        self.hidden = False
        self.carrier = False
        self.position: tuple[float, ...] = (0.0, 0.0, 0.0)
        self.rotation: tuple[float, ...] = (0.0, 0.0, 0.0, 1.0)
        self.scale: tuple[float, ...] = (1.0, 1.0, 1.0)
        self.parts: list[Part] = []
        self.slots: dict[str, str] = {}
        self.diagnostics: list[update_pb2.Diagnostic] = []
        self.model: update_pb2.NodeUpdate.Model | None = None
        self.figure: figures_pb2.Figure | None = None
        self.authored: scene_pb2.Node | None = None
        self._handle = handle
        self._tables = tables
        self._parent = 0
        self._order = 0.0

    def __repr__(self) -> str:
        return f"<Node {self.id!r}: {self.kind}>"

    @property
    def parent(self) -> "Node | None":
        return self._tables.nodes.get(self._parent)

    @property
    def children(self) -> list["Node"]:
        """The node's children, in order."""
        return self._tables.children_of(self._handle)

    @property
    def visible(self) -> bool:
        """True unless the node or one of its ancestors is hidden or disabled."""
        return not any(node.hidden for node in self._lineage())

    @property
    def matrix(self) -> Matrix:
        """The 4 by 4 matrix, for column vectors, from this frame to the parent's."""
        return compose(self.position, self.rotation, self.scale)

    @property
    def world_matrix(self) -> Matrix:
        """The 4 by 4 matrix from the node's frame to the world's."""
        matrix, *above = (node.matrix for node in self._lineage())
        for outer in above:
            matrix = outer @ matrix
        return matrix

    def material(self, slot: str) -> scene_pb2.Material:
        """Returns the node's material for a slot, or else its kind's default."""
        for id in (self.slots.get(slot, ""), f"default:{self.kind}/{slot}"):
            if id in self._tables.materials:
                return self._tables.materials[id]
        return scene_pb2.Material()

    def _lineage(self) -> Iterator["Node"]:
        node: Node | None = self
        while node is not None:
            yield node
            node = node.parent
