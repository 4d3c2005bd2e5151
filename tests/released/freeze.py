"""Freezes states of a new format: `python -m tests.released.freeze MATCHES.json`.

MATCHES.json is a list. Each match has a `name`, a `start` (a StartMatch request with its seed),
the `earlier` moves that lead to the state to freeze, and `later` moves that play on from it.
A move is `{"seat": 0, "move": {...}}`. The installed service plays them, and the samples go in
tests/service/frozen/format-N.jsonl, where N is the format in which it sealed them. Run it once,
in the release that brings the format: a file that exists is never overwritten.

With `control`, `earlier` lists AdvanceMatch requests without a state, and the start is at `BEGAN`.
Such a match also has `calls`: more of those requests, each of which is sent with the frozen state
to show what it keeps of time. No bot may move in them, since bots change between releases.
"""

import argparse
import json
import sys
from pathlib import Path

from tests.released import pins
from tests.support.callers import Http, Refused
from tests.support.server import Server

FROZEN = Path(__file__).parents[1] / "service/frozen"
BEGAN = 1_800_000_000


def freeze(http, matches, folder):
    """Writes the file, and gives its path."""
    samples = [_sample(http, match) for match in matches]
    formats = {
        one["name"]: http.call("InspectMatch", {"state": one["state"]})["format"] for one in samples
    }
    if len(formats) != len(samples):
        raise ValueError("each match needs a name of its own")
    if len(set(formats.values())) != 1:
        raise ValueError(f"a file holds states of one format, and these have {formats}")
    path = folder / f"format-{max(formats.values())}.jsonl"
    with path.open("x", encoding="utf-8") as file:
        file.write(pins.json_lines(samples))
    return path


def _sample(http, match):
    if missing := {"name", "start", "earlier", "later"} - match.keys():
        raise ValueError(f"a match has no {', '.join(sorted(missing))}")
    if not match["start"].keys() & {"seed", "seedShares"}:
        raise ValueError(f"{match['name']}: start needs a seed, to be dealt again")
    try:
        state, earlier = _advanced(http, match) if "control" in match else _started(http, match)
        last = _played(http, state, match["later"])
        calls = [[call, outcome(http, state, call)] for call in match.get("calls", ())]
    except Refused as refused:
        raise ValueError(f"{match['name']}: {refused.reason}: {refused.detail}") from None
    return {
        "name": match["name"],
        "start": match["start"],
        "earlier": earlier,
        "state": state,
        "holds": _holds(http, state),
        "later": match["later"],
        "holdsLater": _holds(http, last),
    } | ({"calls": calls} if calls else {})


def _started(http, match):
    dealt = http.call("StartMatch", match["start"])
    return _played(http, dealt["state"], match["earlier"]), match["earlier"]


def _advanced(http, match):
    first = {"start": match["start"], "control": match["control"], "now": BEGAN}
    replies = [http.call("AdvanceMatch", first)]
    for call in match["earlier"]:
        replies.append(http.call("AdvanceMatch", {"state": replies[-1]["state"]} | call))
    return replies[-1]["state"], [move for reply in replies for move in _moves(reply)]


def _moves(reply):
    return [{"seat": one["seat"], "move": one["move"]} for one in reply["steps"] if "move" in one]


def outcome(http, state, call):
    """What an AdvanceMatch request does to a state."""
    reply = http.call("AdvanceMatch", {"state": state} | call)
    return {
        "unchanged": reply["state"] == state,
        "moves": _moves(reply),
        "wakeAt": reply.get("wakeAt"),
        "clock": reply["clock"],
        "result": reply["steps"][-1]["update"]["public"].get("result") if reply["steps"] else None,
    }


def _played(http, state, moves):
    for move in moves:
        state = http.call("ApplyMove", {"state": state} | move)["state"]
    return state


def _holds(http, state):
    reply = http.call("InspectMatch", {"state": state})
    del reply["update"]["state"]
    return {key: reply[key] for key in ("update", "seed", "places")}


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.released.freeze", description=__doc__)
    parser.add_argument("matches", type=Path, metavar="MATCHES.json")
    try:
        matches = json.loads(parser.parse_args().matches.read_bytes())
        with Server(RONDA_INSPECT="true") as server, Http(server) as http:
            print(freeze(http, matches, FROZEN))
    except (OSError, ValueError) as error:
        sys.exit(f"freeze: {error}")


if __name__ == "__main__":
    main()
