"""Runs inside Pyodide, whose bytecode only it can write, and packs what a device will load."""

import ast
import json
import marshal
import sys
import traceback
from collections.abc import Iterator
from importlib.util import MAGIC_NUMBER
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

_OURS = ("ronda/", "ronda_")
_DATA = {".json", ".po", ".so"}
# Needed only for a JSON body in another encoding, or by Pyodide itself.
_UNSEEN = ("encodings/utf_", "_pyodide/", "pyodide/")

Files = dict[str, bytes]


def pack(site: Path, out: Path) -> None:
    """`site` holds the referee and its packages. Only what a call may import is kept."""
    sys.path.insert(0, str(site))
    _exercise()
    [library] = Path("/lib").glob("python*.zip")
    with ZipFile(library) as whole:
        loaded = {str(getattr(module, "__file__", "")) for module in sys.modules.values()}
        standard = {
            name: whole.read(name)
            for name in whole.namelist()
            if f"{library}/{name}" in loaded or (name.startswith(_UNSEEN) and name.endswith(".py"))
        }
    ours = {
        name: path.read_bytes()
        for path in site.rglob("*.*")
        if (name := path.relative_to(site).as_posix()).startswith(_OURS) or str(path) in loaded
        if path.suffix in {".py", *_DATA} and "_grpc" not in name
    }
    _write(out / "python_stdlib.zip", standard)
    _write(out / "ronda.zip", ours)


def _exercise() -> None:
    """Imports all that the packages import only when it is first needed."""
    from ronda_device import respond

    from ronda_api.routes import ROUTES

    for language in ("en", "fr"):
        body, *_ = respond("GET", "/v1/rulesets", f"language={language}", "", b"")
        for ruleset in json.loads(body)["rulesets"]:
            start = {"ruleset": ruleset["name"], "seatCount": ruleset["seatCounts"][0]}
            bots = [{"seat": seat, "level": "easy"} for seat in range(start["seatCount"])]
            request = {"start": start, "control": {"bots": bots}, "narrate": {"language": language}}
            for path, (verb, _) in ROUTES.items():
                respond(verb, path, "", "", json.dumps(request).encode())
    try:
        ast.parse("(")
    except SyntaxError as error:
        traceback.format_exception(error)


def _compiled(files: Files) -> Iterator[tuple[str, bytes]]:
    for name, content in sorted(files.items()):
        if name.endswith(".py"):
            # Third parties' docstrings are not worth their download.
            code = compile(content, name, "exec", optimize=0 if name.startswith(_OURS) else 2)
            yield f"{name}c", MAGIC_NUMBER + bytes(12) + marshal.dumps(code)
        else:
            yield name, content


def _write(path: Path, files: Files) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in _compiled(files):
            # With no dates, a file that has not changed is not downloaded again.
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED, 9)
