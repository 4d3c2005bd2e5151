"""How a call hands over work that would hold up other calls."""

from collections.abc import Callable
from enum import StrEnum
from typing import NamedTuple

from ronda_api.context import Context
from ronda_api.limits import MAX_BATCH_MOVES, MAX_REPLAY_MOVES, MAX_REVIEW_MOVES
from ronda_api.replies import Reply

QUICK_STEPS = 6
"""A run of bots that is longer than this is queued."""


class Queue(StrEnum):
    BATCHES = "batches"
    """Many quick moves: a large batch, or a long run of bots."""
    BOTS = "bots"
    """Bots and hints that search."""
    REPLAYS = "replays"
    REVIEWS = "reviews"


MOST_MOVES = {
    Queue.BATCHES: MAX_BATCH_MOVES,
    Queue.REPLAYS: MAX_REPLAY_MOVES,
    Queue.REVIEWS: MAX_REVIEW_MOVES,
}
"""A request that lists more is refused without any work, so it weighs no more than this."""


class Later(NamedTuple):
    """The rest of a call. A server does it in the queue's process, and a device at once."""

    queue: Queue
    work: Callable[[Context], Reply]
    """It is pickled, so make it a `partial` of a module's function."""
    moves: int = 1
    """About how many it has to get through, by which a server judges the wait for it."""
    otherwise: Callable[[], Reply] | None = None
    """The reply if the queue cannot do it. Without one, the call is then refused."""
