"""Retries, deadlines and the stream: against servers that restart, and one that is scripted."""

import asyncio
import contextlib
import signal
import time
from types import SimpleNamespace

import grpc
import pytest
from google.rpc import error_details_pb2, status_pb2

import ronda_engine as engine
from ronda.v1 import service_pb2 as pb
from ronda.v1 import service_pb2_grpc
from ronda_client import (
    AsyncClient,
    Client,
    DeadlineError,
    RondaError,
    UnavailableError,
    Update,
    _connection,
    moves,
)
from ronda_client._errors import error as referee_error
from tests.support.server import Server

FLIP = moves.flip()
Code = grpc.StatusCode


class Scripted(service_pb2_grpc.RefereeServiceServicer):
    """Echoes each state once `answering` is set, after using up its `failures`."""

    def __init__(self, *failures):
        self.failures = list(failures)
        self.seen = []
        self.streams = 0
        self.details = b"\xff"
        self.answering = asyncio.Event()

    async def ApplyMove(self, request, context):
        self.seen.append(request.state)
        return await self._answer(request, context)

    async def StreamMoves(self, requests, context):
        self.streams += 1
        inbox = asyncio.Queue()

        async def read_ahead():
            with contextlib.suppress(grpc.aio.BaseError):
                async for message in requests:
                    self.seen.append(message.request.state)
                    inbox.put_nowait(message)

        reader = asyncio.create_task(read_ahead())
        try:
            while True:
                message = await inbox.get()
                if self.failures and isinstance(self.failures[0], dict):
                    refusal = self.failures.pop(0)
                    await context.write(pb.StreamMovesResponse(id=message.id, error=refusal))
                    continue
                update = await self._answer(message.request, context)
                if update is None:
                    return
                await context.write(pb.StreamMovesResponse(id=message.id, update=update))
        finally:
            reader.cancel()

    async def _answer(self, request, context):
        await self.answering.wait()
        if not self.failures:
            return Update(state=request.state * (5 << 20 if request.state == "L" else 1))
        if (code := self.failures.pop(0)) is not Code.OK:
            await context.abort(code, "scripted", (("grpc-status-details-bin", self.details),))
        return None


@contextlib.asynccontextmanager
async def scripted(*failures, **settings):
    script, server = Scripted(*failures), grpc.aio.server()
    service_pb2_grpc.add_RefereeServiceServicer_to_server(script, server)
    script.target = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
    script.answering.set()
    await server.start()
    try:
        async with asyncio.timeout(30), AsyncClient(script.target, **settings) as client:
            yield script, client
    finally:
        await server.stop(None)


async def send(kind, script, client, state="a", **settings):
    if kind != "blocking":
        return await client.apply_move(state, 0, FLIP)
    with Client(script.target, **settings) as blocking:
        return await asyncio.to_thread(blocking.apply_move, state, 0, FLIP)


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


def start(client, states, **options):
    return [asyncio.create_task(client.apply_move(state, 0, FLIP, **options)) for state in states]


kinds = pytest.mark.parametrize("kind", ["blocking", "asyncio", "stream"])


@kinds
def test_a_broken_call_is_retried(kind):
    async def main():
        failures = Code.UNAVAILABLE, Code.INTERNAL, Code.CANCELLED
        async with scripted(*failures, stream=kind == "stream") as (script, client):
            assert (await send(kind, script, client)).state == "a"
            assert script.seen == ["a"] * 4

    asyncio.run(main())


@kinds
@pytest.mark.parametrize(
    ("code", "reason", "tries"),
    [(Code.UNAVAILABLE, "NETWORK", 3), (Code.UNIMPLEMENTED, "UNIMPLEMENTED", 1)],
)
def test_retries_run_out_and_other_failures_get_none(kind, code, reason, tries):
    async def main():
        async with scripted(*[code] * 5, stream=kind == "stream", retries=2) as (script, client):
            with pytest.raises(RondaError) as raised:
                await send(kind, script, client, retries=2)
            assert (raised.value.reason, len(script.seen)) == (reason, tries)

    asyncio.run(main())


@kinds
def test_a_retry_waits_as_long_as_retry_info_says(kind):
    status = status_pb2.Status()
    status.details.add().Pack(error_details_pb2.RetryInfo(retry_delay={"nanos": 300_000_000}))
    status.details.add().Pack(error_details_pb2.ErrorInfo(reason="OVERLOADED"))

    async def main():
        async with scripted(Code.UNAVAILABLE, stream=kind == "stream") as (script, client):
            script.details, began = status.SerializeToString(), time.monotonic()
            await send(kind, script, client)
            assert time.monotonic() - began >= 0.3

    asyncio.run(main())


@kinds
def test_a_silent_server_meets_the_deadline(kind):
    async def main():
        async with scripted(stream=kind == "stream", timeout=0.1) as (script, client):
            script.answering.clear()
            with pytest.raises(DeadlineError, match="TIMEOUT"):
                await send(kind, script, client, timeout=0.1)

    asyncio.run(main())


@kinds
def test_a_reply_may_pass_grpcs_usual_limit(kind):
    async def main():
        async with scripted(stream=kind == "stream") as (script, client):
            assert len((await send(kind, script, client, "L")).state) == 5 << 20

    asyncio.run(main())


@pytest.mark.parametrize(
    ("reason", "asked", "timeout", "expected"),
    [
        ("NETWORK", 0, 10, [0, 0.05, 0.1, 0.2, 0.4, 0.8, 1, 1, 1, 1]),
        ("NETWORK", 0, 0.5, [0, 0.05, 0.1, 0.2]),
        ("SHUTTING_DOWN", 1, 4, [0, 1.05, 1.1, 1.2]),
        ("OVERLOADED", 1, 10, [1.05, 1.1, 1.2, 1.4, 1.8, 2]),
        ("OVERLOADED", 1, 1, []),
    ],
)
def test_the_pauses_double_and_stay_within_the_deadline(
    monkeypatch, reason, asked, timeout, expected
):
    pauses, error = [], referee_error(reason, "", Code.UNAVAILABLE)
    error.retry_after = asked
    monkeypatch.setattr(_connection, "time", SimpleNamespace(monotonic=lambda: sum(pauses)))
    monkeypatch.setattr(_connection, "random", SimpleNamespace(uniform=max))
    attempts = AsyncClient()._connection.attempts(timeout)
    with contextlib.suppress(UnavailableError):
        while len(pauses) < 20:
            pauses.append(attempts.pause_after(error))
    assert pauses == expected


def test_a_move_that_is_shed_is_sent_again_on_the_same_stream():
    async def main():
        shed = {"reason": "OVERLOADED", "code": Code.UNAVAILABLE.value[0]}
        async with scripted(shed, stream=True) as (script, client):
            assert (await client.apply_move("a", 0, FLIP)).state == "a"
            assert (script.seen, script.streams) == (["a"] * 2, 1)

    asyncio.run(main())


def test_calls_reach_every_address_of_a_target():
    async def main():
        async with (
            scripted() as (one, _),
            scripted() as (other, _),
            AsyncClient(f"ipv4:{one.target},{other.target}") as client,
        ):
            while len(one.seen) + len(other.seen) < 500 and not (one.seen and other.seen):
                await client.apply_move("a", 0, FLIP)
            assert one.seen
            assert other.seen

    asyncio.run(main())


def test_the_stream_holds_back_moves_beyond_its_window():
    async def main():
        async with scripted(stream=True, max_in_flight=3) as (script, client):
            await client.apply_move("-", 0, FLIP)
            script.answering.clear()
            calls = start(client, "abcdef")
            await until(lambda: len(script.seen) >= 4)
            # Giving up on a move that is with the server makes no room.
            calls.pop(0).cancel()
            with pytest.raises(DeadlineError):
                await client.apply_move("z", 0, FLIP, timeout=0.1)
            assert script.seen == list("-abc")
            calls.pop(3).cancel()
            script.answering.set()
            assert [update.state for update in await asyncio.gather(*calls)] == list("bcdf")
            assert (script.seen, script.streams) == (list("-abcdf"), 1)
            script.answering.clear()
            calls = start(client, "ghi")
            await until(lambda: len(script.seen) == 9)  # The whole window is free again.
            script.answering.set()
            await asyncio.gather(*calls)

    asyncio.run(main())


def test_a_move_given_up_before_it_is_written_is_never_sent():
    async def main():
        async with scripted(stream=True) as (script, client):
            script.answering.clear()
            first, second, third = start(client, "abc")
            await until(lambda: script.seen)
            second.cancel()
            script.answering.set()
            await asyncio.gather(first, third)
            assert script.seen == ["a", "c"]

    asyncio.run(main())


@pytest.mark.parametrize("ending", [Code.UNAVAILABLE, Code.OK])
def test_only_unanswered_moves_are_sent_again(ending):
    async def main():
        async with scripted(stream=True) as (script, client):
            await client.apply_move("-", 0, FLIP)
            script.answering.clear()
            calls = start(client, "abc")
            await until(lambda: len(script.seen) == 4)
            script.failures.append(ending)
            script.answering.set()
            assert [update.state for update in await asyncio.gather(*calls)] == list("abc")
            assert (sorted(script.seen), script.streams) == (list("-aabbcc"), 2)

    asyncio.run(main())


@pytest.mark.parametrize(("stream", "states"), [(False, "a"), (True, "abcde")])
def test_closing_fails_the_moves_under_way_and_leaves_no_task(stream, states):
    async def main():
        async with scripted(stream=stream, max_in_flight=2) as (script, client):
            script.answering.clear()
            calls = start(client, states)
            await until(lambda: script.seen)
            await client.close()
            errors = await asyncio.gather(*calls, return_exceptions=True)
            assert [error.reason for error in errors] == ["CLIENT_CLOSED"] * len(states)
            assert not [task for task in asyncio.all_tasks() if "MoveStream" in repr(task)]

    asyncio.run(main())


def timed_out_scores(seed):
    match, _ = engine.start("ronda-family", seed=seed)
    while seats := engine.awaiting(match):
        match, _ = engine.play(match, seats[0], engine.Timeout())
    return list(engine.scores(match))


async def play(client, seed, between):
    update = await client.start_match("ronda-family", seed=seed)
    while seats := update.public.awaiting:
        await between(update.public.revision)
        update = await client.apply_move(update.state, seats[0], moves.timeout())
    assert (update.public.revision, update.public.scores) == (36, timed_out_scores(seed))


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL], ids=["stopped", "killed"])
def test_no_move_is_lost_when_the_server_restarts_in_mid_stream(how):
    patient = {"timeout": 60, "retries": 100}

    async def main(old, servers):
        midway, stopped = asyncio.Event(), asyncio.Event()

        async def between(revision):
            if revision == 10:
                midway.set()
                # The stream stays busy for as long as the old server lives.
                while not stopped.is_set():
                    assert (await client.apply_move(state, 0, FLIP)).public.revision == 1

        async with AsyncClient(old.target, stream=True, **patient) as client:
            state = (await client.start_match("battle")).state
            matches = asyncio.gather(*(play(client, str(seed), between) for seed in range(20)))
            await midway.wait()
            await asyncio.to_thread(old.stop, how)
            stopped.set()
            with Client(old.target, **patient) as blocking:
                meanwhile = asyncio.create_task(asyncio.to_thread(blocking.view_match, state))
                await asyncio.sleep(0.1)
                assert not matches.done()
                await asyncio.to_thread(lambda: servers.enter_context(successor(old)))
                assert (await meanwhile).state == state
            await matches

    with contextlib.ExitStack() as servers:
        asyncio.run(main(servers.enter_context(Server("--drain-seconds", "0")), servers))


def successor(old):
    """A killed server's workers take a moment to notice, and to free the port."""
    deadline = time.monotonic() + 20
    while True:
        try:
            return Server("--drain-seconds", "0", RONDA_GRPC_PORT=old.grpc_port)
        except AssertionError:
            if time.monotonic() > deadline:
                raise


def test_a_stream_that_ages_is_replaced_unnoticed():
    async def main(server):
        def expired():
            return [one for one in server.log("refusal") if one["reason"] == "STREAM_EXPIRED"]

        async with asyncio.timeout(60), AsyncClient(server.target, stream=True) as client:
            state = (await client.start_match("battle")).state
            while len(expired()) < 2:
                updates = await asyncio.gather(*start(client, [state] * 50))
                assert {update.public.revision for update in updates} == {1}

    with Server("--max-connection-age", "1", "--drain-seconds", "0") as server:
        asyncio.run(main(server))
