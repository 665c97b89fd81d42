"""Runs the program on scene files, for the tests of what it writes and reads."""

import json
import subprocess
from pathlib import Path

from support import PROGRAM, REPOSITORY

EXAMPLE = REPOSITORY / "examples" / "house.lintel.json"
CASES = REPOSITORY / "tests" / "conformance"


def run(*arguments):
    command = [str(PROGRAM), *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def build(scene, output: Path, *flags):
    """Builds a file or a list of nodes, and returns the warnings by their codes."""
    if not isinstance(scene, Path):
        content = scene if isinstance(scene, dict) else {"nodes": scene}
        scene = output.with_name("scene.json")
        scene.write_text(json.dumps(content))
    report = output.with_name("report.json")
    result = run("build", scene, "-o", output, "--report", report, *flags)
    assert result.returncode == 0, result.stderr
    return {each["code"]: each for each in json.loads(report.read_text())["warnings"]}


def rooms_of(scene, *flags):
    """Returns each room's area and name, from the smallest."""
    result = run("rooms", scene, "--json", *flags)
    assert result.returncode == 0, result.stderr
    rooms = json.loads(result.stdout).get("rooms", [])
    return sorted((round(each["room"]["area"], 3), each.get("name")) for each in rooms)


def walls_round(corners, **fields):
    """Returns the level "level", with the walls "w0", "w1" and so on."""
    points = [{"x": x, "z": z} for x, z in corners]
    ends = zip(points, points[1:] + points[:1], strict=True)
    return [{"id": "level", "level": {}}] + [
        {"id": f"w{i}", "parent": "level", "wall": {"start": a, "end": b, **fields}}
        for i, (a, b) in enumerate(ends)
    ]


def opening(kind, wall, x, width, **more):
    height, y = (2, 1) if kind == "door" else (1, 1.5)
    return {
        "id": f"{wall}_{kind}_{x}",
        "parent": wall,
        "transform": {"position": {"x": x, "y": y}},
        kind: {"width": width, "height": height},
        **more,
    }


def cottage():
    """Two rooms within 6.3 by 4.3 m, with a window and a door between them."""
    ends = {"start": {"x": 2.5, "z": 0}, "end": {"x": 2.5, "z": 4}}
    return [
        *walls_round([(0, 0), (6, 0), (6, 4), (0, 4)], thickness=0.3),
        {"id": "inner", "parent": "level", "wall": {**ends, "thickness": 0.1}},
        opening("window", "w0", 4.2, 1.2),
        opening("door", "inner", 1, 0.8),
    ]
