"""Has the computer play a whole match of any ruleset, and tells it.

python clients/examples/match.py [HOST:PORT] [RULESET] [LANGUAGE]
"""

import os
import sys

from ronda_client import Client, RondaError


def main(
    target: str = "127.0.0.1:50051", ruleset: str = "ronda-classic", language: str = "en"
) -> None:
    narrate = {"language": language}
    with Client(target, api_key=os.environ.get("RONDA_API_KEY")) as referee:
        updates = [referee.start_match(ruleset, narrate=narrate)]
        print("Commitment:", updates[0].public.seed_commitment)
        while updates:
            for update in updates:
                print(*(line.text for line in update.public.lines))
            reply = referee.play_bots(update.state, range(len(update.seats)), narrate=narrate)
            updates = [step.update for step in reply.steps]
    print("Seed:", update.public.result.seed)


if __name__ == "__main__":
    try:
        main(*sys.argv[1:4])
    except (RondaError, ValueError) as error:
        sys.exit(str(error))
