"""Writes all that is derived from the .proto files, or with --check reports drift."""

import json
import os
import sys
import tempfile
from pathlib import Path

from google.protobuf.descriptor_pb2 import FileDescriptorSet

from openapi import document

try:
    from grpc_tools import protoc
except ModuleNotFoundError:
    # A newer compiler's stubs would not load on the oldest protobuf that the client allows.
    sys.exit("This needs Python 3.11 to 3.13: delete .venv, and run make with PYTHON=python3.13")

ROOT = Path(__file__).resolve().parent
PACKAGE = Path("ronda/v1")


def derive(out: Path) -> dict[Path, bytes]:
    """The derived files, by their path below this folder."""
    plugins = Path(sys.executable).parent
    os.environ["PATH"] = f"{plugins}{os.pathsep}{os.environ.get('PATH', '')}"
    sources = sorted(str(path) for path in (ROOT / PACKAGE).glob("*.proto"))
    descriptors = out / "descriptors"
    runs = (
        [
            f"--python_out={out}",
            f"--mypy_out=quiet:{out}",
            f"--descriptor_set_out={descriptors}",
            "--include_source_info",
            *sources,
        ],
        [
            f"--grpc_python_out={out}",
            f"--mypy_grpc_out=quiet:{out}",
            str(ROOT / PACKAGE / "service.proto"),
        ],
    )
    for arguments in runs:
        if protoc.main(["protoc", f"-I{ROOT}", *arguments]):
            sys.exit("protoc failed")
    files = FileDescriptorSet.FromString(descriptors.read_bytes())
    (out / PACKAGE / "openapi.json").write_text(json.dumps(document(files), indent=1) + "\n")
    return {PACKAGE / path.name: path.read_bytes() for path in (out / PACKAGE).iterdir()}


def main() -> None:
    with tempfile.TemporaryDirectory() as out:
        derived = derive(Path(out))
    present = [*(ROOT / PACKAGE).glob("*_pb2*"), *(ROOT / PACKAGE).glob("*.json")]
    committed = {path.relative_to(ROOT): path.read_bytes() for path in present}
    stale = sorted(path for path in derived | committed if derived.get(path) != committed.get(path))
    if stale and "--check" in sys.argv:
        sys.exit(f"out of date, run `make generate`: {', '.join(map(str, stale))}")
    for path in stale:
        if path in derived:
            (ROOT / path).write_bytes(derived[path])
        else:
            (ROOT / path).unlink()


if __name__ == "__main__":
    main()
