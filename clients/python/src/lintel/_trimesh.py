"""Conversion of a mirror to trimesh, which is optional."""

from collections.abc import Sequence

import numpy as np

from lintel._mesh import Mesh
from lintel._node import Node
from lintel.v1.scene_pb2 import Material

try:
    import trimesh
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        "to_trimesh needs trimesh: pip install trimesh scipy", name=error.name
    ) from error

_Colour = tuple[int, ...]

# The names of frames that are not nodes begin with "@", which no id from a client can.
_BASE_FRAME = "@scene"


def to_scene(roots: Sequence[Node]) -> trimesh.Scene:
    """Makes a frame for each node, named by its id, with a child frame per part."""
    scene = trimesh.Scene(base_frame=_BASE_FRAME)
    names: dict[tuple[int, tuple[_Colour, ...]], str] = {}
    pending = [(node, _BASE_FRAME) for node in reversed(roots)]
    while pending:
        node, parent = pending.pop()
        if node.hidden:
            continue
        scene.graph.update(node.id, parent, matrix=node.matrix)
        for index, part in enumerate(node.parts):
            mesh = part.mesh
            colours = tuple(_colour(node.material(slot)) for slot, _ in mesh.sections)
            name = names.setdefault((mesh.id, colours), f"{node.id}#{index}")
            if name not in scene.geometry:
                scene.geometry[name] = _geometry(mesh, colours)
            frame = f"@{node.id}#{index}"
            scene.graph.update(frame, node.id, matrix=part.matrix, geometry=name)
        pending.extend((child, node.id) for child in reversed(node.children))
    return scene


def _geometry(mesh: Mesh, colours: Sequence[_Colour]) -> trimesh.Trimesh:
    """Converts a mesh. Equal vertices are merged, so trimesh sees closed solids."""
    vertices, joined = np.unique(mesh.positions, axis=0, return_inverse=True)
    face_colours = np.zeros((len(mesh.triangles), 4), np.uint8)
    for (_, rows), colour in zip(mesh.sections, colours, strict=True):
        face_colours[rows] = colour
    faces = joined.reshape(-1)[mesh.triangles]
    return trimesh.Trimesh(vertices, faces, face_colors=face_colours, process=False)


def _colour(material: Material) -> _Colour:
    return (*bytes.fromhex(material.color[1:]), round(255 * material.opacity))
