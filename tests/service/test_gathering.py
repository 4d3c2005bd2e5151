"""A busy gRPC worker runs its calls in groups, and a lone call never waits for one."""

import asyncio

from ronda_service.transport.grpc.gathering import Gathering


async def held_back(gathering, calls, alone=False):
    """How many of these calls, arriving together, have to wait."""
    joins = [asyncio.create_task(gathering.join(alone=alone)) for _ in range(calls)]
    await asyncio.sleep(0)
    waiting = sum(not join.done() for join in joins)
    await asyncio.wait_for(asyncio.gather(*joins), 30)
    return waiting


def test_calls_are_gathered_while_they_crowd_in_and_no_longer():
    async def scene():
        gathering = Gathering()
        before = [await held_back(gathering, 1, alone=True) for _ in range(50)]
        crowd = [await held_back(gathering, 8) for _ in range(50)]
        after = [await held_back(gathering, 1, alone=True) for _ in range(50)]
        return before, crowd, after

    before, crowd, after = asyncio.run(scene())
    assert set(before) == {0}
    assert set(crowd[-20:]) == {8}
    assert set(after[-30:]) == {0}
