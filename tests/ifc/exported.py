"""A scene as IfcOpenShell sees its IFC, beside what Lintel says of it."""

import json
import os
import subprocess
import tempfile
from functools import cached_property
from pathlib import Path
from typing import Any

import ifcopenshell
import ifcopenshell.geom
import numpy as np

REPOSITORY = Path(__file__).resolve().parents[2]
HOUSE = REPOSITORY / "tests" / "support" / "house.lintel.json"
EXAMPLE = REPOSITORY / "examples" / "house.lintel.json"

Entity = ifcopenshell.entity_instance


def lintel(*words: str | Path) -> bytes:
    return subprocess.check_output([os.environ["LINTEL_PROGRAM"], *words])


class Exported:
    def __init__(self, scene: Path) -> None:
        self._scene = scene
        self._folder = tempfile.TemporaryDirectory()
        self.path = Path(self._folder.name, "model.ifc")
        lintel("build", scene, "-o", self.path)
        self.ifc = ifcopenshell.open(self.path)

    def __enter__(self) -> "Exported":
        return self

    def __exit__(self, *_: object) -> None:
        self._folder.cleanup()

    def ask(self, question: str, *flags: str) -> dict[str, Any]:
        return json.loads(lintel(question, self._scene, "--json", *flags))

    def quantities(self, kind: str) -> dict[str, dict[str, Any]]:
        """Lintel's, by node."""
        return {row["node"]: row for row in self._rows if row["kind"] == kind}

    def tagged(self, ifc_class: str) -> dict[str, Entity]:
        return {element.Tag: element for element in self.ifc.by_type(ifc_class)}

    @cached_property
    def _rows(self) -> list[dict[str, Any]]:
        return self.ask("quantities", "--by=node").get("rows", [])


def triangles_of(product: Entity) -> np.ndarray:
    """Their corners in the world. As in a viewer, all other settings are defaults."""
    settings = ifcopenshell.geom.settings()
    settings.set("use-world-coords", True)
    shape = ifcopenshell.geom.create_shape(
        settings, product, product.Representation.Representations[0]
    )
    vertices = np.reshape(shape.geometry.verts, (-1, 3))
    return vertices[np.reshape(shape.geometry.faces, (-1, 3))]


def volume_of(triangles: np.ndarray) -> float:
    """Negative for a solid that is inside out."""
    return float(np.linalg.det(triangles - triangles[0, 0]).sum() / 6)


def bounds_of(triangles: np.ndarray) -> np.ndarray:
    return np.array([triangles.min(axis=(0, 1)), triangles.max(axis=(0, 1))])
