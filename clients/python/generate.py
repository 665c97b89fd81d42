"""Generates the modules of `lintel.v1` from the repository's .proto files."""

import re
from importlib import resources
from pathlib import Path

PROJECT = Path(__file__).resolve().parent
PROTO = PROJECT.parent.parent / "proto"
SOURCE = PROJECT / "src"
PACKAGE = SOURCE / "lintel" / "v1"


def generate() -> None:
    """Replaces the generated modules, except in an sdist, which carries them."""
    if (PROJECT / "PKG-INFO").exists():
        return
    from grpc_tools import protoc

    files = sorted(map(str, PROTO.glob("lintel/v1/*.proto")))
    if not files:
        raise SystemExit(f"{PROTO} is missing: build from a whole checkout or an sdist")
    for stale in PACKAGE.glob("*_pb2*"):
        stale.unlink()
    command = ["protoc", f"-I{PROTO}", f"-I{resources.files('grpc_tools') / '_proto'}"]
    messages = [f"--python_out={SOURCE}", f"--pyi_out={SOURCE}", *files]
    # The modules have no comments, so `lintel-mcp` reads them from here.
    messages += [
        "--include_source_info",
        f"--descriptor_set_out={PACKAGE}/commented.binpb",
    ]
    stub = [f"--grpc_python_out={SOURCE}", str(PROTO / "lintel/v1/service.proto")]
    if protoc.main(command + messages) or protoc.main(command + stub):
        raise SystemExit("protoc failed")


def requirements() -> list[str]:
    """The oldest libraries that the generated modules agree to be imported with."""
    protobuf = _find(r"Protobuf Python Version: ([\d.]+)", "service_pb2.py")
    grpcio = _find(r"GRPC_GENERATED_VERSION = '([\d.]+)", "service_pb2_grpc.py")
    return [f"protobuf>={protobuf}", f"grpcio>={grpcio}"]


def _find(pattern: str, module: str) -> str:
    match = re.search(pattern, (PACKAGE / module).read_text(encoding="utf-8"))
    if match is None:
        raise SystemExit(f"{module} does not say which version it needs")
    return match[1]


if __name__ == "__main__":
    generate()
