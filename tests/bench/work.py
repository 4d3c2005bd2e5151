"""The requests that the benchmark sends, taken from real play."""

import random

from ronda_engine import RULESETS
from tests.bench import rig
from tests.support.callers import Grpc, Http, next_move

A_DEAL = 12
"""Moves in a deal of four-seat Ronda, the one that brings new cards included."""
A_BATCH = 64
A_RUN = 100
TURNS = 9
NAMES = ("Fes", "Rabat", "طنجة", "أكادير")
NARRATE = {
    "language": "fr",
    "players": [{"name": name, "language": "fr" if name.isascii() else "ar"} for name in NAMES],
}
BOTS = [{"seat": seat} for seat in (1, 2, 3)]


class Work:
    """Consecutive moves from one match. A request is its call's name and its body by transport."""

    def __init__(self, server, seed, ruleset="ronda-classic", skip=50):
        options = {"kent": {"race": "99"}, "ronda-classic": {"target": "1000"}}.get(ruleset, {})
        seats = 4 if 4 in RULESETS[ruleset].seat_counts else 2
        start = {"ruleset": ruleset, "seatCount": seats, "options": options, "seed": f"{seed:064x}"}
        luck, played = random.Random(seed), []
        with Http(server) as http, Grpc(server) as rpc:

            def request(call, fields):
                framed = rig.framed(rpc.encode(call, fields))
                return call, {"gRPC": framed, "JSON": http.encode(call, fields)}

            update = http.call("StartMatch", start)
            while len(played) < skip + A_BATCH and update["public"]["awaiting"]:
                played.append(next_move(update, luck))
                update = http.call("ApplyMove", played[-1])
            deal = played[: skip + A_DEAL][-A_DEAL:]
            self.moves = [request("ApplyMove", one) for one in deal]
            self.narrated = [request("ApplyMove", one | {"narrate": NARRATE}) for one in deal]
            self.batch = request("BatchApplyMoves", {"requests": played[-A_BATCH:]})
            messages = [{"id": str(i), "request": one} for i, one in enumerate(deal)]
            self.stream = b"".join(rig.framed(rpc.encode("StreamMoves", one)) for one in messages)
            state, seat = deal[0]["state"], deal[0]["seat"]
            self.hard = request("SuggestMove", {"state": state, "seat": seat, "level": "hard"})
            everyone = {"bots": [{"seat": 0}, *BOTS], "maxMoves": A_RUN}
            self.run = request("PlayBots", {"state": state} | everyone)
            if ruleset == "ronda-classic":
                turns = [[request(*one) for one in turn] for turn in _turns(http, start, luck)]
                self.advances = [turn[:1] for turn in turns]
                self.three_calls = [turn[1:] for turn in turns]
        self.state_size = max(len(one["state"]) for one in deal)


def _turns(http, start, luck):
    """A person's move and three bots', as one AdvanceMatch and as the three calls without it."""
    reply = http.call("AdvanceMatch", {"start": start, "control": {"bots": BOTS}, "now": 1e9})
    record, found = [], 0

    def state_after(steps):
        moves = [{"seat": step["seat"], "move": step["move"]} for step in steps]
        return http.call("ReplayMatch", {"start": start, "moves": moves})["update"]["state"]

    while found < TURNS:
        record += [step for step in reply["steps"] if "move" in step]
        update = reply["steps"][-1]["update"]
        move = {"seat": 0, "move": luck.choice(update["seats"][0]["legalMoves"])}
        move["seenRevision"] = update["public"]["revision"]
        advance = move | {"state": reply["state"], "now": 1e9}
        reply = http.call("AdvanceMatch", advance)
        # Where a round ends, the person's turn comes sooner or later.
        if len(record) > 30 and len(reply["steps"]) == 4:
            found += 1
            before, during, after = (state_after(record + reply["steps"][:n]) for n in (0, 1, 4))
            yield (
                ("AdvanceMatch", advance),
                ("ApplyMove", move | {"state": before}),
                ("PlayBots", {"state": during, "bots": BOTS}),
                ("PlayBots", {"state": after, "bots": BOTS}),
            )
