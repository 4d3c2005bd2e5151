"""The requests that the benchmark sends, taken from real play."""

import random

from ronda_engine import RULESETS
from tests.bench import rig
from tests.support.callers import Grpc, Http, next_move

A_DEAL = 12
"""Moves in a deal of four-seat Ronda, the one that brings new cards included."""
A_ROUND = 36
A_BATCH = 64
NAMES = ("Fes", "Rabat", "طنجة", "أكادير")
NARRATE = {
    "language": "fr",
    "players": [{"name": name, "language": "fr" if name.isascii() else "ar"} for name in NAMES],
}


def three_bots(turn, after):
    seats = [(turn["seat"] + after + step) % 4 for step in range(3)]
    return {"state": turn["state"], "bots": [{"seat": seat} for seat in seats]}


class Work:
    """Consecutive moves from one match, as the bodies of each call."""

    def __init__(self, server, seed, ruleset="ronda-classic", skip=50):
        options = {"kent": {"race": "99"}, "ronda-classic": {"target": "1000"}}.get(ruleset, {})
        seats = 4 if 4 in RULESETS[ruleset].seat_counts else 2
        luck, played = random.Random(seed), []
        with Http(server) as http, Grpc(server) as rpc:
            update = http.start(ruleset, seatCount=seats, options=options, seed=f"{seed:064x}")
            while len(played) < skip + A_BATCH and update["public"]["awaiting"]:
                played.append(next_move(update, luck))
                update = http.call("ApplyMove", played[-1])

            def framed(call, requests):
                return [rig.framed(rpc.encode(call, one)) for one in requests]

            deal, batch = played[: skip + A_DEAL][-A_DEAL:], {"requests": played[-A_BATCH:]}
            narrated = [one | {"narrate": NARRATE} for one in deal]
            self.grpc, self.grpc_narrated = framed("ApplyMove", deal), framed("ApplyMove", narrated)
            self.json = [http.encode("ApplyMove", one) for one in deal]
            self.json_narrated = [http.encode("ApplyMove", one) for one in narrated]
            [self.grpc_batch] = framed("BatchApplyMoves", [batch])
            self.json_batch = http.encode("BatchApplyMoves", batch)
            messages = [{"id": str(i), "request": one} for i, one in enumerate(deal)]
            self.stream = b"".join(framed("StreamMoves", messages))
            turns = [{"state": one["state"], "seat": one["seat"]} for one in deal]
            self.suggest = framed("SuggestMove", turns)
            [self.suggest_hard] = framed("SuggestMove", [turns[0] | {"level": "hard"}])

            # Three bots in a row, from each turn whose round has three cards to go.
            turns = [turn for n, turn in enumerate(turns, skip) if n % A_ROUND < A_ROUND - 3]
            self.three_bots = framed("PlayBots", [three_bots(turn, 0) for turn in turns])
            self.idle_bots = framed("PlayBots", [three_bots(turn, 1) for turn in turns])
        self.state_size = max(len(one["state"]) for one in deal)
