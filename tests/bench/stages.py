"""`python -m tests.bench.stages`: where a move's time goes, in a hot loop with no transport."""

import json
import random
import time
from types import SimpleNamespace

import ronda_engine as engine
import ronda_narration as narration
from ronda.v1.service_pb2 import ApplyMoveRequest
from ronda_api import play, replies, requests
from ronda_api.calls import CALLS
from ronda_api.context import Context, Tally
from ronda_api.routes import JSON
from ronda_service.sealing import Keyring
from ronda_service.transport.grpc.codec import PROTOBUF
from tests.bench.work import NARRATE

RING = Keyring([bytes(32)])
CONTEXT = Context(RING, False, Tally(), lambda error: error)
APPLY = CALLS["ApplyMove"]
AUDIENCE = requests.audience(ApplyMoveRequest(narrate=NARRATE))
STAGES = {
    "read a protobuf request": lambda m: requests.seat_and_move(PROTOBUF.read(m.protobuf, APPLY)),
    "read a JSON request": lambda m: requests.seat_and_move(JSON.read(m.json, APPLY)),
    "open and seal the state": lambda m: RING.seal(RING.open(m.state).match),
    "play": lambda m: engine.play(m.match, m.seat, m.move),
    "build the views": lambda m: replies.update(m.state, engine.view(*m.step, terms=False)),
    "all of `apply_move`": lambda m: play.apply_move(CONTEXT, m.request),
    "write a protobuf reply": lambda m: PROTOBUF.write("ApplyMove", m.reply),
    "write a JSON reply": lambda m: JSON.write("ApplyMove", m.reply),
    "narrate, if asked": lambda m: narration.narrate(m.view, m.match.state.rules, AUDIENCE),
}


def two_rounds():
    luck, moves = random.Random(1), []
    match, _ = engine.start("ronda-classic", seed="1" * 64, seat_count=4)
    for _ in range(72):
        [seat] = engine.awaiting(match)
        move = luck.choice(engine.legal_moves(match, seat))
        request = {"state": RING.seal(match), "seat": seat, "move": {"play": {"card": move.card}}}
        step = engine.play(match, seat, move)
        view = engine.view(*step, terms=False)
        moves.append(
            SimpleNamespace(
                match=match,
                seat=seat,
                move=move,
                step=step,
                view=view,
                state=request["state"],
                json=json.dumps(request).encode(),
                request=ApplyMoveRequest(**request),
                protobuf=ApplyMoveRequest(**request).SerializeToString(),
                reply=replies.update(request["state"], view),
            )
        )
        match = step.match
    return moves


def microseconds(stage, moves):
    began = time.thread_time()
    for move in moves:
        stage(move)
    return (time.thread_time() - began) / len(moves) * 1e6


def main():
    moves = two_rounds()
    passes = [
        {name: microseconds(stage, moves) for name, stage in STAGES.items()} for _ in range(100)
    ]
    print("| stage | µs |\n|---|---|")
    for name in STAGES:
        print(f"| {name} | {min(one[name] for one in passes):.1f} |")


if __name__ == "__main__":
    main()
