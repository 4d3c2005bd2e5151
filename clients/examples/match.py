"""Has the computer play a whole match of any ruleset, and tells it.

python clients/examples/match.py [HOST:PORT] [RULESET] [LANGUAGE] [SEED]
"""

import os
import sys

from ronda.v1.match_pb2 import PublicView
from ronda_client import Client, RondaError


def tell(public: PublicView) -> None:
    print(*(line.text for line in public.lines if not line.repeats))


def main(
    target: str = "127.0.0.1:50051",
    ruleset: str = "ronda-classic",
    language: str = "en",
    seed: str = "",
) -> None:
    narrate = {"language": language}
    with Client(target, api_key=os.environ.get("RONDA_API_KEY")) as referee:
        dealt = referee.start_match(ruleset, seed=seed, narrate=narrate)
        print("Commitment:", dealt.public.seed_commitment)
        tell(dealt.public)
        control = {"bots": [{"seat": one.seat} for one in dealt.seats]}
        reply = referee.advance_match(dealt.state, control=control, narrate=narrate)
        while True:
            for step in reply.steps:
                tell(step.update.public)
            if not reply.HasField("wake_at"):
                break
            # No one is watching, so the time jumps ahead.
            reply = referee.advance_match(reply.state, now=reply.wake_at, narrate=narrate)
    print("Seed:", reply.steps[-1].update.public.result.seed)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:5])
    except (RondaError, ValueError) as error:
        sys.exit(str(error))
