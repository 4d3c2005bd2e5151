"""`python -m tests.bench.stages`: where a move's time goes, in a hot loop with no transport."""

import json
import os
import random
import tempfile
import time
from types import SimpleNamespace

import ronda_engine as engine
from ronda.v1.service_pb2 import ApplyMoveRequest
from ronda_service.api import replies, requests
from ronda_service.api.json_request import read_request
from ronda_service.api.sealing import Keyring

RING = Keyring([bytes(32)])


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
                state=request["state"],
                json=json.dumps(request).encode(),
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
    import msgspec

    from ronda_service.telemetry import metrics
    from ronda_service.transport.grpc import codec

    meter, moves = metrics.grpc_meter("ApplyMove"), two_rounds()

    def count(_):
        metrics.opened("key", 1).inc()
        metrics.MOVES["ronda-classic"].inc()
        meter("OK", 0.0003)

    stages = {
        "read a protobuf request": lambda m: requests.seat_and_move(
            codec.read(m.protobuf, ApplyMoveRequest)
        ),
        "read a JSON request": lambda m: requests.seat_and_move(
            read_request(m.json, ApplyMoveRequest)
        ),
        "open and seal": lambda m: RING.seal(RING.open(m.state).match),
        "play": lambda m: engine.play(m.match, m.seat, m.move),
        "view": lambda m: replies.update(m.state, engine.view(*m.step, terms=False)),
        "metrics": count,
        "write a protobuf reply": lambda m: codec.write("ApplyMove", m.reply),
        "write a JSON reply": lambda m: msgspec.json.encode(m.reply),
        "library: awaiting and legal_moves": lambda m: (
            engine.awaiting(m.match),
            engine.legal_moves(m.match, m.seat),
        ),
    }
    passes = [
        {name: microseconds(stage, moves) for name, stage in stages.items()} for _ in range(500)
    ]
    print("| stage | µs |\n|---|---|")
    for name in stages:
        print(f"| {name} | {min(one[name] for one in passes):.1f} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        main()
