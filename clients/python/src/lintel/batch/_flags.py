"""The command line. Flags that it does not know are the program's to judge."""

import argparse
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NoReturn

from lintel.batch._errors import UsageError

_EPILOGUE = """\
Any other flag, such as --units, --timeout or --memory, goes to `lintel batch` with
the words that follow it, so give the inputs first. See `lintel batch --help`.

examples:
  python -m lintel.batch s3://plans/scenes -o s3://plans/models --scheduler HOST:8786
  python -m lintel.batch 'projects/*/plan.json' -o s3://plans/models --shard 0/8
"""

# These go to `lintel batch` as they are. Being known here, they may come anywhere.
_SWITCHES = {
    "--per-level": "write a file for each level",
    "--compress": "for GLB: compress without loss",
    "--animations": "for GLB: add clips that open doors and windows",
    "--rooms": "give each room a node",
    "--clashes": "warn of clashes",
}
_SETTINGS = {
    "--levels": ("ID,...", "only the levels with these ids"),
    "--omit": ("KIND,...", "leave out these kinds, such as roofs,items"),
    "--profile": ("pascal", "for GLB: add the extras of the Pascal Editor's own"),
    "--scale": ("N", "for STL: 100 for a model at 1:100"),
    "--by": ("GROUP,...", "for CSV: a row for each level, kind, node or material"),
}
_PATHS = {
    "--assets": ("DIR", "the models and textures that scenes name"),
    "--catalogue": ("FILE", "materials to add to the built-in ones"),
}


@dataclass(frozen=True)
class Options:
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
    # For `lintel batch`.
    flags: list[str]


class _Parser(argparse.ArgumentParser):
    def __init__(self) -> None:
        super().__init__(
            prog="python -m lintel.batch",
            description="Build many scenes, here or on a Dask cluster, and skip those "
            "that have not changed.\nInputs and outputs may be fsspec addresses.",
            epilog=_EPILOGUE,
            formatter_class=argparse.RawDescriptionHelpFormatter,
            allow_abbrev=False,
        )

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message}; see --help")

    def knows(self, word: str) -> bool:
        flag = word.partition("=")[0] if word.startswith("--") else word[:2]
        return flag in self._option_string_actions


def parse(words: list[str]) -> Options:
    parser = _Parser()
    _add_job_flags(parser)
    _add_model_flags(parser)
    _add_running_flags(parser)
    own, unknown = _split(parser, words)
    values = vars(parser.parse_intermixed_args(own))
    if values.pop("sessions"):
        parser.error("only `lintel batch` itself can rebuild --sessions")
    known = values.pop("flags") or []
    return Options(**values, flags=[*known, *unknown, f"--format={values['format']}"])


def _split(parser: _Parser, words: list[str]) -> tuple[list[str], list[str]]:
    """The words that are this command's, and those that are the program's."""
    own: list[str] = []
    others: list[str] = []
    owner = own
    for word in words:
        if word.startswith("-"):
            owner = own if parser.knows(word) else others
        owner.append(word)
        if word.startswith("--") and "=" in word:
            owner = own
    return own, others


def _add_job_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add("inputs", nargs="*", metavar="INPUT", help="files, folders and quoted patterns")
    add("--manifest", metavar="FILE", help="a list of scene files, one a line")
    add("--sessions", action="store_true", help=argparse.SUPPRESS)
    add("-o", "--output", metavar="DIR", required=True, help="for outputs and report")
    add("--format", default="glb", help="the suffix of the outputs; by default glb")
    add("--shard", metavar="I/N", type=_shard, default=(0, 1), help="only this share")
    add("--compare", metavar="REPORT", help="list what has changed since this report")


def _add_model_flags(parser: _Parser) -> None:
    add = partial(parser.add_argument, dest="flags")
    for flag, text in _SWITCHES.items():
        add(flag, action="append_const", const=flag, help=text)
    for flags, convert in ((_SETTINGS, str), (_PATHS, _local_path)):
        for flag, (name, text) in flags.items():
            word = partial(_word, flag, convert)
            add(flag, action="append", type=word, metavar=name, help=text)


def _add_running_flags(parser: _Parser) -> None:
    add = parser.add_argument
    add("--scheduler", metavar="ADDRESS", help="of a Dask cluster; by default none")
    add(
        "--threads",
        metavar="N",
        type=_at_least(1),
        help="scenes built at once without a cluster; by default one for each core",
    )
    add(
        "--retries",
        metavar="N",
        type=_at_least(0),
        default=2,
        help="for a scene whose worker or storage fails; by default 2",
    )
    add(
        "--chunk",
        metavar="N",
        type=_at_least(1),
        help="scenes in one task; by default up to 32",
    )
    add(
        "--program",
        metavar="FILE",
        help="`lintel` on the workers; by default their LINTEL_PROGRAM, or on PATH",
    )


def _word(flag: str, convert: Callable[[str], str], text: str) -> str:
    return f"{flag}={convert(text)}"


def _local_path(text: str) -> str:
    """Absolute, since workers have other working folders."""
    if "://" in text:
        raise argparse.ArgumentTypeError("must be a path that every worker can read")
    return text and str(Path(text).absolute())


def _shard(text: str) -> tuple[int, int]:
    match = re.fullmatch(r"(\d+)/(\d+)", text)
    if not match or int(match[1]) >= int(match[2]):
        raise argparse.ArgumentTypeError("must be I/N, with I from 0 to N - 1")
    return int(match[1]), int(match[2])


def _at_least(least: int) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not text.isdecimal() or int(text) < least:
            raise argparse.ArgumentTypeError(f"must be a whole number from {least}")
        return int(text)

    return convert
