"""Finding scenes, and giving them the names and shards that `lintel batch` does."""

import os
import posixpath
import re
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

import xxhash

from lintel.batch._address import Address
from lintel.batch._errors import JobError
from lintel.batch._flags import Options
from lintel.batch._report import parse_line

_SUFFIX = re.compile(r"(\.lintel\.json|\.pascal\.json|\.lintel|\.json)\Z", re.I)


@dataclass(frozen=True, slots=True)
class Scene:
    # These two are relative paths that stay within their folders.
    name: str
    output: str
    source: Address

    def files(self, line: bytes) -> list[str]:
        """What its line of a report says that it was built into."""
        return self.listed_in(line) or [self.output]

    def listed_in(self, line: bytes) -> list[str]:
        """A report is only a file, so what it lists must be named after the scene."""
        output = PurePosixPath(self.output)
        listed = parse_line(line).get("files")
        return [
            str(file)
            for file in map(PurePosixPath, listed or [])
            if file.parent == output.parent and file.name.startswith(f"{output.stem}.")
        ]


def find_scenes(options: Options, folder: Address) -> list[Scene]:
    """This shard's, in order of name. `folder` is that of the outputs."""
    by_output: dict[str, Scene] = {}
    for source, base in _sources(options, folder):
        name = _name_of(source, base)
        scene = Scene(name, f"{_SUFFIX.sub('', name)}.{options.format}", source)
        _check_output(scene, by_output.setdefault(scene.output, scene), folder)
    if not by_output:
        raise JobError("there is no scene to build")
    shard, count = options.shard
    return [
        scene
        for scene in sorted(by_output.values(), key=lambda scene: scene.name)
        if xxhash.xxh3_64_intdigest(scene.name.encode()) % count == shard
    ]


def _sources(options: Options, outputs: Address) -> Iterator[tuple[Address, Address]]:
    """Each scene's file, and the folder that it is named from."""
    for text in options.inputs:
        matches, base = _expand(Address.parse(text))
        for match in matches:
            is_folder = match.kind() == "directory"
            files = _scenes_in(match, outputs) if is_folder else [match]
            yield from ((file, base) for file in files)
    if options.manifest:
        manifest = Address.parse(options.manifest)
        for line in _read_manifest(manifest):
            yield manifest.parent.follow(line), manifest.parent


def _expand(given: Address) -> tuple[list[Address], Address]:
    kind = given.kind()
    wildcard = re.search(r"[*?[]", given.path)
    if kind or not wildcard:
        # A file that does not exist is a scene that fails.
        return [given], given if kind == "directory" else given.parent
    if not (matches := given.matches()):
        raise JobError(f"{given} matches no file")
    return matches, given.at(given.path[: wildcard.start()]).parent


def _scenes_in(folder: Address, outputs: Address) -> Iterator[Address]:
    here, avoided = folder.identity + "/", outputs.identity + "/"
    holds_outputs = avoided != here and avoided.startswith(here)
    for file in folder.files():
        if _SUFFIX.search(file.path) and not (
            holds_outputs and file.identity.startswith(avoided)
        ):
            yield file


def _read_manifest(manifest: Address) -> list[str]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, "manifest")
        manifest.download(copy)
        lines = copy.read_bytes().removeprefix(b"\xef\xbb\xbf").split(b"\n")
    paths = (os.fsdecode(line.strip()) for line in lines)
    return [path for path in paths if path and not path.startswith("#")]


def _name_of(source: Address, base: Address) -> str:
    """Its path from `base` if it lies within that, or else its last part.

    An object's key may be any text, so this is what keeps it within a folder.
    """
    path, top = (
        PurePosixPath(posixpath.normpath("/" + each.path.lstrip("/")))
        for each in (source, base)
    )
    name = str(path.relative_to(top)) if top in path.parents else path.name
    # A report is in UTF-8.
    return os.fsencode(name).decode(errors="backslashreplace")


def _check_output(scene: Scene, first: Scene, folder: Address) -> None:
    source = scene.source.identity
    if first is not scene and first.source.identity != source:
        raise JobError(
            f"{first.source} and {scene.source} would both be written to "
            f"{scene.output}; give a folder that holds both, or rename one"
        )
    if source == (folder / scene.output).identity:
        raise JobError(
            f"{scene.source} would be its own output; give another folder to -o"
        )
