"""Files and folders on any file system of fsspec, such as the local disk or S3."""

import errno
import functools
import glob
import os
import posixpath
import re
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import fsspec

_LOCAL = "file://"
# In these stores an upload is atomic already, and a rename would cost a copy.
_OBJECT_STORES = {"s3", "gs", "abfs", "oss"}


@functools.cache
def _file_system(origin: str) -> Any:
    return fsspec.url_to_fs(origin)[0]


@dataclass(frozen=True, slots=True)
class Address:
    """A file or folder, such as /srv/scenes or s3://plans/a.json.

    An address holds no connection, so a worker that gets one uses its own credentials.
    """

    # `origin` is any URL on the file system, and `path` is a path within it.
    origin: str
    path: str

    @staticmethod
    def parse(text: str) -> "Address":
        if "://" not in text or text.startswith(_LOCAL):
            # The path is made absolute, since workers have other working folders.
            return Address(_LOCAL, str(Path(text.removeprefix(_LOCAL)).absolute()))
        return Address(text, fsspec.url_to_fs(text)[1])

    def __str__(self) -> str:
        if self.origin == _LOCAL:
            return self.path
        return str(self._system.unstrip_protocol(self.path))

    def __truediv__(self, name: str) -> "Address":
        return self.at(posixpath.join(self.path, name))

    def at(self, path: str) -> "Address":
        return Address(self.origin, path)

    @property
    def parent(self) -> "Address":
        return self.at(posixpath.dirname(self.path))

    @property
    def identity(self) -> str:
        """A text that is equal for two spellings of one file, such as a link to it."""
        return os.path.realpath(self.path) if self.origin == _LOCAL else str(self)

    @property
    def is_object(self) -> bool:
        protocol = self._system.protocol
        names = [protocol] if isinstance(protocol, str) else protocol
        return not _OBJECT_STORES.isdisjoint(names)

    @property
    def _system(self) -> Any:
        return _file_system(self.origin)

    @contextmanager
    def _named_in_errors(self) -> Iterator[None]:
        """Adds the address to an object store's errors, which do not name it."""
        try:
            yield
        except (FileNotFoundError, PermissionError) as error:
            if self.origin == _LOCAL:
                raise
            raise type(error)(f"{self}: {error}") from None

    def follow(self, reference: str) -> "Address":
        """Resolves a URL, or a path that is relative to this folder."""
        if "://" in reference:
            return Address.parse(reference)
        target = self / reference
        # An object store does not resolve "..", so that is done here.
        return target.at(posixpath.normpath(target.path)) if self.is_object else target

    def kind(self) -> str | None:
        """Returns a type such as "file" or "directory", or None if nothing is there."""
        if self.origin == _LOCAL and Path(self.path).is_dir():
            return "directory"
        try:
            with self._named_in_errors():
                return str(self._system.info(self.path)["type"])
        except (FileNotFoundError, NotADirectoryError):
            return None

    def files(self) -> Iterator["Address"]:
        """Yields the files in this folder at any depth, except hidden ones."""
        if self.origin == _LOCAL:
            yield from map(self.at, _walk(self.path))
            return
        for path in self._system.find(self.path):
            if "/." not in "/" + path.removeprefix(self.path):
                yield self.at(path)

    def matches(self) -> list["Address"]:
        """Expands wildcards. As in a shell, none matches a slash or a leading dot."""
        if self.origin == _LOCAL:
            return [self.at(path) for path in sorted(glob.glob(self.path))]  # noqa: PTH207
        paths = self._system.glob(re.sub(r"\*+", "*", self.path))
        dots = self.path.count("/.")
        return [self.at(path) for path in paths if path.count("/.") == dots]

    def download(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        with self._named_in_errors():
            self._system.get_file(self.path, str(file))

    def lines(self) -> Iterator[bytes]:
        """Yields the file's lines, without holding the whole file in memory."""
        with tempfile.TemporaryDirectory() as scratch:
            self.download(copy := Path(scratch, "copy"))
            with copy.open("rb") as file:
                yield from file

    def upload(self, file: Path) -> None:
        """Copies `file` to this address atomically: no reader sees part of it."""
        if self.is_object:
            with self._named_in_errors():
                self._system.put_file(str(file), self.path)
            return
        # Moving the draft onto a directory would put it inside that directory.
        if self.kind() == "directory":
            raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), str(self))
        self._system.makedirs(self.parent.path, exist_ok=True)
        draft = self.at(f"{self.path}.{secrets.token_hex(4)}.part")
        try:
            self._system.put_file(str(file), draft.path)
            self._system.mv(draft.path, self.path)
        finally:
            draft.remove()

    def remove(self) -> None:
        """Removes the file, if there is one."""
        with suppress(FileNotFoundError, IsADirectoryError, NotADirectoryError):
            self._system.rm_file(self.path)


def _walk(top: str) -> Iterator[str]:
    """Lists local files. Unlike fsspec, it skips hidden folders and raises errors."""

    def fail(error: OSError) -> None:
        raise error

    for folder, folders, names in os.walk(top, onerror=fail):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (posixpath.join(folder, n) for n in names if not n.startswith("."))
