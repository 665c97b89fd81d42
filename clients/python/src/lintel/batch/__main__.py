"""Exits with 0, with 1 if anything failed, or with 2 if the flags are wrong."""

import sys
from importlib.util import find_spec

from lintel.batch._errors import JobError, UsageError, describe
from lintel.batch._flags import parse
from lintel.batch._progress import complain


def _require(*modules: str) -> None:
    if missing := [name for name in modules if find_spec(name) is None]:
        raise JobError(
            f"this needs {' and '.join(missing)}: install the extra lintel[batch]"
        )


def main(words: list[str]) -> int:
    try:
        options = parse(words)
        _require("fsspec", "xxhash", *(["distributed"] if options.scheduler else []))
        from lintel.batch._job import run

        run(options)
    except KeyboardInterrupt:
        complain("error", "interrupted; run it again to resume")
        return 130
    # Each kind of file system has errors of its own.
    except Exception as error:
        complain("error", describe(error))
        return 2 if isinstance(error, UsageError) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
