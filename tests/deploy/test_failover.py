"""Matches go on behind nginx while replicas die, restart and change their key."""

import asyncio
import random
import re
from collections import Counter

from ronda_client import AsyncClient, to_dict
from ronda_engine import RULESETS
from tests.deploy.cluster import API_KEY, behind_nginx
from tests.deploy.matches import is_over, next_move
from tests.support.server import KEY as OLD
from tests.support.waiting import wait_until

NEW = "22" * 32
TABLES = 16


class Hall:
    """Tables that play one match after another, each move by a transport chosen at random."""

    def __init__(self, cluster, unary, stream):
        self.cluster, self.client = cluster, unary
        self.callers = {"unary": unary, "stream": stream, "json": None}
        self.moves_at_table = [0] * TABLES
        self.moves_by_transport = Counter()
        self.records = []
        self.pause = 0.0
        self.closing = False

    async def keep_playing(self, table):
        chance, ruleset = random.Random(table), list(RULESETS)[table % len(RULESETS)]
        while not self.closing:
            start = {"ruleset": ruleset, "seed": str(chance.random())}
            update = to_dict(await self.client.start_match(**start))
            moves, events = [], []
            while not is_over(update):
                moves.append(next_move(update, chance))
                caller = chance.choice(list(self.callers))
                update = await self._move(caller, update["state"], len(events), **moves[-1])
                events.append({"events": update["public"]["events"], "lines": []})
                assert update["public"]["revision"] == len(moves)
                self.moves_at_table[table] += 1
                self.moves_by_transport[caller] += 1
                await asyncio.sleep(chance.uniform(0, self.pause))
            self.records.append((start, moves, events, update))

    async def _move(self, caller, state, revision, seat, move):
        if client := self.callers[caller]:
            return to_dict(await client.apply_move(state, seat, move, expected_revision=revision))
        request = {"state": state, "seat": seat, "move": move, "expectedRevision": revision}
        for _ in range(10):
            answer = asyncio.to_thread(self.cluster.fetch, "/v1/matches:applyMove", request)
            status, headers, reply = await answer
            if status != 503:
                break
            await asyncio.sleep(int(headers["Retry-After"]))
        assert status == 200, reply
        return reply

    def wait_for_moves(self):
        """Until every table holds a state that was sealed after this call began."""
        before = list(self.moves_at_table)
        wait_until(
            lambda: all(self.moves_at_table[table] > before[table] + 1 for table in range(TABLES)),
            "every table has moved",
        )


def opened_by_key(replica):
    text = replica.server.fetch("/metrics")[2].decode()
    found = re.findall(r'^ronda_states_opened_total\{.*key_id="(\w+)".*\} (\S+)', text, re.M)
    counts = Counter()
    for key_id, count in found:  # One for each format.
        counts[key_id] += float(count)
    return counts


def operate(hall):
    """A crash, then the three steps of docs/operations.md, on one replica after the other."""
    replicas = hall.cluster.replicas

    def view(state):
        return hall.cluster.fetch("/v1/matches:view", {"state": state})[2]

    def start(replica, *keys):
        # Flat out when a replica goes, so that calls are in flight; gently while one starts.
        hall.pause = 0.4
        replica.start(*keys)
        wait_until(lambda: any(opened_by_key(replica).values()), "nginx uses the new replica")
        hall.pause = 0.0

    hall.wait_for_moves()
    [old_id] = opened_by_key(replicas[0])
    sleeping = hall.cluster.fetch("/v1/matches:start", {"ruleset": "battle"})[2]["state"]
    replicas[0].kill()
    hall.wait_for_moves()
    start(replicas[0], OLD)
    for keys in ((OLD, NEW), (NEW, OLD), (NEW,)):
        if OLD not in keys:
            renewed = view(sleeping)["state"]
            # The sign that the old key can retire: moves go on, and its count stands still.
            counts = [opened_by_key(replica)[old_id] for replica in replicas]
            hall.wait_for_moves()
            assert [opened_by_key(replica)[old_id] for replica in replicas] == counts
            assert sum(counts) > 0
        for replica in replicas:
            assert replica.stop() == 0
            start(replica, *keys)
            hall.wait_for_moves()
    assert view(sleeping)["reason"] == "STATE_KEY_UNKNOWN"
    assert view(renewed)["state"] == renewed
    wait_until(lambda: min(hall.moves_by_transport.values()) > 100, "every transport is tried")
    hall.closing = True


async def play_through_it_all(cluster):
    async with (
        AsyncClient(cluster.target, api_key=API_KEY, timeout=30) as unary,
        AsyncClient(cluster.target, api_key=API_KEY, timeout=30, stream=True) as stream,
    ):
        hall = Hall(cluster, unary, stream)
        async with asyncio.TaskGroup() as tasks:
            for table in range(TABLES):
                tasks.create_task(hall.keep_playing(table))
            tasks.create_task(asyncio.to_thread(operate, hall))
        for start, moves, events, last in hall.records:
            replay = to_dict(await unary.replay_match(start, moves))
            assert "refused" not in replay
            assert replay["steps"] == events
            for standing in replay["update"]["public"]["result"]["standings"]:
                standing["counts"] = {}  # ApplyMove sees too little of a match to count.
            assert replay["update"]["public"]["result"] == last["public"]["result"]
            assert replay["update"]["public"]["scores"] == last["public"]["scores"]
            hands = [[seat["hand"] for seat in one["seats"]] for one in (replay["update"], last)]
            assert hands[0] == hands[1]
        return hall


def test_no_move_is_lost_to_a_crash_restarts_or_a_new_key(tmp_path_factory):
    with behind_nginx(tmp_path_factory.mktemp("nginx")) as cluster:
        hall = asyncio.run(play_through_it_all(cluster))
    assert {start["ruleset"] for start, *_ in hall.records} == set(RULESETS)
    assert min(hall.moves_by_transport[caller] for caller in hall.callers) > 100
    assert [replica.faults for replica in cluster.replicas] == [[], []]
