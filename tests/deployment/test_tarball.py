"""The release tarball, on a machine that has no build environment."""

import json
import os
import re
import shutil
from pathlib import Path

import pytest

from programs import (
    HOUSE,
    PROGRAM,
    RELEASE,
    REPOSITORY,
    CommandError,
    Word,
    run,
    serving,
    version,
)
from round_trip import build_a_room, load_the_viewer

BARE = {"PATH": "/usr/bin:/bin"}


@pytest.fixture(scope="module")
def environment() -> Path:
    script = 'root=$0 && source "$0/tools/environment.sh" && echo "$LINTEL_ENV"'
    return Path(run("bash", "-c", script, REPOSITORY).strip())


@pytest.fixture(scope="module")
def tarball(tmp_path_factory: pytest.TempPathFactory) -> Path:
    folder = tmp_path_factory.mktemp("tarball")
    run(RELEASE / "package.sh", PROGRAM, folder)
    return folder / f"lintel-{version()}-linux-x86_64.tar.gz"


@pytest.fixture(scope="module")
def prefix(tarball: Path) -> Path:
    folder = tarball.parent / "some where"
    folder.mkdir()
    run("tar", "-xf", tarball, "-C", folder, "--strip-components=1")
    return folder


@pytest.fixture(scope="module")
def elsewhere(environment: Path) -> list[Word]:
    """Runs the command that follows with the environment and the checkout hidden."""
    script = 'mount -t tmpfs none "$1" && mount -t tmpfs none "$2" && exec "${@:3}"'
    unshare = ["unshare", "--map-root-user", "--mount"]
    return [*unshare, "bash", "-c", script, "bash", environment, REPOSITORY]


def test_the_environment_is_out_of_reach(elsewhere: list[Word], tmp_path: Path) -> None:
    with pytest.raises(CommandError, match="error while loading shared libraries"):
        run(*elsewhere, shutil.copy(PROGRAM, tmp_path), "--version", env=BARE)


def test_it_builds_a_scene(elsewhere: list[Word], prefix: Path, tmp_path: Path) -> None:
    house = prefix / "share/doc/lintel/examples" / HOUSE.name
    run(
        *elsewhere,
        prefix / "bin/lintel",
        "build",
        house,
        "-o",
        tmp_path / "a.glb",
        env=BARE,
    )
    run(PROGRAM, "build", HOUSE, "-o", tmp_path / "b.glb")
    assert (tmp_path / "a.glb").read_bytes() == (tmp_path / "b.glb").read_bytes()


def test_it_serves_with_only_glibc_from_the_machine(
    elsewhere: list[Word], prefix: Path, tmp_path: Path
) -> None:
    command = [*elsewhere, prefix / "bin/lintel", "serve", "--data", tmp_path]
    with serving(*command, env=BARE) as server:
        load_the_viewer(server.http)
        build_a_room(server.grpc, tmp_path)
        maps = Path(f"/proc/{server.process.pid}/maps").read_text()
    libraries = {Path(path) for path in re.findall(r" (/.*\.so[.\d]*)$", maps, re.M)}
    foreign = {path.name for path in libraries if not path.is_relative_to(prefix)}
    glibc = r"(ld|lib(c|m|dl|rt|pthread|resolv|nss_\w+))[-.]"
    assert foreign
    assert [name for name in foreign if not re.match(glibc, name)] == []


def test_no_file_names_the_environment(prefix: Path, environment: Path) -> None:
    files = [path for path in prefix.rglob("*") if path.is_file()]
    assert [path for path in files if bytes(environment) in path.read_bytes()] == []


def test_packing_again_gives_the_same_bytes(tarball: Path, tmp_path: Path) -> None:
    run(RELEASE / "package.sh", PROGRAM, tmp_path, umask=0o077)
    run("cmp", tarball, tmp_path / tarball.name)


@pytest.mark.parametrize(
    ("line", "offers"),
    [
        ("lintel ser", ["serve"]),
        ("lintel serve --adv", ["--advertise"]),
        ("lintel session li", ["list"]),
        ("lintel build hou", []),
    ],
)
def test_bash_completes(prefix: Path, line: str, offers: list[str]) -> None:
    script = """
        source "$0/share/bash-completion/completions/lintel"
        read -ra registered < <(complete -p lintel)
        COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
        "${registered[-2]}" lintel
        echo "${COMPREPLY[@]}"
    """
    path = {"PATH": str(prefix / "bin")}
    bash = shutil.which("bash")
    assert (
        run(bash, "--norc", "-ec", script, prefix, *line.split(), env=path).split()
        == offers
    )


@pytest.mark.parametrize(
    ("package", "words"),
    [
        ("libgrpc", "Apache License"),
        ("libstdcxx", "RUNTIME LIBRARY EXCEPTION"),
        ("cgal-cpp", "GNU GENERAL PUBLIC LICENSE"),
        ("libfreetype6", "The FreeType Project LICENSE"),
        ("font-ttf-noto", "SIL OPEN FONT LICENSE"),
        ("cli11", "Redistribution and use"),
        ("npm-three", "Permission is hereby granted"),
        ("npm-three-basis", "For Zstandard software"),
        ("npm-bufbuild-protobuf", "Copyright 2008 Google"),
    ],
)
def test_it_has_the_licence_of(prefix: Path, package: str, words: str) -> None:
    assert words in (prefix / f"share/doc/lintel/third-party/{package}.txt").read_text()


@pytest.mark.parametrize(
    ("owned", "error"),
    [([], "no package owns"), (["libx.so"], "no licence text for x 1")],
)
def test_a_library_with_no_licence_is_refused(
    environment: Path, tmp_path: Path, owned: list[str], error: str
) -> None:
    record = {"name": "x", "version": "1", "license": "MIT", "files": owned}
    record |= {"depends": [], "extracted_package_dir": os.fspath(tmp_path)}
    for folder in ("conda-meta", "info"):
        (tmp_path / folder).mkdir()
    (tmp_path / "conda-meta/x.json").write_text(json.dumps(record))
    (tmp_path / "libx.so").touch()
    script = [environment / "bin/node", RELEASE / "conda_licences.mjs"]
    with pytest.raises(CommandError, match=error):
        run(*script, tmp_path, "false", tmp_path / "out", tmp_path / "libx.so")
