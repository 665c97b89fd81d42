"""Builds from a copy of the sources, offline, with this environment's libraries."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from agent import converse, text_of
from support import PROJECT, REPOSITORY, Server

EXAMPLE = PROJECT / "examples" / "room.py"
ROOM = {"ground", "door", "hall_floor", *(f"hall_wall_{n}" for n in (1, 2, 3, 4))}
OFFLINE = ("--no-index", "--no-build-isolation", "--no-cache-dir")


def run(*command: str | Path, cwd: Path, **variables: str) -> None:
    inherited = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith(("GIT_", "PYTHONPATH"))
    }
    subprocess.run(command, cwd=cwd, env={**inherited, **variables}, check=True)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A repository of the client and the protocol, with nothing generated."""
    root = tmp_path_factory.mktemp("checkout")
    made = shutil.ignore_patterns(
        "*_pb2*", "commented.binpb", ".*_cache", "*.egg-info", "build", "dist"
    )
    for folder in ("clients/python", "proto"):
        shutil.copytree(REPOSITORY / folder, root / folder, ignore=made)
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.invalid")
    for command in (["init"], ["add", "."], ["commit", "-m", "All"]):
        run("git", *author, *command, cwd=root, GIT_CONFIG_GLOBAL=os.devnull)
    return root


@pytest.fixture(scope="module")
def wheel(checkout: Path, tmp_path_factory: pytest.TempPathFactory) -> Path:
    """Made from an sdist, and so out of reach of the .proto files."""
    folder = tmp_path_factory.mktemp("dist")
    source = checkout / "clients" / "python"
    run(sys.executable, "-m", "build", "-n", "-s", "-o", ".", source, cwd=folder)
    [sdist] = folder.glob("lintel-*.tar.gz")
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--no-deps", sdist, cwd=folder)
    [wheel] = folder.glob("lintel-*.whl")
    return wheel


def install_and_run_example(url: str, folder: Path, server: Server) -> bytes:
    """Pip checks the declared versions against those that then run the example."""
    options = ("--system-site-packages", "--without-pip")
    run(sys.executable, "-m", "venv", *options, "env", cwd=folder)
    python = folder / "env" / "bin" / "python"
    run(python, "-m", "pip", "install", *OFFLINE, f"lintel[mcp] @ {url}", cwd=folder)
    assert list(folder.glob("env/lib/*/site-packages/lintel/v1/service_pb2.py"))
    run(python, shutil.copy(EXAMPLE, folder), cwd=folder, LINTEL_SERVER=server.address)
    return (folder / "room.glb").read_bytes()


def assert_serves_an_agent(folder: Path) -> None:
    calls = [["open", {}], ["reference", {"of": ["CheckLimits"]}]]
    command = folder / "env" / "bin" / "lintel-mcp"
    _, (opened, limits) = converse(calls, command=command, cwd=folder)
    assert "is open" in text_of(opened)
    assert "The narrowest hole of a door." in text_of(limits)


def ids_in(glb: bytes) -> set[str]:
    size = int.from_bytes(glb[12:16], "little")
    nodes = json.loads(glb[20 : 20 + size])["nodes"]
    return {node["extras"]["id"] for node in nodes if "id" in node.get("extras", {})}


def test_the_wheel_runs_the_example(
    wheel: Path, tmp_path: Path, server: Server
) -> None:
    assert ids_in(install_and_run_example(wheel.as_uri(), tmp_path, server)) == ROOM
    assert_serves_an_agent(tmp_path)


def test_a_git_url_runs_the_example(
    checkout: Path, tmp_path: Path, server: Server
) -> None:
    url = f"git+{checkout.as_uri()}#subdirectory=clients/python"
    assert ids_in(install_and_run_example(url, tmp_path, server)) == ROOM
    assert_serves_an_agent(tmp_path)


def test_the_wheel_has_types_a_licence_and_true_minimums(wheel: Path) -> None:
    root = zipfile.Path(wheel)
    [info] = (path for path in root.iterdir() if path.name.endswith(".dist-info"))
    assert (root / "lintel/py.typed").exists()
    assert (root / "lintel/v1/scene_pb2.pyi").exists()
    licence = (REPOSITORY / "proto" / "LICENSE").read_bytes()
    assert (info / "licenses/LICENSE").read_bytes() == licence
    minimums = dict(
        line.removeprefix("Requires-Dist: ").split(">=")
        for line in (info / "METADATA").read_text("utf-8").splitlines()
        if line.startswith("Requires-Dist: ") and "extra" not in line
    )
    messages = (root / "lintel/v1/scene_pb2.py").read_text("utf-8")
    stub = (root / "lintel/v1/service_pb2_grpc.py").read_text("utf-8")
    assert f"Protobuf Python Version: {minimums['protobuf']}\n" in messages
    assert f"GRPC_GENERATED_VERSION = '{minimums['grpcio']}'" in stub


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_documentation_has_the_example(page: str) -> None:
    assert EXAMPLE.read_text("utf-8") in (REPOSITORY / page).read_text("utf-8")
