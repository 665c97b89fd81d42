"""Runs the command. The exit status is 1 after a failure, and 2 for wrong flags."""

import sys
from importlib.util import find_spec

from lintel.batch._flags import parse
from lintel.batch._messages import JobError, UsageError, describe, printable


def main(words: list[str]) -> int:
    try:
        options = parse(words)
        needs = ["fsspec", "tqdm", "xxhash"]
        if options.scheduler:
            needs.append("distributed")
        if missing := " and ".join(name for name in needs if not find_spec(name)):
            raise JobError(f"this needs {missing}: install the extra lintel[batch]")
        from lintel.batch._job import run

        run(options)
    except KeyboardInterrupt:
        print("error: interrupted; run it again to resume", file=sys.stderr)
        return 130
    # Each of fsspec's file systems raises exception types of its own.
    except Exception as error:
        print(f"error: {printable(describe(error))}", file=sys.stderr)
        return 2 if isinstance(error, UsageError) else 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
