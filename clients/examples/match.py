"""Has two computer players play a whole match of Ronda.

python clients/examples/match.py [HOST:PORT]
"""

import os
import sys

from ronda_client import Client, RondaError


def play(referee: Client) -> None:
    update = referee.start_match("ronda-classic", options={"target": 21})
    print("Commitment:", update.public.seed_commitment)
    while update.public.awaiting:
        seat = update.public.awaiting[0]
        # A backend would send this player `update.public` and `update.seats[seat]`, and wait.
        move = referee.suggest_move(update.state, seat)
        update = referee.apply_move(update.state, seat, move)
        print(f"Seat {seat} plays {move.play.card:9} scores {list(update.public.scores)}")
    print(f"Side {update.public.result.winners[0]} wins. Seed: {update.public.result.seed}")


if __name__ == "__main__":
    target = sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1:50051"
    try:
        with Client(target, api_key=os.environ.get("RONDA_API_KEY")) as client:
            play(client)
    except (RondaError, ValueError) as error:
        sys.exit(str(error))
