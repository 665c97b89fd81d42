"""Meshes and matrices as NumPy arrays."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from lintel.v1 import geometry_pb2, update_pb2

Matrix: TypeAlias = NDArray[np.float64]


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles, counter-clockwise when seen from outside. The arrays are read-only.

    `id` is a hash of the content. `positions` and `normals` are (n, 3), `uvs` is (n, 2)
    in metres, and `triangles` is (m, 3). `sections` pairs the name of each material
    slot with the rows of `triangles` that use its material.
    """

    id: int
    positions: NDArray[np.float32] = field(repr=False)
    normals: NDArray[np.float32] = field(repr=False)
    uvs: NDArray[np.float32] = field(repr=False)
    triangles: NDArray[np.uint32] = field(repr=False)
    sections: tuple[tuple[str, slice], ...]


@dataclass(frozen=True, eq=False)
class Part:
    """A mesh, and the 4 by 4 matrix that places it in its node's frame."""

    mesh: Mesh
    matrix: Matrix


def decode_mesh(mesh: update_pb2.Mesh) -> Mesh:
    return Mesh(
        id=mesh.id,
        positions=np.frombuffer(mesh.positions, "<f4").reshape(-1, 3),
        normals=np.frombuffer(mesh.normals, "<f4").reshape(-1, 3),
        uvs=np.frombuffer(mesh.uvs, "<f4").reshape(-1, 2),
        triangles=np.frombuffer(mesh.indices, "<u4").reshape(-1, 3),
        sections=tuple((section.slot, _rows(section)) for section in mesh.sections),
    )


def _rows(section: update_pb2.Mesh.Section) -> slice:
    first = section.first_index // 3
    return slice(first, first + section.index_count // 3)


def decode_transform(transform: geometry_pb2.Transform) -> Matrix:
    p, r, s = transform.position, transform.rotation, transform.scale
    rotation = (r.x, r.y, r.z, r.w) if transform.HasField("rotation") else (0, 0, 0, 1)
    return compose((p.x, p.y, p.z), rotation, (s.x, s.y, s.z))


def compose(
    position: Sequence[float], rotation: Sequence[float], scale: Sequence[float]
) -> Matrix:
    """Returns the matrix that scales, then rotates, then translates.

    The quaternion `rotation` need not be of unit length.
    """
    x, y, z, w = rotation
    k = 2 / (x * x + y * y + z * z + w * w)
    matrix = np.identity(4)
    matrix[:3, :3] = [
        [1 - k * (y * y + z * z), k * (x * y - z * w), k * (x * z + y * w)],
        [k * (x * y + z * w), 1 - k * (x * x + z * z), k * (y * z - x * w)],
        [k * (x * z - y * w), k * (y * z + x * w), 1 - k * (x * x + y * y)],
    ]
    matrix[:3, :3] *= scale
    matrix[:3, 3] = position
    return matrix
