"""Calls the tools of `lintel-mcp` through the official TypeScript SDK."""

import json
import os
import subprocess
import sys
from pathlib import Path

from support import PROGRAM, PROJECT

MODULES = os.environ.get("LINTEL_NODE_MODULES", "")


def converse(calls, *arguments, command=None, cwd=None):
    """Returns the tools and each call's result. `lintel` is put on the path."""
    variables = {
        **os.environ,
        "SDK_MODULES": MODULES,
        "PATH": f"{Path(PROGRAM).parent}:{os.environ['PATH']}",
        "PYTHONPATH": "" if command else str(PROJECT / "src"),
    }
    command = [command] if command else [sys.executable, "-m", "lintel.mcp"]
    output = subprocess.run(
        ["node", PROJECT / "tests" / "mcp_client.mjs", *command, *arguments],
        input=json.dumps(calls),
        stdout=subprocess.PIPE,
        text=True,
        env=variables,
        cwd=cwd,
        check=True,
    ).stdout
    reply = json.loads(output)
    return reply["tools"], reply["results"]


def text_of(result):
    return "\n".join(each.get("text", "") for each in result["content"]).strip()
