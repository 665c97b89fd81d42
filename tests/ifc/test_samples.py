"""The sample files mean the same to Lintel as to IfcOpenShell."""

import json
from pathlib import Path

import ifcopenshell
import pytest

from exported import REPOSITORY, Exported, bounds_of, lintel, triangles_of, volume_of

SAMPLES = REPOSITORY / "formats" / "ifc" / "samples"
# IfcOpenShell builds no cone, and leaves a sweep open at a sharp corner.
# The reader's own tests have the volumes of these from geometry.
UNBUILT = {"Cone"}
BOUNDS_ONLY = {"Bent rod", "Moulding"}


@pytest.mark.parametrize("name", ["solids.ifc", "faces.ifc"])
def test_each_shape_is_the_same(name: str) -> None:
    path: Path = SAMPLES / name
    rows = json.loads(lintel("quantities", path, "--by=node", "--json"))["rows"]
    volumes = {row["node"]: row["volume"] for row in rows}
    given = ifcopenshell.open(path)
    # The standard's figure has a Z section's FlangeWidth reach across the whole web.
    # IfcOpenShell measures it from the web's middle.
    for profile in given.by_type("IfcZShapeProfileDef"):
        profile.FlangeWidth -= profile.WebThickness / 2
    with Exported(path) as written:
        for element in given.by_type("IfcElement"):
            if element.Name in UNBUILT:
                continue
            theirs = triangles_of(element)
            ours = triangles_of(written.ifc.by_guid(element.GlobalId))
            volume = pytest.approx(abs(volume_of(theirs)), rel=0.02)
            if element.Name not in BOUNDS_ONLY:
                assert volumes[element.GlobalId] == volume, element.Name
            bounds = pytest.approx(bounds_of(theirs), abs=0.01)
            assert bounds_of(ours) == bounds, element.Name
