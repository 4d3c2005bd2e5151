"""Pins a release: `python -m tests.released.pin COMMIT` writes frozen/COMMIT.

Run it once, in a clean checkout of the release with that release installed, and commit the
folder. The tests beside this file hold all later work to every folder in frozen/. Before that,
add the release's new calls to calls.py and its new routes to `rooms.walk`, and teach
`rooms.restore` any new column that holds a date. If the release brings a new state format, also
run `python -m tests.released.freeze`. A folder is never regenerated or edited, so the tests hold
only what the manual promised: not wording, bots' choices, or names that it never showed.
"""

import argparse
import json
import re
import tempfile
from pathlib import Path

from tests.released import calls, names, pins, rooms
from tests.support.callers import Grpc, Http
from tests.support.rooms import Rooms
from tests.support.server import Server


def _json(value):
    """One entry a line."""
    entries = (f"{json.dumps(key)}: {json.dumps(value[key])}" for key in sorted(value))
    return "{\n" + ",\n".join(entries) + "\n}\n"


def _shown(found):
    """Those of the clients' and the engine's names that the manual shows."""
    pages = [*names.ROOT.glob("docs/**/*.md"), names.ROOT / "clients/js/README.md"]
    sections = [part for page in pages for part in page.read_text().split("\n## ")]
    of_engine = [part for part in sections if "import ronda_engine" in part]
    # The manual says that the engine's moves, and the messages' types, are named as in the API.
    moves = {name[0].upper() + name[1:] for name in calls.contract()["Move"]}

    def words(parts):
        return set(
            re.findall(r"\w+", " ".join(re.findall("```.*?```|`.*?`", " ".join(parts), re.S)))
        )

    everywhere = words(sections) | {"__enter__", "__exit__", "__aenter__", "__aexit__"}
    engine = words(of_engine) | moves
    return sorted(
        name
        for name in found
        if name.startswith(("types ./contract", "ronda_client.moves."))
        or set(re.findall(r"\w+", name.removeprefix("types")))
        <= (engine if name.startswith("ronda_engine") else everywhere)
    )


def _rooms(server):
    """The database's bytes, and the text that says what it holds."""
    with tempfile.TemporaryDirectory() as home:
        flags = ("--referee", server.target, "--bot-seconds=0")
        with Rooms(Path(home), *flags) as running:
            told = rooms.populate(running)
            running.stop()  # Which folds SQLite's log into the one file.
            database = running.database.read_bytes()
            running.start()
            told |= {"walk": rooms.walk(running), "flags": sorted(rooms.flags(home))}
    return database, _json(told)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.released.pin", description=__doc__)
    parser.add_argument("commit", help="the release's short commit hash")
    folder = pins.FOLDER / parser.parse_args().commit
    if folder.exists():
        parser.error(f"{folder} exists, and a release is pinned only once")
    listed = {kind: sorted(find()) for kind, find in names.LISTS.items()}
    listed["javascript"], python = _shown(listed["javascript"]), names.python()
    files = {
        "contract.json": _json(calls.contract()),
        "names.json": json.dumps(listed, indent=0) + "\n",
        "python.json": _json({name: names.describe(python[name]) for name in _shown(python)}),
    }
    with Server(RONDA_INSPECT="true") as server, Http(server) as http, Grpc(server) as rpc:
        files["calls.jsonl"] = pins.json_lines(calls.exchanges(http, rpc))
        database, files["rooms.json"] = _rooms(server)
    folder.mkdir(parents=True)
    (folder / "rooms.db").write_bytes(database)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


if __name__ == "__main__":
    main()
