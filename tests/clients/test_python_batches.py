"""The asyncio client's batches, against a real replica and one that records what it is sent."""

import asyncio
import contextvars
from types import SimpleNamespace

import grpc
import pytest

from ronda.v1 import service_pb2 as pb
from ronda_client import (
    AsyncClient,
    DeadlineError,
    IllegalMoveError,
    InvalidRequestError,
    StaleError,
    moves,
)
from tests.support.server import Server

FLIP = moves.flip()
Code = grpc.StatusCode
TRACE = "00-0af7651916cd43dd8448eb211c80319c-b7ad6b716920333{}-01"


class Recorder:
    """Echoes each state once `answering` is set. A call is noted as its states, joined."""

    def __init__(self):
        self.calls, self.contexts, self.failures, self.shed = [], [], [], set()
        self.answering = asyncio.Event()
        self.answering.set()

    async def ApplyMove(self, request, context):
        await self._note([request], context)
        return pb.MoveResult(update={"state": request.state}).update

    async def BatchApplyMoves(self, batch, context):
        await self._note(batch.requests, context)
        if self.failures:
            await context.abort(self.failures.pop(0), "scripted")
        shed = {"error": {"reason": "OVERLOADED", "code": Code.UNAVAILABLE.value[0]}}
        results = [
            shed if one.state in self.shed else {"update": {"state": one.state}}
            for one in batch.requests
        ]
        return pb.BatchApplyMovesResponse(results=results)

    async def _note(self, requests, context):
        self.calls.append("".join(one.state[0] for one in requests))
        noted = SimpleNamespace(left=context.time_remaining(), ended=False)
        noted.trace = dict(context.invocation_metadata()).get("traceparent")
        context.add_done_callback(lambda _: setattr(noted, "ended", True))
        self.contexts.append(noted)
        await self.answering.wait()


def recorded(**settings):
    """Runs an async test with a `Recorder` and a client of it."""

    async def main(test):
        recorder, server = Recorder(), grpc.aio.server()
        handlers = {
            name: grpc.unary_unary_rpc_method_handler(
                getattr(recorder, name),
                getattr(pb, f"{name}Request").FromString,
                lambda reply: reply.SerializeToString(),
            )
            for name in ("ApplyMove", "BatchApplyMoves")
        }
        service = grpc.method_handlers_generic_handler("ronda.v1.RefereeService", handlers)
        server.add_generic_rpc_handlers([service])
        target = f"127.0.0.1:{server.add_insecure_port('127.0.0.1:0')}"
        await server.start()
        try:
            async with asyncio.timeout(30), AsyncClient(target, **settings) as client:
                await test(recorder, client)
        finally:
            await server.stop(None)

    return lambda test: lambda: asyncio.run(main(test))


async def until(condition):
    while not condition():
        await asyncio.sleep(0.005)


def start(client, states, **options):
    return [asyncio.create_task(client.apply_move(state, 0, FLIP, **options)) for state in states]


async def answers(calls):
    return "".join(update.state[0] for update in await asyncio.gather(*calls))


@recorded()
async def test_waiting_moves_go_together_in_batches_of_64(recorder, client):
    states = "abcdefghij" * 13
    assert await answers(start(client, states)) == states
    assert sorted(recorder.calls) == sorted([states[:64], states[64:128], states[128:]])


@recorded()
async def test_a_lone_move_waits_neither_for_company_nor_for_a_batch(recorder, client):
    recorder.answering.clear()
    held = start(client, "ab")
    await until(lambda: recorder.calls)
    lone = start(client, "c")
    await until(lambda: len(recorder.calls) == 2)
    recorder.answering.set()
    assert (await answers(held + lone), recorder.calls) == ("abc", ["ab", "c"])


@recorded()
async def test_a_large_move_goes_alone(recorder, client):
    assert await answers(start(client, ["a", "L" * 20_000, "b"])) == "aLb"
    assert sorted(recorder.calls) == ["L", "ab"]


@recorded()
async def test_each_move_keeps_its_own_deadline(recorder, client):
    recorder.answering.clear()
    [hasty], patient = start(client, "a", timeout=0.2), start(client, "b", timeout=25)
    with pytest.raises(DeadlineError):
        await hasty
    recorder.answering.set()
    assert (await answers(patient), recorder.calls) == ("b", ["ab"])
    assert 10 < recorder.contexts[0].left < 26


@recorded()
async def test_a_cancelled_move_leaves_the_others_alone(recorder, client):
    recorder.answering.clear()
    calls = start(client, "abcd")
    await asyncio.sleep(0)  # Each is waiting, and none has been sent.
    calls.pop(0).cancel()
    await until(lambda: recorder.calls)
    calls.pop(0).cancel()
    recorder.answering.set()
    assert (await answers(calls), recorder.calls) == ("cd", ["bcd"])


@recorded()
async def test_a_batch_that_no_one_waits_for_is_cancelled(recorder, client):
    recorder.answering.clear()
    calls = start(client, "ab", timeout=600)
    await until(lambda: recorder.calls)
    for call in calls:
        call.cancel()
    await until(lambda: recorder.contexts[0].ended)
    assert recorder.calls == ["ab"]


@recorded()
async def test_closing_fails_the_moves_that_were_sent_and_those_that_wait(recorder, client):
    recorder.answering.clear()
    calls = start(client, "ab")
    await until(lambda: recorder.calls)
    calls += start(client, "cd")
    await asyncio.sleep(0)
    await client.close()
    errors = await asyncio.gather(*calls, return_exceptions=True)
    assert [error.reason for error in errors] == ["CLIENT_CLOSED"] * 4
    assert not [task for task in asyncio.all_tasks() if "Batches" in repr(task)]


trace = contextvars.ContextVar("trace")


@recorded(traceparent=trace.get)
async def test_each_move_travels_under_its_own_trace(recorder, client):
    calls = []
    for state, number in zip("abcde", "12123", strict=True):
        trace.set(TRACE.format(number))
        calls += start(client, state)
    await answers(calls)
    sent = dict(zip(recorder.calls, (one.trace for one in recorder.contexts), strict=True))
    assert sent == {"ac": TRACE.format(1), "bd": TRACE.format(2), "e": TRACE.format(3)}


@recorded()
async def test_a_broken_batch_and_then_only_a_shed_move_are_sent_again(recorder, client):
    recorder.failures, recorder.shed = [Code.UNAVAILABLE], {"b"}
    assert await answers(start(client, "abc")) == "abc"
    assert recorder.calls == ["abc", "abc", "b"]


@recorded()
async def test_a_refusal_of_the_whole_batch_is_each_moves_error(recorder, client):
    recorder.failures = [Code.UNIMPLEMENTED]
    errors = await asyncio.gather(*start(client, "ab"), return_exceptions=True)
    assert ([error.reason for error in errors], recorder.calls) == (["UNIMPLEMENTED"] * 2, ["ab"])


@recorded()
async def test_moves_go_alone_when_one_of_them_may_have_spoilt_their_batch(recorder, client):
    recorder.failures = [Code.INVALID_ARGUMENT]
    assert await answers(start(client, "ab")) + await answers(start(client, "cd")) == "abcd"
    assert sorted(recorder.calls) == ["a", "ab", "b", "cd"]


def test_a_real_batch_gives_each_move_its_own_result_or_error():
    async def main(server):
        async with AsyncClient(server.target) as client:
            state = (await client.start_match("ronda-classic")).state
            late = moves.timeout()
            return await asyncio.gather(
                client.apply_move(state, 0, late),
                client.apply_move(state, 1, late, narrate={"language": "fr"}),
                client.apply_move(state, 0, late, seen_revision=5),
                client.apply_move("junk", 0, late),
                client.apply_move(state, 1, moves.resign()),
                return_exceptions=True,
            )

    with Server("--drain-seconds", "0") as server:
        played, *errors, resigned = asyncio.run(main(server))
        server.wait_for_log("refusal", 3)
        logged = {one["requestId"]: (one["call"], one["reason"]) for one in server.log("refusal")}
    assert (played.public.awaiting, resigned.public.result.losers) == ([1], [1])
    assert [*map(type, errors)] == [IllegalMoveError, StaleError, InvalidRequestError]
    assert logged == {error.request_id: ("BatchApplyMoves", error.reason) for error in errors}
    assert [bool(error.message) for error in errors] == [True, False, False]
