"""Many matches at once through the asyncio client, as a busy backend plays them."""

import asyncio

from ronda_client import AsyncClient
from tests.bench import rig

MATCHES, MOVES = 1000, 12


def cost(server):
    """The server's CPU for each move. The deals are left out."""

    async def play(client, update):
        for _ in range(MOVES):
            [seat] = update.public.awaiting
            update = await client.apply_move(update.state, seat, update.seats[seat].legal_moves[0])

    async def deal(client):
        return [await client.start_match("ronda-classic", seat_count=4) for _ in range(MATCHES)]

    async def play_all(client, updates):
        await asyncio.gather(*(play(client, update) for update in updates))
        return MATCHES * MOVES

    async def connect():
        return AsyncClient(server.target)

    with asyncio.Runner() as runner:
        client = runner.run(connect())
        updates = runner.run(deal(client))
        try:
            return rig.cost(server.process.pid, lambda: runner.run(play_all(client, updates)))
        finally:
            runner.run(client.close())
