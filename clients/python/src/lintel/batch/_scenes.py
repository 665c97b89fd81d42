"""Finds a job's scenes. Their names and shards must match those of `lintel batch`."""

import codecs
import os
import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import PurePosixPath

import xxhash

from lintel.batch._address import Address
from lintel.batch._flags import Options
from lintel.batch._messages import JobError
from lintel.batch._report import parse_line

_SUFFIX = re.compile(
    r"(\.lintel\.json|\.pascal\.json|\.lintel|\.json|\.ifc|\.ifczip)\Z", re.I
)
# A DXF file is built only if it is named, since most are not plans of walls.
_DXF_SUFFIX = re.compile(r"\.dxf\Z", re.I)
_IFC_SUFFIX = re.compile(r"\.ifc(zip)?\Z", re.I)


@dataclass(frozen=True, slots=True)
class Scene:
    # `name` is a path such as "b/plan.json", and `output` one such as "b/plan.glb".
    # Both are relative, and cannot leave their folders.
    name: str
    output: str
    source: Address

    def files(self, line: bytes) -> list[str]:
        """Returns all of the scene's outputs, according to its line of a report."""
        return self.listed_in(line) or [self.output]

    def listed_in(self, line: bytes) -> list[str]:
        """Returns the line's `files`, except any that is not named after the scene.

        These files may be deleted, so an edited report must not be able to name others.
        """
        output = PurePosixPath(self.output)
        listed = parse_line(line).get("files")
        return [
            str(file)
            for file in map(PurePosixPath, listed or [])
            if file.parent == output.parent and file.name.startswith(f"{output.stem}.")
        ]


def find_scenes(options: Options, folder: Address) -> list[Scene]:
    """Returns this shard's scenes, sorted by name. `folder` is the output folder."""
    by_output: dict[str, Scene] = {}
    for source, base in _sources(options, folder):
        name = _name_of(source, base)
        stem = _DXF_SUFFIX.sub("", _SUFFIX.sub("", name))
        scene = Scene(name, f"{stem}.{options.format}", source)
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
    """Yields each scene's file, with the folder that its name is relative to."""
    for text in options.inputs:
        matches, base = _expand(Address.parse(text))
        for match in matches:
            is_folder = match.kind() == "directory"
            files = _scenes_in(match, outputs) if is_folder else [match]
            yield from ((file, base) for file in files)
    if options.manifest:
        manifest = Address.parse(options.manifest)
        for line in manifest.lines():
            path = os.fsdecode(line.removeprefix(codecs.BOM_UTF8).strip())
            if path and not path.startswith("#"):
                yield manifest.parent.follow(path), manifest.parent


def _expand(given: Address) -> tuple[list[Address], Address]:
    kind = given.kind()
    wildcard = re.search(r"[*?[]", given.path)
    if kind or not wildcard:
        # A missing file is kept as a scene, so that the report lists it as failed.
        return [given], given if kind == "directory" else given.parent
    if not (matches := given.matches()):
        raise JobError(f"{given} matches no file")
    return matches, given.at(given.path[: wildcard.start()]).parent


def _scenes_in(folder: Address, outputs: Address) -> Iterator[Address]:
    here, avoided = folder.identity + "/", outputs.identity + "/"
    holds_outputs = avoided != here and avoided.startswith(here)
    files = [
        file
        for file in folder.files()
        if _SUFFIX.search(file.path)
        and not (holds_outputs and file.identity.startswith(avoided))
    ]
    stems = {_SUFFIX.sub("", f.path) for f in files if not _IFC_SUFFIX.search(f.path)}
    yield from (file for file in files if not _is_copy(file, stems))


def _is_copy(file: Address, scene_stems: set[str]) -> bool:
    """True for an IFC file that holds a scene beside it.

    Beside "plan.json" that is "plan.ifc", or "plan.ground.ifc" if Lintel wrote it.
    """
    stem, is_ifc = _IFC_SUFFIX.subn("", file.path)
    if not is_ifc or stem in scene_stems:
        return bool(is_ifc)
    dots = (i for i in range(stem.rfind("/") + 1, len(stem)) if stem[i] == ".")
    return any(stem[:i] in scene_stems for i in dots) and any(
        b"'Lintel','Lintel'" in line for line in islice(file.lines(), 4)
    )


def _name_of(source: Address, base: Address) -> str:
    """Returns the path of `source` from `base`, or only its file name if it is outside.

    An object's key may contain "..", so this keeps a name from leaving a folder.
    """
    path, top = (
        PurePosixPath(posixpath.normpath("/" + each.path.lstrip("/")))
        for each in (source, base)
    )
    name = str(path.relative_to(top)) if top in path.parents else path.name
    # Reports are UTF-8, so any other bytes of a file's name are escaped.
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
