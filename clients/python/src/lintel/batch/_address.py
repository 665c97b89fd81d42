"""Files and folders, on any file system of fsspec."""

import errno
import functools
import glob
import os
import posixpath
import re
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import fsspec

_LOCAL = "file://"
# An object appears whole or not at all, and to rename one is to copy it.
_OBJECT_STORES = {"s3", "gs", "abfs", "oss"}


@functools.cache
def _file_system(origin: str) -> Any:
    return fsspec.url_to_fs(origin)[0]


@dataclass(frozen=True, slots=True)
class Address:
    """It holds no connection, so each worker uses its own credentials."""

    # Any address on the same file system.
    origin: str
    path: str

    @staticmethod
    def parse(text: str) -> "Address":
        if "://" not in text or text.startswith(_LOCAL):
            # Absolute, since workers have other working folders.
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
        """The same for two spellings of one file."""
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
        """A store's own errors do not say which object they are about."""
        try:
            yield
        except (FileNotFoundError, PermissionError) as error:
            if self.origin == _LOCAL:
                raise
            raise type(error)(f"{self}: {error}") from None

    def follow(self, reference: str) -> "Address":
        """What a path or an address means when it is read in this folder."""
        if "://" in reference:
            return Address.parse(reference)
        target = self / reference
        # A bucket gives ".." no meaning.
        return target.at(posixpath.normpath(target.path)) if self.is_object else target

    def kind(self) -> str | None:
        """Such as "file" or "directory"; None if nothing is there."""
        if self.origin == _LOCAL and Path(self.path).is_dir():
            return "directory"
        try:
            with self._named_in_errors():
                return str(self._system.info(self.path)["type"])
        except (FileNotFoundError, NotADirectoryError):
            return None

    def files(self) -> Iterator["Address"]:
        """Those within this folder at any depth, but for hidden ones."""
        if self.origin == _LOCAL:
            yield from map(self.at, _walk(self.path))
            return
        for path in self._system.find(self.path):
            if "/." not in "/" + path.removeprefix(self.path):
                yield self.at(path)

    def matches(self) -> list["Address"]:
        """As in a shell, no wildcard matches a slash or a leading dot."""
        if self.origin == _LOCAL:
            return [self.at(path) for path in sorted(glob.glob(self.path))]  # noqa: PTH207
        paths = self._system.glob(re.sub(r"\*+", "*", self.path))
        dots = self.path.count("/.")
        return [self.at(path) for path in paths if path.count("/.") == dots]

    def download(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        with self._named_in_errors():
            self._system.get_file(self.path, str(file))

    def upload(self, file: Path) -> None:
        """Leaves this file whole or untouched."""
        if self.is_object:
            with self._named_in_errors():
                self._system.put_file(str(file), self.path)
            return
        # To move the draft there would put it inside.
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
        """It need not exist."""
        with suppress(FileNotFoundError, IsADirectoryError, NotADirectoryError):
            self._system.rm_file(self.path)


def _walk(top: str) -> Iterator[str]:
    """Unlike fsspec, it enters no hidden folder and passes over no error."""

    def fail(error: OSError) -> None:
        raise error

    for folder, folders, names in os.walk(top, onerror=fail):
        folders[:] = [name for name in folders if not name.startswith(".")]
        yield from (posixpath.join(folder, n) for n in names if not n.startswith("."))
