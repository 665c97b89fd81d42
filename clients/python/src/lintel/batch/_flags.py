"""Parses the driver's own flags, and collects the rest for `lintel batch` to check."""

import argparse
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from lintel.batch._messages import UsageError

# These flags of `lintel batch` may come before an input, because the driver knows
# that a switch takes no value and that a setting takes one.
_SWITCHES = (
    "--per-level --compress --animations --zone-borders --rooms --clashes "
    "--feet --stack"
)
_SETTINGS = (
    "--levels --omit --profile --scale --by --set "
    "--view --paper --size --samples --min-thickness --properties"
)

_DESCRIPTION = f"""Build many scenes, here or on a Dask cluster, and skip those that
have not changed. Inputs and outputs may be fsspec addresses, such as s3://plans/scenes.
See `lintel batch --help` for {_SWITCHES} {_SETTINGS}. Any other flag, such as --units,
goes to `lintel batch` with all the words that follow it, so give the inputs first."""


@dataclass(frozen=True)
class Options:
    """The parsed command line. `program_flags` are passed on to `lintel batch`."""

    inputs: list[str]
    manifest: str | None
    output: str
    format: str
    shard: tuple[int, int]
    compare: str | None
    scheduler: str | None
    threads: int | None
    retries: int
    chunk: int | None
    program: str | None
    program_flags: list[str]


class _Parser(argparse.ArgumentParser):
    def __init__(self) -> None:
        super().__init__(
            "python -m lintel.batch", description=_DESCRIPTION, allow_abbrev=False
        )
        add = self.add_argument
        add("inputs", nargs="*", help="files, folders and quoted patterns")
        add("--manifest", help="a file that lists scene files, one a line")
        add("-o", "--output", required=True, help="the folder for outputs and report")
        add("--format", default="glb", help="the outputs' suffix; by default glb")
        add("--shard", type=_shard, default=(0, 1), help="I/N: build shard I of N")
        add("--compare", help="an earlier report: list what has changed since")
        add("--assets", type=_local_path, help="the folder of models and textures")
        add("--catalogue", type=_local_path, help="a file of further materials")
        add("--scheduler", help="the address of a Dask cluster; by default none")
        add("--threads", type=_positive, help="scenes built at once with no cluster")
        add("--retries", type=_count, default=2, help="of a failed task; by default 2")
        add("--chunk", type=_positive, help="scenes in one task; by default up to 32")
        add("--program", help="the workers' `lintel`; by default their LINTEL_PROGRAM")

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see --help")

    def split(self, words: list[str]) -> tuple[list[str], list[str]]:
        """Returns the driver's own words, and the words for `lintel batch`."""
        own: list[str] = []
        forwarded: list[str] = []
        owner, rest = own, iter(words)
        for word in rest:
            flag, equals, _ = word.partition("=")
            if not word.startswith("-"):
                owner.append(word)
            elif {flag, word[:2]} & self._option_string_actions.keys():
                own.append(word)
                owner = own
            elif flag == "--sessions":
                self.error("only `lintel batch` itself can rebuild --sessions")
            elif flag == "--variants":
                self.error("only `lintel batch` itself can build --variants")
            elif word in _SETTINGS.split():
                if (value := next(rest, "-")).startswith("-"):
                    self.error(f"{word} needs a value")
                forwarded.append(f"{word}={value}")
                owner = own
            else:
                forwarded.append(word)
                owner = own if equals or word in _SWITCHES.split() else forwarded
        return own, forwarded


def parse(words: list[str]) -> Options:
    parser = _Parser()
    own, forwarded = parser.split(words)
    values = vars(parser.parse_intermixed_args(own))
    for name in ("assets", "catalogue"):
        if (path := values.pop(name)) is not None:
            forwarded.append(f"--{name}={path}")
    return Options(**values, program_flags=[*forwarded, f"--format={values['format']}"])


def _local_path(text: str) -> str:
    """Makes the path absolute, since workers have other working folders."""
    if "://" in text:
        raise argparse.ArgumentTypeError("must be a path that every worker can read")
    return text and str(Path(text).absolute())


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or int(match[1]) >= int(match[2]):
        raise argparse.ArgumentTypeError("must be I/N, with I from 0 to N - 1")
    return int(match[1]), int(match[2])


def _count(text: str, least: int = 0) -> int:
    if not text.isdecimal() or int(text) < least:
        raise argparse.ArgumentTypeError(f"must be a whole number from {least}")
    return int(text)


def _positive(text: str) -> int:
    return _count(text, least=1)
