"""Chooses moves, so that tests have real matches to play."""


def next_move(update, chance, resign_at=80):
    """A seat and its move: any legal one, until the match has gone on long enough."""
    seat = chance.choice(update["public"]["awaiting"])
    if update["public"]["revision"] >= resign_at:
        return {"seat": seat, "move": {"resign": {}}}
    return {"seat": seat, "move": chance.choice(update["seats"][seat]["legalMoves"])}


def is_over(update):
    return "result" in update["public"]
