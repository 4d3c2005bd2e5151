"""What the processes at the two ends of a queue share. The parent makes it before it forks."""

import asyncio
import contextlib
import mmap
import socket
from typing import NamedTuple

from ronda_api.later import Queue
from ronda_service.config.settings import Settings

_SECONDS_BETWEEN_POSTS = 0.05
_SECONDS_REMEMBERED = 0.5
"""A job that is expected to take this long moves the estimate half way to what it did take."""


class Terms(NamedTuple):
    processes: int
    calls: int
    """The most that each gRPC or HTTP worker lets wait or run."""
    seconds_a_move: float
    """The least that a move is expected to take. A slower machine is learned."""
    patience: float = 30
    """The seconds within which a call is answered or refused."""
    longest_wait: float = 30


def terms(settings: Settings) -> dict[Queue, Terms]:
    shed_after = settings.max_wait_ms / 1000
    return {
        Queue.BATCHES: Terms(settings.workers, 256, 0.00015, longest_wait=shed_after),
        Queue.BOTS: Terms(settings.bot_workers, settings.bot_queue, 0.01),
        Queue.REPLAYS: Terms(settings.replay_workers, 32, 0.0002),
        # Time for all four seats of the costliest record, and less than a balancer's 60 s.
        Queue.REVIEWS: Terms(settings.review_workers, 16, 0.022, patience=50, longest_wait=50),
    }


class Inbox:
    """Carries sockets to a queue's processes, and knows how much work awaits them."""

    def __init__(self, name: Queue, terms: Terms, slots: int) -> None:
        self.name, self.terms = name, terms
        self._posted, self._taken = socket.socketpair()
        self._posted.setblocking(False)
        self._taken.setblocking(False)
        cells = memoryview(mmap.mmap(-1, 8 * (slots + 1))).cast("d")
        self._pace, self.moves_by_slot = cells[:1], cells[1:]

    def fileno(self) -> int:
        return self._taken.fileno()

    async def post(self, connection: socket.socket) -> None:
        while True:
            with contextlib.suppress(BlockingIOError):  # It holds a few hundred.
                socket.send_fds(self._posted, [b"."], [connection.fileno()])
                return
            await asyncio.sleep(_SECONDS_BETWEEN_POSTS)

    def take(self) -> socket.socket:
        [descriptor] = socket.recv_fds(self._taken, 1, 1)[1]
        return socket.socket(fileno=descriptor)

    def seconds_for(self, moves: float) -> float:
        return moves * max(self._pace[0], self.terms.seconds_a_move)

    def expected_wait(self) -> float:
        return self.seconds_for(sum(self.moves_by_slot)) / self.terms.processes

    def learn(self, moves: int, seconds: float) -> None:
        expected = self.seconds_for(moves)
        share = expected / (expected + _SECONDS_REMEMBERED)
        self._pace[0] = ((1 - share) * expected + share * seconds) / moves
