"""The command `lintel-mcp`, which serves an agent over standard input and output."""

import argparse
import os
import signal
import sys
from contextlib import ExitStack
from pathlib import Path

import lintel
from lintel.mcp._private import PrivateServer


def _folder(text: str) -> Path:
    if not (path := Path(text).expanduser().resolve()).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is no folder")
    return path


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("lintel-mcp", description=__doc__)
    add = parser.add_argument
    add(
        "folders",
        nargs="*",
        type=_folder,
        help="where files may be read and written; by default nowhere",
    )
    add(
        "--server",
        default=os.environ.get("LINTEL_SERVER"),
        help="HOST:PORT of a server; by default it starts its own",
    )
    add(
        "--viewer",
        help="the address of that server's viewer; by default port 7451 of its host",
    )
    add(
        "--data",
        help="where its own server keeps sessions; by default they end with it",
    )
    add("--assets", help="its own server's folder of models and textures")
    return parser.parse_args()


def main() -> None:
    """Serves until the client closes standard input. A private server ends with it."""
    arguments = _arguments()
    try:
        from lintel.mcp._protocol import serve
        from lintel.mcp._workspace import Workspace
    except ModuleNotFoundError as error:
        sys.exit(f"error: {error}; install lintel[mcp]")
    with ExitStack() as stack:
        if arguments.server:
            address = arguments.server
            viewer = arguments.viewer or f"http://{address.rpartition(':')[0]}:7451"
        else:
            own = stack.enter_context(PrivateServer(arguments.data, arguments.assets))
            address, viewer = own.address, own.viewer
        client = stack.enter_context(lintel.Client(address))

        # A thread waits on standard input, and would keep an ordinary exit from ending.
        def end(*_: object) -> None:
            stack.close()
            os._exit(0)

        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            signal.signal(number, end)
        is_kept = bool(arguments.server or arguments.data)
        serve(Workspace(client, viewer.rstrip("/"), arguments.folders, is_kept))


if __name__ == "__main__":
    main()
